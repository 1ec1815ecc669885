"""What uneven light, a lens, a sensor, an editor and a codec do to a batch of scenes."""

from math import pi
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from drivers.camera.training.stacks.draws import by_ratio, constant, counting, either, even, happens, normal
from drivers.camera.training.stacks.surfaces import mix

_TO_YUV = constant([[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]])
_FROM_YUV = torch.linalg.inv(_TO_YUV)
_COSINES = (counting(8)[:, None] * (counting(8) + 0.5) * pi / 8).cos() / constant([8**0.5, *[2] * 7])[:, None]


def _resized(pictures: Tensor, size: tuple[int, ...]) -> Tensor:
    return functional.interpolate(pictures, size, mode="bilinear", antialias=size[0] < pictures.shape[2])


def _field(pictures: Tensor, cells: int) -> Tensor:
    """Smooth random values, from 0 to 1."""
    coarse = functional.interpolate(even((len(pictures), 1, cells, cells)), (32, 32), mode="bicubic")
    return _resized(coarse.clamp(0, 1), pictures.shape[2:])


def _blurred(pictures: Tensor, spread: Tensor) -> Tensor:
    """`spread` has one for each picture, down and then across."""
    for axis, sigma in zip((2, 3), spread.split(1, 1), strict=True):
        places = counting(pictures.shape[axis])
        weights = (-(((places[:, None] - places) / sigma) ** 2) / 2).softmax(-1)
        pictures = weights @ pictures if axis == 2 else pictures @ weights.mT
    return pictures


def _mixed(matrix: Tensor, pictures: Tensor) -> Tensor:
    return torch.einsum("ij,njhw->nihw", matrix, pictures)


def _equalised(grey: Tensor) -> Tensor:
    """Much as CLAHE leaves it."""
    reach = by_ratio((len(grey), 1, 1, 1), 8, 45).expand(-1, 2, -1, -1)
    detail = grey - _blurred(grey, reach)
    spread = _blurred(detail**2, reach).sqrt()
    return torch.sigmoid(1.6 * detail / (spread + 0.05))


def _compressed(yuv: Tensor, coarseness: Tensor) -> Tensor:
    """As JPEG does it: colour at half the size, and rounded cosines in blocks of eight."""

    def rounded(planes: Tensor) -> Tensor:
        blocks = planes.unflatten(3, (-1, 8)).unflatten(2, (-1, 8))
        steps = (10 + 7 * (counting(8)[:, None, None] + counting(8))) / 255 * coarseness[..., None, None]
        cosines = torch.einsum("ai,nchiwj,bj->nchawb", _COSINES, blocks, _COSINES)
        cosines = (cosines / steps).round() * steps
        return torch.einsum("ai,nchawb,bj->nchiwj", _COSINES, cosines, _COSINES).reshape(planes.shape)

    colour = _resized(rounded(functional.avg_pool2d(yuv[:, 1:], 2)), yuv.shape[2:])
    return torch.cat([rounded(yuv[:, :1]), colour], 1)


def photograph(light: Tensor, size: tuple[int, int], blur: float, rng: Random) -> Tensor:
    """From 0 to 1. Some batches are taken with fewer pixels and then enlarged."""
    one = (len(light), 1, 1, 1)
    share = rng.choice((1, 1, rng.uniform(0.7, 1), rng.uniform(1 - blur / 2, 0.9)))
    light = _resized(light, tuple(round(side * share / 16) * 16 for side in size))
    shadow = ((_field(light, 3) - 0.5) * by_ratio(one, 3, 30)).clamp(0, 1) * either(0.25, even(one, 0.2, 0.7))
    glare = (_field(light, 4) * 2 - 0.9).clamp(min=0) ** 2 * either(0.2, by_ratio(one, 0.02, 0.4))
    cast = (
        normal(one, 0.07) * constant([1, 0, -1.2]).view(3, 1, 1) + normal((len(light), 3, 1, 1), 0.025)
    ).exp()
    exposure = 1.05 * either(0.8, normal(one, 0.2), normal(one, 0.45)).exp()
    light = (light * (1 - shadow) + glare + either(0.3, by_ratio(one, 0.001, 0.02))) * (cast * exposure)

    sharp = _blurred(light, (0.25 + even(one) ** 3 * blur) * by_ratio((len(light), 2, 1, 1), 0.8, 1.25))
    # Close up, the foot or the top is often out of focus.
    out_of_focus = _field(light, 2) * happens(one, 0.25 * blur)
    light = mix(sharp, _blurred(light, even(one, 0.8, 2).expand(-1, 2, -1, -1)), out_of_focus).clamp(min=0)
    light = mix(light, torch.tanh(light), even(one)).clamp(max=1)
    yuv = _mixed(_TO_YUV, light ** (normal(one, 0.1).exp() / 2.2))
    yuv += normal(yuv.shape) * by_ratio(one, 0.002, 0.028)
    grey, colour = yuv[:, :1], yuv[:, 1:] * normal(one, 0.1).exp()
    grey = mix(grey, _equalised(grey), either(0.3, even(one, 0.15, 0.75)))
    soft = _blurred(grey, even(one, 0.7, 2).expand(-1, 2, -1, -1))
    grey = grey + (grey - soft) * either(0.4, even(one, 0.2, 1.3))
    yuv = _compressed(torch.cat([grey, colour], 1), by_ratio(one, 0.05, 1))
    return _resized(_mixed(_FROM_YUV, yuv), size).clamp(0, 1)
