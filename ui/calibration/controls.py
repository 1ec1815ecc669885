"""The labels and keys that the calibration and test windows share, and their look."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from dealer_assist.config import Config
from dealer_assist.game.money import Money
from drivers.camera.chips import words
from drivers.camera.chips.findings import denominations
from drivers.camera.chips.setup import ChipSpot
from ui.widgets import theme
from ui.widgets.chips import Chip, paint_chip
from ui.wording import capital

Tone = Literal["plain", "good", "warning", "faint"]

SIDE_WIDTH = 292
_KEY_HEIGHT, _ICON, _BESIDE_ICON = 46, 30, 6
_STYLE_SHEET = f"""
QPushButton {{ font-size: 16px; padding: 0 4px; }}
QPushButton[tone=good]:!checked {{ color: {theme.GREEN.name()}; }}
QPushButton[tone=warning]:!checked {{ color: {theme.AMBER.name()}; }}
QPushButton[tone=faint]:!checked {{ color: {theme.FAINT.name()}; }}
QPushButton#main:enabled {{ background: {theme.GREEN.name()}; color: {theme.INK.name()}; }}
QPushButton#main[tone=warning]:enabled {{ background: {theme.AMBER.name()}; }}
QLabel {{ font-size: 16px; }}
QLabel#heading {{ font-size: 24px; font-weight: 600; }}
QLabel#quiet {{ color: {theme.MUTED.name()}; }}
QLabel#news {{ color: {theme.GOLD.name()}; }}
"""


def dress(window: QWidget, title: str) -> None:
    window.setWindowTitle(title)
    window.setStyleSheet(_STYLE_SHEET)
    window.resize(QSize(1440, 820).boundedTo(window.screen().availableSize()))


def label(kind: str, text: str = "") -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    made.setObjectName(kind)
    return made


def key(text: str, touched: Callable[[], object], *, main: bool = False, width: int = 0) -> QPushButton:
    """With no width it takes its share of the room, and it gives up some height on a small screen."""
    made = QPushButton(text)
    made.setObjectName("main" * main)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
    made.setMinimumHeight(_KEY_HEIGHT if main or width else 26)
    made.setMaximumHeight(_KEY_HEIGHT)
    if width:
        made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        made.setFixedWidth(width)
    made.clicked.connect(lambda: touched())
    return made


def show_key(shown: QPushButton, text: str, tone: Tone = "plain", chosen: bool = False) -> None:
    shown.setText(text)
    shown.setCheckable(chosen)
    shown.setChecked(chosen)
    if shown.property("tone") != tone:
        shown.setProperty("tone", tone)
        shown.style().polish(shown)


class SpotKeys(QGridLayout):
    """A row for each seat, and a column for each kind of spot."""

    def __init__(self, spots: Sequence[ChipSpot], touched: Callable[[ChipSpot], None]) -> None:
        super().__init__()
        self.setSpacing(4)
        self.keys = {spot: key("", partial(touched, spot)) for spot in spots}
        kinds = list(dict.fromkeys(spot.kind for spot in spots))
        for column, text in enumerate(["Seat", *(words.KINDS[kind] for kind in kinds)]):
            self._add_label(text, 0, column)
            self.setColumnStretch(column, bool(column))
        for spot, each in self.keys.items():
            each.setAccessibleName(capital(str(spot)))
            self.addWidget(each, spot.seat, 1 + kinds.index(spot.kind))
            if spot.kind == kinds[0]:
                self._add_label(str(spot.seat), spot.seat, 0)

    def _add_label(self, text: str, row: int, column: int) -> None:
        made = QLabel(text, alignment=Qt.AlignmentFlag.AlignCenter)
        made.setObjectName("quiet")
        made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.addWidget(made, row, column)


class ChipKeys(QGridLayout):
    """One for each of the house's denominations."""

    def __init__(self, config: Config, touched: Callable[[Money], None]) -> None:
        super().__init__()
        self.setSpacing(4)
        self.keys: dict[Money, QPushButton] = {}
        for place, value in enumerate(denominations(config)):
            each = self.keys[value] = key(config.house.notation.spoken(value), partial(touched, value))
            each.setAccessibleName(words.chip(value, config))
            each.setIcon(_icon(Chip(config.rules.chips.colours[value])))
            each.setIconSize(QSize(_ICON + _BESIDE_ICON, _ICON))
            self.addWidget(each, *divmod(place, 2))


def _icon(chip: Chip) -> QIcon:
    picture = QPixmap(2 * (_ICON + _BESIDE_ICON), 2 * _ICON)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_chip(painter, QRectF(0, 0, 2 * _ICON, 2 * _ICON), chip)
    return QIcon(picture)
