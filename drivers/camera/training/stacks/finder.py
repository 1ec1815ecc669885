"""Teaches the finder where stacks stand, their shape, and what hides the felt."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from drivers.camera.chips.finder import CELL, CHIP_WIDTH, CHIPS, FOOT, OTHER, SHAPE, USUAL_PITCH
from drivers.camera.chips.networks import BEYOND
from drivers.camera.training.stacks.draws import by_ratio, constant, counting, either, even, happens, normal
from drivers.camera.training.stacks.layouts import Chips
from drivers.camera.training.stacks.networks import ask
from drivers.camera.training.stacks.pictures import Pictures, Pool, Style

_SIDE = 112


def _frame(chips: Chips, elevation: Tensor) -> tuple[Tensor, Tensor]:
    one = elevation.shape
    width = CHIP_WIDTH * either(0.7, by_ratio(one, 0.75, 1.33), by_ratio(one, 0.58, 1.7))
    stretch = either(0.55, by_ratio(one, 0.55, 1.6), 1)
    return torch.cat([width, width * stretch], 1), _SIDE * even((len(width), 2, 1), 0.3, 0.7)


STYLE = Style(
    (_SIDE, _SIDE),
    _frame,
    fine=1.5,
    blur=0.45,
    steep=0.45,
    crowded=1.3,
    bare=0.3,
    hand=0.55,
    cards=0.3,
    cropped=0.3,
)


def _targets(batch: Pictures) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The heat of the feet, the cells where either answer will do, and the nearest shape with its weight."""
    x, y, width, top_x, top_y, depth, pitch = batch.stacks[..., None, None].unbind(1)
    cells = counting(_SIDE // CELL) + 0.5
    right, down = x / CELL - cells, y / CELL - cells[:, None]
    spread_x, spread_y = (0.13 * width / CELL).clamp(min=0.7), (0.26 * depth / CELL).clamp(min=0.6)
    distance = ((right / spread_x) ** 2 + (down / spread_y) ** 2) / 2
    heats = (distance.amin((2, 3), keepdim=True).clamp(max=0.6) - distance).exp() * batch.present[
        ..., None, None
    ]
    findable = (batch.foot_seen[..., None, None] > 0.3) & ((width / CHIP_WIDTH).log().abs() < 0.6)
    heat, nearest = (heats * findable).max(1, keepdim=True)
    either_way = ((heats * ~findable).amax(1) > 0.02) & (heat[:, 0] < 0.1)
    sizes = [
        (width / CHIP_WIDTH).log(),
        (top_x - x) / CHIP_WIDTH,
        (y - top_y) / CHIP_WIDTH,
        depth / CHIP_WIDTH,
    ]
    planes = torch.broadcast_tensors(right, down, *sizes, (pitch / width / USUAL_PITCH).log())
    shape = torch.cat([plane.gather(1, nearest) for plane in planes], 1)
    return heat[:, 0], either_way, shape, heat * (heat > 0.12)


def loss(network: nn.Sequential, pool: Pool, size: int) -> dict[str, Tensor]:
    batch = pool.take(even((size,), 0, len(pool.pictures.count) - 0.01).long())
    pixels = batch.pixels.float() - BEYOND
    pixels = pixels[:, torch.randperm(3)] if happens((1,), 0.4) else pixels
    flip = bool(happens((1,), 0.5))
    pixels = pixels.flip(3) if flip else pixels
    answer = ask(network, pixels + normal(pixels.shape) * even((size, 1, 1, 1), 0, 2) * (pixels != 0))
    heat, either_way, shape, weight = _targets(batch)
    if flip:
        # Mirrored back, which turns round the planes that measure across.
        answer = answer.flip(3) * constant([1, 1, 1, -1, 1, 1, -1, 1, 1, 1]).view(-1, 1, 1)
    misplaced = functional.binary_cross_entropy_with_logits(answer[:, FOOT], heat, reduction="none")
    focus = (answer[:, FOOT].sigmoid() - heat).abs() * ~either_way * (1 + heat)
    error = functional.smooth_l1_loss(answer[:, SHAPE], shape.clamp(-6, 6), reduction="none", beta=0.03)
    importance = constant([0.4, 0.6, 3, 1.5, 2, 3, 1.5]).view(-1, 1, 1)
    return {
        "feet": (misplaced * focus).sum() / size,
        "shape": 0.5 * (error * importance * weight).sum() / size,
        "cover": 60
        * functional.binary_cross_entropy_with_logits(answer[:, [CHIPS, OTHER]], batch.shown.float()),
    }
