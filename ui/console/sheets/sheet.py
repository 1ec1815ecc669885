"""A sheet laid on an idle felt, for what is too much for the keys: a tray, a list, a batch check."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ui.widgets import theme
from ui.widgets.painting import LEFT, RIGHT, pen, plate, write

BODY = QRectF(0, 0, 920, 240)
"""Where a sheet's own contents are drawn."""

_MARGIN, _HEADING, _CORNERS = 24, 66, 56


@dataclass(frozen=True)
class Sheet(ABC):
    title: str
    figure: str
    """What the sheet comes to, opposite its title."""

    @property
    @abstractmethod
    def contents(self) -> list[str]:
        """The body, in words."""

    @abstractmethod
    def paint_body(self, painter: QPainter) -> None: ...

    @property
    def words(self) -> str:
        return "; ".join(filter(None, (self.title, self.figure, *self.contents)))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillRect(box, theme.faded(theme.NIGHT, 0.82))
        painter.translate(body_origin(box))
        paper = BODY.adjusted(-_MARGIN, -_HEADING, _MARGIN, _MARGIN / 2)
        plate(painter, paper, 14, theme.PANEL, pen(theme.faded(theme.GOLD, 0.55), 1.5))
        heading = QRectF(0, 4 - _HEADING, BODY.width(), _HEADING - 14)
        write(painter, heading, self.title, 28, theme.GOLD, LEFT, theme.BOLD)
        write(painter, heading, self.figure, 34, align=RIGHT, weight=theme.BOLD)
        painter.fillRect(QRectF(0, heading.bottom(), BODY.width(), 1), theme.EDGE)
        self.paint_body(painter)


def body_origin(box: QRectF) -> QPointF:
    """The sheet lies in the middle of the felt, clear of the corners' limits and health."""
    return box.center() - BODY.center() + QPointF(0, (_CORNERS + _HEADING - _MARGIN / 2) / 2)
