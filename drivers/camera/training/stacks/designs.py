"""Made-up chips: their colours, edge spots and faces."""

from typing import NamedTuple

import torch
from torch import Tensor

from drivers.camera.training.stacks.draws import (
    any_colour,
    by_ratio,
    either,
    even,
    happens,
    near_one_of,
    one_of,
)

KINDS = 6
"""The designs of chip in one scene."""

_WHITE, _BLACK = (232, 230, 222), (30, 30, 33)
_USUAL = (
    *(_WHITE, _BLACK, (185, 35, 40), (35, 70, 165), (25, 120, 70)) * 2,
    *((105, 55, 145), (235, 200, 50), (235, 120, 35), (235, 140, 175), (135, 135, 140), (105, 65, 45)),
    *((110, 170, 220), (110, 25, 45), (25, 35, 85), (225, 210, 170)),
)


class Designs(NamedTuple):
    """Each has a column for each kind of chip, or for each pixel once `of` has chosen among them."""

    body: Tensor
    spot: Tensor
    second: Tensor
    """The colour of every other part of a spot, or of every other spot."""
    inlay: Tensor
    ink: Tensor
    spots: Tensor
    spot_share: Tensor
    parts: Tensor
    split: Tensor
    """1 where the body shows between a spot's parts."""
    alternate: Tensor
    tick_share: Tensor
    """Of narrow marks between the spots."""
    spot_height: Tensor
    slant: Tensor
    chevron: Tensor
    stripe: Tensor
    """The height of a line that runs round the rim."""
    lettering: Tensor
    spot_reach: Tensor
    """How far from the middle of the face the spots begin, in radii."""
    inlay_radius: Tensor
    dashes: Tensor
    face_print: Tensor

    def of(self, kinds: Tensor) -> "Designs":
        return Designs(*[part.gather(2, kinds.expand(-1, part.shape[1], -1)) for part in self])


def _colours(count: int) -> Tensor:
    usual = near_one_of(count, KINDS, _USUAL, 0.12)
    return torch.where(happens((count, 1, KINDS), 0.7), usual, any_colour(count, KINDS))


def draw_designs(count: int) -> Designs:
    """Most sets share one pattern, and many have white spots on all but their pale chips."""
    one, each = (count, 1, 1), (count, 1, KINDS)
    matched, simple = happens(one, 0.65), happens(one, 0.35)

    def shared(values: Tensor) -> Tensor:
        return torch.where(matched, values[..., :1], values)

    def ornament(chance: float, values: Tensor, without: float = 0) -> Tensor:
        return torch.where(simple, without, shared(either(chance, values, without)))

    body, white = _colours(count), near_one_of(count, KINDS, [_WHITE], 0.04)
    on_dark = (body.amin(1, keepdim=True) < 0.35) & (simple | happens(one, 0.3))
    spot = torch.where(on_dark, white, _colours(count))
    lettering, stripe = ornament(0.25, even(each, 0.5, 1)), ornament(0.1, even(each, 0.12, 0.35))
    plain = ~simple & shared(happens(each, 0.12) | ((lettering + stripe > 0) & happens(each, 0.4)))
    share = shared(torch.where(simple, even(each, 0.2, 0.42), even(each, 0.1, 0.46))) * (1 - stripe)
    inlay = torch.where(shared(happens(each, 0.6)), white, _colours(count))
    return Designs(
        body=body,
        spot=spot,
        second=_colours(count),
        inlay=torch.where(shared(happens(each, 0.35)), body, inlay),
        ink=torch.where(happens(each, 0.5), spot, _colours(count)),
        spots=shared(
            torch.where(simple, one_of(each, (4, 6, 6, 8)), one_of(each, (3, 3, 4, 4, 5, 6, 6, 8, 8, 12, 16)))
        ),
        spot_share=share * ~plain,
        parts=ornament(0.55, one_of(each, (2, 3, 3, 3, 5, 7)), 1),
        split=ornament(0.5, torch.ones_like(share)),
        alternate=ornament(0.2, torch.ones_like(share)),
        tick_share=torch.minimum(ornament(0.25, by_ratio(each, 0.04, 0.15)), 0.47 - share) * ~plain,
        spot_height=ornament(0.2, even(each, 0.4, 0.85), 2),
        slant=ornament(0.1, even(each, -0.15, 0.15)),
        chevron=ornament(0.1, even(each, -0.15, 0.15)),
        stripe=stripe,
        lettering=lettering,
        spot_reach=shared(either(0.92, even(each, 0.66, 0.9), 1)),
        inlay_radius=shared(either(0.92, even(each, 0.45, 0.72), 0.93)),
        dashes=shared(either(0.5, one_of(each, (0.01, 6, 12, 12, 16, 24)))),
        face_print=shared(either(0.7, even(each, 0.4, 1))),
    )


def spots_at(design: Designs, turn: Tensor, height: Tensor) -> tuple[Tensor, Tensor]:
    """Where a spot is, and its colour. `turn` runs to 1 round the chip, and `height` from -1 to 1."""
    along = turn * design.spots + design.slant * height + design.chevron * height.abs()
    within = along - along.floor() - 0.5
    part = ((within / (design.spot_share + 1e-6) + 0.5) * design.parts).floor() % 2 > 0.5
    main = (2 * within.abs() < design.spot_share) & ~(part & (design.split > 0))
    tick = 2 * within.abs() > 1 - design.tick_share
    second = main & (part ^ (along.floor() % 2 * design.alternate > 0.5))
    marked = ((main | tick) & (height.abs() < design.spot_height)) | (height.abs() < design.stripe)
    return marked, torch.where(second, design.second, design.spot)


def lightness(colour: Tensor) -> Tensor:
    """As in CIELAB, in hundreds."""
    y = colour.new_tensor([0.2126, 0.7152, 0.0722]) @ colour
    return 1.16 * torch.where(y > 0.008856, y.clamp(min=0) ** (1 / 3), 7.787 * y + 16 / 116) - 0.16
