"""What every step of the calibration window has: its instructions, its pictures, and keys at the side."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from dealer_assist.config import Config
from dealer_assist.mistakes import Mistake
from drivers.camera.chips.findings import marked_cameras
from drivers.camera.chips.setup import CameraSetup
from drivers.camera.preview_messages import Request
from ui.calibration.controls import SIDE_WIDTH, label
from ui.calibration.previews import Previews
from ui.calibration.spot_canvas import SpotCanvas
from ui.calibration.work import Draft, Work

Step = TypeVar("Step")
_ADVICE_HEIGHT = 44


class Page(QWidget, Generic[Step]):
    """`step` is the area, spot or denomination that the technician is working on."""

    changed = Signal()
    said = Signal(str)
    returned_to = Signal()
    """Undo has taken back something that was done on this page."""

    step: Step

    def __init__(self, name: str, config: Config, work: Work, previews: Previews) -> None:
        super().__init__()
        self.name, self.config, self.work, self.previews = name, config, work, previews
        self.heading, self.advice = label("heading"), label("quiet")
        self.main, self.side, side = QVBoxLayout(), QVBoxLayout(), QWidget()
        # Room for two lines, so that the picture does not shift between one tap and the next.
        self.advice.setMinimumHeight(_ADVICE_HEIGHT)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.main.setSpacing(4)
        self.main.addWidget(self.heading)
        self.main.addWidget(self.advice)
        self.side.setContentsMargins(0, 0, 0, 0)
        side.setLayout(self.side)
        side.setFixedWidth(SIDE_WIDTH)
        whole = QHBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(14)
        whole.addLayout(self.main, stretch=1)
        whole.addWidget(side)

    @property
    def is_done(self) -> bool:
        raise NotImplementedError

    def enter(self) -> None:
        """Goes to the first thing that is left to do."""

    def refresh(self) -> None:
        """Shows the draft, and whatever the cameras have sent."""
        raise NotImplementedError

    def requests(self) -> dict[int, Request]:
        return {}

    def hear(self, number: int) -> None:
        """That camera has sent something. The page is refreshed afterwards."""

    def choose(self, step: Step) -> None:
        self.step = step
        self.changed.emit()

    def instruct(self, heading: str, advice: str) -> None:
        self.heading.setText(heading)
        self.advice.setText(advice)

    def change(self, draft: Draft, next_step: Callable[[], Step], news: str = "") -> None:
        try:
            self.work.change(draft, partial(self._return_to, self.step))
        except Mistake as mistake:
            news = str(mistake)
        self.said.emit(news)
        self.choose(next_step())

    def _return_to(self, step: Step) -> None:
        self.returned_to.emit()
        self.choose(step)


class ReadingPage(Page[Step]):
    """Shows the spots of several cameras, one above another, and has each of them read."""

    def __init__(self, name: str, config: Config, work: Work, previews: Previews) -> None:
        super().__init__(name, config, work, previews)
        self.canvases = {number: SpotCanvas() for number in config.cameras}
        for canvas in self.canvases.values():
            self.main.addWidget(canvas, stretch=2)

    @property
    def cameras(self) -> list[CameraSetup]:
        return marked_cameras(self.work.draft.chips, self.config)

    def requests(self) -> dict[int, Request]:
        return {each.number: Request(spots=each, chips=self.config.rules.chips) for each in self.cameras}

    def hear(self, number: int) -> None:
        moved = [
            each for each in self.cameras if each.number == number and self.previews.answer(number).has_moved
        ]
        for camera in moved:
            draft = self.work.draft.with_camera(camera.as_moved())
            self.change(
                draft,
                lambda: self.step,
                self.previews.notice(number).split(":")[0] + ": mark its spots again.",
            )

    def show_cameras(self) -> None:
        cameras = {each.number: each for each in self.cameras}
        for number, canvas in self.canvases.items():
            canvas.setVisible(number in cameras or not cameras)
            canvas.show_picture(self.previews.pictures[number], self.previews.notice(number))
            canvas.camera = cameras.get(number)
            canvas.frame()
            canvas.update()

    def when_at_rest(self, done: Callable[[], None]) -> None:
        self.said.emit("")
        self.previews.when_at_rest((each.number for each in self.cameras), done, self.said.emit)
        self.changed.emit()
