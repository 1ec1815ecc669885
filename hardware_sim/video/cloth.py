"""The simulated table's printed felt, with the rail, the tray and the shoe."""

from functools import lru_cache
from math import degrees, hypot

from PIL import Image, ImageDraw

from hardware_sim.chips import HouseChips
from hardware_sim.felt import DEALER
from hardware_sim.stacks import SPOTS, SpotName
from hardware_sim.video.artwork import Colour, font
from hardware_sim.video.chip_designs import clay
from hardware_sim.video.layout import (
    CARD_HEIGHT,
    CARD_WIDTH,
    DISCARDS,
    HEIGHT,
    MILLIMETRES,
    RAIL_AXES,
    RAIL_MIDDLE,
    RAIL_WIDTH,
    SHOE,
    WIDTH,
    Pose,
    place_of,
    seat_room,
    spot_of,
)

MARGIN = 160
"""The cloth runs this far beyond the picture on every side."""

_GREEN, _GOLD, _CREAM = (20, 98, 72), (222, 190, 108), (226, 230, 214)
_TUBES = 6
"""In each half of the tray, with the largest chips in the middle."""


@lru_cache(maxsize=1)
def printed_felt(seats: int) -> Image.Image:
    felt = Image.new("RGB", (WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN), _GREEN)
    for seat in (*range(1, seats + 1), DEALER):
        _stamp(felt, _card_box("" if seat else "DEALER"), place_of(seats, seat, 0), _GOLD)
        _stamp(felt, _card_box("WAR"), place_of(seats, seat, 1), _GOLD)
        for spot in SPOTS if seat else ():
            ink = _CREAM if spot == "initial" else _GOLD
            _stamp(felt, _spot(seat, spot, seat_room(seats) / MILLIMETRES), spot_of(seats, seat, spot), ink)
    _arc(felt, "CASINO WAR", 676, 72, _GOLD)
    _arc(felt, "TIE PAYS 10 TO 1  ·  ACES ARE HIGH", 752, 28, _CREAM)
    return felt


def cloth(seats: int, chips: HouseChips) -> Image.Image:
    felt = printed_felt(seats).copy()
    pen = ImageDraw.Draw(felt)
    for out, colour in ((8 * RAIL_WIDTH, (26, 22, 24)), (RAIL_WIDTH, (58, 38, 28)), (0, (12, 60, 44))):
        edge = _box(*RAIL_MIDDLE, *(2 * (axis + out) for axis in RAIL_AXES))
        pen.ellipse(edge, outline=colour, width=out + 8)
    pen.rounded_rectangle(_box(WIDTH / 2, 1110, 620, 180), 14, (18, 18, 20))
    tubes = [clay(chips.colours[tube * len(chips.colours) // _TUBES][1]) for tube in range(_TUBES)]
    for column, colour in enumerate(tubes[::-1] + tubes):
        for row in range(16):
            pen.rounded_rectangle(_box(WIDTH / 2 + 49 * column - 270, 1036 + 8 * row, 44, 6), 2, colour)
    pen.rounded_rectangle(_box(SHOE[0] + 110, SHOE[1], 300, 160), 16, (22, 22, 26), (84, 86, 96), 4)
    pen.rounded_rectangle(_box(SHOE[0] + 6, SHOE[1], 60, 120), 8, (164, 34, 44))
    pen.rounded_rectangle(_box(*DISCARDS, 124, 160), 10, (70, 26, 30), (130, 70, 72), 4)
    return felt


def _box(x: float, y: float, width: float, height: float) -> tuple[float, float, float, float]:
    return MARGIN + x - width / 2, MARGIN + y - height / 2, MARGIN + x + width / 2, MARGIN + y + height / 2


def _stencil() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """At twice the size, so that its edges come out smooth."""
    mask = Image.new("L", (400, 400))
    return mask, ImageDraw.Draw(mask)


def _card_box(word: str) -> Image.Image:
    (mask, pen), across, down = _stencil(), CARD_WIDTH + 22, CARD_HEIGHT + 20
    pen.rounded_rectangle((200 - across, 200 - down, 200 + across, 200 + down), 22, outline=200, width=4)
    pen.text((200, 200), word, 170, font(46, "Bold"), "mm")
    return mask


def _spot(seat: int, spot: SpotName, room: float) -> Image.Image:
    mask, pen = _stencil()
    if spot == "initial":
        across = max(0.38 * room, 64)
        pen.rounded_rectangle((200 - across, 128, 200 + across, 272), 72, outline=230, width=6)
        pen.text((200, 200), str(seat), 200, font(84), "mm")
    else:
        for start in range(0, 360, 30):
            pen.arc((138, 138, 262, 262), start, start + (16 if spot == "paid" else 30), 200, 4)
        pen.text((200, 200), "PAY" if spot == "paid" else spot.upper(), 190, font(40, "Bold"), "mm")
    return mask


def _stamp(felt: Image.Image, mask: Image.Image, at: Pose, ink: Colour) -> None:
    left, top, right, bottom = mask.getbbox() or (0, 0, 0, 0)
    reach = min(int(hypot(max(200 - left, right - 200), max(200 - top, bottom - 200))) // 2 + 2, 100)
    inked = mask.crop((200 - 2 * reach, 200 - 2 * reach, 200 + 2 * reach, 200 + 2 * reach))
    turned = inked.rotate(-at.turn, Image.Resampling.BILINEAR).reduce(2)
    felt.paste(ink, (round(MARGIN + at.x - reach), round(MARGIN + at.y - reach)), turned)


def _arc(felt: Image.Image, text: str, y: float, size: int, ink: Colour) -> None:
    letters, radius, spacing = font(2 * size, "Bold"), 1500, size / 6
    x = -(letters.getlength(text) / 2 + spacing * len(text)) / 2
    for letter in text:
        (mask, pen), width = _stencil(), letters.getlength(letter) / 2 + spacing
        pen.text((200, 200), letter, 235, letters, "mm")
        _stamp(
            felt, mask, Pose(WIDTH / 2, y + radius, degrees((x + width / 2) / radius)).along(0, -radius), ink
        )
        x += width
