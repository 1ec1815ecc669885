"""The felt: the latest round, held cards, and any doubt about them."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from dealer_assist.game.layout import DISCARD
from dealer_assist.game.payouts import Payout
from dealer_assist.table.api.view import Doubt
from dealer_assist.table.model import play_events as play
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.round import Draw, Round
from dealer_assist.table.model.shoe import ShoeLoaded
from dealer_assist.table.model.tray import TableClosed, TableOpened

MOST_BURNS_KEPT = 40


@dataclass(frozen=True, slots=True)
class Play:
    last_round: int = 0
    last_draw: int = 0
    round: Round | None = None
    """The open round, or else the last."""
    earlier: Round | None = None
    """Another round whose calls the dealer still needs to see."""
    held: tuple[Draw, ...] = ()
    burned: tuple[Draw, ...] = ()
    """Since the last round. They open the next one's record, in case a correction must deal them."""
    paid_before_call: tuple[Payout, ...] | None = None
    """What the dealer had done before the latest call, for as long as that call could be taken back."""
    doubt: Doubt | None = None
    waiting_since: datetime | None = None
    """When the cards last moved, or None once the dealer has vouched for how they lie."""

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
            case play.HeldCardsCorrected(held):
                return replace(self._without_burns({draw.id for draw in held}), held=held, waiting_since=at)
            case play.FeltDoubted("extra_card" | "unseen_result" as cause) if (
                self.paid_before_call is not None
            ):
                # A card straight after a call means the dealer is still dealing, and has not acted on it.
                return replace(self._with(paid=self.paid_before_call, shown=False), doubt=cause)
            case play.FeltDoubted(cause, unseen):
                return replace(self._with(shown=False) if unseen else self, doubt=cause)
            case play.FeltChecked():
                return replace(self._with(shown=True), doubt=None, waiting_since=None)
            case ShoeLoaded():
                return replace(self, burned=())
            case TableClosed() | TableOpened() if self.round:
                # A count takes in whatever was called before it.
                return replace(self._with(paid=self.round.told()), earlier=None, paid_before_call=None)
        return self._apply_to_round(event, at)

    def _apply_to_round(self, event: Event, at: datetime) -> "Play":
        match event:
            case play.RoundOpened(record, rushed):
                burns = tuple(replace(draw, ruling="discard", place=DISCARD) for draw in self.burned)
                opened, earlier = replace(record, draws=burns), self.round if rushed else None
                return replace(
                    self, last_round=record.number, round=opened, earlier=earlier, burned=(), waiting_since=at
                )
            case play.CardKeyed(_, keyed, card) if self.round:
                draws = (replace(draw, card=card) if draw.id == keyed else draw for draw in self.round.draws)
                return replace(self._with(draws=tuple(draws)), waiting_since=at)
            case play.SeatDecided(_, seat, decision, paid) if self.round:
                decided = self._with(decisions=self.round.decisions | {seat: decision}, paid=paid)
                return replace(decided, waiting_since=at)
            case play.PayoutsCalled(_, deals, outcomes, payouts, paid, shown) if self.round:
                kept = self.round.decisions_left_by(outcomes)
                return replace(self, paid_before_call=self.round.told())._with(
                    deals=deals, outcomes=outcomes, payouts=payouts, paid=paid, shown=shown, decisions=kept
                )
            case play.WarCalledOff(_, burns) if self.round:
                back = (taken_back(draw) for draw in self.round.draws if draw.id in burns)
                kept_draws = tuple(draw for draw in self.round.draws if draw.id not in burns)
                return replace(self._with(draws=kept_draws), held=(*back, *self.held))
            case play.RoundSettled(record):
                return self._filed(record)
            case play.RoundCorrected(record, held=held):
                line = self.held if held is None else held
                filed = self._filed(record)._without_burns({draw.id for draw in line})
                before_call = record.paid if filed.round is record else self.paid_before_call
                return replace(filed, held=line, paid_before_call=before_call, waiting_since=at)
            case play.RoundWithdrawn(number, restored, keeps_number) if self.round:
                held = (*map(taken_back, self.round.draws), *self.held)
                last_round = number if keeps_number else number - 1
                return replace(self, last_round=last_round, round=restored, earlier=None, held=held)
        return self

    def _placed(self, event: play.CardPlaced) -> "Play":
        draw = next(draw for draw in self.held if draw.id == event.draw)
        seal = None if event.card or event.unreadable else draw.seal
        placed = replace(draw, place=event.place, card=event.card or draw.card, seal=seal)
        held = tuple(other for other in self.held if other is not draw)
        if event.round and self.round:
            return replace(self, held=held, round=replace(self.round, draws=(*self.round.draws, placed)))
        return replace(self, held=held, burned=(*self.burned, placed)[-MOST_BURNS_KEPT:])

    def _without_burns(self, ids: set[int]) -> "Play":
        return replace(self, burned=tuple(burn for burn in self.burned if burn.id not in ids))

    def _filed(self, record: Round) -> "Play":
        latest = self.round is not None and self.round.number == record.number
        return replace(self, round=record) if latest else replace(self, earlier=record)

    def _with(self, **changes: Any) -> "Play":
        return replace(self, round=replace(self.round, **changes)) if self.round else self


def taken_back(draw: Draw) -> Draw:
    return replace(draw, place=None)
