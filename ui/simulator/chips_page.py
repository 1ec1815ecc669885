"""The panel's page for laying out chips by hand, to try the calibration window and `chips test`."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QLineEdit, QPushButton, QWidget

from dealer_assist.game.chips import COIN
from dealer_assist.mistakes import Mistake
from hardware_sim.stacks import SPOTS
from ui.simulator.laying_out import EVERY, ChipLayer, plain

_TO_MARK, _TO_SHOW = 1, 5


class ChipsPage(QWidget):
    def __init__(self, layer: ChipLayer) -> None:
        super().__init__()
        self._layer = layer
        chips = {plain(value.cents): colour for value, colour in layer.chips.pieces[::-1] if colour != COIN}
        self._chip = _choice("Chip", {f"{value} {colour}": value for value, colour in chips.items()})
        seats = {f"Seat {seat}": str(seat) for seat in range(1, layer.seats + 1)}
        self._seat = _choice("Seat", seats | {"Every seat": EVERY})
        self._spot = _choice("Spot", {spot.capitalize(): spot for spot in SPOTS} | {"Every spot": EVERY})
        self._stacks = QLineEdit(placeholderText=f"Bottom first: {layer.example}", maxLength=200)
        self._stacks.setAccessibleName("Stacks")
        self._stacks.returnPressed.connect(lambda: self._do(self._lay))
        self._said = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._said.setObjectName("news")
        self._follow = self._key("Lay what the test asks", lambda: layer.follow_test(not layer.is_following))
        self._follow.setCheckable(True)

        grid = QGridLayout(self)
        grid.setContentsMargins(0, 8, 0, 0)
        grid.setSpacing(5)
        rows: list[list[QWidget]] = [
            [
                self._chip,
                self._key("On every spot", lambda: self._show(EVERY, _TO_MARK)),
                self._key("At every seat", lambda: self._show("initial", _TO_SHOW)),
            ],
            [self._seat, self._spot, self._key("Clear the felt", layer.clear)],
            [self._stacks, self._key("Lay them", self._lay)],
            [self._follow, self._key("Knock camera 1", lambda: layer.knock("1"))],
            [self._said],
        ]
        for row, (first, *others) in enumerate(rows):
            grid.addWidget(first, row, 0, 1, 3 - len(others))
            for column, widget in enumerate(others, 3 - len(others)):
                grid.addWidget(widget, row, column)
        for column in range(3):
            grid.setColumnStretch(column, 1)
        grid.setRowStretch(len(rows), 1)

    def _key(self, text: str, action: Callable[[], str]) -> QPushButton:
        key = QPushButton(text)
        key.setObjectName("fault")
        key.clicked.connect(lambda: self._do(action))
        return key

    def _do(self, action: Callable[[], str]) -> None:
        try:
            self._said.setText(action())
        except Mistake as mistake:
            self._said.setText(str(mistake))
        self._follow.setChecked(self._layer.is_following)

    def _show(self, spot: str, count: int) -> str:
        self._layer.clear()
        return self._layer.lay(EVERY, spot, f"{self._chip.currentData()}*{count}")

    def _lay(self) -> str:
        return self._layer.lay(self._seat.currentData(), self._spot.currentData(), self._stacks.text())


def _choice(name: str, choices: dict[str, str]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    for text, word in choices.items():
        box.addItem(text, word)
    return box
