"""The pit's look, and the small widgets that every page uses. All of their text is plain."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ui.pit.ranking import Rank
from ui.widgets import theme
from ui.widgets.painting import polygon

GAP = 12
STRETCH = None

RANK_COLOURS = {
    Rank.INTEGRITY: theme.RED,
    Rank.CALL: theme.GOLD,
    Rank.STOPPED: theme.RED,
    Rank.CHIPS: theme.AMBER,
    Rank.CASH: theme.AMBER,
    Rank.FAULT: theme.AMBER,
    Rank.REVIEW: theme.BLUE,
    Rank.NOTICE: theme.MUTED,
}

_NIGHT, _PANEL, _KEY, _EDGE = (each.name() for each in (theme.NIGHT, theme.PANEL, theme.KEY, theme.EDGE))
_GOLD, _TEXT, _MUTED, _INK = (each.name() for each in (theme.GOLD, theme.TEXT, theme.MUTED, theme.INK))

STYLE_SHEET = f"""
#pit {{ background: {_NIGHT}; }}
#card, #call {{ background: {_PANEL}; border: 1px solid {_KEY}; border-radius: 10px; }}
#call {{ border: 2px solid {_GOLD}; }}
#bar {{ background: {_PANEL}; border-bottom: 1px solid {_KEY}; }}
#outage {{ background: {theme.RED.name()}; color: {_INK}; padding: 8px 16px; }}
#grave {{ background: {theme.RED.name()}; }}
QProgressBar {{ background: {_KEY}; border: none; border-radius: 2px; max-height: 4px; }}
QProgressBar::chunk {{ background: {_GOLD}; border-radius: 2px; }}
QScrollArea, #rows {{ background: transparent; border: none; }}
QPushButton#tab {{
    background: none; color: {_MUTED}; border: none; border-radius: 0; padding: 16px 11px 13px;
    border-bottom: 3px solid transparent;
}}
QPushButton#tab:hover, QPushButton#tab:focus {{ color: {_TEXT}; }}
QPushButton#tab:checked {{ color: {_GOLD}; border-bottom-color: {_GOLD}; }}
QPushButton#main:enabled {{ background: {_GOLD}; color: {_INK}; border-color: {_GOLD}; }}
QComboBox {{ padding-right: 20px; }}
QComboBox::drop-down {{ border: none; }}
QListView, QTableView, QTextBrowser {{ background: transparent; border: none; outline: none; }}
QCheckBox::indicator {{ width: 14px; height: 14px; border: 2px solid {_EDGE}; border-radius: 4px; }}
QCheckBox::indicator:checked {{ background: {_GOLD}; border-color: {_GOLD}; }}
QComboBox QListView {{ background: {_KEY}; }}
QTableView::item {{ border-bottom: 1px solid {_KEY}; padding: 3px 6px; }}
QTableView::item:selected {{ background: {_KEY}; color: {_GOLD}; }}
QHeaderView {{ background: transparent; }}
QHeaderView::section {{
    background: transparent; color: {_MUTED}; border: none; border-bottom: 1px solid {_EDGE};
    padding: 6px 9px; font-size: 13px; font-weight: 600;
}}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {_EDGE}; border-radius: 3px; margin: 2px; min-height: 30px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""


class Text(QLabel):
    def __init__(
        self,
        text: str = "",
        size: int = 15,
        colour: QColor = theme.TEXT,
        *,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(theme.font(size, theme.SEMIBOLD if bold else theme.REGULAR))
        self.setWordWrap(wrap)
        if wrap:
            # One long word must not widen the window.
            self.setMinimumWidth(1)
        self._colour: QColor | None = None
        self.say(text, colour)

    def say(self, text: str, colour: QColor | None = None) -> None:
        self.setText(text)
        if colour is not None and colour != self._colour:
            self._colour, palette = colour, self.palette()
            palette.setColor(QPalette.ColorRole.WindowText, colour)
            self.setPalette(palette)


def caption(text: str) -> Text:
    return Text(text.upper(), 12, theme.MUTED, bold=True)


def button(text: str, pressed: Callable[[], object], *, main: bool = False) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setObjectName("main" if main else "")
    made.clicked.connect(lambda: pressed())
    return made


def field(name: str, text: str = "", hint: str = "", longest: int = 80) -> QLineEdit:
    made = QLineEdit(text, placeholderText=hint, maxLength=longest)
    made.setAccessibleName(name)
    return made


def choice(name: str, options: Sequence[str]) -> QComboBox:
    made = _Choice()
    made.setAccessibleName(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    made.addItems(options)
    return made


class _Choice(QComboBox):
    """A style sheet takes a combo box's arrow away."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        x, y = self.width() - 16, self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            polygon(painter, theme.MUTED, (x - 5, y - 2), (x + 5, y - 2), (x, y + 4))


def labelled(widget: QWidget) -> QBoxLayout:
    return column(caption(widget.accessibleName()), widget, gap=4)


def row(*parts: QWidget | QLayout | None, gap: int = GAP) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, gap)


def column(*parts: QWidget | QLayout | None, gap: int = GAP) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, gap)


def _fill(layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...], gap: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


def shared(layout: QBoxLayout, *shares: int) -> QBoxLayout:
    """Gives each of its parts that share of any spare room."""
    for index, share in enumerate(shares):
        layout.setStretch(index, share)
    return layout


def card(layout: QLayout, name: str = "card", margin: int = GAP) -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    layout.setContentsMargins(margin + 2, margin, margin + 2, margin)
    frame.setLayout(layout)
    return frame


def ask_where_to_save(parent: QWidget, name: str, chosen: Callable[[Path], object]) -> None:
    suggested = Path(name.replace("/", "-"))
    dialog = QFileDialog(parent, "Save", str(Path.home() / suggested), f"*{suggested.suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda path: chosen(Path(path)))
    dialog.open()


def ask_which_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(Path.home()), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda path: chosen(Path(path)))
    dialog.open()
