"""The two corners outside the rail: the table and its limits on the left, its health on the right."""

from dataclasses import dataclass
from datetime import tzinfo

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from dealer_assist.table.api.view import View
from ui.console.strip import paint_mark
from ui.widgets import theme
from ui.widgets.cards import paint_back
from ui.widgets.painting import LEFT, RIGHT, pen, plate, square, text_width, write
from ui.wording import counted, limits_text, offline_devices, tie_limits_text

CORNER_SIZE = (290, 62)

# Each line is shorter than the one above it, as the rail falls away.
_WIDTHS = (250, 180, 110)
_LINE = 19
_FOR_THE_BATCH = 70
_SMALLEST_LIMITS = 13


def _lines(box: QRectF, *, from_right: bool = False) -> list[QRectF]:
    return [
        QRectF(box.right() - 9 - width if from_right else 9, 4 + row * _LINE, width, _LINE)
        for row, width in enumerate(_WIDTHS)
    ]


@dataclass(frozen=True, slots=True)
class TableCorner:
    limits: str
    tie_limits: str
    table: str
    practice: bool

    @classmethod
    def of(cls, view: View) -> "TableCorner":
        return cls(
            limits=limits_text(view),
            tie_limits=f"Tie {tie_limits_text(view)}" if view.rules.tie_odds else "",
            table=view.table
            if view.rules.points or not view.dealer
            else f"{view.table}  ·  {view.dealer:.24}",
            practice=view.practice and not view.rules.points,
        )

    @property
    def words(self) -> str:
        return f"{self._all_limits}; {self.table}{'; practice' if self.practice else ''}"

    @property
    def _all_limits(self) -> str:
        return "  ·  ".join(filter(None, (self.limits, self.tie_limits)))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        first, second, third = _lines(box)
        tag = QRectF(third.left(), third.top() + 1, 64, 16)
        if not self.tie_limits or text_width(self._all_limits, _SMALLEST_LIMITS) <= first.width():
            write(painter, first, self._all_limits, 17, theme.GOLD, LEFT)
            write(painter, second, self.table, 14, theme.MUTED, LEFT)
        else:
            # Long limits take a line each, and the tag moves up beside the first.
            room = first.adjusted(0, 0, -(tag.width() + 6) * self.practice, 0)
            taken = write(painter, room, self.limits, 17, theme.GOLD, LEFT)
            tag.moveTo(first.left() + taken + 6, first.top() + 1)
            write(painter, second, self.tie_limits, 14, theme.GOLD, LEFT)
            write(painter, third, self.table, 14, theme.MUTED, LEFT)
        if self.practice:
            plate(painter, tag, 4, None, pen(theme.BLUE))
            write(painter, tag, "PRACTICE", 12, theme.BLUE, weight=theme.BOLD)


@dataclass(frozen=True, slots=True)
class DeviceCorner:
    offline: tuple[str, ...]
    untrusted: bool
    """The chip cameras' amounts are only guesses."""
    batch: str | None
    progress: str
    waiting: int
    """Alerts that the strip has no room for just now."""

    @classmethod
    def of(cls, view: View, waiting: int, zone: tzinfo | None) -> "DeviceCorner":
        offline, untrusted = tuple(offline_devices(view)), view.chip_cameras_trusted is False
        batch = view.batch if view.rules.shuffle == "batches" else None
        return cls(offline, untrusted, batch, _progress(view, zone), waiting)

    @property
    def devices(self) -> str:
        if self.offline:
            return f"{' and '.join(self.offline).capitalize()} offline"
        return "Chip cameras not trusted" if self.untrusted else "Devices OK"

    @property
    def words(self) -> str:
        waiting = counted(self.waiting, "alert") if self.waiting else None
        return "; ".join(filter(None, (self.devices, self.batch, self.progress, waiting)))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        first, second, third = _lines(box, from_right=True)
        # The game goes on as before without its cameras.
        minor = bool(self.offline or self.untrusted) and all("camera" in name for name in self.offline)
        y, ink = first.center().y(), theme.RED if self.offline and not minor else theme.MUTED
        room = first.adjusted(_FOR_THE_BATCH if self.batch else 0, 0, 0, 0)
        first.setRight(first.right() - write(painter, room, self.devices, 15, ink, RIGHT) - 11)
        if minor:
            plate(painter, square(first.right(), y, 9), 5, None, pen(theme.AMBER, 2))
        elif self.offline:
            paint_mark(painter, square(first.right() - 1, y, 14), "stop", theme.RED)
        else:
            plate(painter, square(first.right(), y, 10), 5, theme.GREEN)
        if self.batch:
            first.setRight(first.right() - 20)
            left = first.right() - write(painter, first, self.batch.capitalize(), 15, align=RIGHT) - 19
            paint_back(painter, QRectF(left, y - 9, 13, 18), self.batch)
        write(painter, second, self.progress, 14, theme.MUTED, RIGHT)
        if self.waiting:
            width = write(painter, third, counted(self.waiting, "alert"), 14, theme.AMBER, RIGHT)
            paint_mark(
                painter, square(third.right() - width - 13, third.center().y(), 10), "alert", theme.AMBER
            )


def _progress(view: View, zone: tzinfo | None) -> str:
    if not (session := view.session):
        return f"Round {view.round.number}" if view.round else ""
    of = f" of {view.rules.session_rounds}" if view.rules.session_rounds else ""
    until = f", until {session.ends_at.astimezone(zone):%H:%M}" if session.ends_at else ""
    return f"{session.rounds}{of} played{until}"
