"""Crops drawn stacks as reading does, with the errors that the finder and earlier looks make."""

import torch
from torch import Tensor
from torch.nn import functional

from drivers.camera.chips.framing import CROP_WIDTH, PITCH, Framing
from drivers.camera.chips.networks import BEYOND
from drivers.camera.training.stacks.draws import (
    counting,
    either,
    even,
    happens,
    normal,
    one_of,
)
from drivers.camera.training.stacks.layouts import TALLEST
from drivers.camera.training.stacks.pictures import Pictures, Pool


def of_like_height(pool: Pool, size: int) -> tuple[Pictures, Framing]:
    """Pictures whose crops can share a number of rows, and the framing of each."""
    shapes = torch.stack(_as_framed(pool.pictures))
    heights = (Framing.of(*shapes).rows / 16).ceil().clamp(3, 20)
    height = heights[even((1,), 0, len(heights) - 0.01).long()]
    chosen = torch.multinomial((heights == height).float(), size, True)
    return pool.take(chosen), Framing.of(*shapes[:, chosen, None, None])._replace(rows=16 * int(height))


def _as_framed(batch: Pictures) -> list[Tensor]:
    """With the errors of the finder, which are smaller for most once a first look has measured the rims."""
    x, y, width, top_x, top_y, depth, pitch = batch.stacks[..., 0].unbind(1)
    own = (counting(TALLEST) < batch.count[:, None]) / batch.count[:, None]
    radius, tilt, rim_depth = (batch.rims[:, 2:] * own[:, None]).sum(2).unbind(1)
    measured, finders_spread = happens(x.shape, 0.62), either(0.85, even(x.shape, 0.3, 1), 1.8)
    height_errors = normal((3, len(x))) * either(0.72, even(x.shape, 0.4, 1.2), 2.2)
    rim_errors = normal((5, len(x))) * torch.where(measured, even(x.shape, 0.15, 0.55), finders_spread)
    framed_depth = torch.where(measured, rim_depth, depth) * (0.1 * rim_errors[3]).exp()
    down = depth - framed_depth + 0.04 * depth * height_errors[0]
    return [
        x + 0.045 * width * rim_errors[0],
        y + down + 0.45 * pitch * height_errors[0],
        torch.where(measured, 2 * radius, width) * (0.08 * rim_errors[1]).exp(),
        top_x + 0.055 * width * rim_errors[2],
        top_y + down + (0.7 * pitch + 0.03 * (y - top_y)) * height_errors[1],
        framed_depth,
        pitch * (0.14 * height_errors[2]).exp(),
        (tilt + 0.7 * pitch / radius * rim_errors[4]) * measured,
    ]


def crops(batch: Pictures, framing: Framing) -> tuple[Tensor, Tensor, Tensor]:
    """The crops, each chip's row in them, and what the network should say for `RIM` and `LOG_PITCH`."""
    rows, mirror = framing.rows, one_of(framing.pixel_height.shape, (-1, 1))
    # Two places are averaged for each column, since the drawing is wider than the crop.
    right = (counting(2 * CROP_WIDTH) + 0.5 - CROP_WIDTH) / 2 * mirror
    x, y = framing.in_picture(right, rows - 0.5 - counting(rows)[:, None])
    height, width = batch.pixels.shape[2:]
    grid = torch.stack([x * (2 / width) - 1, y * (2 / height) - 1], -1)
    double = functional.grid_sample(batch.pixels.float().sub_(BEYOND), grid, align_corners=False)

    x, y, radius, tilt, depth = batch.rims.split(1, 1)
    up, pitch = framing.bottom_y - y, PITCH * framing.pixel_height
    aside = x - framing.bottom_x - framing.lean * up
    rims = [
        aside / framing.radius * mirror,
        radius / framing.radius - 1,
        (tilt - framing.tilt) * framing.radius / pitch * mirror,
        (depth - framing.depth) / pitch,
        (batch.stacks[:, 6:, :1] / pitch).log().expand_as(x),
    ]
    places = rows - 0.5 - (up + tilt * aside) / framing.pixel_height
    return (double[..., ::2] + double[..., 1::2]) / 2, places[:, 0], torch.cat(rims, 1)
