"""Runs the finder, the reader and the palette on new drawings, to show what each threshold costs."""

import logging
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from drivers.camera.chips.colours import Layer, Palette
from drivers.camera.chips.reader import StackReader, StackReading
from drivers.camera.poses import Picture
from drivers.camera.training.stacks.designs import KINDS, Designs, draw_designs
from drivers.camera.training.stacks.draws import by_ratio, constant, either
from drivers.camera.training.stacks.layouts import Chips
from drivers.camera.training.stacks.pictures import Style, draw
from drivers.camera.training.stacks.reader import in_sight

log = logging.getLogger(__name__)

_HOUSES, _PHOTOGRAPHS = 7, 96
_AT_ONCE = 8
_ROWS, _COLUMNS = 288, 224
_DOUBTS = (0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5)


class Drawing(NamedTuple):
    picture: Picture
    kinds: list[int]
    """Of each chip, bottom first."""
    plain: bool
    hidden: bool


def _frame(chips: Chips, elevation: Tensor) -> tuple[Tensor, Tensor]:
    one = elevation.shape
    stretch = either(0.5, by_ratio(one, 0.7, 1.5), 1)
    extent = (chips.counts[..., :1] * chips.thickness * elevation.cos() + elevation.sin() + 0.4) * stretch
    width = torch.minimum(by_ratio(one, 140, 185), _ROWS / extent)
    return torch.cat([width, width * stretch], 1), constant([[_COLUMNS / 2], [_ROWS / 2]]).expand(
        len(width), -1, -1
    )


STYLE = Style(
    (_ROWS, _COLUMNS),
    _frame,
    fine=1,
    blur=0.45,
    steep=0.6,
    crowded=0.8,
    bare=0,
    hand=0.1,
    cards=0.1,
    cropped=1,
)


def draw_house(rng: Random, style: Style = STYLE) -> list[Drawing]:
    """Loose photographs of one set of chips, each in a place and a light of its own."""
    designs, drawings = Designs(*(part.repeat(_AT_ONCE, 1, 1) for part in draw_designs(1))), []
    for _ in range(_PHOTOGRAPHS // _AT_ONCE):
        batch = draw(_AT_ONCE, style, rng, designs)
        for n, (plain, hidden) in enumerate(zip(*in_sight(batch), strict=True)):
            left, top, right, bottom = batch.window[n].int().tolist()
            picture = batch.pixels[n, :, top:bottom, left:right].permute(1, 2, 0).contiguous().cpu().numpy()
            if picture.size:
                drawings.append(
                    Drawing(picture, batch.kinds[n, : batch.count[n]].tolist(), bool(plain), bool(hidden))
                )
    return drawings


def colour_outcomes(house: list[tuple[Drawing, StackReading]]) -> Counter[str]:
    """Up to three stacks of each kind are the examples. The last kind is never shown."""
    examples: defaultdict[int, list[tuple[Layer, ...]]] = defaultdict(list)
    trials = []
    for drawing, reading in house:
        kind = drawing.kinds[0]
        if not drawing.plain or reading.count != len(drawing.kinds):
            continue
        if set(drawing.kinds) == {kind} and kind < KINDS - 1 and len(examples[kind]) < 3:
            examples[kind].append(reading.layers)
        else:
            trials.append((drawing.kinds, reading.layers))
    palette = Palette(
        {kind: [layer for stack in stacks for layer in stack] for kind, stacks in examples.items()}
    )
    if palette.look_alikes():
        return Counter(["sets refused"])
    outcomes: Counter[str] = Counter()
    for kinds, layers in trials:
        names, known = palette.name(layers), "shown" if set(kinds) <= set(examples) else "never shown"
        outcomes[f"{known} {'unsure' if names is None else 'right' if names == kinds else 'wrong'}"] += 1
    return outcomes


def validate(rng: Random, effort: float, models: Path) -> None:
    reader = StackReader(models)
    houses = [
        [(drawing, reader.read(drawing.picture)) for drawing in draw_house(rng)]
        for _ in range(max(1, round(_HOUSES * effort)))
    ]
    plain = [pair for house in houses for pair in house if pair[0].plain]
    hidden = [reading for house in houses for drawing, reading in house if drawing.hidden]
    log.info("%d stacks in plain sight, and %d partly hidden", len(plain), len(hidden))
    for most in _DOUBTS:
        sure = [
            len(read.layers) == len(drawn.kinds)
            for drawn, read in plain
            if not read.hidden and read.doubt <= most
        ]
        rash = sum(not read.hidden and read.doubt <= most for read in hidden)
        log.info(
            "up to %.2f: %d right, %d wrong, %d sure though hidden", most, sum(sure), sure.count(False), rash
        )
    log.info("colours: %s", dict(sorted(sum(map(colour_outcomes, houses), Counter[str]()).items())))
