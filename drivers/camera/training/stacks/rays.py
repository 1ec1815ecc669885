"""Casts a ray through each pixel of a scene, and lights what it meets."""

from math import pi
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from drivers.camera.training.stacks.designs import Designs
from drivers.camera.training.stacks.draws import (
    any_colour,
    by_ratio,
    constant,
    counting,
    either,
    even,
    fused,
    happens,
    near_one_of,
    normal,
)
from drivers.camera.training.stacks.layouts import STACKS, Camera, Chips, Hand
from drivers.camera.training.stacks.surfaces import Table, chip_at, draw_finish, mix, noise, table_at

FELT, OTHER_THING = STACKS, STACKS + 1
"""What a pixel shows, if not the stack of that number."""
SKINS = ((240, 200, 175), (225, 170, 140), (195, 140, 105), (150, 100, 70), (95, 62, 45))

_NEVER = 1e4


class Light(NamedTuple):
    """Two lamps, the light from all around, and how the chips and the table answer them."""

    directions: Tensor
    lamps: Tensor
    softness: Tensor
    ambient: Tensor
    sideways: Tensor
    """The share of the ambient light that reaches a rim."""
    bounce: Tensor
    gloss: Tensor
    polish: Tensor
    mirror: Tensor
    foot_shade: Tensor
    skin: Tensor
    sleeve: Tensor


def _draw_light(count: int, table: Table) -> Light:
    one, two = (count, 1, 1), (count, 1, 2)
    bearing = torch.cat([even(one, 0, 2 * pi), normal(one, 0.9) - pi / 2], 2)
    slope = torch.cat([even(one, 0.5, 1.55), even(one, 0.15, 1.2)], 2)
    directions = torch.cat([bearing.cos() * slope.cos(), bearing.sin() * slope.cos(), slope.sin()], 1)
    lamps, ambient = either(0.8, even(two, 0.1, 1)), by_ratio(one, 0.15, 1)
    total = ambient + (lamps * (0.25 + 0.7 * slope.sin())).sum(2, keepdim=True)
    tints = 1 + normal((count, 1, 3), 0.06) * constant([1, 0, -1.3])[:, None]
    skin = torch.where(happens(one, 0.9), near_one_of(count, 1, SKINS, 0.08), any_colour(count))
    return Light(
        directions=directions,
        lamps=lamps / total * tints[..., :2],
        softness=by_ratio(one, 0.01, 0.3),
        ambient=ambient / total * tints[..., 2:],
        sideways=even(one, 0.45, 1),
        bounce=table.colours[..., :2].mean(2, keepdim=True) * even(one, 0.1, 0.45),
        gloss=either(0.75, by_ratio(one, 0.015, 0.5)),
        polish=by_ratio(one, 4, 90),
        # A whole batch has a polished table or none, so that most need no reflected rays.
        mirror=by_ratio(one, 0.05, 0.4) * happens((1,), 0.1),
        foot_shade=either(0.9, even(one, 0.2, 0.92)),
        skin=skin,
        sleeve=torch.where(happens(one, 0.3), skin, any_colour(count, 1, 0, 0.7)),
    )


def _dot(one: Tensor, other: Tensor) -> Tensor:
    """Written out, so that it is not compiled as a pass of its own."""
    return one[:, :1] * other[:, :1] + one[:, 1:2] * other[:, 1:2] + one[:, 2:] * other[:, 2:]


def _unit(vector: Tensor) -> Tensor:
    return vector * (_dot(vector, vector) + 1e-12).rsqrt()


