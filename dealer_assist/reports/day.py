"""One table's gaming day: its tray, its rounds, and the people on either side of the felt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import pairwise
from typing import cast

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.reports.books import BookEntry, Books, read_heading
from dealer_assist.reports.cash import BuyIn, CountedDrop, read_buy_ins, read_drops
from dealer_assist.reports.play import PlayTotals, tally
from dealer_assist.reports.ratings import Rating, cash_by_player, rate
from dealer_assist.reports.settlements import Dealt, Rounds
from dealer_assist.reports.shifts import Shift, Shifts, hold
from dealer_assist.reports.slips import Slip
from dealer_assist.table.model.play_events import RoundCorrected
from dealer_assist.table.model.players import NoticeRaised
from dealer_assist.table.storage.upgrades import read_event


@dataclass(frozen=True, slots=True)
class DayTray:
    """The day's shifts together. What is not known yet is None."""

    opener: Money | None
    closer: Money | None
    changed_while_closed: Money
    """Between a closer and the next opener of the same day. It is an incident, and no part of the win."""
    fills: Money
    credits: Money
    buy_ins: Money
    counted_drop: Money | None
    card_win: Money
    carried_win: Money

    @property
    def drop(self) -> Money:
        return self.buy_ins if self.counted_drop is None else self.counted_drop

    @property
    def win(self) -> Money | None:
        if self.opener is None or self.closer is None:
            return None
        return self.closer - self.opener - self.changed_while_closed + self.credits - self.fills + self.drop

    @property
    def hold(self) -> float | None:
        return hold(self.win, self.drop)

    @property
    def difference(self) -> Money | None:
        return None if self.win is None else self.win - self.card_win


@dataclass(frozen=True, slots=True)
class CorrectionMade:
    """A correction or a void. `moved` is what it gained the house."""

    at: datetime
    round: int
    day: date
    """The round's own."""
    dealer: str
    fix: str
    """Each kind of fix in it, with commas between."""
    seat: int | None
    """If it concerns just one."""
    reason: str | None
    approver: str | None
    moved: Money


@dataclass(frozen=True, slots=True)
class DealerDay:
    badge: str
    play: PlayTotals
    bracketed: tuple[Shift, ...]
    """The shifts that were this dealer's alone."""
    shared: int
    """How many other counted shifts they worked in."""

    @property
    def drop(self) -> Money | None:
        return total(shift.buy_ins for shift in self.bracketed) if self.bracketed else None

    @property
    def win(self) -> Money | None:
        return total(shift.win or ZERO for shift in self.bracketed) if self.bracketed else None

    @property
    def hold(self) -> float | None:
        return hold(self.win, self.drop or ZERO)

    @property
    def difference(self) -> Money | None:
        return total(shift.difference or ZERO for shift in self.bracketed) if self.bracketed else None


@dataclass(frozen=True, slots=True)
class Day:
    """`tray` and `shifts` run from count to count. The rest is of the rounds that began in the day."""

    table: str
    practice: bool
    day: date
    names: dict[str, str]
    tray: DayTray
    shifts: list[Shift]
    rounds: list[Dealt]
    play: PlayTotals
    dealers: list[DealerDay]
    ratings: list[Rating]
    corrections: list[CorrectionMade]
    """To the day's rounds, and to any others during its shifts."""
    notices: list[tuple[datetime, NoticeRaised]]
    drops: list[CountedDrop]
    voided_buy_ins: list[BuyIn]

    @property
    def slips(self) -> list[Slip]:
        signed = (slip for shift in self.shifts for slip in (shift.start, *shift.transfers, shift.end))
        return list({slip.entry.position: slip for slip in signed if slip}.values())


def read_day(books: Books, day: date) -> Day:
    heading = read_heading(books)
    reader = Rounds(books)
    rounds, shifts = reader.of_day(day), Shifts(books, reader).of_day(day)
    dealers = _dealers(rounds, shifts)
    drops, buy_ins = read_drops(books, day), read_buy_ins(books, day)
    corrected = books.pick([RoundCorrected.kind], day=day)
    corrected += (entry for shift in shifts for entry in shift.corrections)
    return Day(
        heading.table,
        heading.practice,
        day,
        heading.names,
        _tray(shifts, drops[-1].amount if drops else None),
        shifts,
        rounds,
        sum((dealer.play for dealer in dealers), PlayTotals()),
        dealers,
        rate(heading.table, rounds, cash_by_player(buy_ins)),
        _corrections(corrected, reader),
        [(entry.at, notice) for entry, notice in books.events(NoticeRaised, day=day)],
        drops,
        [each for each in buy_ins if each.voided],
    )


def _tray(shifts: Sequence[Shift], counted_drop: Money | None) -> DayTray:
    first, last = (shifts[0].start, shifts[-1].end) if shifts else (None, None)
    return DayTray(
        opener=first.amount if first else None,
        closer=last.amount if last else None,
        changed_while_closed=total(
            after.start.amount - before.end.amount
            for before, after in pairwise(shifts)
            if before.end and after.start
        ),
        fills=total(shift.fills for shift in shifts),
        credits=total(shift.credits for shift in shifts),
        buy_ins=total(shift.buy_ins for shift in shifts),
        counted_drop=counted_drop,
        card_win=total(shift.card_win for shift in shifts),
        carried_win=total(shift.carried_win for shift in shifts),
    )


def _dealers(rounds: Sequence[Dealt], shifts: Sequence[Shift]) -> list[DealerDay]:
    badges = [*(round.dealer for round in rounds), *(badge for shift in shifts for badge in shift.dealers)]
    return [
        DealerDay(
            badge,
            tally(round for round in rounds if round.dealer == badge),
            tuple(shift for shift in shifts if shift.answerable == badge),
            sum(badge in shift.dealers and not shift.answerable for shift in shifts if shift.end),
        )
        for badge in dict.fromkeys(badges)
    ]


def _corrections(entries: Iterable[BookEntry], reader: Rounds) -> list[CorrectionMade]:
    corrections, priced = [], set()
    # Latest first: of several fixes to a round that is settled once, the last takes the money.
    for _, entry in sorted({entry.position: entry for entry in entries}.items(), reverse=True):
        event = cast(RoundCorrected, read_event(entry))
        round, fix, moved = event.record, event.fix, ZERO
        seats = {each.get("seat") for each in event.fixes}
        settled = next((each for each in reader.settlements(round.number) if each.follows(entry)), None)
        if settled and not settled.data["first"] and settled.position not in priced:
            priced.add(settled.position)
            moved, _ = reader.moved(settled)
        corrections.append(
            CorrectionMade(
                entry.at,
                round.number,
                round.day,
                round.dealer,
                ", ".join(dict.fromkeys(each["do"] for each in event.fixes)),
                seats.pop() if len(seats) == 1 else None,
                fix.get("reason"),
                event.approver,
                moved,
            )
        )
    return corrections[::-1]
