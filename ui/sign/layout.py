"""Where the sign's parts lie, on a wide screen or a tall one."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from ui.widgets.drawing import SMALLEST_SCREEN
from ui.widgets.painting import inset

_MARGIN, _GAP = 28, 12
_SIDE_WIDTH, _LIMITS_HEIGHT, _ODDS_HEIGHT = 316, 132, 176


@dataclass(frozen=True, slots=True)
class Layout:
    masthead: QRectF
    limits: QRectF
    odds: QRectF
    stage: QRectF
    scores: QRectF


def zoom_for(width: int, height: int) -> float:
    """Pixels to a unit, whichever way the screen is turned."""
    return min(max(width, height) / SMALLEST_SCREEN[0], min(width, height) / SMALLEST_SCREEN[1])


def lay_out(whole: QRectF) -> Layout:
    room = inset(whole, _MARGIN)
    if whole.width() < whole.height():
        above, terms = _cut_down(room, room.height() - _ODDS_HEIGHT - _GAP)
        masthead, play = _cut_down(above, above.height() * 0.25)
        limits, odds = _cut_across(terms, (terms.width() - _GAP) * 0.46)
    else:
        side, play = _cut_across(room, _SIDE_WIDTH)
        masthead, terms = _cut_down(side, side.height() - _LIMITS_HEIGHT - _ODDS_HEIGHT - 2 * _GAP)
        limits, odds = _cut_down(terms, _LIMITS_HEIGHT)
    return Layout(masthead, limits, odds, *_cut_down(play, play.height() * 0.585))


def _cut_down(box: QRectF, height: float) -> tuple[QRectF, QRectF]:
    return box.adjusted(0, 0, 0, height - box.height()), box.adjusted(0, height + _GAP, 0, 0)


def _cut_across(box: QRectF, width: float) -> tuple[QRectF, QRectF]:
    return box.adjusted(0, 0, width - box.width(), 0), box.adjusted(width + _GAP, 0, 0, 0)