@fused
def _to_chips(chips: Chips, start: Tensor, ray: Tensor) -> tuple[Tensor, Tensor]:
    """How far each ray goes to its first chip, and which that is."""
    x, y, z = start[..., None].split(1, 1)
    dx, dy, dz = ray[..., None].split(1, 1)
    x, y, z = chips.x[:, :, None] - x, chips.y[:, :, None] - y, chips.z[:, :, None] - z
    level, upright = 1 / (dx * dx + dy * dy + 1e-9), 1 / torch.where(dz == 0, 1e-9, dz)
    nearest = (x * dx + y * dy) * level
    half_chord = (0.25 - (x * dy - y * dx) ** 2 * level) * level
    half = half_chord.clamp(min=0).sqrt()
    under, over = z * upright, (z + chips.thickness[..., None]) * upright
    enters = torch.maximum(nearest - half, torch.minimum(under, over))
    leaves = torch.minimum(nearest + half, torch.maximum(under, over))
    distance, chip = torch.where((enters < leaves) & (enters > 0) & (enters < 200), enters, _NEVER).min(-1)
    return distance, chip


@fused
def _to_hand(hand: Hand, start: Tensor, ray: Tensor) -> tuple[Tensor, Tensor]:
    """Each rod is met as the ball on its axis that the ray passes closest to."""
    ray, reach = ray[..., None], hand.reach[:, :, None]
    offset = hand.start[:, :, None] - start[..., None]
    slant = _dot(reach, ray)
    along = (_dot(offset, ray) * slant - _dot(offset, reach)) / (_dot(reach, reach) - slant**2 + 1e-6)
    ball = offset + reach * along.clamp(0, 1)
    nearest = _dot(ball, ray)
    half_chord = hand.radius[:, :, None] ** 2 - _dot(ball, ball) + nearest**2
    enters = nearest - half_chord.clamp(min=0).sqrt()
    distance, rod = torch.where((half_chord > 0) & (enters > 0) & (enters < 200), enters, _NEVER).min(-1)
    return distance, rod


@fused
def _hand_at(hand: Hand, light: Light, rod: Tensor, place: Tensor) -> tuple[Tensor, Tensor]:
    rods = rod.expand(-1, 3, -1)
    offset, reach = place - hand.start.gather(2, rods), hand.reach.gather(2, rods)
    along = (_dot(offset, reach) / _dot(reach, reach)).clamp(0, 1)
    facing = _unit(offset - reach * along)
    creases = 0.2 * noise(along * 25 + rod * 9, facing[:, 2:] * 2) + 0.1 * noise(
        place[:, :1] * 20, place[:, 2:] * 20
    )
    colour = torch.where(rod == hand.start.shape[2] - 1, light.sleeve, light.skin) * (1 + creases)
    return torch.where((along > 0.88) & (facing[:, 2:] > 0.6), colour * 1.2 + 0.04, colour), facing


@fused
def _lit(
    light: Light, colour: Tensor, facing: Tensor, ray: Tensor, unshaded: Tensor, gloss: Tensor
) -> Tensor:
    up = facing[:, 2:]
    falling = light.ambient * mix(light.sideways, torch.ones_like(up), up) + light.bounce * (1 - up) * 0.6
    shine = light.ambient * 0.25 * (1 - _dot(facing, ray).abs()) ** 3
    for n in range(2):
        towards, lamp = light.directions[..., n : n + 1], light.lamps[..., n : n + 1] * unshaded[:, n : n + 1]
        falling = falling + lamp * _dot(facing, towards).clamp(min=0)
        shine = shine + lamp * _dot(facing, _unit(towards - ray)).clamp(min=1e-6) ** light.polish
    return colour * falling + shine * gloss


@fused
def _near_feet(chips: Chips, light: Light, place: Tensor) -> Tensor:
    """The share of light that reaches the table beside the stacks."""
    left = torch.ones_like(place[:, :1])
    for n in range(STACKS):
        foot, present = chips.feet[..., n : n + 1], chips.present[..., n : n + 1]
        clear = (torch.hypot(place[:, :1] - foot[:, :1], place[:, 1:2] - foot[:, 1:]) - 0.5).clamp(min=0)
        reach = 0.02 + 0.018 * chips.counts[..., n : n + 1].clamp(max=8)
        left = left * (
            1 - light.foot_shade * present * (torch.exp(-clear / reach) + torch.exp(-clear * 60)) / 2
        )
    return left


