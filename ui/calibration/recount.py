"""Where a spot is counted again during `chips test`. It shows neither the reading nor what was asked."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from dealer_assist.config import Config
from dealer_assist.game.money import Money, total
from drivers.camera.chips.setup import CameraSetup, ChipSpot
from ui.calibration.controls import SIDE_WIDTH, ChipKeys, key, label
from ui.calibration.spot_canvas import CountingCanvas


class Recount(QWidget):
    changed = Signal()

    def __init__(self, config: Config) -> None:
        super().__init__()
        self._spoken = config.house.notation.spoken
        self._chips: list[Money] | None = None
        self.canvas, self.grid = CountingCanvas(), ChipKeys(config, self._add)
        self.erase = key("Take one off", lambda: self._set((self._chips or [])[:-1] or None))
        self.bare = key("No chips", lambda: self._set([]))
        self.tally = label("heading")
        side, main, whole = QWidget(), QVBoxLayout(), QHBoxLayout(self)
        keys = QVBoxLayout(side)
        keys.setContentsMargins(0, 0, 0, 0)
        keys.addLayout(self.grid, stretch=1)
        for each in (self.erase, self.bare):
            each.setMinimumHeight(40)
            keys.addWidget(each)
        keys.addStretch()
        side.setFixedWidth(SIDE_WIDTH)
        main.addWidget(self.canvas, stretch=1)
        main.addWidget(self.tally)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addLayout(main, stretch=1)
        whole.addWidget(side)

    @property
    def amount(self) -> Money | None:
        """None until something is keyed, so that a stray touch cannot answer."""
        return None if self._chips is None else total(self._chips)

    def begin(self, spot: ChipSpot, camera: CameraSetup | None, picture: QImage) -> None:
        """The picture is of the moment of the reading, in case the felt has been cleared since."""
        self.canvas.show_picture(picture, "No picture of it was kept." * picture.isNull())
        self.canvas.camera, self.canvas.chosen = camera, spot
        self.canvas.frame([spot])
        self.canvas.update()
        self._set(None)

    def _add(self, value: Money) -> None:
        self._set([*(self._chips or ()), value])

    def _set(self, chips: list[Money] | None) -> None:
        self._chips = chips
        if chips:
            runs = " + ".join(f"{count} × {self._spoken(value)}" for value, count in Counter(chips).items())
            self.tally.setText(f"{runs} = {self._spoken(total(chips))}")
        else:
            self.tally.setText("Nothing counted yet" if chips is None else "No chips")
        self.erase.setEnabled(bool(chips))
        self.changed.emit()
