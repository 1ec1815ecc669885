"""One table's gaming day: its tray, its rounds, and the people on either side of the felt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import pairwise
from typing import cast, get_args

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.reports.books import Books, read_heading
from dealer_assist.reports.cash import BuyIn, CountedDrop, read_buy_ins, read_drops
from dealer_assist.reports.chip_incidents import BookedIncident, BookedIncidents
from dealer_assist.reports.corrections import CorrectionMade, read_corrections
from dealer_assist.reports.house import HouseHistory, HouseTerms, Letterhead
from dealer_assist.reports.markers import MARKER_KINDS, Marker, MarkerActivity, Markers, Payment
from dealer_assist.reports.parts import Part, parts_of
from dealer_assist.reports.play import PlayTotals, tally
from dealer_assist.reports.ratings import Rating, rate
from dealer_assist.reports.settlements import Dealt, Rounds
from dealer_assist.reports.shifts import AgainstTheCards, Shift, Shifts, WithMarkers, hold
from dealer_assist.reports.sittings import whole_sittings
from dealer_assist.reports.slips import Slip, Slips
from dealer_assist.table.api.view import ChipsCode
from dealer_assist.table.model.batches import BatchHeld
from dealer_assist.table.model.notices import NoticeRaised
from dealer_assist.table.model.play_events import RoundCorrected, RoundSettled
from dealer_assist.table.model.players import ChipsNoted
from dealer_assist.table.model.shoe import CardsFlagged
from dealer_assist.table.model.staff import BadgeLocked

Alarm = BadgeLocked | BatchHeld | CardsFlagged


@dataclass(frozen=True, slots=True)
class DayTray(WithMarkers, AgainstTheCards):
    """The day's shifts together. What is not known yet is None."""

    opener: Money | None
    closer: Money | None
    changed_while_closed: Money
    """Between a closer and the next opener of the same day. It is an incident, and no part of the win."""
    fills: Money
    credits: Money
    buy_ins: Money
    counted_drop: Money | None
    markers: MarkerActivity
    card_win: Money
    seen_win: Money
    carried_win: Money
    chip_incidents: Sequence[BookedIncident]

    @property
    def drop(self) -> Money:
        return self.buy_ins if self.counted_drop is None else self.counted_drop

    @property
    def win(self) -> Money | None:
        if self.opener is None or self.closer is None:
            return None
        chips = self.closer - self.opener - self.changed_while_closed + self.credits - self.fills
        return chips + self.drop + self.markers_issued - self.markers_repaid

    @property
    def hold(self) -> float | None:
        return hold(self.win, self.drop + self.markers_unpaid)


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
    def markers(self) -> MarkerActivity | None:
        return _markers_of(self.bracketed) if self.bracketed else None

    @property
    def win(self) -> Money | None:
        return total(shift.win or ZERO for shift in self.bracketed) if self.bracketed else None

    @property
    def hold(self) -> float | None:
        return hold(self.win, (self.drop or ZERO) + _markers_of(self.bracketed).unpaid)

    @property
    def difference(self) -> Money | None:
        return total(shift.difference or ZERO for shift in self.bracketed) if self.bracketed else None

    @property
    def mispaid(self) -> Money | None:
        return total(shift.mispaid for shift in self.bracketed) if self.bracketed else None

    @property
    def unexplained(self) -> Money | None:
        return total(shift.unexplained or ZERO for shift in self.bracketed) if self.bracketed else None


