"""A calibration as far as it has been marked."""

from dataclasses import dataclass, field, replace
from typing import Self

from PySide6.QtCore import QRect, QSize

from drivers.camera.calibration import Calibration, CardArea, Spot


@dataclass(frozen=True, slots=True)
class Draft:
    size: QSize = field(default_factory=lambda: QSize(0, 0))
    card_height: int = 0
    areas: dict[Spot, QRect] = field(default_factory=dict)

    @classmethod
    def of(cls, saved: Calibration, spots: list[Spot]) -> Self:
        areas = {area.spot: QRect(*area.box) for area in saved.areas if area.spot in spots}
        return cls(QSize(saved.width, saved.height), saved.card_height, areas)

    def marked(self, spot: Spot, box: QRect) -> Self:
        """Pushed back into the picture, if need be."""
        size = box.size().boundedTo(self.size)
        room = self.size - size
        left, top = min(max(box.left(), 0), room.width()), min(max(box.top(), 0), room.height())
        return replace(self, areas=self.areas | {spot: QRect(left, top, size.width(), size.height())})

    def calibration(self) -> Calibration:
        areas = (
            CardArea(
                seat=seat, war=war, left=box.left(), top=box.top(), width=box.width(), height=box.height()
            )
            for (seat, war), box in self.areas.items()
        )
        width, height = self.size.width(), self.size.height()
        return Calibration(width=width, height=height, card_height=self.card_height, areas=tuple(areas))