def _unshaded(chips: Chips, hand: Hand | None, light: Light, place: Tensor, size: tuple[int, int]) -> Tensor:
    """One pixel in four aims at some part of each lamp, and is averaged with its neighbours."""
    clear, place = [], place.unflatten(2, size)[..., ::2, ::2].flatten(2).contiguous()
    for towards in light.directions.split(1, 2):
        ray = _unit(towards + normal(place.shape) * light.softness)
        free = _to_chips(chips, place, ray)[0] == _NEVER
        clear.append(free & (_to_hand(hand, place, ray)[0] == _NEVER) if hand else free)
    shares = torch.cat(clear, 1).float().unflatten(2, (size[0] // 2, size[1] // 2))
    shares = functional.avg_pool2d(shares, 3, 1, 1, count_include_pad=False)
    return functional.interpolate(shares, size, mode="bilinear").flatten(2)


def cast(
    chips: Chips,
    designs: Designs,
    hand: Hand | None,
    table: Table,
    camera: Camera,
    size: tuple[int, int],
    fine: float,
) -> tuple[Tensor, Tensor, Tensor]:
    """The light, the bare table's colour and what is shown, at `fine` rays across each of `size` pixels."""
    size = round(size[0] * fine), round(size[1] * fine)
    y, x = torch.meshgrid((counting(size[0]) + 0.5) / fine, (counting(size[1]) + 0.5) / fine, indexing="ij")
    ray = _unit(torch.linalg.inv(camera.to_picture) @ torch.stack([x, y, torch.ones_like(x)]).flatten(1))
    ray = ray.contiguous()
    light, eye = _draw_light(len(ray), table), camera.place.expand_as(ray).contiguous()
    to_table = (eye[:, 2:] / (-ray[:, 2:]).clamp(min=1e-3)).clamp(max=150)
    to_chip, chip = _to_chips(chips, eye, ray)
    nothing = torch.full_like(to_chip, _NEVER), chip
    to_hand, rod = _to_hand(hand, eye, ray) if hand else nothing
    on_hand = to_hand < torch.minimum(to_chip, to_table)
    on_chip = ~on_hand & (to_chip < _NEVER)
    place = eye + ray * torch.minimum(to_table, torch.minimum(to_chip, to_hand))

    # A ray that meets the table goes on, to the chip that a polished one would reflect.
    bounced = ray * constant([1, 1, -1])[:, None]
    to_image, image = _to_chips(chips, place, bounced) if light.mirror.any() else nothing
    chip_place = torch.where(on_chip, place, place + bounced * to_image.clamp(max=20))
    chip_colour, chip_facing, open_to_light = chip_at(
        chips, designs, draw_finish(chips), torch.where(on_chip, chip, image), chip_place
    )
    bare, on_card = table_at(table, place, ray)
    skin, hand_facing = _hand_at(hand, light, rod, place) if hand else (bare, ray)
    facing = torch.where(
        on_chip, chip_facing, torch.where(on_hand, hand_facing, constant([0, 0, 1])[:, None])
    )
    colour = torch.where(on_chip, chip_colour, torch.where(on_hand, skin, bare))
    unshaded = _unshaded(chips, hand, light, place + facing * 0.006, size)
    seen = _lit(light, colour, facing, ray, unshaded, light.gloss * (0.15 + 0.85 * on_chip))

    height = chip_place[:, 2:]
    low = 1 - 0.45 * light.foot_shade * torch.exp(-height * 7)
    seen *= torch.where(
        on_chip, open_to_light * low, torch.where(on_hand, 1, _near_feet(chips, light, place))
    )
    reflected = (
        (~on_chip & ~on_hand & (to_image < _NEVER)) * light.mirror * torch.exp(-height * light.softness * 12)
    )
    seen = mix(seen, chip_colour * open_to_light * 0.7, reflected)
    shown = torch.where(
        on_chip, chips.stack.gather(2, chip), torch.where(on_hand | on_card, OTHER_THING, FELT)
    )
    return seen.unflatten(2, size), bare.unflatten(2, size), shown.unflatten(2, size)
