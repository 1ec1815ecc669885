"""Where the chips, the hand and the camera are in each scene."""

from math import pi, radians
from typing import NamedTuple

import torch
from torch import Tensor

from drivers.camera.training.stacks.designs import KINDS
from drivers.camera.training.stacks.draws import (
    by_ratio,
    constant,
    counting,
    either,
    even,
    happens,
    normal,
    one_of,
)

STACKS, TALLEST, CHIPS = 5, 26, 48
AWAY = -1000.0
"""The height at which whatever a scene lacks is kept, far under the table."""


class Chips(NamedTuple):
    """A column for each chip, stack after stack from the bottom up. The first stack is the subject."""

    x: Tensor
    y: Tensor
    z: Tensor
    """Of its underside."""
    stack: Tensor
    kind: Tensor
    turn: Tensor
    is_top: Tensor
    thickness: Tensor
    """One for a scene."""
    counts: Tensor
    """This and the rest have a column for each stack."""
    firsts: Tensor
    feet: Tensor
    present: Tensor


class Hand(NamedTuple):
    """Rods with round ends: five fingers, two for the palm, and last the arm."""

    start: Tensor
    reach: Tensor
    radius: Tensor


class Camera(NamedTuple):
    place: Tensor
    to_picture: Tensor
    """From a direction to a place in the picture, in homogeneous pixels."""

    def project(self, points: Tensor) -> Tensor:
        seen = self.to_picture @ (points.flatten(2) - self.place)
        return (seen[:, :2] / seen[:, 2:].clamp(min=0.05)).unflatten(2, points.shape[2:])


def _feet(count: int, crowded: float) -> tuple[Tensor, Tensor]:
    each = (count, 1, STACKS)
    bearing = even(each, 0, 2 * pi)
    # A stack straight in front or behind is the likeliest to be counted with the subject.
    bearing = either(0.2, one_of(each, (pi / 2, pi / 2, -pi / 2)) + normal(each, 0.2), bearing)
    distance = (1 + either(0.5, by_ratio(each, 0.02, 0.6), even(each, 0.2, 3))) * (counting(STACKS) > 0)
    feet = torch.cat([bearing.cos(), bearing.sin()], 1) * distance
    present = even(each) < even((count, 1, 1), -0.2, crowded)
    present[..., 0] = True
    for n in range(2, STACKS):
        gaps = (feet[..., :n] - feet[..., n, None]).norm(dim=1, keepdim=True)
        present[..., n] &= ((gaps > 1.02) | ~present[..., :n]).all(-1)
    return feet, present


def draw_chips(count: int, crowded: float, bare: float) -> Chips:
    """`crowded` is the most that the other stacks' chance may be, and `bare` that of having no subject."""
    one, each, every = (count, 1, 1), (count, 1, STACKS), (count, 1, CHIPS)
    feet, present = _feet(count, crowded)
    counts = either(0.55, even(each, 1, 13), by_ratio(each, 1, TALLEST + 0.99))
    counts = either(0.12, even(each, 10, 24), counts).long() * present
    ends = counts.cumsum(-1).clamp(max=CHIPS)
    firsts = torch.cat([torch.zeros_like(ends[..., :1]), ends[..., :-1]], -1)
    counts = ends - firsts
    present = counts > 0
    present[..., 0] = ~happens((count, 1), bare)
    stack = (counting(CHIPS)[:, None] >= ends[:, :, None]).sum(-1).clamp(max=STACKS - 1)

    def own(values: Tensor) -> Tensor:
        return values.gather(2, stack.expand(-1, values.shape[1], -1))

    level, pairs = counting(CHIPS) - own(firsts), (count, 2, STACKS)
    first = own(firsts).clamp(max=CHIPS - 1).expand(-1, 2, -1)
    untidy = either(0.88, by_ratio(each, 0.002, 0.028), even(each, 0.025, 0.05))
    wander = (normal((count, 2, CHIPS)) * own(either(0.5, by_ratio(each, 0.002, 0.022)))).cumsum(-1)
    slipped = normal((count, 2, CHIPS), 0.07) * happens(every, 0.02)
    offset = wander + normal((count, 2, CHIPS)) * own(untidy) + slipped
    lean = normal(pairs) * happens(each, 0.3) * (0.17 / counts.clamp(min=5))
    upper = level >= own(even(each, 0.1, 1) * counts)
    offset += own(lean) * level + own(normal(pairs, 0.08) * happens(each, 0.1)) * upper
    x, y = (own(feet) + offset - offset.gather(2, first)).split(1, 1)

    changes = even(every) < own(one_of(each, (0, 0, 0, 0.12, 0.3, 0.5, 1)))
    run = ((changes | (level == 0)) * counting(CHIPS)).cummax(-1).values
    kind = even(every, 0, KINDS - 0.001).long().gather(2, run)
    turn = own(even(each)) + even(every) * own(one_of(each, (0, 0.015, 0.05, *[1] * 12)))
    thickness = 0.085 * either(0.6, by_ratio(one, 0.93, 1.07), by_ratio(one, 0.75, 1.25))
    z = torch.where(own(present) & (level < own(counts)), level * thickness, AWAY)
    return Chips(
        x, y, z, stack, kind, turn, level == own(counts) - 1, thickness, counts, firsts, feet, present
    )


