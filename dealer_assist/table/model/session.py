"""The running totals of a session."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from math import inf

from dealer_assist.game.money import ZERO, Money
from dealer_assist.table.api.commands import VoidRound
from dealer_assist.table.model import play_events as play
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.wagers import MOVES_KEPT


@dataclass(frozen=True, slots=True)
class Session:
    """A game for points: each seat's gain since the stacks were last made equal."""

    first_round: int | None = None
    started_at: datetime | None = None
    rounds: int = 0
    gains: dict[int, Money] = field(default_factory=dict)
    joined: dict[int, int] = field(default_factory=dict)
    """Each seat's first round."""
    moves: tuple[play.PlayerMoved, ...] = ()
    """So that correcting an earlier round changes the stack of whoever sat there then."""

    def apply(self, event: Event, at: datetime) -> "Session":
        match event:
            case play.SessionStarted():
                return Session()
            case play.RoundOpened(record) if self.first_round is None:
                return Session(record.number, at)
            case play.PlayerMoved() if self.first_round:
                booked = event.booked or {}
                earlier = event.reseated(_added(self.gains, {seat: -net for seat, net in booked.items()}))
                gains = _added(earlier, booked)
                joined = dict.fromkeys(gains, event.after_round + 1) | event.reseated(self.joined)
                return replace(self, gains=gains, joined=joined, moves=(*self.moves, event)[-MOVES_KEPT:])
            case play.RoundCorrected(record) if record.number >= (self.first_round or inf):
                # Here and not at the settlement, since a void round settles again if its amounts change.
                was_counted = record.booked is not None
                if was_counted and any(fix["do"] == VoidRound.do for fix in event.fixes):
                    return replace(self, rounds=self.rounds - 1)
            case play.RoundSettled(record, gains, first) if record.number >= (self.first_round or inf):
                played = record.seats
                for move in self.moves:
                    if move.after_round >= record.number:
                        gains, played = move.reseated(gains), [*map(move.seat_now, played)]
                totals = _added(self.gains, gains)
                # A seat that a correction takes out of its only round never played.
                joined = {
                    seat: since
                    for seat, since in (dict.fromkeys(gains, record.number) | self.joined).items()
                    if since != record.number or seat in played or totals[seat]
                }
                ranked = {seat: totals[seat] for seat in joined}
                rounds = self.rounds + (first and not record.void)
                return replace(self, rounds=rounds, gains=ranked, joined=joined)
        return self


def _added(totals: dict[int, Money], gains: dict[int, Money]) -> dict[int, Money]:
    return totals | {seat: totals.get(seat, ZERO) + gain for seat, gain in gains.items()}
