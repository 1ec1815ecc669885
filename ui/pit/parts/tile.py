"""One table on the floor, at a glance."""

from datetime import timedelta
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter

from dealer_assist.game.money import ZERO, Money
from dealer_assist.pit.floor import Tile
from dealer_assist.table.api.view import View
from ui.pit.parts.origins import OriginBar
from ui.pit.parts.style import RANK_COLOURS
from ui.pit.ranking import Rank
from ui.pit.session import PitSession
from ui.widgets import theme
from ui.widgets.painting import LEFT, RIGHT, inset, pen, plate, square, text_width, write
from ui.wording import limits_text, offline_devices, signed, span

SMALLEST = QSize(286, 240)

_LEAST_FOR_A_NAME = 64
_MINUTE, _CARDS_DUE = timedelta(minutes=1), timedelta(hours=1)
_PHASES = {"closed": theme.MUTED, "no_shoe": theme.AMBER, "decision": theme.GOLD, "war": theme.GOLD}


class TileFace(NamedTuple):
    """All that a tile shows, so that it is repainted only when this changes."""

    tile: Tile
    stale: str | None
    """The age of what it shows, if that is not live."""
    cards_left: timedelta | None
    gravest: Rank | None
    """Of its alerts that nobody has acknowledged."""
    names_currency: bool

    @property
    def wins(self) -> list[tuple[str, str]]:
        """The day's, each with its currency if that is named. There are two if the table changed it."""
        view = self.tile.status.view
        return [
            (
                signed(totals.win, view.house.notation.in_currency(totals.currency)),
                totals.currency if self.names_currency and not view.rules.points else "",
            )
            for totals in self.tile.every_total
        ]

    @property
    def pace(self) -> int:
        return sum(totals.pace for totals in self.tile.every_total)

    @property
    def state(self) -> tuple[str, QColor]:
        status = self.tile.status
        if self.stale:
            return (
                (f"Off · {self.stale}", theme.MUTED)
                if status.stopped
                else (f"Stale · {self.stale}", theme.RED)
            )
        if status.paused:
            return "Paused", theme.AMBER
        if any(alert.blocking for alert in status.view.alerts):
            return "Stopped", theme.RED
        phase = status.view.phase
        return phase.replace("_", " ").capitalize(), _PHASES.get(phase, theme.GREEN)

    @property
    def cards(self) -> tuple[str, QColor]:
        view, left = self.tile.status.view, self.cards_left
        batch = (view.batch or "no batch").capitalize()
        if view.next_batch and view.next_batch.status == "held":
            return f"{batch} · {view.next_batch.colour} held", theme.RED
        if left is None:
            return batch, theme.MUTED
        if left <= timedelta():
            return f"{batch} · expired", theme.RED
        return f"{batch} · {span(left)}", theme.AMBER if left < _CARDS_DUE else theme.MUTED

    @property
    def devices(self) -> tuple[str, QColor]:
        view = self.tile.status.view
        offline = offline_devices(view)
        if offline:
            return f"{offline[0].capitalize() if len(offline) == 1 else 'Devices'} offline", theme.RED
        if any(alert.code in ("device_trouble", "shuffler_fault") for alert in view.alerts):
            return "Device fault", theme.AMBER
        return "Devices OK", theme.GREEN

    @property
    def words(self) -> str:
        view, wins = self.tile.status.view, " and ".join(" ".join(win).strip() for win in self.wins)
        seats = f"{sum(bool(seat.wager) for seat in view.seats)} of {view.limits.seats} seats"
        parts = (self.tile.table, view.practice and "practice", self.state[0], view.dealer, seats)
        figures = (limits_text(view), f"win {wins}", f"{self.pace} an hour")
        return ", ".join(
            part
            for part in (*parts, *figures, self.cards[0], self.devices[0], OriginBar.of(self.tile).words)
            if part
        )


