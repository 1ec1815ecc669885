"""The daily summary: the tray's win beside the cards', and all that was signed for."""

from collections.abc import Iterator

from dealer_assist.game.money import total
from dealer_assist.reports.day import Day
from dealer_assist.reports.markers import Marker
from dealer_assist.reports.slips import Slip
from ui.reports.chip_lists import chip_lists
from ui.reports.document import Block, Document, Figure, Figures, Grid, Headline, Note
from ui.reports.marker_pages import marker_lists
from ui.reports.page import CAUSES, PageWords, notices, page_of, play_figures, with_rows, without_amounts
from ui.reports.shift_page import span, tray_figures, tray_verdict
from ui.reports.slip_page import slip_name

_FEW_ROUNDS = 100


def summary_page(day: Day, words: PageWords) -> Document:
    tray = day.tray
    headline = [
        Figure("Drop" if tray.counted_drop is not None else "Drop, estimated", words.money(tray.drop)),
        Figure("Win", words.money(tray.win)),
        Figure("Hold", words.percent(tray.hold)),
        Figure("Tray against cards", words.over_or_short(tray.difference)),
    ]
    blocks: list[Block] = [
        Headline(headline),
        _from_the_tray(day, words),
        Figures("The day's rounds", play_figures(day.play, words)),
        *_cautions(day, words),
        *with_rows(_shifts(day, words), _slips(day, words), _voided_slips(day, words)),
        *marker_lists(day, words),
        *chip_lists(day, words),
        *with_rows(_corrections(day, words), _drops(day, words), _voided_buy_ins(day, words)),
        *notices(day.notices, words),
    ]
    signatures = [("Floor supervisor", ""), ("Shift manager", ""), ("Accounting", "")]
    return page_of("Daily summary", day, blocks, signatures)


def _from_the_tray(day: Day, words: PageWords) -> Figures:
    tray = day.tray
    figures = [Figure("Closer", words.money(tray.closer)), Figure("− Opener", words.money(tray.opener))]
    if tray.changed_while_closed:
        figures.append(Figure("− Changed while closed", words.money(tray.changed_while_closed)))
    drop = "+ Drop, from buy-ins" if tray.counted_drop is None else "+ Drop, counted"
    figures += tray_figures(tray, Figure(drop, words.money(tray.drop)), words)
    return Figures("Count to count", figures)


def _cautions(day: Day, words: PageWords) -> Iterator[Note]:
    tray, play = day.tray, day.play
    if tray.difference:
        yield Note(tray_verdict(tray, words) + f" {CAUSES}" * bool(tray.unexplained), warning=True)
    if tray.counted_drop is not None and tray.counted_drop != tray.buy_ins:
        keyed = f"the buy-ins keyed come to {words.money(tray.buy_ins)}"
        yield Note(f"The count room's drop is {words.money(tray.counted_drop)}, and {keyed}.", warning=True)
    yield from _changes_to_the_record(day, words)
    yield from without_amounts(play)
    if tray.markers_unpaid:
        unpaid = words.money(tray.markers_unpaid)
        yield Note(f"Of the day's markers, {unpaid} was not repaid that day. Hold is win / (drop + that).")
    if play.seen:
        yield Note("A seen amount was read from the chips, and is as certain as a keyed one.")
    if play.carried:
        yield Note(
            "A carried amount is a guess, mostly from the round before: it was neither seen nor keyed."
        )
    if not play.within_band and play.rounds >= _FEW_ROUNDS:
        yield Note("The actual win lies outside its band, as it does on one honest day in twenty.")
    if day.shifts and day.shifts[0].start is None:
        yield Note("The tray has not been counted since the day rolled. That count will end the day before.")
    elif day.shifts and tray.closer is None:
        yield Note(
            "The table is open: the closer and the win await the next count after the roll, or the closer."
        )
    elif play.win != tray.card_win:
        yield Note(
            "The two wins from the cards differ, since one runs from count to count and the other from "
            "roll to roll. A correction moves chips when it is made, but belongs to its round's day."
        )


def _changes_to_the_record(day: Day, words: PageWords) -> Iterator[Note]:
    numbered = [
        *((slip.kind, slip.number) for slip in day.slips),
        *(("marker", marker.number) for marker in day.markers),
        *(("", round.number) for round in day.rounds),
    ]
    if len(set(numbered)) < len(numbered):
        yield Note("Some slips or rounds share a number, because a computer was started without its record.")
    if len(day.drops) > 1:
        figures = " then ".join(words.money(drop.amount) for drop in day.drops)
        yield Note(f"The drop was entered more than once: {figures}. The last figure stands.", warning=True)


def _shifts(day: Day, words: PageWords) -> Grid:
    rows = [
        [
            span(shift, words),
            words.everyone(shift.dealers),
            *map(words.money, (shift.buy_ins, shift.win, shift.card_win)),
            words.over_or_short(shift.difference),
        ]
        for shift in day.shifts
    ]
    return Grid("Shifts", ["Between counts", "Dealers", ">Buy-ins", ">Tray", ">Cards", ">Difference"], rows)


def _slips(day: Day, words: PageWords) -> Grid:
    rows = [
        [
            slip_name(slip),
            words.time(slip.at),
            words.who(slip.dealer),
            words.who(slip.approver),
            words.money(slip.amount),
        ]
        for slip in day.slips
    ]
    return Grid("Counts and slips", ["Slip", "Time", "Dealer", "Floor", ">Amount"], rows)


def _voided_slips(day: Day, words: PageWords) -> Grid:
    signed: list[Slip | Marker] = [*day.slips, *day.markers]
    rows = [
        [
            slip_name(slip),
            words.time(void.at),
            void.reason,
            words.who(void.dealer),
            words.who(void.approver),
            words.money(slip.amount),
        ]
        for slip in signed
        if (void := slip.voided)
    ]
    return Grid("Voided slips", ["Slip", "Voided", "Why", "Dealer", "Approved", ">Amount"], rows)


def _corrections(day: Day, words: PageWords) -> Grid:
    rows = [
        [
            words.time(each.at),
            f"{each.round}" + (f" of {words.notation.day(each.day)}" if each.day != day.day else ""),
            each.fix.replace("_", " ").capitalize() + (f", seat {each.seat}" if each.seat else ""),
            each.reason or "",
            words.who(each.approver),
            words.money(each.moved),
        ]
        for each in day.corrections
    ]
    moved = ["All", *[""] * 4, words.money(total(each.moved for each in day.corrections))]
    return Grid(
        "Corrections and voids", ["Time", "Round", "What", "Why", "Approved", ">To the house"], rows, moved
    )


def _drops(day: Day, words: PageWords) -> Grid:
    rows = [
        [words.time(drop.at), words.who(drop.approver), words.money(drop.replaces), words.money(drop.amount)]
        for drop in day.drops
    ]
    return Grid("The count room's drop", ["Entered", "By", ">In place of", ">Drop"], rows if rows[1:] else [])


def _voided_buy_ins(day: Day, words: PageWords) -> Grid:
    rows = [
        [
            words.time(cash.at),
            f"{cash.seat}",
            words.who(cash.dealer),
            words.time(void.at),
            void.reason,
            words.who(void.approver),
            words.money(cash.amount),
        ]
        for cash in day.voided_buy_ins
        if (void := cash.voided)
    ]
    whole = ["All", *[""] * 5, words.money(total(cash.amount for cash in day.voided_buy_ins))]
    return Grid(
        "Voided buy-ins", ["Taken", "Seat", "Dealer", "Voided", "Why", "Approved", ">Amount"], rows, whole
    )
