"""What the screen says lies on the felt. It is made from the view, so it holds no hidden card."""

from dataclasses import dataclass

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place
from dealer_assist.table.api.view import View
from drivers.camera.calibration import Spot


@dataclass(frozen=True, slots=True)
class ExpectedCard:
    draw: int
    place: Place
    card: Card | None
    """None while it is unread."""

    @property
    def spot(self) -> Spot:
        return Spot.of(self.place)


@dataclass(frozen=True, slots=True)
class Expectation:
    round: int = 0
    cards: tuple[ExpectedCard, ...] = ()
    """Those face up, in the order drawn."""
    seats: tuple[int, ...] = ()
    """Those dealt in."""
    due: bool = False
    settled: bool = True
    void: bool = False
    corrected: bool = False
    held: int = 0
    keyed: bool = False
    clock_ahead: int = 0

    @property
    def may_lag(self) -> bool:
        """Whether the dealer can rightly have laid cards that the screen does not show yet."""
        return not self.settled and (self.keyed or self.held > 0)


def expectation_of(view: View) -> Expectation:
    if (round := view.round) is None:
        return Expectation(clock_ahead=view.clock_ahead)
    return Expectation(
        round=round.number,
        cards=tuple(
            ExpectedCard(card.draw, card.place, card.card)
            for card in round.draws
            if card.place and card.face != "down"
        ),
        seats=tuple(hand.seat for hand in round.hands if hand.outcome != "returned"),
        due=round.due is not None,
        settled=round.settled,
        void=round.void,
        corrected=round.corrected,
        held=view.held,
        keyed=view.keyed_cards,
        clock_ahead=view.clock_ahead,
    )
