"""The felt: the latest round, held cards, and any doubt about them."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from dealer_assist.game.layout import DISCARD
from dealer_assist.table.api.view import Doubt
from dealer_assist.table.model import play_events as play
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.restores import NumbersSkipped
from dealer_assist.table.model.round import Draw, Round
from dealer_assist.table.model.shoe import ShoeLoaded
from dealer_assist.table.model.stored import StoredDraw, StoredRound
from dealer_assist.table.model.tray import TableClosed, TableOpened, TrayCounted

MOST_BURNS_KEPT = 40
MOST_HELD = 200
"""No dealer holds this many. Past it the shoe is at fault, and the record must stay bounded."""


@dataclass(frozen=True, slots=True)
class Play:
    last_round: int = 0
    last_draw: int = 0
    round: StoredRound | None = None
    """The open round, or else the last."""
    held: tuple[StoredDraw, ...] = ()
    burned: tuple[StoredDraw, ...] = ()
    """Since the last round. They open the next one's record, in case a correction must deal them."""
    doubt: Doubt | None = None
    waiting_since: datetime | None = None
    """When the cards last moved, or None once the dealer has vouched for how they lie."""
    disputed: tuple[StoredDraw, ...] = ()
    """The round's cards that the camera disagrees with, as they lay then."""
    vouched_for: tuple[StoredDraw, ...] = ()
    """Those of them that the dealer has said are right."""
    last_counted: int = 0
    """The last round before the tray was counted. Times cannot tell, since the clock may be set back."""

    @property
    def open_round(self) -> Round | None:
        return self.round if self.round and self.round.open else None

    def apply(self, event: Event, at: datetime) -> "Play":
        match event:
            case play.CardDrawn(draw, source, seal):
                held = (*self.held, Draw(draw, at, source, seal))
                return replace(self, last_draw=draw, held=held, waiting_since=at)
            case play.CardPlaced():
                return self._placed(event)
            case play.CardRemoved(draw):
                return self._without_burns({draw})
            case play.HeldCardsRuled(ruling, draws):
                held = tuple(replace(draw, ruling=ruling) if draw.id in draws else draw for draw in self.held)
                return replace(self, held=held)
            case play.HeldCardsCorrected(held, burned=burned):
                return self._with_later_cards(held, burned, at)
            case play.FeltDoubted(cause):
                return replace(self, doubt=cause)
            case play.FeltChecked():
                vouched = (*self.vouched_for, *self.disputed)
                return replace(self, doubt=None, waiting_since=None, disputed=(), vouched_for=vouched)
            case ShoeLoaded():
                return replace(self, burned=())
            case TableOpened() | TrayCounted() | TableClosed():
                return replace(self, last_counted=self.last_round)
            case NumbersSkipped(last_round):
                return replace(self, last_round=last_round)
        return self._apply_to_round(event, at)

    def _apply_to_round(self, event: Event, at: datetime) -> "Play":
        match event:
            case play.RoundOpened(record):
                burns = tuple(replace(draw, ruling="discard", place=DISCARD) for draw in self.burned)
                opened = replace(record, draws=burns)
                fresh = replace(self, burned=(), waiting_since=at, disputed=(), vouched_for=())
                return replace(fresh, last_round=record.number, round=opened)
            case play.CardKeyed(_, keyed, card) if self.round:
                draws = (replace(draw, card=card) if draw.id == keyed else draw for draw in self.round.draws)
                return replace(self._with(draws=tuple(draws)), waiting_since=at)
            case play.SeatDecided() if self.round:
                return replace(self, round=_decided(self.round, event), waiting_since=at)
            case play.PayoutsCalled(_, deals, outcomes, payouts) if self.round:
                return replace(self, round=self.round.with_results(deals, outcomes, payouts))
            case play.WarCalledOff(_, burns) if self.round:
                back = (_taken_back(draw) for draw in self.round.draws if draw.id in burns)
                kept_draws = tuple(draw for draw in self.round.draws if draw.id not in burns)
                return replace(self._with(draws=kept_draws), held=(*back, *self.held))
            case play.CameraDisagreed(number, ids) if self.round and self.round.number == number:
                named = (draw for draw in self.round.draws if draw.id in ids)
                return replace(self, disputed=tuple(draw for draw in named if draw not in self.vouched_for))
            case play.RoundSettled(record):
                return self._filed(record)
            case play.RoundCorrected(record, held=held, burned=burned):
                return self._filed(record)._with_later_cards(self.held if held is None else held, burned, at)
            case play.RoundWithdrawn(number, restored, keeps_number) if self.round:
                held = (*map(_taken_back, self.round.draws), *self.held)
                last_round = number if keeps_number else number - 1
                return replace(self, last_round=last_round, round=restored, held=held)
        return self

    def _placed(self, event: play.CardPlaced) -> "Play":
        draw = next(draw for draw in self.held if draw.id == event.draw)
        seal = None if event.card or event.unreadable else draw.seal
        placed = Draw(
            draw.id,
            draw.at,
            draw.source,
            seal,
            event.card or draw.card,
            draw.read_as,
            draw.ruling,
            event.place,
        )
        held = tuple(other for other in self.held if other is not draw)
        if event.round and self.round:
            return replace(self, held=held, round=replace(self.round, draws=(*self.round.draws, placed)))
        return replace(self, held=held, burned=(*self.burned, placed)[-MOST_BURNS_KEPT:])

    def _without_burns(self, ids: set[int]) -> "Play":
        return replace(self, burned=tuple(burn for burn in self.burned if burn.id not in ids))

    def _with_later_cards(
        self, held: tuple[Draw, ...], burned: tuple[Draw, ...] | None, at: datetime
    ) -> "Play":
        play = replace(self, held=held, burned=self.burned if burned is None else burned, waiting_since=at)
        return play._without_burns({draw.id for draw in held})

    def _filed(self, record: Round) -> "Play":
        return replace(self, round=record) if self.round and self.round.number == record.number else self

    def _with(self, **changes: Any) -> "Play":
        return replace(self, round=replace(self.round, **changes)) if self.round else self


def _decided(round: Round, event: play.SeatDecided) -> Round:
    seat, seen = event.seat, round.seen
    if event.agreed_war_tie is not None:
        seen = replace(seen, war_ties=seen.war_ties | {seat: event.agreed_war_tie})
    elif event.approver:
        seen = replace(seen, war_ties={other: tie for other, tie in seen.war_ties.items() if other != seat})
    sensed = {other: tie for other, tie in round.sensed_war_ties.items() if other != seat}
    if event.sensed and event.decision.tie:
        sensed[seat] = event.decision.tie
    return replace(
        round, decisions=round.decisions | {seat: event.decision}, sensed_war_ties=sensed, seen=seen
    )


def _taken_back(draw: Draw) -> Draw:
    return replace(draw, place=None)
