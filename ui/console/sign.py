"""The players' sign, for a second screen: limits, the filed odds, and the last round. Never more history."""

from dataclasses import dataclass, replace
from datetime import tzinfo

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QRadialGradient, QResizeEvent

from dealer_assist.game.rules import Rules
from dealer_assist.table.view import CardView, View
from ui.console.felt.hand import Fan
from ui.console.felt.lines import Line, outcome_lines
from ui.console.felt.plates import paint_line
from ui.console.wording import coming_limits, has_alert, limits_text, tie_limits_text
from ui.widgets import theme
from ui.widgets.drawing import SMALLEST_SCREEN, Drawing, zoom_of
from ui.widgets.painting import LEFT, RIGHT, inset, pen, plate, square, write
from ui.widgets.screen import Screen
from ui.widgets.suits import SUIT_NAMES, paint_suit

_SECOND_TIES = {"pays_double": "2 to 1", "pays_even": "1 to 1", "war_again": "war again"}


@dataclass(frozen=True, slots=True)
class _Result:
    name: str
    fan: Fan
    lines: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class _Board:
    limits: str
    tie_limits: str
    coming: str
    odds: tuple[tuple[str, str], ...]
    caption: str
    results: tuple[_Result, ...]

    @property
    def words(self) -> str:
        results = (" ".join([each.name, each.fan.words, *map(str, each.lines)]) for each in self.results)
        limits = (self.limits, self.tie_limits, self.coming)
        return "; ".join(filter(None, (*limits, *map(" ".join, self.odds), self.caption, *results)))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        light = QRadialGradient(box.center(), box.width() * 0.6)
        light.setColorAt(0, theme.FELT)
        light.setColorAt(1, theme.FELT_SHADE)
        painter.fillRect(box, light)
        plate(painter, inset(box, 10), 14, None, pen(theme.GOLD, 2))
        width, height = SMALLEST_SCREEN
        painter.translate((box.width() - width) / 2, (box.height() - height) / 2)

        write(painter, QRectF(0, 32, width, 70), "CASINO WAR", 72, theme.GOLD, weight=theme.BOLD)
        for suit, x in zip(SUIT_NAMES, (190, 250, width - 250, width - 190), strict=True):
            plate(painter, square(x, 67, 44), 22, theme.TEXT)
            paint_suit(painter, square(x, 67, 26), suit)
        self._paint_limits(painter, QRectF(36, 124, 466, 204))
        self._paint_odds(painter, QRectF(522, 124, 466, 204))
        write(painter, QRectF(0, 344, width, 30), self.caption, 22, theme.GOLD)
        self._paint_results(painter, QRectF(26, 384, width - 52, 190))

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

    def _paint_results(self, painter: QPainter, box: QRectF) -> None:
        pitch = min(150, box.width() / max(1, len(self.results)))
        for index, result in enumerate(self.results):
            left, width = box.center().x() + (index - len(self.results) / 2) * pitch + 3, pitch - 6
            write(painter, QRectF(left, box.top(), width, 24), result.name, 20)
            result.fan.paint(painter, QRectF(left, box.top() + 32, width, min(104, width * 0.96)))
            for line in result.lines:
                paint_line(painter, QRectF(left, box.top() + 42 + min(104, width * 0.96), width, 36), line)


class Sign(Screen):
    def __init__(self, view: View, zone: tzinfo | None) -> None:
        super().__init__(f"Players’ sign: {view.table}")
        self._zone = zone
        self.board = Drawing(self, "Limits, odds and last round")
        self.follow(view)

    def follow(self, view: View) -> None:
        tie_limits = f"Tie Wager {tie_limits_text(view)}" if view.rules.tie_odds else ""
        coming = coming_limits(view, self._zone)
        caption, results = _last_round(view)
        self.board.present(
            _Board(
                limits_text(view),
                tie_limits,
                f"From {coming[0]}: {coming[1]}" if coming else "",
                _odds(view.rules),
                caption,
                results,
            )
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = zoom_of(self)
        self.board.place(QRectF(0, 0, self.width() / zoom, self.height() / zoom), zoom)


def _odds(rules: Rules) -> tuple[tuple[str, str], ...]:
    return (
        ("Higher card", "1 to 1"),
        ("War won, on the War Wager", "1 to 1"),
        ("Tie in a war", _SECOND_TIES[rules.second_tie]),
        *([("Surrender", "half back")] if rules.surrender else []),
        *([("Tie Wager", f"{rules.tie_odds} to 1")] if rules.tie_odds else []),
    )


def _last_round(view: View) -> tuple[str, tuple[_Result, ...]]:
    round_ = view.round
    if view.phase == "closed":
        return "THIS TABLE IS CLOSED", ()
    paused = "THIS TABLE IS PAUSED" if has_alert(view, "paused") else None
    if round_ is None:
        return paused or "PLACE YOUR WAGERS", ()
    if round_.void:
        return "THE LAST ROUND WAS VOID", ()
    if round_.withheld:
        return "THE DEALER IS CHECKING THE CARDS", ()
    # Players face the dealer, so seat 1 is on their right.
    seats = (
        _Result(f"Seat {hand.seat}", _fan(hand.cards), outcome_lines(hand)) for hand in reversed(round_.hands)
    )
    caption = (paused or "LAST RESULT") if round_.settled else "NO MORE WAGERS"
    return caption, (_Result("Dealer", _fan(round_.dealer)), *seats)


def _fan(cards: tuple[CardView, ...]) -> Fan:
    """The camera's marks are for staff to judge."""
    return Fan(tuple(replace(card, mark=None) for card in cards))
