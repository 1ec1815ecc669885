"""The small widgets and layouts that every page uses. All of their text is plain."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ui.widgets import theme
from ui.widgets.painting import polygon

GAP = 12
STRETCH = None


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
