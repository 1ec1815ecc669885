"""The keys under the felt: two rows, with Back, Menu and the main key always in the same corner."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from ui.console.input import Input
from ui.console.keycap import Keycap
from ui.console.page import ROW, Key
from ui.widgets.drawing import Button

KEY_HEIGHT = 66
_CORNER_COLUMNS = 3

_WIDEST_SHARE = 4
"""A few keys do not stretch to fill a row: none is wider than one of this many."""


class KeyButton(Button):
    key: Key

    def __init__(self, parent: QWidget, input: Input) -> None:
        super().__init__(parent, "", recurring=True, opaque=True)
        self.touched.connect(lambda: input.press(self.key, self.geometry()))

    def offer(self, key: Key) -> None:
        self.key = key
        if self.present(Keycap.of(key)):
            self.setAccessibleName(key.label)


class KeyRow:
    """Buttons are kept and used again, so a change of page repaints only the keys that differ."""

    def __init__(self, window: QWidget, input: Input, *, fills: bool = False) -> None:
        self._window, self._input = window, input
        self._least_shares = 1 if fills else _WIDEST_SHARE
        self._buttons: list[KeyButton] = []
        self._shown, self._box, self._zoom = 0, QRectF(), 1.0

    def place(self, box: QRectF, zoom: float) -> None:
        self._box, self._zoom = box, zoom
        width = box.width() / max(self._shown, self._least_shares)
        for index, button in enumerate(self._buttons):
            button.place(QRectF(box.left() + index * width, box.top(), width, box.height()), zoom)
            button.setVisible(index < self._shown)

    def offer(self, keys: Sequence[Key]) -> None:
        if len(keys) != self._shown:
            self._buttons += [KeyButton(self._window, self._input) for _ in keys[len(self._buttons) :]]
            self._shown = len(keys)
            self.place(self._box, self._zoom)
        for button, key in zip(self._buttons, keys, strict=False):
            button.offer(key)


def split_row(box: QRectF) -> tuple[QRectF, QRectF]:
    """A row's own keys, and then its part of the corner."""
    corner = box.width() * _CORNER_COLUMNS / (ROW + _CORNER_COLUMNS)
    return box.adjusted(0, 0, -corner, 0), box.adjusted(box.width() - corner, 0, 0, 0)
