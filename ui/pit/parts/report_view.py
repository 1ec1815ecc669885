"""A report on the screen. Every word of it is escaped, so a user's text cannot be markup."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtGui import QColor, QTextOption
from PySide6.QtWidgets import QTextBrowser

from ui.reports.document import PRACTICE, Document, Figure, Figures, Grid, Headline, Note
from ui.widgets import theme

_BETWEEN = '<p style="margin: 12px 0">&nbsp;</p>'
_HEADLINE_LETTERS = 52
"""So many fit across the narrowest window at full size. A longer headline is set smaller."""

_STYLE = f"""
h2 {{ font-size: 24px; font-weight: 600; margin: 0; }}
h3 {{ font-size: 16px; font-weight: 600; color: {theme.GOLD.name()}; margin: 22px 0 4px 0; }}
td.cell {{ border-bottom: 1px solid {theme.KEY.name()}; padding: 5px 8px; }}
td.head {{ border-bottom: 1px solid {theme.EDGE.name()}; padding: 5px 8px; color: {theme.MUTED.name()}; }}
"""


class ReportView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Report")
        # An amount that broke across two lines would read as a smaller one.
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.document().setDefaultStyleSheet(_STYLE)

    def show_documents(self, documents: Sequence[Document]) -> None:
        self.setHtml(
            _BETWEEN.join("".join(_html(document)) for document in documents)
            + _words(documents[-1].footer, theme.FAINT)
        )


def _html(document: Document) -> Iterator[str]:
    about = (document.house, document.subject, document.currency and f"amounts in {document.currency}")
    yield f"<h2>{escape(document.title)}</h2>{_words(' · '.join(filter(None, about)), theme.MUTED)}"
    if document.practice:
        yield _words(PRACTICE, theme.BLUE)
    for line in document.lines:
        match line:
            case Headline(figures):
                yield _headline(figures)
            case Grid():
                yield _grid(line)
            case Note(text, warning):
                yield _words(text, theme.AMBER if warning else theme.MUTED)
            case _:
                yield _side_by_side([*map(_figures, line), ""][:2])


def _words(text: str, colour: QColor) -> str:
    return f'<p style="color: {colour.name()}; margin: 8px 0 0 0">{escape(text)}</p>'


def _headline(figures: Sequence[Figure]) -> str:
    """Each figure has room for its value, or for its label in smaller type."""
    letters = [max(len(figure.value), len(figure.label) * 3 // 4, 6) for figure in figures]
    size = 28 * _HEADLINE_LETTERS // max(sum(letters), _HEADLINE_LETTERS)
    big = f'<p style="font-size: {size}px; font-weight: 600; margin: 0; white-space: nowrap">'
    parts = [f"{_words(each.label, theme.MUTED)}{big}{escape(each.value)}</p>" for each in figures]
    return _side_by_side(parts, letters)


def _side_by_side(parts: Sequence[str], shares: Sequence[int] = (1, 1)) -> str:
    cells = (
        f'<td width="{100 * share // sum(shares)}%" style="padding-right: 20px">{part}</td>'
        for part, share in zip(parts, shares, strict=True)
    )
    return f'<table width="99%" style="margin-top: 12px"><tr>{"".join(cells)}</tr></table>'


def _row(cells: Sequence[str], numeric: Sequence[bool], kind: str = "cell", *, strong: bool = False) -> str:
    weight = "font-weight: 600" if strong else ""
    return "<tr>{}</tr>".format(
        "".join(
            f'<td class="{kind}" align="{"right" if right else "left"}" style="{weight}">{escape(cell)}</td>'
            for cell, right in zip(cells, numeric, strict=True)
        )
    )


def _table(title: str, rows: Sequence[str]) -> str:
    """At 100%, Qt rounds the columns up and shows a scroll bar."""
    table = '<table width="99%" cellspacing="0" style="border-collapse: collapse">'
    return f"<h3>{escape(title)}</h3>{table}{''.join(rows)}</table>"


def _figures(figures: Figures) -> str:
    rows = [_row(each[:2], (False, True), strong=each.strong) for each in figures.figures]
    return _table(figures.title, rows)


def _grid(grid: Grid) -> str:
    numeric = grid.numeric
    rows = [_row(grid.headings, numeric, "head"), *(_row(cells, numeric) for cells in grid.rows)]
    if grid.total:
        rows.append(_row(grid.total, numeric, strong=True))
    return _table(grid.title, rows)
