"""The one dark theme: colours, the typeface, and the look of Qt's own widgets."""

from functools import cache
from importlib.resources import files

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

NIGHT = QColor("#0a0d12")
PANEL = QColor("#131820")
KEY = QColor("#242c38")
EDGE = QColor("#3a4554")
TEXT = QColor("#f3efe6")
MUTED = QColor("#a3adba")
FAINT = QColor("#66707e")
INK = QColor("#12151a")
"""Text on a bright ground."""

FELT = QColor("#12594a")
FELT_SHADE = QColor("#082a25")
RAIL = QColor("#211814")
GOLD = QColor("#e3bf6e")

GREEN = QColor("#5fe09a")
RED = QColor("#ff7d70")
AMBER = QColor("#ffb938")
BLUE = QColor("#7cc4ff")
SILVER = QColor("#cfd6df")
AQUA = QColor("#72f0ea")
"""Only for an amount that a sensor saw."""

_BACKS = {
    "red": "#b3262d", "blue": "#23509e", "green": "#1f7a45", "black": "#26282d",
    "purple": "#5f3596", "brown": "#6b4526", "orange": "#d96d16",
}  # fmt: skip

FAMILY = "Source Sans Pro"
REGULAR, SEMIBOLD, BOLD = QFont.Weight.Normal, QFont.Weight.DemiBold, QFont.Weight.Bold

_STYLE_SHEET = f"""
QPushButton, QComboBox, QSpinBox, QLineEdit {{
    background: {KEY.name()}; border: 1px solid {EDGE.name()}; border-radius: 6px; padding: 7px 12px;
}}
QPushButton {{ font-weight: 600; }}
QPushButton:hover, QPushButton:focus, QLineEdit:focus {{ border-color: {GOLD.name()}; }}
QPushButton:pressed {{ background: {EDGE.name()}; }}
QPushButton:checked, QPushButton:default {{ background: {GOLD.name()}; color: {INK.name()}; }}
QPushButton:disabled {{ background: {PANEL.name()}; color: {FAINT.name()}; border-color: {KEY.name()}; }}
QGroupBox {{ border: 1px solid {KEY.name()}; border-radius: 8px; margin-top: 10px; padding-top: 8px; }}
QGroupBox::title {{ subcontrol-origin: margin; left: 10px; padding: 0 4px; color: {GOLD.name()}; }}
"""


def apply_theme(application: QApplication) -> None:
    application.setStyle("Fusion")
    palette = QPalette(KEY, PANEL)
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), TEXT),
        ((role.Base, role.ToolTipBase), NIGHT),
        ((role.Highlight, role.Link), GOLD),
        ((role.HighlightedText,), INK),
        ((role.PlaceholderText,), FAINT),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, FAINT)
    application.setPalette(palette)
    application.setFont(font(15, REGULAR))
    application.setStyleSheet(_STYLE_SHEET)


def font(size: int, weight: QFont.Weight = SEMIBOLD) -> QFont:
    """The typeface, `size` pixels high. Unhinted, it keeps its width when a painter scales it."""
    _load_typeface()
    made = QFont(FAMILY)
    made.setPixelSize(size)
    made.setWeight(weight)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return made


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def named_colour(name: str | None) -> QColor:
    """A batch's colour, which is whatever word the floor gave it. An unknown word, or none, is slate."""
    word = (name or "").lower().replace(" ", "")
    return QColor(_BACKS.get(word, word if QColor.isValidColorName(word) else "#566070"))


@cache
def _load_typeface() -> None:
    for cut in ("Regular", "Semibold", "Bold"):
        file = files("font_source_sans_pro") / "files" / f"SourceSansPro-{cut}.otf"
        QFontDatabase.addApplicationFontFromData(file.read_bytes())
