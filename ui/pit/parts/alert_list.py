"""The one list of alerts and calls, beside every page."""

from math import ceil

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QWidget

from dealer_assist.pit.alerts import PitAlert
from dealer_assist.table.api.fields import LONGEST_REASON
from ui.pit.parts.form import FormDialog
from ui.pit.parts.lists import PaintedList
from ui.pit.parts.still import paint_picture
from ui.pit.parts.style import RANK_COLOURS
from ui.pit.parts.widgets import STRETCH, Text, column, field, labelled, row
from ui.pit.ranking import Ranked
from ui.pit.session import PitSession
from ui.widgets import theme
from ui.widgets.painting import LEFT, RIGHT, inset, pen, plate, text_width, write, write_prose

_WIDTH, _HEIGHT = 330, 132
_LINES, _LINE_HEIGHT = 3, 16
"""What a card of `_HEIGHT` holds. A longer text makes it taller."""
_LINE_WIDTH = 240
"""What a line holds on average, since it breaks between words."""
_LONGEST = 1_000
_PICTURE = 124


class AlertList(PaintedList[Ranked]):
    """A click or Enter opens an alert. Its button, or the space bar, acknowledges it, and N adds a note."""

    opened = Signal(object)

    def __init__(self, session: PitSession) -> None:
        super().__init__("Alerts", _words, self._paint)
        self._session, self._pressed = session, ""
        self._sizes: list[tuple[str, bool]] = []
        self.setUniformItemSizes(False)

    def size_of(self, item: Ranked) -> QSize:
        lines = ceil(text_width(_brief(item.alert), 14, theme.REGULAR) / _LINE_WIDTH)
        picture = _PICTURE if self._session.thumbnails.of(item.alert) else 0
        return QSize(_WIDTH - 12, _HEIGHT + max(0, lines - _LINES) * _LINE_HEIGHT + picture)

    def show_alerts(self, alerts: list[Ranked]) -> None:
        """The keyboard stays on its alert, wherever that moves to. The view does not follow it down."""
        current = self.currentIndex()
        key = self.items.rows[current.row()].alert.key if current.isValid() else None
        sizes = [(_brief(each.alert), bool(self._session.thumbnails.of(each.alert))) for each in alerts]
        self.items.show(alerts)
        if sizes != self._sizes:
            self._sizes = sizes
            self.scheduleDelayedItemsLayout()
        place = next((index for index, each in enumerate(alerts) if each.alert.key == key), -1)
        if place != self.currentIndex().row():
            self.setAutoScroll(False)
            self.setCurrentIndex(self.items.index(place, 0))
            self.setAutoScroll(True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self._pressed = self.items.rows[index.row()].alert.key if index.isValid() else ""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored: the first click may remove an alert, and the second would hit the next one."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index, pressed, self._pressed = self.indexAt(event.position().toPoint()), self._pressed, ""
        if not index.isValid() or (each := self.items.rows[index.row()]).alert.key != pressed:
            return
        cell = QRectF(self.visualRect(index))
        if self._is_unanswered(each) and _button(cell).contains(event.position()):
            self._session.acknowledge(each.alert.key)
        elif self._is_unanswered(each) and _note_button(cell).contains(event.position()):
            ask_for_a_note(self, self._session, each.alert)
        else:
            self.opened.emit(each.alert)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        each = self.items.rows[index.row()] if index.isValid() else None
        if each and event.key() == Qt.Key.Key_Space and self._is_unanswered(each):
            self._session.acknowledge(each.alert.key)
        elif each and event.key() == Qt.Key.Key_N and self._is_unanswered(each):
            ask_for_a_note(self, self._session, each.alert)
        elif each and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit(each.alert)
        else:
            super().keyPressEvent(event)

    def _is_unanswered(self, each: Ranked) -> bool:
        return not each.alert.acknowledged

    def _paint(self, painter: QPainter, each: Ranked, cell: QRectF, lit: bool) -> None:
        alert, box = each.alert, cell.adjusted(1, 1, -1, -9)
        colour = theme.FAINT if alert.acknowledged else RANK_COLOURS[each.rank]
        plate(painter, box, 8, theme.PANEL, pen(theme.FAINT if lit else theme.KEY))
        plate(painter, QRectF(box.left() + 6, box.top() + 10, 4, box.height() - 20), 2, colour)
        box = inset(box, 12, 8).adjusted(8, 0, 0, 0)
        head = QRectF(box.left(), box.top(), box.width(), 22)
        kind = ("PRACTICE · " if each.practice else "") + each.rank.name
        taken = write(painter, head, kind, 12, colour, RIGHT, theme.BOLD)
        ink = theme.MUTED if alert.acknowledged else theme.TEXT
        write(painter, head.adjusted(0, 0, -taken - 8, 0), alert.table, 17, ink, LEFT, theme.BOLD)
        prose = box.adjusted(0, 23, 0, -28)
        if picture := self._session.thumbnails.of(alert):
            prose.setHeight(prose.height() - _PICTURE)
            paint_picture(painter, QRectF(box.left(), prose.bottom(), box.width(), _PICTURE - 6), picture)
        write_prose(painter, prose, _brief(alert), 14, ink, weight=theme.REGULAR)
        foot = QRectF(box.left(), _button(cell).top(), box.width(), _button(cell).height())
        taken = write(painter, foot, f"{each.age} ago", 13, theme.MUTED, LEFT, theme.REGULAR)
        if self._is_unanswered(each):
            for key, label in ((_note_button(cell), "Note…"), (_button(cell), "Acknowledge")):
                plate(painter, key, 6, theme.KEY, pen(theme.EDGE))
                write(painter, key, label, 13)
        else:
            write(painter, foot.adjusted(taken + 10, 0, 0, 0), _signed(each), 13, theme.MUTED, RIGHT)


def _button(cell: QRectF) -> QRectF:
    return QRectF(cell.right() - 115, cell.bottom() - 43, 104, 26)


def _note_button(cell: QRectF) -> QRectF:
    return _button(cell).adjusted(-64, 0, -110, 0)


def ask_for_a_note(parent: QWidget, session: PitSession, alert: PitAlert) -> None:
    note = field("Note", longest=LONGEST_REASON, hint="What you found, or did")
    FormDialog(
        parent.window(),
        f"Acknowledge {alert.table}'s alert",
        alert.text,
        labelled(note),
        verb="Acknowledge",
        act=lambda: session.acknowledge(alert.key, " ".join(note.text().split())),
    ).open()


def _brief(alert: PitAlert) -> str:
    """No card grows taller than the window. Its tooltip has the rest."""
    note = alert.acknowledged and alert.acknowledged.note
    text = f"{alert.text} “{note}”" if note else alert.text
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _signed(each: Ranked) -> str:
    by = each.alert.acknowledged
    return f"Acknowledged by {by.who}, {by.at.astimezone():%H:%M}" if by else "Not acknowledged"


def _words(each: Ranked) -> str:
    return f"{each.alert.table}: {each.alert.text} {_signed(each)}"


class AlertPanel(QWidget):
    def __init__(self, session: PitSession) -> None:
        super().__init__()
        self._session, self.list = session, AlertList(session)
        self._count = Text("", 14, theme.MUTED, bold=True)
        self.setFixedWidth(_WIDTH)
        self.setLayout(column(row(Text("Alerts and calls", 19, bold=True), STRETCH, self._count), self.list))
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        alerts = self._session.alerts
        self.list.show_alerts(alerts)
        if self._session.cut_off:
            self._count.say("Stale", theme.RED)
        elif waiting := sum(not each.alert.acknowledged for each in alerts):
            self._count.say(f"{waiting:,} waiting", theme.AMBER)
        else:
            self._count.say("None waiting", theme.GREEN)
