"""The simulator's window: see its equipment and camera, draw cards or let it play, and stage faults."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QSlider,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from hardware_sim.faults import Fault
from hardware_sim.people.screen import FLOOR
from hardware_sim.simulator import DealtSimulator, Glance, Simulator
from ui.simulator.camera import SimulatedCamera
from ui.simulator.chips_page import ChipsPage
from ui.simulator.equipment import Equipment
from ui.simulator.laying_out import ChipLayer
from ui.simulator.monitor import Monitor
from ui.widgets import theme

FRAME = QSize(16, 48)
"""Room for a window's borders and title bar, whose size is not known until it shows."""

_CARD_WIDTH, _SMALL_CARD_WIDTH = 62, 36
_PACES = (0.5, 1, 1.5, 2, 3, 5, 10)
_WHEN = {
    "chips": "While it plays, at the next payout or the next fitting card.",
    "shoe": "Strikes at the next card drawn.",
    "cable": "Strikes the shoe's cable at the next card drawn.",
    "shuffler": "A jam, an open door or a miscount waits for a shuffle.",
    "dealer": "While it plays, the dealer makes it and corrects it.",
    "breach": "Most strike at the next shoe. The game stops for you to rule.",
}
_STYLE_SHEET = f"""
QPushButton#main {{ font-size: 17px; padding: 11px 8px; }}
QPushButton#fault {{ font-size: 13px; padding: 6px 2px; }}
QComboBox, QLineEdit {{ font-size: 13px; padding: 5px 8px; }}
QPushButton#fault:checked {{ background: {theme.AMBER.name()}; }}
QLabel#quiet {{ color: {theme.MUTED.name()}; font-size: 13px; }}
QLabel#news {{ color: {theme.GOLD.name()}; font-size: 14px; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {theme.KEY.name()}; }}
QTabBar::tab {{
    color: {theme.MUTED.name()}; padding: 6px 7px; font-weight: 600; border-bottom: 2px solid transparent;
}}
QTabBar::tab:selected {{ color: {theme.TEXT.name()}; border-color: {theme.GOLD.name()}; }}
QSlider::groove {{ height: 4px; background: {theme.KEY.name()}; border-radius: 2px; }}
QSlider::handle {{ width: 16px; margin: -6px 0; border-radius: 8px; background: {theme.GOLD.name()}; }}
"""


