"""The shapes in which the journal stores a round and its cards.

`Round` and `Draw` may change freely, and these may not. A change here needs a new version of each event that
holds one, and a step in `storage/upgrades.py`.
"""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Annotated, Any, Literal, TypeVar

from pydantic import PlainSerializer, ValidateAs

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place, Ruling
from dealer_assist.game.money import Money
from dealer_assist.game.payouts import Outcome, Payout
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.model.round import Draw, Round, Seen

_Shape = TypeVar("_Shape")


def _copied(value: object, into: type[_Shape], **others: object) -> _Shape:
    shape: Any = into
    same = {name: getattr(value, name) for name in shape.__match_args__ if name not in others}
    return into(**same, **others)


@dataclass(slots=True)
class DrawShape:
    id: int
    at: datetime
    source: Literal["shoe", "camera", "keyed", "inserted"]
    seal: str | None = None
    card: Card | None = None
    read_as: Card | None = None
    ruling: Ruling | None = None
    place: Place | None = None


StoredDraw = Annotated[
    Draw,
    ValidateAs(DrawShape, lambda stored: _copied(stored, Draw)),
    PlainSerializer(lambda draw: _copied(draw, DrawShape), return_type=DrawShape),
]


@dataclass(slots=True)
class RoundShape:
    number: int
    follows: int
    day: date
    opened_at: datetime
    opened_by: Literal["dealer", "cards"]
    dealer: str
    shoe: int
    rules_version: int
    seats_only: bool
    wagers: dict[int, Wager]
    players: dict[int, str] = field(default_factory=dict)
    agreed: dict[int, Wager] = field(default_factory=dict)
    agreed_war_ties: dict[int, Money] = field(default_factory=dict)
    deals_begun: int = 0
    deals_out: int = 0
    skipped: dict[int, Wager] = field(default_factory=dict)
    decisions: dict[int, Decision] = field(default_factory=dict)
    sensed_war_ties: dict[int, Money] = field(default_factory=dict)
    draws: tuple[StoredDraw, ...] = ()
    deals: int = 0
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    payouts: tuple[Payout, ...] = ()
    settled_at: datetime | None = None
    void: bool = False
    corrected: bool = False
    booked: dict[int, Money] | None = None


def _read_round(stored: RoundShape) -> Round:
    seen = Seen(stored.agreed, stored.agreed_war_ties, stored.deals_begun, stored.deals_out)
    return _copied(stored, Round, seen=seen)


def _store_round(round: Round) -> RoundShape:
    seen = round.seen
    return _copied(
        round,
        RoundShape,
        agreed=seen.wagers,
        agreed_war_ties=seen.war_ties,
        deals_begun=seen.deals_begun,
        deals_out=seen.deals_out,
    )


StoredRound = Annotated[
    Round, ValidateAs(RoundShape, _read_round), PlainSerializer(_store_round, return_type=RoundShape)
]
