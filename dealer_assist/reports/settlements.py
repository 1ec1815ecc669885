"""Settled rounds, cut down to the money in them: the one short reading, for the books and the pit.

A busy day has a hundred thousand amounts and as many cards. Building each round whole takes several times as
long as all the rest of a report, so this reads only the fields that the books and the pit use.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from itertools import zip_longest
from operator import sub
from typing import Annotated, NamedTuple

from pydantic import PlainValidator, TypeAdapter, ValidationError

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.payouts import Action, WagerKind
from dealer_assist.game.wagers import Origin
from dealer_assist.journal.entries import Broken, Entry
from dealer_assist.reports.books import BookEntry, Books, Position, RuleSets, by_round
from dealer_assist.reports.theory import Theory, theory_of
from dealer_assist.table.model.play_events import RoundSettled
from dealer_assist.table.storage.upgrades import read_event


@lru_cache(maxsize=4096)
def _cents(written: str) -> int:
    return Money.parse(written).cents


_Cents = Annotated[int, PlainValidator(_cents)]


@dataclass(frozen=True, slots=True)
class _Wager:
    initial: _Cents
    tie: _Cents
    for_dealer: _Cents
    initial_origin: Origin
    tie_origin: Origin

    def staked(self, origin: Origin) -> int:
        return self.initial * (self.initial_origin == origin) + self.tie * (self.tie_origin == origin)


@dataclass(frozen=True, slots=True)
class _Payout:
    seat: int
    wager: WagerKind
    action: Action
    stake: _Cents
    net: _Cents
    for_dealer: bool


@dataclass(frozen=True, slots=True)
class Settlement:
    number: int
    day: date
    opened_at: datetime
    dealer: str
    shoe: int
    rules_version: int
    void: bool
    corrected: bool
    seats_only: bool
    wagers: dict[int, _Wager]
    skipped: dict[int, _Wager]
    players: dict[int, str]
    payouts: list[_Payout]
    booked: dict[int, _Cents]
    """Each seat's own net, so without its wager for the dealer."""
    sensed_war_ties: dict[int, _Cents] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if (self.wagers | self.skipped).keys() - self.booked.keys():
            raise ValueError("a seat has no net")

    @property
    def win(self) -> int:
        """The tray's gain."""
        return -sum(payout.net for payout in self.payouts)

    @property
    def origins(self) -> "Origins":
        hands = list(_hands(self))
        wagered = sum(hand.initial + hand.tie + hand.war_tie + hand.for_dealer for hand in hands)
        seen, carried = sum(hand.seen for hand in hands), sum(hand.carried for hand in hands)
        return Origins(Money(seen), Money(wagered - seen - carried), Money(carried))


def read_settlement(entry: Entry) -> Settlement:
    # These fields are the same in every version so far. `read_event` refuses a later one.
    data = entry.data if entry.version <= RoundSettled.version else read_event(entry).data()
    try:
        return _reader().validate_python(data.get("record"))
    except (ValidationError, TypeError):
        raise Broken(entry.seq, f"it does not hold a {entry.kind}") from None


@cache
def _reader() -> TypeAdapter[Settlement]:
    return TypeAdapter(Settlement)


LONGEST_PAUSE = timedelta(minutes=5)
"""A longer wait between two rounds is an idle table, not a slow game."""


@dataclass(frozen=True, slots=True)
class Origins:
    """Money wagered, by how its amount was known. One that was changed after the cards counts as keyed."""

    seen: Money = ZERO
    keyed: Money = ZERO
    carried: Money = ZERO

    def __add__(self, other: "Origins") -> "Origins":
        return Origins(self.seen + other.seen, self.keyed + other.keyed, self.carried + other.carried)

    def __sub__(self, other: "Origins") -> "Origins":
        return Origins(self.seen - other.seen, self.keyed - other.keyed, self.carried - other.carried)

    @property
    def shares(self) -> dict[str, float | None]:
        """By name. Each is None if nothing was wagered."""
        parts = {"seen": self.seen.cents, "keyed": self.keyed.cents, "carried": self.carried.cents}
        whole = sum(parts.values())
        return {name: part / whole if whole else None for name, part in parts.items()}


class Hand(NamedTuple):
    """One seat in one round, in cents. A net is the gain of whoever the wager was for."""

    seat: int
    player: str | None
    initial: int
    tie: int
    war_tie: int
    for_dealer: int
    net: int
    net_for_dealer: int
    carried: int
    """The part of the Initial and Tie Wagers that was neither seen nor keyed for this round."""
    carried_net: int
    seen: int
    """The part of them that a sensor saw. It is as certain as what was keyed."""
    seen_net: int
    surrendered: bool
    forfeit: int
    forfeit_for_dealer: int
    toke: int
    """What is left for the dealer of their wagers here. One that is handed back goes to the player."""


class CardWin(NamedTuple):
    """The tray's gain by the cards, wagers for the dealer included, and two of its parts."""

    whole: Money = ZERO
    seen: Money = ZERO
    carried: Money = ZERO

    @classmethod
    def of(cls, hands: Iterable[Hand]) -> "CardWin":
        whole = seen = carried = 0
        for hand in hands:
            whole -= hand.net + hand.net_for_dealer
            seen -= hand.seen_net
            carried -= hand.carried_net
        return cls(Money(whole), Money(seen), Money(carried))

    def less(self, other: "CardWin") -> "CardWin":
        return CardWin(*map(sub, self, other))


