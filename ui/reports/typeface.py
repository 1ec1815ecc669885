"""The product's typeface on paper, and plain text made safe for ReportLab's markup."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

REGULAR, SEMIBOLD = "SourceSansPro-Regular", "SourceSansPro-Semibold"

INK, MUTED, RULE, WASH = HexColor("#12151a"), HexColor("#5b6572"), HexColor("#cfd6df"), HexColor("#f1f5f3")
FELT, GOLD, RED = HexColor("#12594a"), HexColor("#b8923c"), HexColor("#b3262d")


@cache
def load_typeface() -> frozenset[int]:
    """Registers it, and gives the code points that it can draw."""
    for name in (SEMIBOLD, REGULAR):
        font = TTFont(name, BytesIO((files("font_source_sans_pro") / "files" / f"{name}.ttf").read_bytes()))
        registerFont(font)
    return frozenset(font.face.charToGlyph)


def drawable(text: str) -> str:
    """A character that the typeface lacks is spelled as its code point, so two names never look alike."""
    known = load_typeface()
    return "".join(each if ord(each) in known else f"[U+{ord(each):04X}]" for each in text)


def width_of(text: str, size: float) -> float:
    return stringWidth(drawable(text), SEMIBOLD, size)


def set_text(
    text: str, size: float = 9.5, *, strong: bool = False, colour: Color = INK, right: bool = False
) -> Paragraph:
    return Paragraph(escape(drawable(text)), _style(size, strong, colour, right))


@cache
def _style(size: float, strong: bool, colour: Color, right: bool) -> ParagraphStyle:
    return ParagraphStyle(
        "text",
        fontName=SEMIBOLD if strong else REGULAR,
        bulletFontName=REGULAR,
        fontSize=size,
        leading=size * 1.25,
        textColor=colour,
        alignment=TA_RIGHT if right else TA_LEFT,
    )
