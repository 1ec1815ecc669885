"""A window that shows long work going on, before the real windows can open."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QProgressBar, QVBoxLayout, QWidget

from dealer_assist.progress import WORTH_SHOWING
from ui.widgets.application import make_application

_T = TypeVar("_T")
_ITEMS_A_PAINT = 500


class ProgressWindow(QWidget):
    def __init__(self, doing: str, total: int) -> None:
        super().__init__()
        self.setWindowTitle("Dealer Assist")
        self.bar = QProgressBar(maximum=total)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(48, 40, 48, 40)
        layout.setSpacing(24)
        label = QLabel(f"{doing}. This is needed once, and the table opens when it is done.")
        layout.addWidget(label, alignment=Qt.AlignmentFlag.AlignCenter)
        layout.addWidget(self.bar)


def in_a_window(doing: str, items: Iterable[_T], total: int, /) -> Iterator[_T]:
    if total < WORTH_SHOWING:
        yield from items
        return
    application = make_application()
    with closing(ProgressWindow(doing, total)) as window:
        window.show()
        for count, item in enumerate(items):
            if count % _ITEMS_A_PAINT == 0:
                window.bar.setValue(count)
                application.processEvents()
            yield item
