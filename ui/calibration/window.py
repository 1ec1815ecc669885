"""The calibration window: measure one card, then mark where each seat's and the dealer's cards lie."""

from base64 import b64decode
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QImage
from PySide6.QtWidgets import (
    QButtonGroup,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from dealer_assist.config import Config
from dealer_assist.mistakes import Mistake
from dealer_assist.processes import Child
from drivers.camera.calibration import (
    READABLE_CARD,
    Spot,
    calibrating,
    load_calibration,
    save_calibration,
    spots_of,
)
from drivers.camera.messages import OPENING, SIGHT, Opening, Sight
from ui.calibration.canvas import CalibrationDraft, Canvas
from ui.widgets import theme

_STYLE_SHEET = f"""
QPushButton {{ min-height: 30px; font-size: 16px; }}
QPushButton[done=true]:!checked {{ color: {theme.GREEN.name()}; }}
QPushButton#save:enabled {{ background: {theme.GREEN.name()}; color: {theme.INK.name()}; }}
QLabel#heading {{ font-size: 26px; font-weight: 600; }}
QLabel#quiet {{ color: {theme.MUTED.name()}; font-size: 16px; }}
QLabel#news {{ color: {theme.GOLD.name()}; font-size: 16px; }}
"""


class CalibrationWindow(QWidget):
    sighted = Signal(object)
    """Any thread may send a `Sight` through this."""
    redrafted = Signal(object)

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.setWindowTitle(f"Calibrate the camera: {config.table.id}")
        self.setStyleSheet(_STYLE_SHEET)
        self._data, self._spots = config.data, spots_of(config.table.seats)
        self.canvas, self._heading, self._advice = Canvas(), _label("heading"), _label("quiet")
        self.news, self.steps = _label("news"), {step: QPushButton() for step in (None, *self._spots)}
        self.undo, self.save = QPushButton("Undo"), QPushButton("Save")
        self.save.setObjectName("save")
        self._earlier: list[tuple[CalibrationDraft, Spot | None]] = []
        self._warned = False
        self._lay_out()
        self.canvas.notice = "Waiting for the camera."
        try:
            if saved := load_calibration(self._data):
                self.canvas.draft = CalibrationDraft.of(saved, self._spots)
        except Mistake as mistake:
            self.news.setText(str(mistake))
        self._saved = self.canvas.draft
        self.canvas.picked.connect(self._choose)
        self.canvas.marked.connect(self._mark)
        self.canvas.measured.connect(self._measure)
        self.undo.clicked.connect(self._undo)
        self.save.clicked.connect(self._save)
        self.sighted.connect(self._show_sight, Qt.ConnectionType.QueuedConnection)
        self._choose(self._next_step())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.canvas.draft != self._saved and not self._warned:
            self._warned = True
            self.news.setText("This is not saved. Close the window again to leave without saving.")
            event.ignore()

    def _lay_out(self) -> None:
        grid, group = QGridLayout(), QButtonGroup(self)
        grid.setSpacing(6)
        grid.addWidget(self.steps[None], 0, 0, 1, 3)
        grid.setRowMinimumHeight(1, 8)
        for step, button in self.steps.items():
            group.addButton(button)
            button.setCheckable(True)
            button.setAccessibleName(str(step or "card size").capitalize())
            button.clicked.connect(partial(self._choose, step))
            if step:
                row = 1 + (step.seat or len(self._spots) // 2)
                grid.addWidget(button, row, 1 + step.war)
                button.setFixedWidth(88)
                if not step.war:
                    grid.addWidget(QLabel(f"Seat {step.seat}" if step.seat else "Dealer"), row, 0)
        keys = QHBoxLayout()
        keys.addWidget(self.undo)
        keys.addWidget(self.save, stretch=1)
        side = QVBoxLayout()
        side.addLayout(grid)
        side.addStretch()
        side.addLayout(keys)
        main = QVBoxLayout()
        for widget in (self._heading, self._advice, self.canvas, self.news):
            main.addWidget(widget, stretch=widget is self.canvas)
        whole = QHBoxLayout(self)
        whole.setContentsMargins(18, 14, 18, 14)
        whole.setSpacing(18)
        whole.addLayout(main, stretch=1)
        whole.addLayout(side)
        main.setSpacing(6)
        self.resize(QSize(1440, 820).boundedTo(self.screen().availableSize()))

    def _show_sight(self, sight: Sight) -> None:
        canvas = self.canvas
        canvas.notice = sight.trouble or ("" if sight.jpeg else "Waiting for the camera.")
        canvas.cards = {}
        for seat, war, code in sight.cards:
            canvas.cards.setdefault(Spot(seat, war), []).append(code)
        if sight.jpeg:
            canvas.picture = QImage.fromData(b64decode(sight.jpeg))
            if QSize(*sight.size) != canvas.draft.size:
                if canvas.draft.card_height:
                    self.news.setText("The picture has changed size, so everything needs marking again.")
                canvas.draft = self._saved = CalibrationDraft(QSize(*sight.size))
                self._earlier.clear()
                self._choose(None)
        canvas.update()

    def _next_step(self) -> Spot | None:
        draft = self.canvas.draft
        unmarked = (spot for spot in self._spots if spot not in draft.areas)
        return next(unmarked, self.canvas.spot or self._spots[0]) if draft.card_height else None

    def _measure(self, card_height: int) -> None:
        self._change(replace(self.canvas.draft, card_height=card_height))
        if card_height < READABLE_CARD:
            self.news.setText(
                f"Cards under {READABLE_CARD} pixels long are often unsure: zoom in if you can."
            )
        self._choose(self._next_step())

    def _mark(self, box: QRect, is_new: bool) -> None:
        assert self.canvas.spot
        if (draft := self.canvas.draft.marked(self.canvas.spot, box)) != self.canvas.draft:
            self._change(draft)
            self._choose(self._next_step() if is_new else self.canvas.spot)

    def _change(self, draft: CalibrationDraft) -> None:
        self._earlier.append((self.canvas.draft, self.canvas.spot))
        self.canvas.draft, self._warned = draft, False
        self.news.clear()

    def _undo(self) -> None:
        self.canvas.draft, step = self._earlier.pop()
        self.news.clear()
        self._choose(step)

    def _save(self) -> None:
        try:
            save_calibration(self.canvas.draft.calibration(), self._data)
        except Mistake as mistake:
            self.news.setText(str(mistake))
            return
        self._saved = self.canvas.draft
        self.news.setText("Saved. A running table takes it up as soon as this window is closed.")
        self._choose(self.canvas.spot)

    def _choose(self, step: Spot | None) -> None:
        draft, self.canvas.spot = self.canvas.draft, step
        for each, button in self.steps.items():
            done = each in draft.areas if each else bool(draft.card_height)
            size = f"Card size: {draft.card_height} px" if done else "Card size"
            button.setText(("War" if each.war else "First") + " ✓" * done if each else size)
            button.setEnabled(each is None or bool(draft.card_height))
            button.setProperty("done", done)
            button.style().polish(button)
        self.steps[step].setChecked(True)
        self.undo.setEnabled(bool(self._earlier))
        self.save.setEnabled(len(draft.areas) == len(self._spots) and draft != self._saved)
        heading, advice = _instructions(step, draft, len(self._spots))
        self._heading.setText(heading)
        self._advice.setText(advice)
        self.canvas.update()
        self.redrafted.emit(draft)


def _instructions(step: Spot | None, draft: CalibrationDraft, spots: int) -> tuple[str, str]:
    if step is None:
        return "Measure a card", "Lay one on the felt, and drag along one of its long edges from end to end."
    if step not in draft.areas:
        advice = "Tap the middle of its place, or drag a box with room for the whole card."
        return f"Mark {step}", f"{advice} {spots - len(draft.areas)} of {spots} to go."
    advice = "Drag an area to move it, or a corner to size it. Lay cards to try it: those read show in green."
    return f"Check {step}", advice


def _label(kind: str) -> QLabel:
    label = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    label.setObjectName(kind)
    return label


@contextmanager
def open_calibration(config: Config) -> Iterator[CalibrationWindow]:
    """Shows the window on the live picture. The caller runs Qt's event loop."""
    with calibrating(config.data), ExitStack() as stack:
        window = CalibrationWindow(config)
        stack.callback(window.hide)
        opening = OPENING.dump_json(Opening.of(config))
        child = Child(
            "drivers.camera.preview", opening, lambda line: window.sighted.emit(SIGHT.validate_json(line))
        )
        stack.enter_context(child)

        def read_with(draft: CalibrationDraft) -> None:
            if draft.card_height:
                message = draft.calibration().model_dump_json().encode()
                child.tell(lambda: message)

        window.redrafted.connect(read_with)
        read_with(window.canvas.draft)
        window.show()
        yield window
