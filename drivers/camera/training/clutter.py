"""Everything in a picture that is not an index: court art, card backs, chips, lettering and table tops."""

from random import Random

import cv2
import numpy as np

from drivers.camera.poses import Picture, pose
from drivers.camera.training.glyphs import LETTERS, Glyphs

Colour = tuple[float, ...]

_COURT_INKS = ((40, 35, 200), (40, 190, 235), (140, 70, 30), (25, 25, 25), (250, 250, 250), (250, 250, 250))
_FELTS = ((60, 110, 20), (120, 70, 20), (40, 30, 130), (30, 30, 30), (110, 150, 190), (225, 228, 230))


def any_colour(rng: Random) -> Colour:
    grey, vivid = rng.uniform(10, 245), rng.random() ** 2
    return tuple(grey + (rng.uniform(0, 255) - grey) * vivid for _ in range(3))


def filled(height: int, width: int, colour: Colour) -> Picture:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1)


def stamp(
    sheet: Picture, mask: Picture, x: float, y: float, width: float, height: float, ink: Colour
) -> None:
    """Prints a mask centred on x, y. What falls off the sheet is lost."""
    across, down = max(1, round(width)), max(1, round(height))
    left, top = round(x - (across - 1) / 2), round(y - (down - 1) / 2)
    place = sheet[max(top, 0) : max(top + down, 0), max(left, 0) : max(left + across, 0)]
    if place.size:
        rows, columns = place.shape[:2]
        scaled = cv2.resize(mask, (across, down), interpolation=cv2.INTER_AREA)
        cover = scaled[max(-top, 0) :, max(-left, 0) :][:rows, :columns] * np.float32(1 / 255)
        place[:] = cv2.blendLinear(filled(rows, columns, ink), place, cover, 1 - cover)


