"""A document on the terminal. Everything goes in as Text, so rich reads no markup in a name."""

from collections.abc import Sequence
from io import StringIO

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ui.reports.document import PRACTICE, Document, Figures, Grid, Headline, Note

_WIDTH = 100
_NARROWEST_TEXT = 10


def show(document: Document, console: Console) -> None:
    fits = min(console.width, _WIDTH) if console.is_terminal else _WIDTH
    # A narrow window may wrap a line, but it must never lose a digit.
    console.width = max([fits, *(_least_width(each) for each in document.blocks if isinstance(each, Grid))])
    console.print(Text.assemble((document.title, "bold"), "  ", (document.subject, "yellow")))
    amounts = document.currency and f"Amounts in {document.currency}"
    if letterhead := " · ".join(filter(None, (document.house, amounts))):
        console.print(Text(letterhead))
    for mark in filter(None, (PRACTICE if document.practice else "", document.stamp)):
        console.print(Text(f" {mark} ", "bold reverse red"))
    after_a_note = False
    for line in document.lines:
        if not (after_a_note and isinstance(line, Note)):
            console.print()
        console.print(_drawn(line))
        after_a_note = isinstance(line, Note)
    if document.footer:
        console.print(Text(f"\n{document.footer}", "dim"), soft_wrap=True)


def show_all(documents: Sequence[Document], console: Console | None = None) -> None:
    console = console or Console()
    for place, document in enumerate(documents):
        console.line(2 if place else 0)
        show(document, console)


def text_of(*documents: Document) -> str:
    show_all(documents, Console(file=(text := StringIO()), force_terminal=False))
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().splitlines())


def _drawn(line: Headline | Grid | Note | list[Figures]) -> RenderableType:
    match line:
        case Note(text, warning):
            return Text(f"! {text}", "bold yellow") if warning else Text(text, "dim")
        case Headline(figures):
            return _abreast(
                [Text.assemble((each.label.upper(), "dim"), "\n", (each.value, "bold")) for each in figures]
            )
        case Grid():
            return _grid(line)
    return _abreast([_figures(line[0]), _figures(line[1]) if line[1:] else ""])


def _abreast(parts: list[RenderableType]) -> Table:
    table = Table.grid(padding=(0, 4), expand=True)
    for _ in parts:
        table.add_column(ratio=1, overflow="fold")
    table.add_row(*parts)
    return table


def _figures(figures: Figures) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, expand=True)
    table.add_column(Text(figures.title), overflow="fold")
    table.add_column(justify="right", overflow="fold")
    for label, value, strong in figures.figures:
        table.add_row(Text(label), Text(value), style="bold" if strong else None)
    return table


def _grid(grid: Grid) -> Table:
    table = Table(
        title=Text(grid.title, "bold"),
        title_justify="left",
        box=box.SIMPLE_HEAD,
        header_style="dim",
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        expand=True,
    )
    for heading, numeric in zip(grid.headings, grid.numeric, strict=True):
        table.add_column(
            Text(heading), justify="right" if numeric else "left", no_wrap=numeric, overflow="fold"
        )
    for row in grid.rows:
        table.add_row(*map(Text, row))
    if grid.total:
        table.add_row(*map(Text, grid.total), style="bold")
    return table


def _least_width(grid: Grid) -> int:
    columns = zip(grid.headings, *grid.rows, *([grid.total] if grid.total else []), strict=True)
    widest = (max(map(len, cells)) for cells in columns)
    return sum(
        (width if numeric else min(width, _NARROWEST_TEXT)) + 2
        for width, numeric in zip(widest, grid.numeric, strict=True)
    )
