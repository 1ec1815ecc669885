"""The keys under the felt: two rows, with Back, Menu and the main key always in the same corner."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from ui.console.fingers import Fingers
from ui.console.keycap import Keycap
from ui.console.page import ROW, Key
from ui.widgets.drawing import Button

KEY_HEIGHT = 66
_CORNER_COLUMNS = 3

_WIDEST_SHARE = 4
"""A few keys do not stretch to fill a row: none is wider than one of this many."""


class KeyButton(Button):
    key: Key

    def __init__(self, parent: QWidget, fingers: Fingers) -> None:
        super().__init__(parent, "", recurring=True)
        self.touched.connect(lambda: fingers.press(self.key, self.geometry()))
        self._placed: tuple[QRectF, float] | None = None
        self.hide()

    def offer(self, key: Key, box: QRectF, zoom: float) -> None:
        self.key = key
        if self._placed != (box, zoom):
            self._placed = (box, zoom)
            self.place(box, zoom)
        if self.face.picture != (keycap := Keycap(key)):
            self.setAccessibleName(key.label)
            self.present(keycap)
        if self.isHidden():
            self.show()


class Deck:
    """Buttons are kept and used again, so a change of page repaints only the keys that differ."""

    def __init__(self, window: QWidget, fingers: Fingers) -> None:
        self._window, self._fingers = window, fingers
        self._rows: dict[str, list[KeyButton]] = {}

    def offer(self, row: str, keys: Sequence[Key], box: QRectF, zoom: float, *, fill: bool = False) -> None:
        buttons = self._rows.setdefault(row, [])
        buttons += (KeyButton(self._window, self._fingers) for _ in keys[len(buttons) :])
        width = box.width() / max(len(keys), 1 if fill else _WIDEST_SHARE)
        for index, (button, key) in enumerate(zip(buttons, keys, strict=False)):
            button.offer(key, QRectF(box.left() + index * width, box.top(), width, box.height()), zoom)
        for spare in buttons[len(keys) :]:
            spare.hide()


def split_row(box: QRectF) -> tuple[QRectF, QRectF]:
    """A row's own keys, and then its part of the corner."""
    corner = box.width() * _CORNER_COLUMNS / (ROW + _CORNER_COLUMNS)
    return box.adjusted(0, 0, -corner, 0), box.adjusted(box.width() - corner, 0, 0, 0)
