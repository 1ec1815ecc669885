"""The calibration window, with a page for each step that the table's cameras need."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedLayout, QVBoxLayout, QWidget

from dealer_assist.config import Config
from dealer_assist.mistakes import Mistake
from drivers.camera.chips.findings import obstacles
from ui.calibration.cards_page import CardsPage
from ui.calibration.check_page import CheckPage
from ui.calibration.chips_page import ChipsPage
from ui.calibration.controls import dress, key, label, show_key
from ui.calibration.felt_page import FeltPage
from ui.calibration.page import Page
from ui.calibration.previews import Previews
from ui.calibration.spots_page import SpotsPage
from ui.calibration.work import Work

_NEWS_HEIGHT = 62


class CalibrationWindow(QWidget):
    def __init__(self, config: Config, work: Work, previews: Previews, *, for_chips: bool) -> None:
        super().__init__()
        dress(self, f"Calibrate the cameras: {config.table.id}")
        self._config, self.work, self.previews, self._warned = config, work, previews, False
        shared = config, work, previews
        self.pages: list[Page[Any]] = [
            *([CardsPage(*shared)] if config.camera else []),
            *(SpotsPage(number, *shared) for number in config.cameras),
            FeltPage(*shared),
            *([ChipsPage(*shared)] if config.chip_cameras else []),
            CheckPage(*shared),
        ]
        self.tabs = {page: key("", partial(self.turn_to, page)) for page in self.pages}
        self.news, self.cost = label("news", " ".join(work.notes)), label("news")
        self.undo, self.save = (
            key("Undo", self._undo, width=84),
            key("Save", self._save, main=True, width=112),
        )
        self.next = key("Next", lambda: self.turn_to(self.pages[self.pages.index(self.page) + 1]), width=84)
        self._stack = QStackedLayout()
        self._lay_out()
        for page in self.pages:
            page.changed.connect(self._refresh)
            page.said.connect(self._say)
            page.returned_to.connect(partial(self.turn_to, page))
        previews.heard.connect(self._hear)
        self.page = self._first_page(for_chips)
        self._show(self.page)

    def turn_to(self, page: Page[Any]) -> None:
        self.news.clear()
        self._show(page)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.work.is_saved and not self._warned:
            self._warned = True
            self.news.setText(
                "This is not saved, so the table will not use it. Close the window again to leave: "
                "it opens next time where you left off."
            )
            event.ignore()

    def _first_page(self, for_chips: bool) -> Page[Any]:
        config = self._config
        if config.camera and not for_chips:
            return self.pages[0]
        optional = self.pages[1] if config.camera and config.chip_cameras else None
        return next(page for page in self.pages if not page.is_done and page is not optional)

    def _lay_out(self) -> None:
        tabs, foot = QHBoxLayout(), QHBoxLayout()
        for page, tab in self.tabs.items():
            tab.setFixedHeight(40)
            tabs.addWidget(tab, stretch=8 + len(page.name))
            self._stack.addWidget(page)
        # Of a fixed height, so that news never moves the picture under a finger.
        self.news.setFixedHeight(_NEWS_HEIGHT)
        foot.addWidget(self.news, stretch=3)
        foot.addWidget(self.cost, stretch=2)
        self.cost.setFixedHeight(_NEWS_HEIGHT)
        for each in (self.undo, self.next, self.save):
            foot.addWidget(each)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(14, 10, 14, 4)
        whole.addLayout(tabs)
        whole.addLayout(self._stack, stretch=1)
        whole.addLayout(foot)

    def _show(self, page: Page[Any]) -> None:
        self.previews.stop_waiting()
        self.page = page
        self._stack.setCurrentWidget(page)
        page.enter()
        self._refresh()

    def _say(self, news: str) -> None:
        self._warned = False
        self.news.setText(news)

    def _hear(self, number: int) -> None:
        self.page.hear(number)
        self._refresh_page()

    def _refresh_page(self) -> None:
        self.previews.ask(self.page.requests())
        self.page.refresh()
        for page, tab in self.tabs.items():
            done = page.is_done
            show_key(tab, page.name + " ✓" * done, "good" if done else "plain", page is self.page)

    def _refresh(self) -> None:
        self._refresh_page()
        cost = self.work.cost_of_saving
        self.cost.setText(cost or "")
        self.cost.setVisible(bool(cost))
        show_key(self.save, "Save", "warning" if cost else "plain")
        self.save.setEnabled(self.work.can_save)
        self.undo.setEnabled(self.work.can_undo)
        self.next.setEnabled(self.page is not self.pages[-1])

    def _undo(self) -> None:
        self._say("")
        try:
            self.work.undo()
        except Mistake as mistake:
            self._say(str(mistake))
        self._refresh()

    def _save(self) -> None:
        try:
            unfinished = self.work.save()
        except Mistake as mistake:
            self._say(str(mistake))
            return
        if unfinished:
            self._say(f"Saved, but for {', and '.join(unfinished)}.")
        else:
            ready = self._config.chip_cameras and not any(obstacles(self.work.draft.chips, self._config))
            test = " Then run dealer-assist chips test." if ready and not self.work.is_trusted else ""
            self._say(f"Saved. A running table takes it up as soon as this window is closed.{test}")
        self._refresh()


@contextmanager
def open_calibration(config: Config, *, for_chips: bool = False) -> Iterator[CalibrationWindow]:
    """Shows the window on the live pictures. The caller runs Qt's event loop."""
    previews = Previews(config, config.cameras)
    with previews.running():
        window = CalibrationWindow(config, Work(config), previews, for_chips=for_chips)
        window.show()
        try:
            yield window
        finally:
            window.hide()
