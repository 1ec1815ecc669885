"""Draws batches of pictures of stacks, with the truth about each."""

from collections.abc import Callable
from math import pi
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from drivers.camera.chips.finder import CELL
from drivers.camera.chips.networks import BEYOND
from drivers.camera.training.stacks.designs import Designs, draw_designs
from drivers.camera.training.stacks.draws import (
    any_colour,
    by_ratio,
    constant,
    counting,
    either,
    even,
    happens,
    near_one_of,
    normal,
    one_of,
)
from drivers.camera.training.stacks.layouts import (
    STACKS,
    TALLEST,
    Camera,
    Chips,
    aim,
    draw_chips,
    draw_elevation,
    draw_hand,
)
from drivers.camera.training.stacks.lens import photograph
from drivers.camera.training.stacks.rays import OTHER_THING, SKINS, cast
from drivers.camera.training.stacks.surfaces import draw_table


class Style(NamedTuple):
    """What sort of picture to draw. Those after `blur` are chances."""

    size: tuple[int, int]
    """Rows and columns."""
    frame: Callable[[Chips, Tensor], tuple[Tensor, Tensor]]
    """The scale and the middle for `aim`, from the chips and the camera's elevation."""
    fine: float
    """The rays across a pixel."""
    blur: float
    steep: float
    crowded: float
    bare: float
    hand: float
    cards: float
    cropped: float


class Pictures(NamedTuple):
    pixels: Tensor
    """8-bit BGR planes."""
    shown: Tensor
    """For each of the finder's cells, the shares that are chips, and anything else but felt."""
    stacks: Tensor
    """For each stack: x and y of its foot, its width, x and y of its top, its depth and its pitch."""
    present: Tensor
    foot_seen: Tensor
    """The share of the front of each stack's bottom chip that is in sight."""
    least_seen: Tensor
    """The same, of the subject's most hidden chip or of its top face. The rest are of the subject too."""
    count: Tensor
    rims: Tensor
    """For each chip: x and y of the front of its rim, and that rim's radius, tilt and depth."""
    kinds: Tensor
    colours: Tensor
    window: Tensor
    """The left, top, right and bottom of the part that was not cropped away."""


def _rims(chips: Chips, camera: Camera, bearings: Tensor, radius: float, height: float) -> Tensor:
    """Places round each chip, by their bearing from the camera's side of it and their height in chips."""
    x, y = chips.x[..., None], chips.y[..., None]
    eye = camera.place[..., None]
    bearings = bearings + torch.atan2(eye[:, 1:2] - y, eye[:, :1] - x)
    level = counting(chips.x.shape[2]) - chips.firsts.gather(2, chips.stack)
    z = ((level + height) * chips.thickness)[..., None].expand_as(bearings)
    return camera.project(torch.cat([x + radius * bearings.cos(), y + radius * bearings.sin(), z], 1))


def _of(values: Tensor, chip: Tensor) -> Tensor:
    return values.gather(2, chip.clamp(0, values.shape[2] - 1).expand(-1, values.shape[1], -1))


def _ellipses(outlines: Tensor) -> Tensor:
    """As `Pictures.rims`, from the spread of places that are evenly spaced round each."""
    middle = outlines.mean(-1, keepdim=True)
    x, y = (outlines - middle).unbind(1)
    across = x.square().mean(-1).clamp(min=1)
    tilt = (x * y).mean(-1) / across
    depth = (2 * (y - tilt[..., None] * x).square().mean(-1)).sqrt()
    return torch.stack([middle[:, 0, :, 0], middle[:, 1, :, 0] + depth, (2 * across).sqrt(), tilt, depth], 1)