class SimulatorPanel(QWidget):
    closed = Signal()

    def __init__(
        self, simulator: Simulator, camera: SimulatedCamera | None = None, layer: ChipLayer | None = None
    ) -> None:
        super().__init__()
        self.setWindowTitle("Dealer Assist simulator")
        self.setStyleSheet(_STYLE_SHEET)
        self.simulator = simulator
        self._shown: Glance | None = None
        monitors = [Monitor(camera, number) for number in range(len(camera.urls))] if camera else []
        self._equipment = Equipment(simulator.glance, _SMALL_CARD_WIDTH if monitors[1:] else _CARD_WIDTH)
        self._news = _label("", "news")
        self._news.setWordWrap(True)
        self._news.setFixedHeight(38)
        self._faults: dict[Fault, QPushButton] = {}
        self._play: QPushButton | None = None

        column = QVBoxLayout(self)
        column.setContentsMargins(12, 12, 12, 8)
        column.setSpacing(8)
        for monitor in monitors:
            column.addWidget(monitor)
        column.addWidget(self._equipment)
        keys = QHBoxLayout()
        column.addLayout(keys)
        keys.addWidget(_button("Draw a card", "main", lambda _: simulator.draw()))
        if isinstance(simulator, DealtSimulator):
            self._play = _button("Let it play", "main", simulator.play)
            self._play.setCheckable(True)
            keys.addWidget(self._play)
            column.addLayout(_pace(simulator))
        else:
            keys.addWidget(_button("Next shoe", "main", lambda _: simulator.change_shoe()))
            if simulator.rig.shuffler_driver:
                column.addWidget(_button("Reload the shuffler", "", lambda _: simulator.reload_shuffler()))
        column.addWidget(self._news)
        column.addWidget(self._tabs(layer), stretch=1)
        if self._play:
            column.addWidget(
                _label(f"The floor's badge is “{FLOOR['badge']}”, and the PIN is {FLOOR['pin']}.", "quiet")
            )

        timer = QTimer(self, interval=40)
        timer.timeout.connect(self._refresh)
        timer.start()
        self._refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _tabs(self, layer: ChipLayer | None) -> QTabWidget:
        tabs = QTabWidget()
        tabs.setAccessibleName("Faults")
        if layer:
            tabs.addTab(_scrolling(ChipsPage(layer)), "Chips")
        for part, when in _WHEN.items():
            faults = [fault for fault in Fault if fault.part == part and self.simulator.can_stage(fault)]
            if not faults:
                continue
            page = QWidget()
            grid = QGridLayout(page)
            grid.setContentsMargins(0, 8, 0, 0)
            grid.setSpacing(5)
            grid.addWidget(_label(when, "quiet"), 0, 0, 1, 3)
            for index, fault in enumerate(faults):
                button = _button(fault.label, "fault", partial(self.simulator.stage, fault))
                button.setCheckable(True)
                button.setToolTip(fault.story)
                grid.addWidget(button, 1 + index // 3, index % 3)
                grid.setColumnStretch(index % 3, 1)
                self._faults[fault] = button
            grid.setRowStretch(grid.rowCount(), 1)
            tabs.addTab(_scrolling(page), part.capitalize())
        return tabs

    def _refresh(self) -> None:
        glance = self.simulator.glance
        # Set on every refresh, since a fault can be staged and happen between two of them.
        for fault, button in self._faults.items():
            button.setChecked(fault in glance.staged)
        if glance == self._shown:
            return
        self._shown = glance
        self._equipment.show_glance(glance)
        self._news.setText(glance.news or self._hint(glance))
        if self._play:
            self._play.setChecked(glance.playing)
            self._play.setText("Pause" if glance.playing else "Let it play")

    def _hint(self, glance: Glance) -> str:
        keyed, rounds = glance.keyed
        if glance.playing and rounds:
            return f"The simulated dealer has the table. Rounds: {rounds:,}. Keyed: {keyed:,}."
        if glance.playing:
            return "The simulated dealer has the table."
        if self.simulator.rig.is_read_by_camera:
            return "The camera is the shoe, so only the simulated dealer lays cards."
        if not self.simulator.rig.shoe.reads:
            return "Draw a card here, then key it on the console."
        return "Draw here; key wagers and decisions on the console."


def _scrolling(page: QWidget) -> QScrollArea:
    """So that the panel fits a low screen."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(page)
    return area


def _button(text: str, kind: str, action: Callable[[bool], None]) -> QPushButton:
    button = QPushButton(text)
    button.setObjectName(kind)
    button.clicked.connect(lambda: action(button.isChecked()))
    return button


def _label(text: str, kind: str) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    label.setObjectName(kind)
    return label


def _pace(simulator: DealtSimulator) -> QHBoxLayout:
    slider, reading = QSlider(Qt.Orientation.Horizontal), _label("", "quiet")
    slider.setAccessibleName("Pace")
    slider.setRange(0, len(_PACES) - 1)
    slider.setPageStep(1)
    slider.setMinimumHeight(20)
    reading.setFixedWidth(34)
    reading.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def set_pace(notch: int) -> None:
        simulator.tempo.pace = _PACES[notch]
        reading.setText(f"{_PACES[notch]}×")

    slider.valueChanged.connect(set_pace)
    slider.setValue(_PACES.index(1))
    row = QHBoxLayout()
    row.setContentsMargins(2, 0, 2, 0)
    for widget in (_label("Pace", "quiet"), slider, reading):
        row.addWidget(widget)
    return row