@dataclass(frozen=True, slots=True)
class Day:
    """A gaming day in one currency.

    `tray` and `shifts` run from count to count. The rest is of the rounds that began in the day.
    """

    table: str
    practice: bool
    day: date
    house: HouseTerms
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
    buy_ins: list[BuyIn]
    """Void ones too."""
    alarms: list[tuple[datetime, Alarm]]
    markers: Sequence[Marker]
    """Issued in the day or during its shifts, as are the payments. Void ones too."""
    marker_payments: Sequence[Payment]
    chip_incidents: Sequence[BookedIncident]
    """In the day's rounds, and in any others of its shifts."""
    unpaid_markers: Sequence[Marker] = ()
    """At the day's end, from any day and in any currency. The day's last part lists them all."""
    earlier: tuple["Day", ...] = ()
    """The same day in other currencies, if the table changed to this one in it."""

    @property
    def currency(self) -> str:
        return self.house.currency

    @property
    def voided_buy_ins(self) -> list[BuyIn]:
        return [each for each in self.buy_ins if each.voided]

    def incidents_of(self, code: ChipsCode, dealer: str | None = None) -> list[BookedIncident]:
        alike = (each for each in self.chip_incidents if each.incident.code == code)
        return [each for each in alike if dealer in (None, each.dealer)]

    @property
    def parts(self) -> list["Day"]:
        """In order, and each by itself."""
        return [*self.earlier, replace(self, earlier=())]

    @property
    def slips(self) -> list[Slip]:
        signed = (slip for shift in self.shifts for slip in (shift.start, *shift.transfers, shift.end))
        return list({slip.entry.position: slip for slip in signed if slip}.values())


def read_day(books: Books, day: date, letterhead: Letterhead | None = None) -> Day:
    """Its last part, which holds any earlier ones."""
    reader = _DayReader(books, letterhead)
    *earlier, last = (reader.read(part, day) for part in parts_of(books, reader.history, day))
    return replace(last, unpaid_markers=reader.markers.unpaid(day), earlier=tuple(earlier))


class _DayReader:
    """Holds what the parts of a day share."""

    def __init__(self, books: Books, letterhead: Letterhead | None) -> None:
        self.heading, self.history = read_heading(books), HouseHistory(books, letterhead)
        self.rounds, self.slips = Rounds(books), Slips(books, self.history)
        self.markers = Markers(books, self.history)

    def read(self, part: Part, day: date) -> Day:
        (house, books), heading = part, self.heading
        settlements = books.pick([RoundSettled.kind], day=day)
        rounds, incidents = self.rounds.latest(settlements), BookedIncidents(books, self.rounds)
        shifts = Shifts(books, self.rounds, self.slips, self.markers, incidents).of_day(day)
        drops, buy_ins = read_drops(books, day, house.currency), read_buy_ins(books, day, self.history)
        dealers, tray = _dealers(rounds, shifts), _tray(shifts, drops[-1].amount if drops else None)
        corrected = books.pick([RoundCorrected.kind], day=day)
        corrected += (entry for shift in shifts for entry in shift.corrections)
        on_credit = books.pick(MARKER_KINDS, day=day)
        in_shifts: list[Marker | Payment] = [*tray.markers.markers, *tray.markers.payments]
        listed = self.markers.among([*on_credit, *(each.entry for each in in_shifts)])
        chips = [noted for _, noted in books.events(ChipsNoted, day=day)]
        sittings = whole_sittings(books, day) if chips else {}
        return Day(
            heading.table,
            heading.practice,
            day,
            house,
            heading.names,
            tray,
            shifts,
            rounds,
            sum((dealer.play for dealer in dealers), PlayTotals()),
            dealers,
            rate(house, rounds, buy_ins, self.markers.among(on_credit), chips, sittings),
            read_corrections(corrected, self.rounds),
            [(entry.at, notice) for entry, notice in books.events(NoticeRaised, day=day)],
            drops,
            buy_ins,
            [(entry.at, cast(Alarm, each)) for entry, each in books.events(*get_args(Alarm), day=day)],
            listed.markers,
            listed.payments,
            list(dict.fromkeys((*incidents.of_rounds(settlements), *tray.chip_incidents))),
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
        markers=_markers_of(shifts),
        card_win=total(shift.card_win for shift in shifts),
        seen_win=total(shift.seen_win for shift in shifts),
        carried_win=total(shift.carried_win for shift in shifts),
        chip_incidents=[each for shift in shifts for each in shift.chip_incidents],
    )


def _markers_of(shifts: Iterable[Shift]) -> MarkerActivity:
    return sum((shift.markers for shift in shifts), MarkerActivity())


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
