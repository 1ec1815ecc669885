"""The dealer's window: felt, strip and keys, drawn afresh whenever the view or the open panel changes."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from ui.console.corners import CORNER_SIZE, DeviceCorner, TableCorner
from ui.console.input import Input
from ui.console.keypad_map import MENU, STRIP_ACTION, on_the_keypad
from ui.console.keys import KEY_HEIGHT, KeyRow, split_row
from ui.console.page import Key, Page
from ui.console.panel_stack import PanelStack
from ui.console.panels.alerts import alert_key, round_waits_key, strip_alert
from ui.console.panels.home import Home
from ui.console.panels.menu import menu_key
from ui.console.sheets.sheet import body_origin
from ui.console.strip import Strip
from ui.felt.felt import FeltWidget
from ui.situation import headline, open_alerts
from ui.widgets.drawing import Button, Drawing, zoom_of
from ui.widgets.keypad import BACK, ENTER
from ui.widgets.screen import Screen

_STRIP_HEIGHT, _MARGIN = 63, 3
_BY_MENU = f"{MENU} {STRIP_ACTION}"


class ConsoleWindow(Screen):
    def __init__(self, stack: PanelStack) -> None:
        super().__init__(f"Dealer Assist: {stack.view.table}")
        self.stack = stack
        stack.open(Home(stack))
        self.input = Input(stack)
        self._top, self._bottom = (KeyRow(self, self.input) for _ in range(2))
        self._action, self._corner, self._main = (KeyRow(self, self.input, fills=True) for _ in range(3))
        self._strip_row = self._strip_room = QRectF()
        self.strip = Drawing(self, "Prompt", recurring=True, opaque=True)
        self.felt = FeltWidget(self, stack.view, stack.zone)
        self.sheet = Button(self, "Sheet")
        self.sheet.touched.connect(self._touch_sheet)
        self.identity = Drawing(self, "Table and limits")
        self.health = Drawing(self, "Devices and batch")
        for corner in (self.identity, self.health):
            corner.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.felt.touched.connect(self.input.touch_felt)
        self.felt.tie_spot_touched.connect(self.input.touch_tie_spot)
        stack.changed.connect(self._redraw)
        stack.cards_moved.connect(self._show_cards)
        self._redraw()

    def show_fault(self, text: str) -> None:
        if self.stack.fault != text:
            self.stack.fault = text
            # The strip first, since the fault may lie in what draws the rest.
            self._say(Strip(text, "stop"))
            self.stack.home()
            self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = zoom_of(self)
        width, height = self.width() / zoom, self.height() / zoom
        row = QRectF(_MARGIN, height - _MARGIN - KEY_HEIGHT, width - 2 * _MARGIN, KEY_HEIGHT)
        for own, in_corner in ((self._bottom, self._main), (self._top, self._corner)):
            left, right = split_row(row)
            own.place(left, zoom)
            in_corner.place(right, zoom)
            row.translate(0, -KEY_HEIGHT)
        self._strip_row = row.adjusted(0, KEY_HEIGHT - _STRIP_HEIGHT, 0, 0)
        self._action.place(split_row(self._strip_row)[1], zoom)
        self.felt.fit(QRectF(0, 0, width, self._strip_row.top()), zoom)
        self.sheet.place(QRectF(0, 0, width, self._strip_row.top()), zoom)
        self.identity.place(QRectF(0, 0, *CORNER_SIZE), zoom)
        self.health.place(QRectF(width - CORNER_SIZE[0], 0, *CORNER_SIZE), zoom)
        self._redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.input.hear_key(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.input.hear_key(event)

    def _show_cards(self) -> None:
        view, strip = self.stack.view, self.strip.picture
        self.felt.show_cards(view)
        if isinstance(strip, Strip) and strip.urgency == "prompt":
            self._say(Strip(headline(view)))

    def _redraw(self) -> None:
        stack = self.stack
        page = stack.panels[-1].page()
        strip, action, alerts_shown = self._strip(page)
        self.identity.present(TableCorner.of(stack.view))
        self.health.present(
            DeviceCorner.of(stack.view, len(open_alerts(stack.view)) - alerts_shown, stack.zone)
        )
        self.felt.show_table(stack.view, stack.scene(), page.seat)
        if sheet := stack.sheet():
            self.sheet.present(sheet)
        self.sheet.setVisible(sheet is not None)
        if action and page.main and action.label == page.main.label:
            action = None

        corner = [Key("Back", stack.back, BACK)] if page.corner is None else list(page.corner)
        if page.corner is None or page.with_menu:
            corner.append(menu_key(stack))
        main = [replace(page.main, cap=ENTER, tone="main")] if page.main else []
        actions = [action] if action else []
        # Any task can be left by Menu, unless its page types with that key.
        way_out = [menu_key(stack)] if action else []
        keys = [*way_out, *page.unseen, *page.top, *page.bottom, *corner, *main]
        self.input.offer(page, on_the_keypad(keys, stack.refuse) + actions)
        self._top.offer(page.top)
        self._bottom.offer(page.bottom)
        self._corner.offer(corner)
        self._main.offer(main)
        self._action.offer(actions)
        self._strip_room = split_row(self._strip_row)[0] if action else self._strip_row
        self._say(strip)

    def _say(self, strip: Strip) -> None:
        self.strip.place(strip.within(self._strip_room), zoom_of(self))
        self.strip.present(strip)

    def _strip(self, page: Page) -> tuple[Strip, Key | None, int]:
        """What the strip says, its one action, and how many alerts that accounts for."""
        stack = self.stack
        if stack.fault:
            return Strip(stack.fault, "stop"), Key("Seen", stack.clear_fault, _BY_MENU, tone="chosen"), 0
        alert = strip_alert(stack)
        if stack.notice:
            on_to_the_alert = Key("Seen", partial(stack.say, None), f"{MENU} {BACK}") if alert else None
            return Strip(stack.notice, "notice", page.entry), on_to_the_alert, 0
        if alert:
            key, counted = alert_key(stack, alert), int(alert in open_alerts(stack.view))
            return replace(Strip.of(alert), entry=page.entry), key and replace(key, cap=_BY_MENU), counted
        return Strip(page.prompt, entry=page.entry), round_waits_key(stack), 0

    def _touch_sheet(self, at: QPointF) -> None:
        self.input.touch_sheet((at - body_origin(self.sheet.face.box)).x())