def _measured(chips: Chips, camera: Camera) -> tuple[Tensor, Tensor, Tensor]:
    """The stacks' shapes, each chip's rim, and the box round the subject."""
    around, last = counting(32) * pi / 16, chips.firsts + chips.counts - 1
    under, over = _rims(chips, camera, around, 0.5, 0), _rims(chips, camera, around, 0.5, 1)
    low, high = under.amax(-1), over.amax(-1)
    foot = _of((low + under.amin(-1)) / 2, chips.firsts)
    top = _of((high + over.amin(-1)) / 2, last)

    def mean(values: Tensor) -> Tensor:
        return (_of(values, chips.firsts) + _of(values, last)) / 2

    width, pitch = mean(low - under.amin(-1))[:, :1], mean(low - high)[:, 1:]
    depth = _of(low, chips.firsts)[:, 1:] - foot[:, 1:]
    shapes = torch.cat([foot, width.clamp(min=1), top, depth, pitch.clamp(min=0.02 * width.abs() + 0.01)], 1)
    outline = torch.cat([under, over], -1)
    outline = torch.where((chips.stack == 0)[..., None], outline, outline[:, :, :1]).flatten(2)
    return shapes, _ellipses((under + over) / 2), torch.cat([outline.amin(-1), outline.amax(-1)], 1)


def _places(size: tuple[int, int], fine: float) -> tuple[Tensor, Tensor]:
    return (counting(round(size[1] * fine)) + 0.5) / fine, (
        counting(round(size[0] * fine))[:, None] + 0.5
    ) / fine


def _cover(subject: Tensor, box: Tensor, x: Tensor, y: Tensor) -> Tensor:
    """A flat shape, from a block to an oval, that most often hides the subject's foot."""
    one = (len(box), 1, 1, 1)
    left, top, right, bottom = box[..., None, None].split(1, 1)
    width, pitch = subject[:, 2:3, None, None], subject[:, 6:, None, None]
    half_width, half_height = width * by_ratio(one, 0.4, 3), width * by_ratio(one, 0.15, 1.5)
    edge = bottom - either(0.5, pitch * even(one, -1.5, 4), (bottom - top) * even(one, 0.05, 0.7))
    middle_x = (left + right) / 2 + width * either(0.75, normal(one, 0.12), normal(one, 1.5))
    middle_y = either(0.85, edge + half_height, top + normal(one) * width)
    tilt, power = either(0.5, normal(one, 0.2)), one_of(one, (2, 3, 5, 30, 30, 30))
    across = (x - middle_x + tilt * (y - middle_y)) / half_width
    down = (y - middle_y - tilt * (x - middle_x)) / half_height
    return (across.abs() ** power + down.abs() ** power < 1) & happens(one, 0.14)


def _cover_colour(light: Tensor, bare: Tensor) -> Tensor:
    """Skin, grey, any colour, the table itself, or the picture's own mean: the last two are hard to see."""
    count = len(light)
    flat = [
        near_one_of(count, 1, SKINS, 0.1),
        (even((count, 1, 1), -0.2, 1.1).clamp(0, 1) ** 2.2).expand(-1, 3, -1),
    ]
    flat += [any_colour(count), light.mean((2, 3))[..., None], light[:, :, -4:].mean((2, 3))[..., None]]
    chosen = torch.cat(flat, 2).gather(2, even((count, 1, 1), 0, 4.99).long().expand(-1, 3, -1))
    return torch.where(
        happens((count, 1, 1, 1), 0.25), bare * even((count, 1, 1, 1), 0.6, 1.1), chosen[..., None]
    )


def _window(subject: Tensor, box: Tensor, style: Style) -> Tensor:
    """The edges of a loose photograph, which now and then cut off the foot, the top or a side."""
    count, size = len(box), constant(style.size[::-1] * 2)
    extent = (box[:, 2:] - box[:, :2]).repeat(1, 2)
    margins = either(0.7, even((count, 4), 0.01, 0.2), even((count, 4), 0.1, 0.7)) * extent.clamp(
        min=subject[:, 2:3] / 2
    )
    cuts = -either(0.5, even((count, 4), 0, 0.5) * extent, even((count, 4), 0, 3) * subject[:, 6:])
    margins = torch.where(even((count, 4)) < constant([0.03, 0.05, 0.03, 0.12]), cuts, margins)
    window = torch.minimum((box + margins * constant([-1, -1, 1, 1])).round().clamp(min=0), size)
    return torch.where(happens((count, 1), style.cropped), window, size * constant([0, 0, 1, 1]))


