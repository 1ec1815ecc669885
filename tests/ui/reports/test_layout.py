from io import StringIO

from rich.console import Console

from tests.ui.reports.texts import pages_of
from ui.reports.document import Document, Figure, Figures, Grid, Headline, Note
from ui.reports.pdf import pdf_of
from ui.reports.terminal import show

HUGE = "-999,999,999.50"


def test_a_long_list_repeats_its_headings_and_loses_no_row():
    rows = [[f"row{number}.", HUGE] for number in range(150)]
    pages = pages_of(pdf_of(Document("Long", "", [Grid("List", ["Name", ">Sum"], rows)], stamp="VOID")))
    assert len(pages) > 2
    for number, page in enumerate(pages, 1):
        assert all(words in page for words in ("Name Sum", "VOID", f"Page {number} of {len(pages)}"))
    assert all(f"{name} {HUGE}" in " ".join(pages) for name, _ in rows)


def test_the_longest_texts_fit_on_paper():
    name, reason = "王" * 80, "王" * 500
    blocks = [
        Note(", ".join([name] * 12)),
        Grid(
            "Corrections", ["Time", "Why", "Who", "Floor", ">Sum"], [["Fri 12:00", reason, name, name, HUGE]]
        ),
        Note(reason, warning=True),
    ]
    text = "".join(
        pages_of(pdf_of(Document("Day", "", blocks, signatures=[("Dealer", name), ("Floor", name)])))
    )
    assert text.count("王") == 80 * 16 + 500 * 2
    assert HUGE in text


def test_figures_that_stand_side_by_side_are_never_parted_by_a_page():
    halves = [Figures(f"Shift {number}", [Figure("Win", HUGE)] * 9) for number in range(12)]
    for page in pages_of(pdf_of(Document("Day", "", halves))):
        assert page.count(HUGE) == 9 * page.count("Shift") > 0


def test_a_narrow_terminal_never_cuts_a_number():
    blocks = [
        Headline([Figure("Win", HUGE)] * 4),
        Grid("List", ["Name", *[">Sum"] * 5], [["x" * 80, *[HUGE] * 5]]),
    ]
    show(Document("Day", "", blocks), Console(file=(screen := StringIO()), width=40, force_terminal=True))
    assert screen.getvalue().count(HUGE) == 9
