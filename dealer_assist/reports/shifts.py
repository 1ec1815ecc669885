"""A shift is the time between two counts of the tray. Only there can the tray be set against the cards.

A shift belongs to the gaming day of the count that began it, so at a table that stays open the first count
after the roll ends one day and begins the next. Until that count is made, each day shows its own part. The
table marks a count that is made just before the roll, and that does the same.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import cast

from dealer_assist.game.money import Money, total
from dealer_assist.reports.books import BookEntry, Books, by_round
from dealer_assist.reports.chip_incidents import BookedIncident, BookedIncidents, mispaid
from dealer_assist.reports.markers import MarkerActivity, Markers
from dealer_assist.reports.play import PlayTotals, tally
from dealer_assist.reports.settlements import Rounds
from dealer_assist.reports.slips import COUNT_KINDS, Slip, Slips
from dealer_assist.table.model.markers import MarkerIssued, MarkerRepaid
from dealer_assist.table.model.play_events import RoundCorrected, RoundSettled
from dealer_assist.table.model.players import BuyInTaken
from dealer_assist.table.model.staff import DealerSignedIn
from dealer_assist.table.model.tray import SlipSigned, TableClosed
from dealer_assist.table.storage.upgrades import read_event

HANDOVER = timedelta(minutes=5)
"""A dealer who moved no chips, and had the table no longer than this, was only there for the count."""

_KINDS = [each.kind for each in (RoundSettled, RoundCorrected, SlipSigned, BuyInTaken, DealerSignedIn)]
_KINDS += [MarkerIssued.kind, MarkerRepaid.kind]


class WithMarkers:
    """What markers add to the sums of a tray."""

    __slots__ = ()
    markers: MarkerActivity

    @property
    def markers_issued(self) -> Money:
        return self.markers.issued

    @property
    def markers_repaid(self) -> Money:
        return self.markers.repaid

    @property
    def markers_unpaid(self) -> Money:
        return self.markers.unpaid


class AgainstTheCards(ABC):
    """Sets a tray's win against the cards'."""

    __slots__ = ()
    card_win: Money
    seen_win: Money
    carried_win: Money
    chip_incidents: Sequence[BookedIncident]

    @property
    @abstractmethod
    def win(self) -> Money | None: ...

    @property
    def keyed_win(self) -> Money:
        return self.card_win - self.seen_win - self.carried_win

    @property
    def difference(self) -> Money | None:
        """Below zero, the tray is short."""
        return None if self.win is None else self.win - self.card_win

    @property
    def mispaid(self) -> Money:
        return mispaid(self.chip_incidents)

    @property
    def unexplained(self) -> Money | None:
        """The difference, less the mispays that stood."""
        return None if self.difference is None else self.difference - self.mispaid


@dataclass(frozen=True, slots=True)
class Shift(WithMarkers, AgainstTheCards):
    start: Slip | None
    """None for the part of a shift that has run past the roll, and has yet to be counted."""
    end: Slip | None
    dealers: tuple[str, ...]
    transfers: tuple[Slip, ...]
    """Its fills and credits, void ones too."""
    buy_ins: Money
    markers: MarkerActivity
    card_win: Money
    """From every settlement made in the shift, so with corrections to the rounds of earlier ones."""
    seen_win: Money
    carried_win: Money
    play: PlayTotals
    """Its own rounds, as they stood at its end."""
    corrections: tuple[BookEntry, ...]
    chip_incidents: Sequence[BookedIncident]
    last_round: int

    @property
    def fills(self) -> Money:
        return total(slip.amount for slip in self.transfers if slip.kind == "fill" and not slip.voided)

    @property
    def credits(self) -> Money:
        return total(slip.amount for slip in self.transfers if slip.kind == "credit" and not slip.voided)

    @property
    def win(self) -> Money | None:
        """The count room gives no figure for a shift, so its drop is the buy-ins that were keyed."""
        if self.start is None or self.end is None:
            return None
        chips = self.end.amount - self.start.amount + self.credits - self.fills
        return chips + self.buy_ins + self.markers_issued - self.markers_repaid

    @property
    def hold(self) -> float | None:
        return hold(self.win, self.buy_ins + self.markers_unpaid)

    @property
    def answerable(self) -> str | None:
        """The dealer who alone had the table between the two counts.

        None after seats-only play too: with no amounts keyed, a difference in the tray proves nothing.
        """
        bracketed = self.win is not None and len(self.dealers) == 1
        return self.dealers[0] if bracketed and not self.play.seats_only else None


def hold(win: Money | None, drop: Money) -> float | None:
    """`drop` takes in the markers left unpaid."""
    return win.cents / drop.cents if win is not None and drop else None


class Shifts:
    def __init__(
        self, books: Books, rounds: Rounds, slips: Slips, markers: Markers, incidents: BookedIncidents
    ) -> None:
        """`books` show one currency."""
        self._books, self._rounds, self._slips, self._markers = books, rounds, slips, markers
        self._counts, self._incidents = books.pick(COUNT_KINDS), incidents

    def of_day(self, day: date) -> list[Shift]:
        shifts, counts = [], self._counts
        for index, entry in enumerate(counts):
            uncounted = index == len(counts) - 1
            if entry.kind == TableClosed.kind:
                shifts += self._unopened(index, day)
            elif (begun := day_begun(*counts[index : index + 2])) == day or (uncounted and begun < day):
                start = self._count(index)
                shifts.append(self._running(start, day) if uncounted else self._counted(start, index + 1))
        if not counts:
            # A game for points changes its currency with no count.
            shifts.append(self._since_the_roll(day))
        return [shift for shift in shifts if _has_business(shift)]

    def _count(self, index: int) -> Slip:
        return self._slips.count(self._counts[index])

    def _counted(self, start: Slip, end_index: int) -> Shift:
        end = self._count(end_index)
        entries = self._books.between(_KINDS, start.entry.position, end.entry.position)
        entries += self._corrected_after(end_index, entries)
        return self._fold(start, end, entries, _on_duty(start, end, entries))

    def _corrected_after(self, end_index: int, entries: Sequence[BookEntry]) -> list[BookEntry]:
        """No chips move once the tray is locked, so a correction made then says what was paid before."""
        own = {entry.round for entry in entries if entry.kind == RoundSettled.kind and entry.data["first"]}
        for index, count in enumerate(self._counts[end_index:], end_index):
            if count.kind == TableClosed.kind:
                later = self._until_next_count(index)
                return [entry for entry in later if entry.round in own and entry.follows(count)]
        return []

    def _unopened(self, closer_index: int, day: date) -> list[Shift]:
        """A computer that never saw the closer deals on with no opener, from the tray as it was closed."""
        closer, *following = self._counts[closer_index : closer_index + 2]
        reach = following[0].position.stretch if following else len(self._books.stretches) - 1
        since = self._until_next_count(closer_index) if reach > closer.position.stretch else []
        entries = [
            entry for entry in since if not entry.follows(closer) and entry.kind != DealerSignedIn.kind
        ]
        if not entries or max(entries[0].day, closer.day) != day:
            return []
        end = self._count(closer_index + 1) if following else None
        entries += self._corrected_after(closer_index + 1, entries) if following else []
        dealt = (self._rounds.settled(entry) for entry in entries if entry.kind == RoundSettled.kind)
        dealers = tuple(dict.fromkeys(round.dealer for round in dealt))
        return [self._fold(self._count(closer_index), end, entries, dealers)]

    def _until_next_count(self, index: int) -> list[BookEntry]:
        count, *following = self._counts[index : index + 2]
        return self._books.between(_KINDS, count.position, following[0].position if following else None)

    def _running(self, start: Slip, day: date) -> Shift:
        if day_begun(start.entry) == day:
            since = self._books.between(_KINDS, start.entry.position, None)
            entries = [entry for entry in since if entry.day <= day]
            return self._fold(start, None, entries, _on_duty(start, None, entries))
        return self._since_the_roll(day)

    def _since_the_roll(self, day: date) -> Shift:
        entries = self._books.pick(_KINDS, day=day)
        dealt = (self._rounds.settled(entry) for entry in entries if entry.kind == RoundSettled.kind)
        return self._fold(None, None, entries, tuple(dict.fromkeys(round.dealer for round in dealt)))

    def _fold(
        self, start: Slip | None, end: Slip | None, entries: Sequence[BookEntry], dealers: tuple[str, ...]
    ) -> Shift:
        def of_kind(kind: str) -> list[BookEntry]:
            return [entry for entry in entries if entry.kind == kind]

        settlements = of_kind(RoundSettled.kind)
        own = (entry for story in by_round(settlements) if story[0].data["first"] for entry in story)
        moved = self._rounds.moved(settlements)
        cash = [entry for entry in of_kind(BuyInTaken.kind) if not self._slips.voidings.of(entry)]
        return Shift(
            start,
            end,
            dealers,
            transfers=tuple(map(self._slips.transfer, of_kind(SlipSigned.kind))),
            buy_ins=total(cast(BuyInTaken, read_event(entry)).amount for entry in cash),
            markers=self._markers.among(entries),
            card_win=moved.whole,
            seen_win=moved.seen,
            carried_win=moved.carried,
            play=tally(self._rounds.latest(own)),
            corrections=tuple(of_kind(RoundCorrected.kind)),
            chip_incidents=self._incidents.of_rounds(settlements),
            last_round=max((entry.round or 0 for entry in settlements), default=0),
        )


def day_begun(count: BookEntry, following: BookEntry | None = None) -> date:
    """Of several counts just before the roll, only the last begins the next day."""
    is_early = "begins" in count.data and not (following and following.day == count.day)
    return date.fromisoformat(count.data["begins"]) if is_early else count.day


def _has_business(shift: Shift) -> bool:
    return any(
        (shift.start, shift.dealers, shift.transfers, shift.buy_ins, shift.markers != MarkerActivity())
    )


def _on_duty(start: Slip, end: Slip | None, entries: Sequence[BookEntry]) -> tuple[str, ...]:
    dealers, dealer, since = [], start.dealer, start.at
    for entry in entries:
        if end and entry.position > end.entry.position:
            break
        if entry.kind != DealerSignedIn.kind or entry.at - since > HANDOVER:
            dealers.append(dealer)
        if entry.kind == DealerSignedIn.kind:
            dealer, since = cast(DealerSignedIn, read_event(entry)).badge, entry.at
    if end is None or end.at - since > HANDOVER or not dealers:
        dealers.append(dealer)
    return tuple(dict.fromkeys(dealers))
