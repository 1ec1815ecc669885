"""The dealer's window: felt, strip and keys, drawn afresh from the desk whenever it changes."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from ui.console.corners import CORNER_SIZE, Health, Identity
from ui.console.deck import KEY_HEIGHT, Deck, split_row
from ui.console.desk import Desk
from ui.console.felt.felt import Felt
from ui.console.fingers import Fingers
from ui.console.page import Key, Page
from ui.console.panels.alerts import alert_key
from ui.console.panels.home import Home
from ui.console.panels.menu import menu_key
from ui.console.strip import Strip
from ui.widgets.drawing import Drawing, zoom_of
from ui.widgets.keypad import BACK, ENTER
from ui.widgets.screen import Screen

_STRIP_HEIGHT, _MARGIN = 63, 3


class ConsoleWindow(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(f"Dealer Assist: {desk.view.table}")
        self.desk = desk
        desk.open(Home(desk))
        self._fingers = Fingers(desk)
        self._deck = Deck(self, self._fingers)
        self.strip, self.felt = Drawing(self, "Prompt", recurring=True), Felt(self, desk.view)
        self.identity = Drawing(self, "Table and limits", recurring=True)
        self.health = Drawing(self, "Devices and batch", recurring=True)
        for corner in (self.identity, self.health):
            corner.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.felt.touched.connect(self._fingers.touch_felt)
        self.felt.tie_spot_touched.connect(self._fingers.touch_tie_spot)
        desk.changed.connect(self._redraw)
        self._redraw()

    def show_fault(self, text: str) -> None:
        if self.desk.fault != text:
            self.desk.fault = text
            # The strip first, since the fault may lie in what draws the rest.
            self.strip.present(Strip(text, "stop"))
            self.desk.home()
            self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = zoom_of(self)
        width = self.width() / zoom
        self.identity.place(QRectF(0, 0, *CORNER_SIZE), zoom)
        self.health.place(QRectF(width - CORNER_SIZE[0], 0, *CORNER_SIZE), zoom)
        self.felt.fit(QRectF(0, 0, width, self._rows()[0].top()), zoom)
        self._redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._fingers.key_down(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._fingers.key_up(event)

    def _rows(self) -> tuple[QRectF, QRectF, QRectF]:
        """The strip, and the two rows of keys."""
        zoom = zoom_of(self)
        bottom = QRectF(
            _MARGIN,
            self.height() / zoom - _MARGIN - KEY_HEIGHT,
            self.width() / zoom - 2 * _MARGIN,
            KEY_HEIGHT,
        )
        top = bottom.translated(0, -KEY_HEIGHT)
        return QRectF(top.left(), top.top() - _STRIP_HEIGHT, top.width(), _STRIP_HEIGHT), top, bottom

    def _redraw(self) -> None:
        desk, zoom = self.desk, zoom_of(self)
        page = desk.panels[-1].page()
        strip, action, alerts_shown = self._strip(page)
        self.identity.present(Identity.of(desk.view))
        self.health.present(Health.of(desk.view, len(desk.view.alerts) - alerts_shown, desk.zone))
        self.felt.show_table(desk.view, desk.scene(), page.seat)

        corner = [Key("Back", desk.back, BACK), menu_key(desk)] if page.corner is None else page.corner
        main = [replace(page.main, cap=ENTER, tone="main")] if page.main else []
        others = [*page.unseen, *page.top, *page.bottom, *corner, *main]
        point = None if any(key.cap == "." for key in others) else "."
        actions = [replace(action, cap=point)] if action else []
        self._fingers.offer(page, others + actions)

        strip_row, top_row, bottom_row = self._rows()
        self.strip.place(split_row(strip_row)[0] if action else strip_row, zoom)
        self.strip.present(strip)
        for name, row, keys, in_corner in (
            ("strip", strip_row, (), actions),
            ("top", top_row, page.top, corner),
            ("bottom", bottom_row, page.bottom, main),
        ):
            own, corner_box = split_row(row)
            self._deck.offer(name, keys, own, zoom)
            self._deck.offer(f"{name} corner", in_corner, corner_box, zoom, fill=True)

    def _strip(self, page: Page) -> tuple[Strip, Key | None, int]:
        """What the strip says, its one action, and how many alerts that accounts for."""
        desk = self.desk
        if desk.fault:
            return Strip(desk.fault, "stop"), Key("Seen", self._clear_fault, tone="chosen"), 0
        alert = desk.view.alerts[0] if desk.view.alerts and len(desk.panels) == 1 else None
        action = alert_key(desk, alert) if alert else None
        if desk.notice:
            return Strip(desk.notice, "notice", page.entry), action, 0
        if alert:
            return Strip.of(alert), action, 1
        return Strip(page.prompt, entry=page.entry), None, 0

    def _clear_fault(self) -> None:
        self.desk.fault = None
