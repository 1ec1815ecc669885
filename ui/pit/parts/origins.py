"""How a table's amounts were known today: a bar of what was seen, keyed and carried."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dealer_assist.pit.floor import Tile
from dealer_assist.reports.settlements import Origins
from ui.widgets import theme
from ui.widgets.painting import LEFT, RIGHT, pen, plate, write

_INKS = {"seen": theme.AQUA, "keyed": theme.TEXT, "carried": theme.MUTED}
_BAR, _GAP = 4, 3


class OriginBar(NamedTuple):
    origins: Origins
    trusted: bool | None
    """None at a table with no chip cameras."""

    @classmethod
    def of(cls, tile: Tile) -> "OriginBar":
        return cls(tile.origins, tile.status.view.chip_cameras_trusted)

    @property
    def words(self) -> str:
        return ", ".join(filter(None, (*self._labels.values(), self._trust)))

    @property
    def _shares(self) -> dict[str, float]:
        return {name: share for name, share in self.origins.shares.items() if share}

    @property
    def _labels(self) -> dict[str, str]:
        return {name: f"{_percent(share)} {name}" for name, share in self._shares.items()}

    @property
    def _trust(self) -> str:
        return {None: "", True: "Chip cameras trusted", False: "Chip cameras not trusted"}[self.trusted]

    def paint(self, painter: QPainter, box: QRectF, size: int, *, brief: bool = False) -> None:
        self._paint_bar(painter, QRectF(box.left(), box.top(), box.width(), _BAR))
        line = box.adjusted(0, _BAR + 2, 0, 0)
        trust = self._trust.removeprefix("Chip cameras ").capitalize() if brief else self._trust
        taken = write(painter, line, trust, size, theme.AQUA if self.trusted else theme.AMBER, RIGHT)
        line.setRight(line.right() - taken - 4)
        for name, label in self._labels.items():
            line.setLeft(line.left() + write(painter, line, label, size, _INKS[name], LEFT) + size / 2)

    def _paint_bar(self, painter: QPainter, bar: QRectF) -> None:
        """Carried amounts are dashed, as they are on the felt."""
        shares, left = self._shares, bar.left()
        if not shares:
            plate(painter, bar, _BAR / 2, theme.KEY)
        room = bar.width() + _GAP - (_BAR + _GAP) * len(shares)
        for name, share in shares.items():
            start, y = left + _BAR / 2, bar.center().y()
            dashed = name == "carried"
            painter.setPen(pen(_INKS[name], _BAR / 2 if dashed else _BAR, dashed=dashed))
            painter.drawLine(QLineF(start, y, start + room * share, y))
            left += room * share + _BAR + _GAP


def _percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    return f"{share if share == 1 else min(max(share, 0.01), 0.99):.0%}"


class OriginBarView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bar, self._stale = OriginBar(Origins(), None), False
        self.setAccessibleName("Amounts seen, keyed and carried")
        self.setFixedHeight(26)

    def show_bar(self, bar: OriginBar, *, stale: bool) -> None:
        if (bar, stale) != (self.bar, self._stale):
            self.bar, self._stale = bar, stale
            self.setAccessibleDescription(bar.words)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.4 if self._stale else 1)
            self.bar.paint(painter, self.rect().toRectF(), 14)
