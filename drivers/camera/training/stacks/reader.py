"""Teaches the reader each chip's row and colour, when a stack is partly hidden, and when it miscounts."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from drivers.camera.chips.networks import BEYOND
from drivers.camera.chips.reader import (
    ANSWERS,
    COLOUR,
    COLOUR_DOUBT,
    CROP_WIDTH,
    HIDDEN,
    MIDDLE,
    MISCOUNT,
    framing,
)
from drivers.camera.training.stacks.designs import lab
from drivers.camera.training.stacks.draws import constant, counting, either, even, normal, one_of
from drivers.camera.training.stacks.layouts import TALLEST, Chips
from drivers.camera.training.stacks.networks import ask
from drivers.camera.training.stacks.pictures import Pictures, Pool, Style

_ROWS, _COLUMNS = 252, 112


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
    overhead=0,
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


def _of_like_height(pool: Pool, size: int) -> tuple[Pictures, int]:
    heights = (framing(*pool.pictures.stacks[..., 0].unbind(1))[-1] * 1.08 / 32).ceil().clamp(2, 10)
    height = heights[even((1,), 0, len(heights) - 0.01).long()]
    return pool.take(torch.multinomial((heights == height).float(), size, True)), 32 * int(height)


def _as_found(stacks: Tensor) -> list[Tensor]:
    """With the errors of the finder, and the differences between the reader's looks."""
    x, y, width, top_x, top_y, depth, pitch = stacks.unbind(1)
    errors = normal((7, len(x))) * either(0.85, even(x.shape, 0.3, 1), 1.8)
    return [
        x + 0.045 * width * errors[0],
        y + 0.6 * pitch * errors[1],
        width * (0.08 * errors[2]).exp(),
        top_x + 0.055 * width * errors[3],
        top_y + (0.7 * pitch + 0.03 * (y - top_y)) * errors[4],
        depth * (0.1 * errors[5]).exp(),
        pitch * (0.14 * errors[6] - 0.03).exp(),
    ]


def crops(batch: Pictures, rows: int) -> tuple[Tensor, Tensor, Tensor]:
    """With each chip's row in its crop, and whether the crop holds them all."""
    frames = framing(*_as_found(batch.stacks[..., 0]))
    across, down, lean, middle, bottom = (part[:, None, None] for part in frames[:5])
    up = (rows - 0.5 - counting(rows)[:, None]) * down
    x = (
        middle
        + lean * up
        + (counting(CROP_WIDTH) + 0.5 - CROP_WIDTH / 2) * across * one_of(down.shape, (-1, 1))
    )
    grid = torch.stack([x / _COLUMNS, (bottom - up).expand_as(x) / _ROWS], -1) * 2 - 1
    pixels = functional.grid_sample(batch.pixels.float() - BEYOND, grid, align_corners=False)
    places = rows - 0.5 - (bottom[:, 0] - batch.rows) / down[:, 0]
    whole = (places[:, 0] < rows - 5) & (places.gather(1, batch.count[:, None] - 1)[:, 0] > 7)
    return pixels, places, whole


def loss(network: nn.Sequential, pool: Pool, size: int) -> dict[str, Tensor]:
    batch, rows = _of_like_height(pool, size)
    pixels, places, whole = crops(batch, rows)
    # Swapping red, green and blue makes new chips of the same picture.
    order = torch.randperm(3) if even((1,)) < 0.6 else counting(3)
    pixels = pixels.flip(1)[:, order].flip(1)
    batch = batch._replace(colours=torch.cat([lab(part[:, order]) for part in batch.colours.split(3, 1)], 1))
    answer = ask(network, pixels).reshape(size, ANSWERS, -1, rows // 4).mT.flatten(2)
    plain, hidden = in_sight(batch)
    plain, hidden = plain & whole, hidden | ~whole
    countable = (~hidden).float()

    places = torch.where(counting(TALLEST) < batch.count[:, None], places, 1e4)
    distance, nearest = (places[..., None] - counting(rows)).abs().min(1)
    heat, middles = torch.exp(-((distance / 1.75) ** 3)), answer[:, MIDDLE]
    misplaced = functional.binary_cross_entropy_with_logits(middles, heat, reduction="none").sum(1)

    colours = batch.colours.gather(2, nearest[:, None].expand(-1, 6, -1))
    errors = ((answer[:, COLOUR] - colours).unflatten(1, (2, 3)).square().sum(2) + 1e-4).sqrt()
    doubt = answer[:, COLOUR_DOUBT]
    discoloured = errors[:, 0] + 0.4 * errors[:, 1] + 0.05 * (errors[:, 0].detach() / doubt.exp() + doubt)
    # A tall stack of one colour teaches little more than a short one.
    discoloured = (discoloured * heat).sum(1) / batch.count.sqrt()

    peaks = (middles == functional.max_pool1d(middles, 5, 1, 2)) & (middles > 0)
    miscounted = (peaks.sum(1) != batch.count).float()
    said_hidden, said_miscounted = answer[:, [HIDDEN, MISCOUNT]].logsumexp(2).unbind(1)
    unseen = functional.binary_cross_entropy_with_logits(
        said_hidden, hidden.float(), (plain | hidden).float()
    )
    return {
        "rows": 0.25 * (misplaced * countable).mean(),
        "colour": 0.5 * (discoloured * countable).mean(),
        "hidden": 3 * unseen,
        "doubt": functional.binary_cross_entropy_with_logits(said_miscounted, miscounted, countable),
        # This one is only for the log: it has no gradient.
        "miscounted": (miscounted * plain).sum() / plain.sum().clamp(min=1),
    }
