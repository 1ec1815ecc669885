"""The day's summary, and its reports by shift, by dealer and by player."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from dealer_assist.game.money import Money, total
from dealer_assist.reports.day import Day
from dealer_assist.reports.play import PlayTotals
from dealer_assist.reports.shifts import Shift
from dealer_assist.reports.slips import Slip
from dealer_assist.table.model.players import NoticeRaised
from ui.reports.document import Block, Document, Figure, Figures, Grid, Headline, Note
from ui.wording import Words, band, counted, hours, money, over_or_short, pace, percent, subject

CAUSES = "A difference is a mispay, a theft, or a wager or buy-in that was not keyed."
_FEW_ROUNDS = 100


def day_page(day: Day, words: Words) -> Document:
    tray = day.tray
    headline = [
        Figure("Drop" if tray.counted_drop is not None else "Drop, estimated", money(tray.drop)),
        Figure("Win", money(tray.win)),
        Figure("Hold", percent(tray.hold)),
        Figure("Tray against cards", over_or_short(tray.difference)),
    ]
    blocks: list[Block] = [
        Headline(headline),
        _from_the_tray(day),
        _from_the_cards(day),
        *_cautions(day),
        *_lists(day, words),
    ]
    signatures = [("Floor supervisor", ""), ("Shift manager", ""), ("Accounting", "")]
    return page_of("Daily summary", day, blocks, signatures)


def shift_page(day: Day, words: Words) -> Document:
    blocks = [block for number, shift in enumerate(day.shifts, 1) for block in _shift(number, shift, words)]
    about = f"A shift runs from one tray count to the next, and its drop is the buy-ins. {CAUSES}"
    return page_of("Shifts", day, [*blocks, Note(about if blocks else "No shift began in this gaming day.")])


def page_of(
    title: str, day: Day, blocks: list[Block], signers: list[tuple[str, str]] | None = None
) -> Document:
    return Document(
        title, subject(day.table, day.day), blocks, practice=day.practice, signatures=signers or ()
    )


def _from_the_tray(day: Day) -> Figures:
    tray = day.tray
    figures = [Figure("Closer", money(tray.closer)), Figure("− Opener", money(tray.opener))]
    if tray.changed_while_closed:
        figures.append(Figure("− Changed while closed", money(tray.changed_while_closed)))
    figures += [
        Figure("+ Credits", money(tray.credits)),
        Figure("− Fills", money(tray.fills)),
        Figure("+ Drop, from buy-ins" if tray.counted_drop is None else "+ Drop, counted", money(tray.drop)),
        Figure("Win from the tray", money(tray.win), strong=True),
        *_against_the_cards(tray.card_win, tray.carried_win, tray.difference),
    ]
    return Figures("Count to count", figures)


def _against_the_cards(card_win: Money, carried: Money, difference: Money | None) -> list[Figure]:
    return [
        Figure("Win from the cards", money(card_win), strong=True),
        Figure("of it, carried", money(carried)),
        Figure("Difference", over_or_short(difference), strong=True),
    ]


def _from_the_cards(day: Day) -> Figures:
    return Figures("The day's rounds", _play(day.play))


def _play(play: PlayTotals) -> list[Figure]:
    return [
        Figure("Rounds", f"{play.rounds:,}"),
        Figure("Rounds an hour", pace(play)),
        Figure("Corrected", f"{play.corrected:,}"),
        Figure("Void", f"{play.voids:,}"),
        Figure("Wagered", money(play.wagered)),
        Figure("of it, carried", percent(play.carried_share)),
        Figure("Actual win", money(play.win), strong=True),
        Figure("Theoretical win", money(play.theoretical)),
        Figure("95% band", band(play)),
    ]


def _cautions(day: Day) -> Iterator[Note]:
    tray, play = day.tray, day.play
    if tray.difference:
        yield Note(f"The tray is {over_or_short(tray.difference)}. {CAUSES}", warning=True)
    if tray.counted_drop is not None and tray.counted_drop != tray.buy_ins:
        figures = f"{money(tray.counted_drop)}, and the buy-ins keyed come to {money(tray.buy_ins)}"
        yield Note(f"The count room's drop is {figures}.", warning=True)
    yield from _changes_to_the_record(day)
    yield from without_amounts(play)
    if play.carried:
        yield Note("A carried amount stood from the round before, and was not keyed again.")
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


def _changes_to_the_record(day: Day) -> Iterator[Note]:
    numbered = [
        *((slip.kind, slip.number) for slip in day.slips),
        *(("", round.number) for round in day.rounds),
    ]
    if len(set(numbered)) < len(numbered):
        yield Note("Some slips or rounds share a number, because a computer was started without its record.")
    if len(day.drops) > 1:
        figures = " then ".join(money(drop.amount) for drop in day.drops)
        yield Note(f"The drop was entered more than once: {figures}. The last figure stands.", warning=True)


def without_amounts(play: PlayTotals) -> Iterator[Note]:
    if play.seats_only:
        rounds = counted(play.seats_only, "round")
        yield Note(
            f"{rounds} had seats only: no amount from them is in any win from the cards.", warning=True
        )


def _lists(day: Day, words: Words) -> Iterator[Grid]:
    shifts = [
        [
            _span(shift, words),
            words.everyone(shift.dealers),
            money(shift.buy_ins),
            money(shift.win),
            money(shift.card_win),
            over_or_short(shift.difference),
        ]
        for shift in day.shifts
    ]
    slips = [
        [
            _slip_name(slip),
            words.time(slip.at),
            words.who(slip.dealer),
            words.who(slip.approver),
            money(slip.amount),
        ]
        for slip in day.slips
    ]
    voided = [
        [
            _slip_name(slip),
            words.time(void.at),
            void.reason,
            words.who(void.dealer),
            words.who(void.approver),
            money(slip.amount),
        ]
        for slip in day.slips
        if (void := slip.voided)
    ]
    corrections = [
        [
            words.time(each.at),
            f"{each.round}" + (f" of {each.day}" if each.day != day.day else ""),
            each.fix.replace("_", " ").capitalize() + (f", seat {each.seat}" if each.seat else ""),
            each.reason or "",
            words.who(each.approver),
            money(each.moved),
        ]
        for each in day.corrections
    ]
    moved = ["All", "", "", "", "", money(total(each.moved for each in day.corrections))]
    grids = [
        Grid("Shifts", ["Between counts", "Dealers", ">Buy-ins", ">Tray", ">Cards", ">Difference"], shifts),
        Grid("Counts and slips", ["Slip", "Time", "Dealer", "Floor", ">Amount"], slips),
        Grid("Voided slips", ["Slip", "Voided", "Why", "Dealer", "Approved", ">Amount"], voided),
        Grid(
            "Corrections and voids",
            ["Time", "Round", "What", "Why", "Approved", ">To the house"],
            corrections,
            moved,
        ),
    ]
    yield from (grid for grid in grids if grid.rows)
    yield from _cash_changes(day, words)
    yield from notices(day.notices, words)


def _cash_changes(day: Day, words: Words) -> Iterator[Grid]:
    if len(day.drops) > 1:
        yield Grid(
            "The count room's drop",
            ["Entered", "By", ">In place of", ">Drop"],
            [
                [words.time(drop.at), words.who(drop.approver), money(drop.replaces), money(drop.amount)]
                for drop in day.drops
            ],
        )
    if rows := [
        [
            words.time(cash.at),
            f"{cash.seat}",
            words.who(cash.dealer),
            words.time(void.at),
            void.reason,
            words.who(void.approver),
            money(cash.amount),
        ]
        for cash in day.voided_buy_ins
        if (void := cash.voided)
    ]:
        whole = ["All", *[""] * 5, money(total(cash.amount for cash in day.voided_buy_ins))]
        yield Grid(
            "Voided buy-ins", ["Taken", "Seat", "Dealer", "Voided", "Why", "Approved", ">Amount"], rows, whole
        )


def notices(raised: Iterable[tuple[datetime, NoticeRaised]], words: Words) -> Iterator[Grid]:
    if rows := [[words.time(at), notice.text, notice.player or ""] for at, notice in raised]:
        yield Grid("Notices", ["Time", "Notice", "Player"], rows)


def _shift(number: int, shift: Shift, words: Words) -> Iterator[Block]:
    start, end = shift.start, shift.end
    yield Figures(
        f"{number}. {_span(shift, words)}",
        [
            Figure(_slip_name(end) if end else "Not yet counted", money(end.amount if end else None)),
            Figure(
                f"− {_slip_name(start)}" if start else "− Not counted", money(start.amount if start else None)
            ),
            Figure("+ Credits", money(shift.credits)),
            Figure("− Fills", money(shift.fills)),
            Figure("+ Buy-ins", money(shift.buy_ins)),
            Figure("Win from the tray", money(shift.win), strong=True),
            *_against_the_cards(shift.card_win, shift.carried_win, shift.difference),
        ],
    )
    yield Figures("Its rounds", _play(shift.play))
    yield Note(f"Hold: {percent(shift.hold)}. On duty: {words.everyone(shift.dealers)}.")
    if shift.difference:
        whose = (
            f"These counts bracket the turn of {words.who(shift.answerable)}."
            if shift.answerable
            else "It cannot be laid against one dealer."
        )
        yield Note(f"The tray is {over_or_short(shift.difference)}. {whose}", warning=True)
    yield from without_amounts(shift.play)


def _span(shift: Shift, words: Words) -> str:
    start = words.time(shift.start.at) if shift.start else "The roll"
    if shift.end is None:
        return f"{start} on"
    weekday, _ = start.split()
    return f"{start} to {words.time(shift.end.at).removeprefix(f'{weekday} ')}"


def _slip_name(slip: Slip) -> str:
    return f"{slip.kind.title()} {slip.number}{' VOID' if slip.voided else ''}"


_CASH_NOTICES = {"log": "Log", "report": "Report", None: ""}


def dealer_page(day: Day, words: Words) -> Document:
    if not day.dealers:
        return page_of("Dealers", day, [Note("Nobody dealt in this gaming day.")])

    def work(play: PlayTotals) -> list[str]:
        return [f"{play.rounds:,}", hours(play.time), pace(play), f"{play.corrected:,}", f"{play.voids:,}"]

    def results(play: PlayTotals) -> list[str]:
        return [money(play.wagered), money(play.win), money(play.theoretical), band(play)]

    dealers = [(words.who(dealer.badge), dealer) for dealer in day.dealers]
    blocks: list[Block] = [
        Grid(
            "Rounds",
            ["Dealer", ">Rounds", ">Hours", ">An hour", ">Corrected", ">Void"],
            [[name, *work(dealer.play)] for name, dealer in dealers],
            ["All", *work(day.play)],
        ),
        Grid(
            "The house's win from the cards",
            ["Dealer", ">Wagered", ">Actual", ">Theoretical", ">95% band"],
            [[name, *results(dealer.play)] for name, dealer in dealers],
            ["All", *results(day.play)],
        ),
        Grid(
            "The tray",
            ["Dealer", ">Shifts alone", ">Drop", ">Win", ">Hold", ">Difference", ">Other shifts"],
            [
                [
                    name,
                    f"{len(dealer.bracketed)}",
                    money(dealer.drop),
                    money(dealer.win),
                    percent(dealer.hold),
                    over_or_short(dealer.difference),
                    f"{dealer.shared}",
                ]
                for name, dealer in dealers
            ],
        ),
        Note(f"The tray is laid against a dealer only where two counts bracket their turn. {CAUSES}"),
    ]
    return page_of("Dealers", day, [*blocks, *without_amounts(day.play)])


def player_page(day: Day, words: Words, logging_level: Money) -> Document:
    if not day.ratings:
        return page_of("Players", day, [Note("No player was rated in this gaming day.")])
    ratings = [
        [
            rating.player,
            f"{rating.play.rounds:,}",
            hours(rating.play.time),
            money(rating.average_wager),
            money(rating.play.theoretical),
            money(rating.play.win),
            band(rating.play),
        ]
        for rating in day.ratings
    ]
    cash = [
        [
            rating.player,
            money(rating.play.wagered),
            percent(rating.play.carried_share),
            money(rating.cash),
            _CASH_NOTICES[rating.cash_notice(logging_level)],
        ]
        for rating in day.ratings
    ]
    blocks: list[Block] = [
        Grid(
            "Ratings",
            ["Player", ">Rounds", ">Hours", ">Average", ">Theoretical", ">Actual", ">95% band"],
            ratings,
        ),
        Grid(
            "Wagers and cash", ["Player", ">Wagered", ">On carried amounts", ">Cash in", ">Cash notice"], cash
        ),
        Note("Wins are the house's. The average is of Initial Wagers. Wagers for the dealer are left out."),
        Note(
            "Cash is this table's alone: a player's cash elsewhere in the house counts towards a notice too."
        ),
    ]
    cash_notices = [(at, notice) for at, notice in day.notices if notice.code.startswith("cash_")]
    return page_of("Players", day, [*blocks, *without_amounts(day.play), *notices(cash_notices, words)])