def face_of(session: PitSession, tile: Tile, gravest: Rank | None = None) -> TileFace:
    age, change_by = session.stale_for(tile), tile.status.cards_change_by
    left = -((session.floor.now - change_by) // _MINUTE) * _MINUTE if change_by else None
    return TileFace(tile, None if age is None else span(age), left, gravest, not session.only_dollars)


def win_colour(win: Money) -> QColor:
    return theme.GREEN if win > ZERO else theme.RED if win else theme.TEXT


def paint_tile(painter: QPainter, face: TileFace, cell: QRectF, lit: bool) -> None:
    box, view = cell.adjusted(1, 1, -11, -11), face.tile.status.view
    alarm = None if face.gravest in (None, Rank.NOTICE) else RANK_COLOURS[face.gravest]
    edge = pen(alarm, 2) if alarm else pen(theme.FAINT if lit else theme.EDGE if face.stale else theme.KEY)
    plate(painter, box, 10, theme.NIGHT if face.stale else theme.PANEL, edge)
    box = inset(box, 14, 10)

    def line(top: float, height: float) -> QRectF:
        return QRectF(box.left(), box.top() + top, box.width(), height)

    taken = _pill(painter, line(2, 22), *face.state)
    write(
        painter, line(0, 26).adjusted(0, 0, -taken - 8, 0), face.tile.table, 21, align=LEFT, weight=theme.BOLD
    )
    painter.setOpacity(0.4 if face.stale else 1)
    taken = write(
        painter, line(29, 20).adjusted(_LEAST_FOR_A_NAME, 0, 0, 0), limits_text(view), 14, theme.GOLD, RIGHT
    )
    dealer = _shortened(view.dealer or "No dealer", box.width() - taken - 10)
    write(painter, line(29, 20), dealer, 14, theme.MUTED, LEFT)
    _felt(painter, line(55, 50), view)
    _figures(painter, line(112, 42), face)
    OriginBar.of(face.tile).paint(painter, line(160, 23), 12, brief=True)
    _foot(painter, line(190, 18), face)


def _shortened(text: str, width: float) -> str:
    while len(text) > 1 and text_width(text, 14) > width:
        text = f"{text[:-2]}…"
    return text


def _pill(painter: QPainter, line: QRectF, text: str, colour: QColor) -> float:
    width = text_width(text, 13, theme.BOLD) + 20
    box = QRectF(line.right() - width, line.top(), width, line.height())
    plate(painter, box, 11, theme.faded(colour, 0.16))
    write(painter, box, text, 13, colour, weight=theme.BOLD)
    return width


def _felt(painter: QPainter, box: QRectF, view: View) -> None:
    plate(painter, box, 8, theme.KEY if view.practice or view.phase == "closed" else theme.FELT)
    taken, seats = {seat.seat for seat in view.seats if seat.wager}, view.limits.seats
    pitch = min((box.width() - 16) / seats, 40)
    for seat in range(1, seats + 1):
        offset = (seat - (seats + 1) / 2) * pitch
        spot = square(box.center().x() + offset, box.top() + 16 + 20 * (2 * offset / box.width()) ** 2, 20)
        if seat in taken:
            plate(painter, spot, 10, theme.GOLD)
            write(painter, spot, str(seat), 13, theme.INK, weight=theme.BOLD)
        else:
            plate(painter, inset(spot, 1), 9, None, pen(theme.faded(theme.GOLD, 0.35)))
    words = "PRACTICE" if view.practice else f"ROUND {view.round.number:,}" if view.round else ""
    colour = theme.BLUE if view.practice else theme.faded(theme.TEXT, 0.6)
    write(painter, box.adjusted(0, 30, 0, -2), words, 11, colour, weight=theme.BOLD)


def _figures(painter: QPainter, box: QRectF, face: TileFace) -> None:
    tile, ((win, currency), *earlier) = face.tile, face.wins
    colour = theme.MUTED if tile.status.view.practice else win_colour(tile.totals.win)
    heading = " ".join(["EST. WIN", currency, *(f"(ALSO {other})" for _, other in earlier)])
    left = box.left()
    shares = (0.58, 0.23, 0.19) if currency else (0.42, 0.3, 0.28)
    figures = (
        (heading, win, colour),
        ("ROUNDS", f"{tile.rounds:,}", theme.TEXT),
        ("PACE", f"{face.pace}/h", theme.TEXT),
    )
    for (label, value, ink), share in zip(figures, shares, strict=True):
        width = box.width() * share
        write(painter, QRectF(left, box.top(), width - 4, 16), label, 11, theme.MUTED, LEFT)
        write(painter, QRectF(left, box.top() + 16, width - 8, 26), value, 22, ink, LEFT)
        left += width


def _foot(painter: QPainter, box: QRectF, face: TileFace) -> None:
    (devices, health), (cards, ink) = face.devices, face.cards
    taken = write(painter, box, devices, 13, theme.MUTED if health == theme.GREEN else health, RIGHT)
    plate(painter, square(box.right() - taken - 9, box.center().y(), 8), 4, health)
    back = QRectF(box.left(), box.top() + 1, 11, 16)
    plate(painter, back, 2, theme.named_colour(face.tile.status.view.batch), pen(theme.SILVER))
    write(painter, box.adjusted(18, 0, -taken - 20, 0), cards, 13, ink, LEFT)
