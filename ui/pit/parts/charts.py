"""A table's day in two charts: its win against what the odds allow, and its pace."""

from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg  # type: ignore[import-untyped]
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from dealer_assist.game.money import Money
from dealer_assist.game.notation import DEFAULT_CURRENCY, Notation
from ui.pit.books.trend import Point
from ui.pit.parts.widgets import STRETCH, Text, caption, card, column, row, shared
from ui.widgets import theme

_WIN = "HOUSE WIN TODAY"
_LEAST_SECONDS = 10 * 60
"""The shortest time axis, so that a day's first rounds are still set against the clock."""


class Charts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        win, pace = _plot("Win"), _plot("Pace")
        # A narrower axis would have ticks between whole amounts, which round to the same label.
        win.setLimits(minYRange=20)
        edge = theme.faded(theme.BLUE, 0.35)
        self.lines = {
            "low": _line(win, edge),
            "high": _line(win, edge),
            "theoretical": _line(win, theme.BLUE, style=Qt.PenStyle.DashLine),
            "win": _line(win, theme.GOLD, width=2),
            "pace": _line(pace, theme.GREEN, width=2, fillLevel=0, brush=theme.faded(theme.GREEN, 0.1)),
        }
        win.addItem(pg.FillBetweenItem(self.lines["low"], self.lines["high"], theme.faded(theme.BLUE, 0.1)))
        self._heading = caption(_WIN)
        legend = Text("Actual", 13, theme.GOLD), Text("Theoretical, with its 95% band", 13, theme.BLUE)
        self.setLayout(
            shared(
                row(
                    card(column(row(self._heading, STRETCH, *legend), win, gap=4)),
                    card(column(caption("Rounds an hour"), pace, gap=4)),
                ),
                3,
                2,
            )
        )
        self._pace, self._plots = pace, (win, pace)

    def show_trend(self, points: Sequence[Point], notation: Notation) -> None:
        self._heading.say(_WIN + f", {notation.currency}" * (notation.currency != DEFAULT_CURRENCY))
        for plot in self._plots:
            _label_ticks(plot.getAxis("left"), notation)
        for name, line in self.lines.items():
            # One round has no pace.
            shown = points[1:] if name == "pace" else points
            line.setData([point.at for point in shown], [getattr(point, name) for point in shown])
        self._pace.setYRange(0, 1.1 * max([60, *(point.pace for point in points)]), padding=0)
        for plot in self._plots:
            plot.getAxis("bottom").setStyle(showValues=bool(points))
            if points:
                plot.setXRange(points[0].at, max(points[-1].at, points[0].at + _LEAST_SECONDS))


def _plot(name: str) -> Any:
    plot = pg.PlotWidget(background=theme.PANEL, axisItems={"bottom": pg.DateAxisItem()}, enableMenu=False)
    plot.setAccessibleName(name)
    plot.setMinimumHeight(100)
    plot.setMouseEnabled(x=False, y=False)
    plot.hideButtons()
    plot.showGrid(y=True, alpha=0.5)
    for side in ("left", "bottom"):
        axis = plot.getAxis(side)
        axis.setPen(theme.EDGE)
        axis.setTextPen(theme.MUTED)
        axis.setStyle(tickFont=theme.font(12, theme.REGULAR), maxTickLevel=0 if side == "left" else 1)
    plot.getAxis("left").setTickDensity(1.6)
    return plot


def _label_ticks(axis: Any, notation: Notation) -> None:
    axis.tickStrings = lambda values, *_: [notation.spoken(Money(round(value) * 100)) for value in values]
    # The axis keeps a picture of its labels until its range changes.
    axis.picture = None
    axis.update()


def _line(
    plot: Any, colour: QColor, width: int = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine, **fill: Any
) -> Any:
    line = pg.PlotCurveItem(pen=pg.mkPen(colour, width=width, style=style), antialias=True, **fill)
    plot.addItem(line)
    return line
