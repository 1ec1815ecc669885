"""What the pit's checks are told of each round, and what they say back."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, TypeVar

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import DEFAULT_CURRENCY, DEFAULT_LOCALE, Notation
from dealer_assist.game.rules import Rules

_Key = TypeVar("_Key", bound=Hashable)


@dataclass(frozen=True, slots=True)
class LateChange:
    """How far a seat's amounts have moved since the first card, up or down, and what the player gained."""

    initial: Money
    tie: Money
    gain: Money


class Player(NamedTuple):
    """A rated player is followed from table to table. Anyone else is known only by where they sat."""

    number: str | None
    table: str | None = None
    seat: int | None = None

    def __str__(self) -> str:
        return f"seat {self.seat} at table {self.table}" if self.number is None else f"player {self.number}"


class RoundRef(NamedTuple):
    """Enough to find a round on the video. These sort by time."""

    at: datetime
    table: str
    number: int


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatRound:
    """One seat in one settled round, as it finally stands. Wagers for the dealer are left out."""

    table: str
    round: int
    at: datetime
    """When the round opened."""
    dealer: str
    seat: int
    player: str | None = None
    rules: Rules
    initial: Money = ZERO
    tie: Money = ZERO
    war_tie: Money = ZERO
    net: Money = ZERO
    void: bool = False
    late: LateChange | None = None
    lowered_by: str | None = None
    """The dealer who made the late change, if all that it did was to lower carried amounts."""
    late_bet: LateChange | None = None
    """Chips that moved after the first card and did not count. Its gain is what they would have won."""
    correction_gain: Money | None = None
    """What the player gained by a void, or by corrections to anything but amounts. None if there was none."""
    locale: str = DEFAULT_LOCALE

    @property
    def currency(self) -> str:
        return self.rules.currency

    @property
    def ref(self) -> RoundRef:
        return RoundRef(self.at, self.table, self.round)

    @property
    def played_by(self) -> Player:
        return Player(None, self.table, self.seat) if self.player is None else Player(self.player)


@dataclass(frozen=True, slots=True)
class Concern:
    """Something for surveillance to look at. It proves nothing, and never reaches the table."""

    code: Literal[
        "table_win", "player_win", "late_changes", "late_bets", "lowered_wagers", "clustered_corrections"
    ]
    subject: str
    """Whom it is about. With the code and currency, it names the same concern from one look to the next."""
    evidence: str
    """One sentence."""
    rounds: tuple[RoundRef, ...]
    """The rounds to review, in the order dealt."""
    currency: str = DEFAULT_CURRENCY


def worded(amount: Money, notation: Notation) -> str:
    """For a sentence that is read among those of other tables. A bare number is dollars."""
    return notation.spoken(amount) + f" {notation.currency}" * (notation.currency != DEFAULT_CURRENCY)


Rounds = list[list[SeatRound]]
"""The seats of each round that belong together, in the order dealt."""


def rounds_by(key: Callable[[SeatRound], _Key], seats: Iterable[SeatRound]) -> dict[_Key, Rounds]:
    grouped: defaultdict[_Key, defaultdict[RoundRef, list[SeatRound]]]
    grouped = defaultdict(lambda: defaultdict(list))
    for seat in seats:
        grouped[key(seat)][seat.ref].append(seat)
    return {name: [rounds[ref] for ref in sorted(rounds)] for name, rounds in grouped.items()}


def refs(rounds: Iterable[Sequence[SeatRound]]) -> tuple[RoundRef, ...]:
    return tuple(sorted(seats[0].ref for seats in rounds))