class Dealt(NamedTuple):
    """A round as one of its settlements left it. A void round has no hands."""

    number: int
    day: date
    opened_at: datetime
    dealer: str
    shoe: int
    void: bool
    corrected: bool
    seats_only: bool
    currency: str
    theory: Theory
    hands: tuple[Hand, ...]
    took: timedelta
    """Until the next round opened or, before a pause, until its result."""

    def with_hands(self, hands: tuple[Hand, ...]) -> "Dealt":
        """Faster than `_replace`, and a day's ratings need one for every seat of every round."""
        return Dealt(*self[:-2], hands, self.took)

    @property
    def win(self) -> Money:
        """The tray's gain, wagers for the dealer included."""
        return Money(-sum(hand.net + hand.net_for_dealer for hand in self.hands))


class Rounds:
    """Reads each settlement once, however many parts of a report use it."""

    def __init__(self, books: Books) -> None:
        self._books, self._rule_sets = books, RuleSets(books)
        self._dealt_by: dict[tuple[int, int], tuple[str, Theory]] = {}
        self._read: dict[Position, Dealt] = {}

    def settled(self, entry: BookEntry) -> Dealt:
        if entry.position not in self._read:
            self._read[entry.position] = self._dealt(read_settlement(entry), entry)
        return self._read[entry.position]

    def moved(self, settlements: Sequence[BookEntry]) -> CardWin:
        """The tray's gain from these alone. One that amends another moves only the difference."""
        amended = [self._before(entry) for entry in settlements if not entry.data["first"]]
        now, before = (
            CardWin.of(hand for entry in entries for hand in self.settled(entry).hands)
            for entries in (settlements, amended)
        )
        return now.less(before)

    def _before(self, entry: BookEntry) -> BookEntry:
        story = next(
            story for story in by_round(self.settlements(self.settled(entry).number)) if entry in story
        )
        return story[story.index(entry) - 1]

    def settlements(self, number: int) -> list[BookEntry]:
        return self._books.pick([RoundSettled.kind], round=number)

    def of_day(self, day: date) -> list[Dealt]:
        return self.latest(self._books.pick([RoundSettled.kind], day=day))

    def latest(self, settlements: Iterable[BookEntry]) -> list[Dealt]:
        """Each round as the last of these left it, in order."""
        stories = by_round(settlements)
        rounds = [self.settled(story[-1]) for story in stories]
        paced = []
        for story, (round, following) in zip(stories, zip_longest(rounds, rounds[1:]), strict=True):
            gap = following.opened_at - round.opened_at if following else None
            took = gap if gap and timedelta() < gap <= LONGEST_PAUSE else self.settled(story[0]).took
            paced.append(round._replace(took=took))
        return paced

    def _dealt(self, round: Settlement, entry: BookEntry) -> Dealt:
        version = entry.position.stretch, round.rules_version
        if version not in self._dealt_by:
            rules = self._rule_sets.meant_by(entry, round.rules_version)
            self._dealt_by[version] = rules.currency, theory_of(rules)
        return Dealt(
            round.number,
            round.day,
            round.opened_at,
            round.dealer,
            round.shoe,
            round.void,
            round.corrected,
            round.seats_only,
            *self._dealt_by[version],
            () if round.void else tuple(_hands(round)),
            took=max(timedelta(), min(entry.at - round.opened_at, LONGEST_PAUSE)),
        )


def _hands(round: Settlement) -> Iterator[Hand]:
    by_seat: dict[int, list[_Payout]] = {}
    for payout in round.payouts:
        by_seat.setdefault(payout.seat, []).append(payout)
    for seat, wager in sorted(round.wagers.items()):
        initial, tie = wager.initial_origin, wager.tie_origin
        # A War Wager matches the Initial Wager. A Tie Wager on the war is seen or keyed, and never a guess.
        origins = {"initial": initial, "war": initial, "tie": tie}
        net_on = {"seen": 0, "keyed": 0, "late": 0, "carried": 0}
        nets, forfeits, war_tie, toke, surrendered = [0, 0], [0, 0], 0, 0, False
        for payout in by_seat.get(seat, ()):
            nets[payout.for_dealer] += payout.net
            if payout.wager == "war_tie":
                war_tie = payout.stake
                origins["war_tie"] = "seen" if round.sensed_war_ties.get(seat) == war_tie else "keyed"
            if not payout.for_dealer:
                net_on[origins[payout.wager]] += payout.net
            elif payout.action != "return":
                toke += payout.stake + payout.net
            if payout.action == "surrender":
                surrendered, forfeits[payout.for_dealer] = True, -payout.net
        yield Hand(
            seat,
            round.players.get(seat),
            wager.initial,
            wager.tie,
            war_tie,
            # With no Initial Wager to ride on, a wager for the dealer is handed back.
            wager.for_dealer if wager.initial else 0,
            nets[False],
            nets[True],
            wager.staked("carried"),
            net_on["carried"],
            wager.staked("seen") + war_tie * (origins.get("war_tie") == "seen"),
            net_on["seen"],
            surrendered,
            forfeits[False],
            forfeits[True],
            toke,
        )
