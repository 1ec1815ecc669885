"""The dealer's window: header, felt, strip and keys, drawn afresh from the desk whenever it changes."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QKeyEvent, QResizeEvent

from ui.console.bars import Header, Strip
from ui.console.deck import KEY_HEIGHT, Deck, split_row
from ui.console.desk import Desk
from ui.console.felt.felt import Felt
from ui.console.fingers import Fingers
from ui.console.page import Key, Page
from ui.console.panels.alerts import alert_key
from ui.console.panels.home import Home
from ui.console.panels.menu import menu_key
from ui.widgets.drawing import Drawing, zoom_of
from ui.widgets.keypad import BACK, ENTER
from ui.widgets.screen import Screen

_HEADER_HEIGHT, _STRIP_HEIGHT, _MARGIN = 30, 63, 3


class ConsoleWindow(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(f"Dealer Assist: {desk.view.table}")
        self.desk = desk
        desk.open(Home(desk))
        self._fault: str | None = None
        self._page = Page("")
        self._keys: list[Key] = []
        self._fingers = Fingers(desk, lambda: self._keys, self._type)
        self._deck = Deck(self, self._fingers)
        self.header, self.strip = Drawing(self, "Table"), Drawing(self, "Prompt")
        self.felt = Felt(self, desk.view)
        self.felt.touched.connect(self._touch_felt)
        self.felt.tie_spot_touched.connect(self._touch_tie_spot)
        desk.changed.connect(self._redraw)
        self._redraw()

    def show_fault(self, text: str) -> None:
        if self._fault != text:
            self._fault = text
            # The strip first, since the fault may lie in what draws the rest.
            self.strip.present(Strip(text, "stop"))
            self.desk.home()
            self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = zoom_of(self)
        width = self.width() / zoom
        self.header.place(QRectF(0, 0, width, _HEADER_HEIGHT), zoom)
        self.felt.fit(QRectF(0, _HEADER_HEIGHT, width, self._rows()[0].top() - _HEADER_HEIGHT), zoom)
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
        page = self._page = desk.panels[-1].page()
        strip, action, alerts_shown = self._strip(page)
        self.header.present(Header.of(desk.view, desk.view.alerts[alerts_shown:], desk.zone))
        self.felt.show_table(desk.view, desk.scene(), page.seat)

        corner = [Key("Back", desk.back, BACK), menu_key(desk)] if page.corner is None else page.corner
        main = [replace(page.main, cap=ENTER, tone="main")] if page.main else []
        others = [*page.unseen, *page.top, *page.bottom, *corner, *main]
        actions = [action] if action else []
        self._keys = others + actions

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
        free = all(key.cap != "." for key in (*page.top, *page.bottom))
        if self._fault:
            return Strip(self._fault, "stop"), Key("Seen", self._clear_fault, "." if free else None), 0
        if desk.notice:
            return Strip(desk.notice, "notice", page.entry), None, 0
        if len(desk.panels) > 1 or not desk.view.alerts:
            return Strip(page.prompt, entry=page.entry), None, 0
        alert = desk.view.alerts[0]
        action = alert_key(desk, alert)
        strip = Strip(alert.text, "stop" if alert.blocking else "alert")
        return strip, action and replace(action, cap="." if free else None), 1

    def _clear_fault(self) -> None:
        self._fault = None

    def _type(self, text: str) -> None:
        if self._page.on_text:
            self._page.on_text(text)

    def _touch_felt(self, seat: int | None, draw: int | None, spot: QRect) -> None:
        if self._page.on_felt:
            self._fingers.act(partial(self._page.on_felt, seat, draw), spot)

    def _touch_tie_spot(self, seat: int, spot: QRect) -> None:
        if self._page.on_tie_spot:
            self._fingers.act(partial(self._page.on_tie_spot, seat), spot)
        else:
            self._touch_felt(seat, None, spot)
