"""The report by shift, and the sums of a tray as every page sets them out."""

from collections.abc import Iterator

from dealer_assist.reports.day import Day, DayTray
from dealer_assist.reports.shifts import Shift
from ui.reports.document import Block, Document, Figure, Figures, Note
from ui.reports.page import CAUSES, PageWords, page_of, play_figures, without_amounts
from ui.reports.slip_page import slip_name


def shift_page(day: Day, words: PageWords) -> Document:
    blocks = [block for number, shift in enumerate(day.shifts, 1) for block in _shift(number, shift, words)]
    about = f"A shift runs from one tray count to the next, and its drop is the buy-ins. {CAUSES}"
    return page_of("Shifts", day, [*blocks, Note(about if blocks else "No shift began in this gaming day.")])


def tray_figures(tray: DayTray | Shift, drop: Figure, words: PageWords) -> list[Figure]:
    """All that follows the two counts. A table that gave no credit has no lines for markers."""
    markers = [
        Figure("+ Markers issued", words.money(tray.markers_issued)),
        Figure("− Markers repaid", words.money(tray.markers_repaid)),
    ]
    certain = [
        Figure("of it, seen", words.money(tray.seen_win)),
        Figure("of it, keyed", words.money(tray.keyed_win)),
    ]
    mispays = [
        Figure("of it, mispays", words.over_or_short(tray.mispaid)),
        Figure("of it, unexplained", words.over_or_short(tray.unexplained)),
    ]
    return [
        Figure("+ Credits", words.money(tray.credits)),
        Figure("− Fills", words.money(tray.fills)),
        drop,
        *(markers if tray.markers_issued or tray.markers_repaid else []),
        Figure("Win from the tray", words.money(tray.win), strong=True),
        Figure("Win from the cards", words.money(tray.card_win), strong=True),
        *(certain if tray.seen_win else []),
        Figure("of it, carried", words.money(tray.carried_win)),
        Figure("Difference", words.over_or_short(tray.difference), strong=True),
        *(mispays if tray.mispaid and tray.difference is not None else []),
    ]


def tray_verdict(tray: DayTray | Shift, words: PageWords) -> str:
    """For a tray that differs from the cards."""
    differs = f"The tray is {words.over_or_short(tray.difference)}."
    if not tray.mispaid:
        return differs
    if not tray.unexplained:
        return f"{differs} Mispays that stood account for all of it."
    return f"{differs} But for the mispays that stood, it would be {words.over_or_short(tray.unexplained)}."


def span(shift: Shift, words: PageWords) -> str:
    start = words.time(shift.start.at) if shift.start else "The roll"
    if shift.end is None:
        return f"{start} on"
    weekday, _ = start.rsplit(" ", 1)
    return f"{start} to {words.time(shift.end.at).removeprefix(f'{weekday} ')}"


def _shift(number: int, shift: Shift, words: PageWords) -> Iterator[Block]:
    start, end = shift.start, shift.end
    yield Figures(
        f"{number}. {span(shift, words)}",
        [
            Figure(slip_name(end) if end else "Not yet counted", words.money(end.amount if end else None)),
            Figure(
                f"− {slip_name(start)}" if start else "− Not counted",
                words.money(start.amount if start else None),
            ),
            *tray_figures(shift, Figure("+ Buy-ins", words.money(shift.buy_ins)), words),
        ],
    )
    yield Figures("Its rounds", play_figures(shift.play, words))
    unpaid = f", with markers of {words.money(shift.markers_unpaid)} left unpaid" * bool(shift.markers_unpaid)
    yield Note(f"Hold: {words.percent(shift.hold)}{unpaid}. On duty: {words.everyone(shift.dealers)}.")
    if shift.difference:
        whose = (
            f"These counts bracket the turn of {words.who(shift.answerable)}."
            if shift.answerable
            else "It cannot be laid against one dealer."
        )
        yield Note(f"{tray_verdict(shift, words)} {whose}", warning=True)
    yield from without_amounts(shift.play)
