"""The money in a `round_settled` entry, read straight into cents.

A busy day has a hundred thousand amounts and as many cards. Building each round whole takes several times as
long as all the rest of a report, so this reads only the fields that the books and the pit use.
"""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, lru_cache
from typing import Annotated

from pydantic import PlainValidator, TypeAdapter, ValidationError

from dealer_assist.game.money import Money
from dealer_assist.game.payouts import Action, WagerKind
from dealer_assist.game.wagers import Origin
from dealer_assist.journal.entries import Broken, Entry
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

    def __post_init__(self) -> None:
        if (self.wagers | self.skipped).keys() - self.booked.keys():
            raise ValueError("a seat has no net")

    @property
    def win(self) -> int:
        """The tray's gain."""
        return -sum(payout.net for payout in self.payouts)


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
