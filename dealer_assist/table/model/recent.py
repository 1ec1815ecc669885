"""The last few rounds' outcomes, for the players' sign. They hold no card that could be counted."""

from dataclasses import dataclass
from datetime import datetime

from dealer_assist.table.api.view import RecentRound, Result
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import RoundCorrected, RoundSettled, RoundWithdrawn
from dealer_assist.table.model.round import Round

RECENT_ROUNDS = 12


@dataclass(frozen=True, slots=True)
class Recent:
    rounds: tuple[RecentRound, ...] = ()
    """Oldest first."""

    def apply(self, event: Event, at: datetime) -> "Recent":
        match event:
            case RoundSettled(record) if not record.void:
                rounds = (*self._without(record.number), _summary(record))
                return Recent(tuple(sorted(rounds, key=lambda each: each.number))[-RECENT_ROUNDS:])
            case RoundSettled() | RoundCorrected() | RoundWithdrawn():
                return Recent(self._without(event.of_round))
        return self

    def _without(self, number: int | None) -> tuple[RecentRound, ...]:
        return tuple(each for each in self.rounds if each.number != number)


def _summary(round: Round) -> RecentRound:
    return RecentRound(round.number, round.deals > 1, {seat: _result(round, seat) for seat in round.seats})


def _result(round: Round, seat: int) -> Result:
    if seat in round.skipped:
        return "push"
    outcome = round.outcomes.get(seat)
    if round.wagers[seat].tie_alone:
        return "win" if outcome == "tie" else "lose"
    if outcome == "surrender":
        return "surrender"
    return "lose" if outcome in ("lose", "war_lose") else "win"
