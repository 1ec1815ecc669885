"""The players' sign, for a second screen: limits, odds, and the last round, but none before it."""

from dataclasses import dataclass, replace
from datetime import tzinfo

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QRadialGradient, QResizeEvent

from dealer_assist.game.rules import Rules
from dealer_assist.table.api.view import CardView, View
from ui.felt.hand import Fan
from ui.felt.lines import CallLine, outcome_lines
from ui.felt.plates import Plates
from ui.situation import has_alert
from ui.widgets import theme
from ui.widgets.drawing import SMALLEST_SCREEN, Drawing, zoom_of
from ui.widgets.painting import LEFT, RIGHT, inset, pen, plate, square, write
from ui.widgets.screen import Screen
from ui.widgets.suits import paint_suit
from ui.wording import SUIT_NAMES, coming_limits, limits_text, tie_limits_text

_SECOND_TIES = {"pays_double": "2 to 1", "pays_even": "1 to 1", "war_again": "war again"}
_LAST_ROUND = QRectF(26, 344, 972, 230)


@dataclass(frozen=True, slots=True)
class _Result:
    name: str
    fan: Fan
    lines: tuple[CallLine, ...] = ()


@dataclass(frozen=True, slots=True)
class _Board:
    limits: str
    tie_limits: str
    coming: str
    odds: tuple[tuple[str, str], ...]

    @property
    def words(self) -> str:
        return "; ".join(filter(None, (self.limits, self.tie_limits, self.coming, *map(" ".join, self.odds))))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        light = QRadialGradient(box.center(), box.width() * 0.6)
        light.setColorAt(0, theme.FELT)
        light.setColorAt(1, theme.FELT_SHADE)
        painter.fillRect(box, light)
        plate(painter, inset(box, 10), 14, None, pen(theme.GOLD, 2))
        painter.translate(_margins(box))
        width = SMALLEST_SCREEN[0]

        write(painter, QRectF(0, 32, width, 70), "CASINO WAR", 72, theme.GOLD, weight=theme.BOLD)
        for suit, x in zip(SUIT_NAMES, (190, 250, width - 250, width - 190), strict=True):
            plate(painter, square(x, 67, 44), 22, theme.TEXT)
            paint_suit(painter, square(x, 67, 26), suit)
        self._paint_limits(painter, QRectF(36, 124, 466, 204))
        self._paint_odds(painter, QRectF(522, 124, 466, 204))

    def _paint_limits(self, painter: QPainter, box: QRectF) -> None:
        plate(painter, box, 12, theme.faded(theme.NIGHT, 0.55))
        text = inset(box, 24, 0)
        heading, main, tie = (-78, -28, 24) if self.coming else (-66, 0, 66)
        write(painter, text.translated(0, heading), "TABLE LIMITS", 22, theme.GOLD)
        write(painter, text.translated(0, main), self.limits, 72, weight=theme.BOLD)
        write(painter, text.translated(0, tie), self.tie_limits, 28, theme.SILVER)
        if self.coming:
            band = QRectF(box.left() + 10, box.bottom() - 52, box.width() - 20, 42)
            plate(painter, band, 8, theme.GOLD)
            write(painter, inset(band, 10, 0), self.coming, 28, theme.INK, weight=theme.BOLD)

    def _paint_odds(self, painter: QPainter, box: QRectF) -> None:
        plate(painter, box, 12, theme.faded(theme.NIGHT, 0.55))
        rows = inset(box, 28, 12)
        row = QRectF(rows.left(), rows.top(), rows.width(), rows.height() / len(self.odds))
        for wager, pays in self.odds:
            write(painter, row, wager, 26, align=LEFT)
            write(painter, row, pays, 26, theme.GOLD, RIGHT, theme.BOLD)
            row.translate(0, row.height())


@dataclass(frozen=True, slots=True)
class _LastRound:
    caption: str
    results: tuple[_Result, ...] = ()

    @property
    def words(self) -> str:
        results = (" ".join([each.name, each.fan.words, *map(str, each.lines)]) for each in self.results)
        return "; ".join((self.caption, *results))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        write(painter, QRectF(0, 0, box.width(), 30), self.caption, 22, theme.GOLD)
        pitch = min(150, box.width() / max(1, len(self.results)))
        width = pitch - 6
        height = min(104, width * 0.96)
        for index, result in enumerate(self.results):
            left = box.center().x() + (index - len(self.results) / 2) * pitch + 3
            write(painter, QRectF(left, 40, width, 24), result.name, 20)
            result.fan.paint(painter, QRectF(left, 72, width, height))
            Plates(result.lines).paint(painter, QRectF(left, 82 + height, width, 40))


class Sign(Screen):
    """The last round is drawn apart, so that a card does not cost the console a whole screen's painting."""

    def __init__(self, view: View, zone: tzinfo | None) -> None:
        super().__init__(f"Players’ sign: {view.table}")
        self._zone = zone
        self.board = Drawing(self, "Limits and odds", recurring=True, opaque=True)
        self.last_round = Drawing(self, "Last round")
        self.follow(view)

    def follow(self, view: View) -> None:
        tie_limits = f"Tie Wager {tie_limits_text(view)}" if view.rules.tie_odds else ""
        coming = coming_limits(view, self._zone)
        notice = f"From {coming[0]}: {coming[1]}" if coming else ""
        self.board.present(_Board(limits_text(view), tie_limits, notice, _odds(view.rules)))
        self.last_round.present(_last_round(view))

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = zoom_of(self)
        whole = QRectF(0, 0, self.width() / zoom, self.height() / zoom)
        self.board.place(whole, zoom)
        self.last_round.place(_LAST_ROUND.translated(_margins(whole)), zoom)


def _margins(whole: QRectF) -> QPointF:
    """The sign keeps its shape in the middle of a screen of any other."""
    return whole.center() - QPointF(*SMALLEST_SCREEN) / 2


def _odds(rules: Rules) -> tuple[tuple[str, str], ...]:
    return (
        ("Higher card", "1 to 1"),
        ("War won, on the War Wager", "1 to 1"),
        ("Tie in a war", _SECOND_TIES[rules.second_tie]),
        *([("Surrender", "half back")] if rules.surrender else []),
        *([("Tie Wager", f"{rules.tie_odds} to 1")] if rules.tie_odds else []),
    )


def _last_round(view: View) -> _LastRound:
    round_ = view.round
    if view.phase == "closed":
        return _LastRound("THIS TABLE IS CLOSED")
    paused = "THIS TABLE IS PAUSED" if has_alert(view, "paused") else None
    if round_ is None:
        return _LastRound(paused or "PLACE YOUR WAGERS")
    if round_.void:
        return _LastRound("THE LAST ROUND WAS VOID")
    if round_.withheld:
        return _LastRound("THE DEALER IS CHECKING THE CARDS")
    # Players face the dealer, so seat 1 is on their right.
    seats = (
        _Result(f"Seat {hand.seat}", _fan(hand.cards), outcome_lines(hand)) for hand in reversed(round_.hands)
    )
    caption = (paused or "LAST RESULT") if round_.settled else "NO MORE WAGERS"
    return _LastRound(caption, (_Result("Dealer", _fan(round_.dealer)), *seats))


def _fan(cards: tuple[CardView, ...]) -> Fan:
    """The camera's marks are for staff to judge."""
    return Fan(tuple(replace(card, mark=None) for card in cards))
