"""Teaches the reader how many chips there are, their rows and lightness, and when some are hidden."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from drivers.camera.chips.looks import ANSWERS, HIDDEN, LIGHTNESS, LOG_PITCH, MIDDLE, RIM, ROWS_AT_ONCE
from drivers.camera.training.stacks.counts import miscounting
from drivers.camera.training.stacks.crops import crops, of_like_height
from drivers.camera.training.stacks.designs import lightness
from drivers.camera.training.stacks.draws import (
    constant,
    counting,
    even,
)
from drivers.camera.training.stacks.layouts import Chips
from drivers.camera.training.stacks.networks import ask
from drivers.camera.training.stacks.pictures import Pictures, Pool, Style

_ROWS, _COLUMNS = 252, 112
_NEAR = 1.5
"""A chip may be marked up to about this many rows from its middle."""
_SHAPE_WEIGHTS = 2.5, 2.5, 0.4, 0.4, 2
"""Of the errors in a rim's place, radius, tilt and depth, and in the pitch."""


def _frame(chips: Chips, elevation: Tensor) -> tuple[Tensor, Tensor]:
    """Stretched much as the crop will be, so that no rays are spent on detail that it drops."""
    one, pitch = elevation.shape, chips.thickness * elevation.cos()
    extent = chips.counts[..., :1] * pitch + elevation.sin() + 0.4
    down = torch.minimum(even(one, 6.5, 11) / pitch, _ROWS / extent)
    middle = constant([_COLUMNS / 2, _ROWS / 2])[:, None].expand(len(down), -1, -1)
    return torch.cat([even(one, 54, 76), down], 1), middle


STYLE = Style(
    (_ROWS, _COLUMNS),
    _frame,
    fine=1,
    blur=0.6,
    steep=0.58,
    crowded=0.8,
    bare=0.015,
    hand=0.13,
    cards=0.12,
    cropped=0.45,
)


def in_sight(batch: Pictures) -> tuple[Tensor, Tensor]:
    """Which subjects are plainly seen, and which plainly hidden. Of the rest, either may be said."""
    foot = batch.foot_seen[:, 0]
    return (foot > 0.68) & (batch.least_seen > 0.5), (foot < 0.5) | (batch.least_seen < 0.25)


def loss(network: nn.Sequential, pool: Pool, size: int) -> dict[str, Tensor]:
    batch, framing = of_like_height(pool, size)
    rows, (pixels, places, rims) = framing.rows, crops(batch, framing)
    # Swapping red, green and blue makes new chips of the same picture.
    order = torch.randperm(3) if even((1,)) < 0.6 else counting(3)
    answer = ask(network, pixels[:, (2 - order).flip(0)])
    answer = answer.reshape(size, ANSWERS, -1, rows // ROWS_AT_ONCE).mT.flatten(2)

    most = int(batch.count.max())
    places, own = places[:, :most], counting(most) < batch.count[:, None]
    cut_off = (((places > rows - 5) | (places < 7)) & own).any(1)
    plain, hidden = in_sight(batch)
    plain, hidden = plain & ~cut_off, hidden | cut_off
    unseen = functional.binary_cross_entropy_with_logits(
        answer[:, HIDDEN].logsumexp(1), hidden.float(), (plain | hidden).float()
    )

    near = 1 / (1 + ((places[..., None] - counting(rows)) / _NEAR) ** 6)
    miscounted, misplaced = miscounting(answer[:, MIDDLE], near, batch.count)
    # Seen from above, a chip that overhangs another leaves that one no row of its own.
    overhung = ((places.diff() > -3) & own[:, 1:]).any(1)

    # A tall stack teaches little more about these than a short one.
    shares = near * own[..., None] / (near.sum(2, keepdim=True) + 0.1) / batch.count[:, None, None].sqrt()
    truth = torch.cat([lightness(batch.colours[:, order])[:, None], rims.clamp(-4, 4)], 1)[..., :most]
    said = answer[:, [LIGHTNESS, *range(ANSWERS)[RIM], LOG_PITCH], None]
    errors = ((said - truth[..., None]).abs() * shares[:, None]).sum((2, 3)) * ~hidden[:, None]
    return {
        "count": (miscounted * ~hidden).mean(),
        "rows": 0.4 * (misplaced * ~(hidden | overhung)).mean(),
        "lightness": errors[:, 0].mean(),
        "rims": (errors[:, 1:] @ constant(_SHAPE_WEIGHTS)).mean(),
        "hidden": 4 * unseen,
    }
