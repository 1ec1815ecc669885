"""A document on US Letter paper, in the product's typeface, with room to sign. It needs no colour."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from importlib.resources import files
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from ui.reports.document import PRACTICE, Document, Figures, Grid, Headline, Note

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


_PAGE_WIDTH, _PAGE_HEIGHT = LETTER
_MARGIN, _HEAD, _FOOT, _GUTTER, _PAD = 48, 88, 56, 26, 4
_WIDTH = _PAGE_WIDTH - 2 * _MARGIN
_GRID_TEXT = 8.5
_ALL = (0, 0), (-1, -1)
_Style = list[tuple[Any, ...]]


def pdf_of(document: Document) -> bytes:
    load_typeface()
    # Each page says how many there are, which only laying them out can tell.
    _, pages = _laid_out(document, 0)
    return _laid_out(document, pages)[0]


def _laid_out(document: Document, pages: int) -> tuple[bytes, int]:
    file = BytesIO()
    frame = Frame(_MARGIN, _FOOT, _WIDTH, _PAGE_HEIGHT - _HEAD - _FOOT, 0, 0, 0, 0)
    template = BaseDocTemplate(
        file,
        pagesize=LETTER,
        pageTemplates=[PageTemplate(frames=[frame], onPageEnd=partial(_furnish, document, pages))],
        title=f"{document.title}, {document.subject}",
        author="",
        subject="",
        creator="Dealer Assist",
        initialFontName=REGULAR,
    )
    template.build(list(_story(document)))
    return file.getvalue(), template.page


def _furnish(document: Document, pages: int, canvas: Canvas, _: object) -> None:
    top, right = _PAGE_HEIGHT - _MARGIN - 14, _PAGE_WIDTH - _MARGIN
    canvas.saveState()
    canvas.setFillColor(FELT)
    canvas.setFont(SEMIBOLD, 21)
    canvas.drawString(_MARGIN, top, drawable(document.title))
    canvas.setFillColor(INK)
    canvas.setFont(REGULAR, 11)
    canvas.drawRightString(right, top, drawable(document.subject))
    canvas.setStrokeColor(GOLD)
    canvas.setLineWidth(1.4)
    canvas.line(_MARGIN, top - 10, right, top - 10)

    canvas.setFillColor(MUTED)
    canvas.setFont(REGULAR, 7.5)
    canvas.drawString(_MARGIN, _FOOT - 22, drawable(document.footer))
    canvas.drawRightString(right, _FOOT - 22, f"Page {canvas.getPageNumber()} of {pages}")

    canvas.setFillColor(RED)
    if document.practice:
        canvas.setFont(SEMIBOLD, 9)
        canvas.drawCentredString(_PAGE_WIDTH / 2, top + 26, PRACTICE)
    if stamp := document.stamp or ("PRACTICE" if document.practice else ""):
        canvas.setFillAlpha(0.13)
        canvas.translate(_PAGE_WIDTH / 2, _PAGE_HEIGHT * 0.58)
        canvas.rotate(30)
        canvas.setFont(SEMIBOLD, 120)
        canvas.drawCentredString(0, -40, drawable(stamp))
    canvas.restoreState()


def _story(document: Document) -> Iterator[Flowable]:
    for line in document.lines:
        match line:
            case Note():
                yield from (_note(line), Spacer(0, 8))
            case Headline():
                yield from (_headline(line), Spacer(0, 12))
            case Grid():
                yield from (CondPageBreak(70), Spacer(0, 4), _grid(line), Spacer(0, 10))
            case _:
                half = (_WIDTH - _GUTTER) / 2
                pair = [*(_figures(each, half) for each in line), ""]
                yield from (_table([[pair[0], "", pair[1]]], [half, _GUTTER, half], [], 0), Spacer(0, 8))
    if document.signatures:
        yield _signatures(document.signatures)
    yield Spacer(0, 0)


def _table(rows: Sequence[list[Any]], widths: Sequence[float], style: _Style, pad: float) -> Table:
    paddings = [(f"{side}PADDING", *_ALL, pad) for side in ("LEFT", "RIGHT")]
    paddings += [(f"{side}PADDING", *_ALL, pad * 0.55) for side in ("TOP", "BOTTOM")]
    base: _Style = [("VALIGN", *_ALL, "TOP"), ("FONTNAME", *_ALL, REGULAR), *paddings]
    return Table(rows, widths, style=[*base, *style])


def _note(note: Note) -> Flowable:
    if not note.warning:
        return set_text(note.text, 8.5, colour=MUTED)
    return _table([[set_text(note.text, strong=True)]], [_WIDTH], [("LINEBEFORE", *_ALL, 2.5, RED)], 7)


def _headline(headline: Headline) -> Table:
    figures = headline.figures
    width = _WIDTH / len(figures)
    size = min(19, *((width - 22) / max(width_of(each.value, 1), 1) for each in figures))
    cells = [
        [set_text(label.upper(), 7.5, strong=True, colour=MUTED), set_text(value, size, strong=True)]
        for label, value, _ in figures
    ]
    style: _Style = [("BACKGROUND", *_ALL, WASH), ("LINEAFTER", (0, 0), (-2, -1), 3, "white")]
    return _table([cells], [width] * len(figures), [*style, ("TOPPADDING", *_ALL, 8)], 10)


def _figures(figures: Figures, width: float) -> Table:
    rows = [[set_text(figures.title, 11, strong=True, colour=FELT), ""]]
    style: _Style = [("SPAN", (0, 0), (1, 0)), ("LINEBELOW", *_ALL, 0.3, RULE)]
    style.append(("LINEBELOW", (0, 0), (-1, 0), 0.8, FELT))
    for row, (label, value, strong) in enumerate(figures.figures, 1):
        rows.append([set_text(label, strong=strong), set_text(value, strong=strong, right=True)])
        if strong:
            style.append(("BACKGROUND", (0, row), (-1, row), WASH))
    values = min(max(width_of(each.value, 9.5) for each in figures.figures) + 3 * _PAD, 0.68 * width)
    return _table(rows, [width - values, values], style, _PAD)


def _grid(grid: Grid) -> Table:
    def cells(row: Sequence[str], **look: Any) -> list[Any]:
        return [
            set_text(cell, _GRID_TEXT, right=numeric, **look)
            for cell, numeric in zip(row, grid.numeric, strict=True)
        ]

    title = [set_text(grid.title, 11, strong=True, colour=FELT), *[""] * (len(grid.columns) - 1)]
    rows = [title, cells(grid.headings, colour=MUTED), *map(cells, grid.rows)]
    style: _Style = [("SPAN", (0, 0), (-1, 0)), ("LINEBELOW", *_ALL, 0.3, RULE)]
    style.append(("LINEBELOW", (0, 0), (-1, 0), 0.8, FELT))
    if grid.total:
        rows.append(cells(grid.total, strong=True))
        style.append(("BACKGROUND", (0, -1), (-1, -1), WASH))
    table = _table(rows, _column_widths(grid), style, _PAD)
    # A row is split only if it is taller than a page.
    table.repeatRows, table.splitInRow = 2, 1
    return table


def _column_widths(grid: Grid) -> list[float]:
    """Numbers get all the room that they need, then the shortest texts, and the longest share the rest."""
    columns = zip(grid.headings, *grid.rows, *([grid.total] if grid.total else []), strict=True)
    widths = [max(width_of(cell, _GRID_TEXT) for cell in set(cells)) + 2 * _PAD + 1 for cells in columns]
    left = _WIDTH
    in_turn = sorted(range(len(widths)), key=lambda column: (not grid.numeric[column], widths[column]))
    for done, column in enumerate(in_turn):
        if not grid.numeric[column]:
            widths[column] = min(widths[column], max(left / (len(widths) - done), 36))
        left -= widths[column]
    return [width + left / len(widths) for width in widths]


def _signatures(signatures: Sequence[tuple[str, str]]) -> Table:
    width = (_WIDTH + _GUTTER) / len(signatures) - _GUTTER
    cells: list[Any] = []
    for role, name in signatures:
        named = [set_text(role, strong=True), set_text(name or "Name, signature and date", 8.5, colour=MUTED)]
        cells += [_table([[named]], [width], [("LINEABOVE", *_ALL, 0.7, INK)], _PAD), ""]
    return _table([cells[:-1]], ([width, _GUTTER] * len(signatures))[:-1], [("TOPPADDING", *_ALL, 40)], 0)