def _doodle(sheet: Picture, inks: tuple[Colour, ...], count: int, reach: int, rng: Random) -> None:
    height, width = sheet.shape[:2]
    for _ in range(count):
        x, y, span = rng.randrange(width), rng.randrange(height), rng.randint(4, reach)
        points = np.array([(x + rng.randint(-span, span), y + rng.randint(-span, span)) for _ in range(4)])
        ink, line, kind = rng.choice(inks), rng.randint(1, 3), rng.randrange(5)
        if kind == 0:
            cv2.fillPoly(sheet, [points], ink, cv2.LINE_AA)
            cv2.polylines(sheet, [points], True, rng.choice(inks), line, cv2.LINE_AA)
        elif kind == 1:
            axes, sweep = (span // 2, rng.randint(2, span) // 2), rng.choice((180, 270, 360))
            cv2.ellipse(sheet, (x, y), axes, rng.uniform(0, 360), 0, sweep, ink, rng.choice((-1, line)))
        elif kind == 2:
            step = np.array([rng.randint(-7, 7), rng.randint(3, 7)])
            hatching = [points[:3] + step * n for n in range(rng.randint(2, 7))]
            cv2.polylines(sheet, hatching, False, ink, line, cv2.LINE_AA)
        elif kind == 3:
            for dot in np.linspace(points[0], points[1], 5).astype(int):
                cv2.circle(sheet, dot.tolist(), line + 1, ink, -1, cv2.LINE_AA)
        else:
            cv2.polylines(sheet, [points], False, ink, line, cv2.LINE_AA)


def _braid(sheet: Picture, inks: tuple[Colour, ...], rng: Random) -> None:
    """A band of one small motif over and over, as on a court figure's robe."""
    side = rng.randint(8, 22)
    ground, ink = rng.sample(inks, 2)
    motif = filled(2 * side, 2 * side, ground)
    _doodle(motif, (ink,), rng.randint(1, 4), side, rng)
    band = np.tile(cv2.resize(motif, (side, side), interpolation=cv2.INTER_AREA), (1, rng.randint(3, 9), 1))
    band[[0, -1]] = rng.choice(inks)
    height, width = sheet.shape[:2]
    place = pose(rng.uniform(0, width), rng.uniform(0, height), 1, rng.uniform(0, 7))
    cv2.warpAffine(band, place, (width, height), sheet, cv2.INTER_LINEAR, cv2.BORDER_TRANSPARENT)


def court_art(glyphs: Glyphs, rng: Random) -> Picture:
    art = filled(280, 170, (250, 250, 250))
    inks = _COURT_INKS + (((60, 130, 40),) if rng.random() < 0.3 else ())
    _doodle(art[rng.randint(20, 70) :], inks, 50, 70, rng)
    _doodle(art[:, rng.randint(0, 50) :], inks, rng.randint(30, 120), 26, rng)
    for _ in range(rng.randrange(24)):
        _braid(art, inks, rng)
    head = art[10:90, 50:120]
    head[:] = 250
    _doodle(head, (rng.choice(inks[2:4]),), rng.randint(8, 25), 14, rng)
    for _ in range(rng.randrange(8)):
        mask, side = rng.choice(glyphs.suits)[rng.choice("CDHS")], rng.uniform(8, 22)
        stamp(art, mask, rng.uniform(0, 170), rng.uniform(40, 140), side, side, rng.choice(inks))
    art[140:] = art[:140][::-1, ::-1]
    return art


def back_pattern(rng: Random) -> Picture:
    ink, side = rng.choice((_COURT_INKS[0], _COURT_INKS[2], any_colour(rng))), rng.choice((6, 10, 20, 50, 90))
    tile = filled(side, side, ink)
    _doodle(tile, (ink, (245, 245, 245)), 2 + side * side // 60, 14, rng)
    tile = np.hstack([tile, tile[:, ::-1]])
    return np.tile(np.vstack([tile, tile[::-1]]), (180 // side + 1, 130 // side + 1, 1))[:352, :252].copy()


def write(
    sheet: Picture, glyphs: Glyphs, x: float, y: float, height: float, ink: Colour, rng: Random
) -> None:
    """A few lines of nonsense, so that letters also stand above letters as a rank does above a suit."""
    typeface, length = rng.choice(glyphs.typefaces), rng.choice((1, 2, 4, 9))
    for line in range(rng.choice((1, 1, 2, 3))):
        left = x
        for letter in rng.choices(LETTERS, k=length):
            mask = typeface[letter]
            width = height * mask.shape[1] / mask.shape[0]
            stamp(sheet, mask, left + width / 2, y + line * height * 1.25, width, height, ink)
            left += width + height * 0.12


def barcode(place: Picture, rng: Random) -> None:
    """Fills the place with bars, which lie across its length."""
    bars = place if place.shape[0] > place.shape[1] else place.swapaxes(0, 1)
    at, unit, grey = 0, rng.randint(2, 5), rng.randint(10, 60)
    while at < len(bars):
        thickness = unit * rng.randint(1, 3)
        bars[at : at + thickness] = grey
        at += thickness + unit * rng.randint(1, 2)


def chip(glyphs: Glyphs, rng: Random) -> Picture:
    """A chip 40 mm across, with its alpha."""
    sheet, spot, spots = filled(160, 160, any_colour(rng)), any_colour(rng), rng.choice((3, 4, 6, 8))
    for n in range(spots):
        cv2.ellipse(sheet, (80, 80), (76, 76), 360 * n / spots, 0, 120 / spots, spot, 26)
    cv2.circle(sheet, (80, 80), rng.randint(40, 54), rng.choice((spot, (240, 240, 240))), -1, cv2.LINE_AA)
    write(sheet[40:120, 40:120], glyphs, 10, rng.uniform(20, 40), rng.uniform(14, 44), any_colour(rng), rng)
    return np.dstack([sheet, cv2.circle(np.zeros((160, 160), np.uint8), (80, 80), 78, 255, -1, cv2.LINE_AA)])


def finger(rng: Random) -> Picture:
    tone = rng.uniform(0.3, 1)
    sheet = filled(300, 80, (150 * tone, 175 * tone, 230 * tone))
    cv2.ellipse(sheet, (40, 42), (22, 30), 0, 0, 360, (185 * tone, 195 * tone, 245 * tone), -1)
    alpha = cv2.line(np.zeros((300, 80), np.uint8), (40, 40), (40, 260), 255, 72, cv2.LINE_AA)
    return np.dstack([sheet, alpha])


def table_top(glyphs: Glyphs, rng: Random) -> Picture:
    """Felt, wood, cloth or carpet, often with something printed or lying on it."""
    side = 320
    top = filled(side, side, rng.choice((any_colour(rng), rng.choice(_FELTS))))
    if rng.random() < 0.4:
        _doodle(
            top, tuple(any_colour(rng) for _ in range(3)), rng.choice((6, 30, 300)), rng.randint(8, 150), rng
        )
    for _ in range(rng.choice((0, 0, 4, 14))):
        write(
            top, glyphs, rng.uniform(0, side), rng.uniform(0, side), rng.uniform(6, 30), any_colour(rng), rng
        )
    for _ in range(rng.choice((0, 0, 0, 12))):
        mask, size = rng.choice(glyphs.suits)[rng.choice("CDHS")], rng.uniform(8, 40)
        stamp(top, mask, rng.uniform(0, side), rng.uniform(0, side), size, size, any_colour(rng))
    noise, grain = np.random.default_rng(rng.getrandbits(32)), rng.choice((1, 1, 12))
    texture = np.zeros((side, side), np.float32)
    for cells in (6, 24, 80, 200):
        octave = noise.normal(0, rng.random() ** 2.5 * 30, (cells, cells // grain + 2)).astype(np.float32)
        texture += cv2.resize(octave, (side, side), interpolation=cv2.INTER_CUBIC)
    if rng.random() < 0.2:
        tufts = noise.normal(0, 1, (rng.randint(20, 90),) * 2).astype(np.float32)
        texture += np.tanh(3 * cv2.resize(tufts, (side, side), interpolation=cv2.INTER_CUBIC)) * rng.uniform(
            15, 70
        )
    return np.asarray(np.clip(top + texture[..., None], 0, 255), np.uint8)
