"""The two bars of words: the header above the felt, and the strip between the felt and the keys."""

from dataclasses import dataclass
from datetime import tzinfo
from typing import Literal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from dealer_assist.table.view import Alert, View
from ui.console.felt.plates import paint_shape
from ui.widgets import theme
from ui.widgets.cards import paint_back
from ui.widgets.painting import (
    LEFT,
    RIGHT,
    inset,
    pen,
    plate,
    polygon,
    square,
    write,
    write_prose,
)

Urgency = Literal["prompt", "notice", "alert", "stop"]

_INKS: dict[Urgency, QColor] = {"notice": theme.BLUE, "alert": theme.AMBER, "stop": theme.RED}


@dataclass(frozen=True, slots=True)
class Strip:
    text: str
    urgency: Urgency = "prompt"
    entry: str | None = None

    @property
    def words(self) -> str:
        return f"{self.text} {self.entry or ''}".strip()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        text, ink = inset(box, 12, 6), _INKS.get(self.urgency)
        if ink:
            plate(painter, inset(box, 2.5, 3), 8, theme.faded(ink, 0.16), pen(ink, 1.5))
            _paint_mark(painter, square(box.left() + 28, box.center().y(), 30), self.urgency, ink)
            text.setLeft(box.left() + 54)
        if self.entry is not None:
            field = QRectF(box.right() - 310, box.top() + 9, 302, box.height() - 18)
            plate(painter, field, 6, theme.NIGHT, pen(theme.GOLD, 1.5))
            # The end of a long reason is what its writer needs to see.
            width = write(painter, inset(field, 12, 0), self.entry[-32:], 28, align=LEFT)
            plate(
                painter,
                QRectF(field.left() + 14 + width, field.top() + 9, 2, field.height() - 18),
                1,
                theme.GOLD,
            )
            text.setRight(field.left() - 12)
        write_prose(painter, text, self.text, 21 if ink else 24)


def _paint_mark(painter: QPainter, box: QRectF, urgency: Urgency, ink: QColor) -> None:
    """A disc for a notice, a triangle for an alert, and a square for what stops the game."""
    if urgency == "alert":
        polygon(
            painter,
            ink,
            (box.center().x(), box.top() - 3),
            (box.right() + 3, box.bottom()),
            (box.left() - 3, box.bottom()),
        )
        box = box.translated(0, 2)
    else:
        plate(painter, box, box.width() / 2 if urgency == "notice" else 4, ink)
    paint_shape(painter, inset(box, box.width() * 0.27), "doubt", theme.INK)


def limits_text(view: View) -> str:
    limits, sign = view.limits, "" if view.rules.points else "$"
    text = f"{sign}{limits.minimum.spoken} to {sign}{limits.maximum.spoken}"
    return f"{text} points" if view.rules.points else text


@dataclass(frozen=True, slots=True)
class Header:
    table: str
    practice: bool
    limits: str
    progress: str
    batch: str | None
    offline: tuple[str, ...]
    alert: str
    """One that the strip has no room for just now."""

    @classmethod
    def of(cls, view: View, waiting: tuple[Alert, ...], zone: tzinfo | None) -> "Header":
        limits = limits_text(view)
        if view.rules.tie_odds:
            limits += f"   ·   Tie {view.limits.tie_minimum.spoken} to {view.limits.tie_maximum.spoken}"
        more = f" (and {len(waiting) - 1} more)" if len(waiting) > 1 else ""
        return cls(
            table="  ·  ".join(filter(None, (view.table, view.dealer))),
            practice=view.practice and not view.rules.points,
            limits=limits,
            progress=_progress(view, zone),
            batch=view.batch if view.rules.shuffle == "batches" else None,
            offline=tuple(device for device, state in view.devices.items() if state == "offline"),
            alert=waiting[0].text + more if waiting else "",
        )

    @property
    def health(self) -> str:
        return f"{' and '.join(self.offline).capitalize()} offline" if self.offline else "Devices OK"

    @property
    def words(self) -> str:
        parts = (
            self.table,
            self.practice and "practice",
            self.limits,
            self.progress,
            self.batch,
            self.health,
            self.alert,
        )
        return "; ".join(part for part in parts if part)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        third = box.width() * 0.35
        left = QRectF(10, 0, third - 10, box.height())
        if self.alert:
            _paint_mark(painter, square(20, left.center().y(), 15), "alert", theme.AMBER)
            write_prose(painter, left.adjusted(26, 1, 0, -1), self.alert, 15, theme.AMBER)
        else:
            taken = write(painter, left.adjusted(0, 0, -86, 0), self.table, 16, theme.MUTED, LEFT)
            if self.practice:
                tag = QRectF(left.left() + taken + 10, left.center().y() - 9, 72, 18)
                plate(painter, tag, 4, None, pen(theme.BLUE))
                write(painter, tag, "PRACTICE", 13, theme.BLUE, weight=theme.BOLD)
        write(painter, inset(box, third + 6, 0), self.limits, 18, theme.GOLD)
        self._paint_status(painter, QRectF(box.right() - third, 0, third - 10, box.height()))

    def _paint_status(self, painter: QPainter, box: QRectF) -> None:
        y = box.center().y()
        ink = theme.RED if self.offline else theme.MUTED
        box.setRight(box.right() - write(painter, box, self.health, 15, ink, RIGHT) - 20)
        if self.offline:
            _paint_mark(painter, square(box.right() + 7, y, 16), "stop", theme.RED)
        else:
            plate(painter, square(box.right() + 9, y, 10), 5, theme.GREEN)
        box.setRight(box.right() - 14)
        if self.batch:
            name = QRectF(box.right() - 70, 0, 70, box.height())
            box.setRight(
                box.right() - write(painter, name, self.batch.capitalize(), 15, theme.TEXT, RIGHT) - 22
            )
            paint_back(painter, QRectF(box.right(), y - 11, 16, 22), self.batch)
            box.setRight(box.right() - 16)
        write(painter, box, self.progress, 15, theme.MUTED, RIGHT)


def _progress(view: View, zone: tzinfo | None) -> str:
    if not (session := view.session):
        return f"Round {view.round.number}" if view.round else ""
    of = f" of {view.rules.session_rounds}" if view.rules.session_rounds else ""
    until = f", until {session.ends_at.astimezone(zone):%H:%M}" if session.ends_at else ""
    return f"{session.rounds}{of} played{until}"