def _outside(window: Tensor, x: Tensor, y: Tensor) -> Tensor:
    left, top, right, bottom = window[..., None, None].split(1, 1)
    return (x < left) | (x > right) | (y < top) | (y > bottom)


def _seen(chips: Chips, shown: Tensor, places: Tensor, fine: float) -> Tensor:
    """The share of each chip's `places` that show its own stack."""
    grid = places.movedim(1, -1) * fine * 2 / constant(shown.shape[:1:-1]) - 1
    there = functional.grid_sample(shown.float() + 1, grid, "nearest", align_corners=False)
    return (there == chips.stack[..., None] + 1).float().mean(-1)


def draw(count: int, style: Style, rng: Random, designs: Designs | None = None) -> Pictures:
    designs, chips = designs or draw_designs(count), draw_chips(count, style.crowded, style.bare)
    elevation = draw_elevation(count, style.steep)
    camera = aim(chips, elevation, *style.frame(chips, elevation))
    hand, table = (
        draw_hand(count, 1, 1.3) if rng.random() < style.hand else None,
        draw_table(count, style.cards),
    )
    light, bare, shown = cast(chips, designs, hand, table, camera, style.size, style.fine)
    stacks, rims, box = _measured(chips, camera)

    fine, coarse = _places(style.size, style.fine), _places(style.size, 1)
    cover, colour = _cover(stacks[..., 0], box, *fine), _cover_colour(light, bare)
    # A cover is either in the scene, or painted on the finished picture.
    painted = happens((count, 1, 1, 1), 0.4)
    pixels = photograph(torch.where(cover & ~painted, colour, light), style.size, style.blur, rng)
    paint = functional.interpolate(torch.cat([colour, (cover & painted).float()], 1), style.size)
    pixels = torch.where(paint[:, 3:] > 0, paint[:, :3].clamp(0, 1) ** (1 / 2.2), pixels)
    window = _window(stacks[..., 0], box, style)
    pixels = torch.where(_outside(window, *coarse), BEYOND, (pixels * 255).round()).byte().flip(1)
    shown = torch.where(cover | _outside(window, *fine), OTHER_THING, shown)

    seen = _seen(chips, shown, _rims(chips, camera, (counting(13) - 6) * pi / 18, 0.48, 0.45), style.fine)
    face_seen = _seen(chips, shown, _rims(chips, camera, (counting(9) - 4) * pi / 12, 0.38, 0.95), style.fine)
    number = chips.counts[..., :1]
    least = torch.where(chips.stack == 0, seen, 1).amin(-1, keepdim=True).minimum(_of(face_seen, number - 1))
    planes = torch.cat([shown < STACKS, shown == OTHER_THING], 1).float()
    return Pictures(
        pixels=pixels,
        shown=functional.avg_pool2d(planes, round(CELL * style.fine)).half(),
        stacks=stacks,
        present=chips.present[:, 0],
        foot_seen=_of(seen, chips.firsts)[:, 0],
        least_seen=least.flatten(),
        count=number.flatten(),
        rims=rims[..., :TALLEST],
        kinds=chips.kind[:, 0, :TALLEST],
        colours=_of(designs.body, chips.kind[..., :TALLEST]),
        window=window,
    )


class Pool:
    """The newest pictures. Drawing one costs more than learning from it, so each is used a few times."""

    def __init__(self, style: Style, rng: Random, batch: int, batches: int, at_first: int) -> None:
        self._style, self._rng, self._batch, self._batches = style, rng, batch, batches
        first = draw(batch, style, rng)
        self._all = Pictures(*(part.new_empty((batch * batches, *part.shape[1:])) for part in first))
        self.drawn = 0
        for _ in range(at_first):
            self.refresh()

    @property
    def pictures(self) -> Pictures:
        return Pictures(*(part[: self.drawn] for part in self._all))

    def refresh(self) -> None:
        start = self.drawn % (self._batch * self._batches)
        for part, fresh in zip(self._all, draw(self._batch, self._style, self._rng), strict=True):
            part[start : start + self._batch] = fresh
        self.drawn += self._batch

    def take(self, chosen: Tensor) -> Pictures:
        return Pictures(*(part[chosen] for part in self._all))