def draw_hand(count: int, chance: float, spread: float) -> Hand:
    """Half rest with their fingertips before the subject's foot, and the rest are anywhere near."""
    one, fingers = (count, 1, 1), (count, 1, 5)
    resting, size = happens(one, 0.5), even(one, 0.85, 1.2)
    before = torch.cat([normal(one, 0.5), even(one, -1.3, -0.65), even(one, 0.1, 0.3)], 1)
    anywhere = torch.cat([normal((count, 2, 1), spread), by_ratio(one, 0.2, 2.5)], 1)
    tip = torch.where(resting, before, anywhere)
    tip[:, 2:] += AWAY * ~happens(one, chance)
    bearing = torch.where(resting, one_of(one, (-0.15, pi + 0.15)) + normal(one, 0.3), even(one, 0, 2 * pi))
    slope, roll = even(one) ** 2 * 0.9, either(0.5, even(one, 0, 1.5))
    # A player reaches from the far side, with the fingers coming down towards the camera.
    player = happens(one, 0.4)
    bearing = torch.where(player, pi / 2 + normal(one, 0.5), bearing)
    slope, roll = torch.where(player, even(one, 0.3, 1.2), slope), roll * ~player

    def towards(bearing: Tensor, slope: Tensor) -> Tensor:
        return torch.cat([bearing.cos() * slope.cos(), bearing.sin() * slope.cos(), slope.sin()], 1)

    back, side = towards(bearing, slope), towards(bearing + pi / 2 * one_of(one, (-1, 1)), roll)
    knuckles = tip + size * (back * constant([2, 2, 2, 2, 3.2]) + side * constant([0, 0.5, 1, 1.45, -0.4]))
    splay = normal(fingers) * even(one, 0.02, 0.25)
    lengths = size * constant([2, 2.15, 2, 1.6, 1.5]) * either(0.8, even(fingers, 0.9, 1.1), 0.4)
    tips = -towards(bearing + splay, slope + normal(fingers, 0.08)) * lengths
    palm = tip + size * (back * constant([2.3, 2.3, 4.3]) + side * constant([0.3, 1.15, 0.7]))
    radius = size * constant([0.23, 0.24, 0.23, 0.2, 0.27, 0.5, 0.5, 0.8])
    return Hand(
        torch.cat([knuckles, palm], 2), torch.cat([tips, back * size * constant([1.7, 1.7, 8])], 2), radius
    )


def draw_elevation(count: int, steep: float) -> Tensor:
    one = (count, 1, 1)
    degrees = either(1 - steep, even(one, 5, 26), either(0.8, even(one, 20, 50), even(one, 45, 60)))
    return degrees * radians(1)


def aim(chips: Chips, elevation: Tensor, scale: Tensor, middle: Tensor) -> Camera:
    """The subject's middle appears at `middle`, at `scale` pixels a chip's width across and down."""
    count, one = len(elevation), elevation.shape
    height, zero = chips.counts[..., :1] * chips.thickness, torch.zeros_like(elevation)
    top = [part.gather(2, chips.counts[..., :1] - 1) for part in (chips.x, chips.y)]
    distance = by_ratio(one, 2.2, 22) + 1.3 * height
    forward = torch.cat([zero, elevation.cos(), -elevation.sin()], 1)
    right, down = (
        torch.cat([zero + 1, zero, zero], 1),
        torch.cat([zero, -elevation.sin(), -elevation.cos()], 1),
    )
    roll = either(0.7, normal(one, 0.05), normal(one, 0.16)).clamp(-0.45, 0.45)
    right, down = right * roll.cos() - down * roll.sin(), down * roll.cos() + right * roll.sin()
    # Towards the side of a wide lens, level lines tilt while upright ones do not.
    down = down + right * either(0.4, normal(one, 0.1))
    rows = torch.stack([right, down], 1).view(count, 2, 3) * scale * distance + middle * forward.mT
    place = torch.cat([*top, height], 1) / 2 - forward * distance
    return Camera(place, torch.cat([rows, forward.mT], 1))
