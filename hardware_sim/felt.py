"""One round as it really lies on the felt, and the chips that really change hands. Amounts are cents."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, Self

from dealer_assist.game.cards import Card
from hardware_sim.equipment.shoe import DrawnCard
from hardware_sim.house import HouseRules, Json, cents, written

DEALER = 0
BURN = -1
_LOW_TO_HIGH = "23456789TJQKA"

Stack = tuple[str, bool]
"""A wager's name, and whether it is for the dealer."""


def margin(card: str, dealers: str) -> int:
    """How many ranks a seat's card lies above the dealer's."""
    return _LOW_TO_HIGH.index(card[0]) - _LOW_TO_HIGH.index(dealers[0])


@dataclass(frozen=True, slots=True)
class Bet:
    initial: int = 0
    tie: int = 0
    for_dealer: int = 0

    @classmethod
    def from_json(cls, wager: Json) -> Self:
        return cls(cents(wager["initial"]), cents(wager["tie"]), cents(wager["for_dealer"]))

    @property
    def keyed(self) -> Json:
        return {
            "initial": written(self.initial),
            "tie": written(self.tie),
            "for_dealer": written(self.for_dealer),
        }


NO_BET = Bet()


@dataclass(slots=True)
class RealHand:
    house: HouseRules
    bet: Bet
    choice: str | None = None
    """`war` or `surrender`, once a tied player has been asked."""
    war_tie: int = 0
    margins: list[int] = field(default_factory=list)
    """One for each deal that is out."""
    cards: list[Card] = field(default_factory=list)
    returned: bool = False

    @property
    def outcome(self) -> str | None:
        if self.returned:
            return "returned"
        if not self.margins:
            return None
        wars, last = len(self.margins) - 1, self.margins[-1]
        if self.choice == "surrender" and not self.margins[0]:
            return "surrender"
        if last:
            return ("war_" if wars else "") + ("win" if last > 0 else "lose")
        return "war_tie" if wars and self.house.second_tie != "war_again" else "tie"

    @property
    def playing(self) -> bool:
        return self.outcome is None or (self.outcome == "tie" and self.bet.initial > 0)

    @property
    def gains(self) -> dict[Stack, int]:
        """What has been won or lost so far on each stack of chips that the cards have settled."""
        if self.returned:
            return {}
        gains = {}
        ties = [("tie", self.bet.tie), ("war_tie", self.war_tie)]
        for (wager, stake), apart in zip(ties, self.margins, strict=False):
            if stake:
                gains[wager, False] = -stake if apart else stake * self.house.tie_odds
        for for_dealer, stake in ((False, self.bet.initial), (True, self.bet.for_dealer)):
            if stake:
                gains |= {
                    (wager, for_dealer): gain for wager, gain in self.worth(self.outcome, stake).items()
                }
        return gains

    @property
    def won(self) -> int:
        return sum(gain for (_, for_dealer), gain in self.gains.items() if not for_dealer)

    @property
    def won_for_dealer(self) -> int:
        return sum(gain for (_, for_dealer), gain in self.gains.items() if for_dealer)

    @property
    def tokes(self) -> int:
        """What goes into the dealers' box: their wagers and winnings, less whatever the house took."""
        staked = sum(self.stake(stack) for stack in self.gains if stack[1])
        return staked + self.won_for_dealer

    def stake(self, stack: Stack) -> int:
        initial = self.bet.for_dealer if stack[1] else self.bet.initial
        war = initial * (len(self.margins) - 1)
        return {"initial": initial, "war": war, "tie": self.bet.tie, "war_tie": self.war_tie}[stack[0]]

    def worth(self, outcome: str | None, stake: int) -> dict[str, int]:
        """What that outcome gains an Initial Wager of `stake`, and its War Wagers."""
        war = stake * (len(self.margins) - 1)
        match outcome:
            case "win" | "lose":
                return {"initial": stake if outcome == "win" else -stake}
            case "surrender":
                return {"initial": self.house.surrender_returns(stake) - stake}
            case "war_lose":
                return {"initial": -stake, "war": -war}
            case "war_win" | "war_tie":
                double = outcome == "war_tie" and self.house.second_tie == "pays_double"
                return {"initial": 0, "war": 2 * war if double else war}
        return {}


@dataclass(slots=True)
class SeatChips:
    """What the dealer has really done at one seat in one round, right or wrong."""

    moved: dict[Stack, int] = field(default_factory=dict)
    """What the seat has gained on each stack. Differences count as a stack of their own."""
    how: Literal["screen", "felt"] | None = None
    """What the dealer went by when last settling it, until they tell the console."""
    carried_out: dict[Stack, int] = field(default_factory=dict)
    """Calls that may still be on the screen, which the dealer remembers having done."""
    uncalled: set[Stack] = field(default_factory=set)
    """Stacks that the dealer settled though the screen had no amount for them."""

    def gained(self, *, for_dealer: bool) -> int:
        return sum(gain for stack, gain in self.moved.items() if stack[1] == for_dealer)


class RealRound:
    def __init__(self, number: int, house: HouseRules, bets: dict[int, Bet]) -> None:
        self.number, self.house = number, house
        self.hands = {seat: RealHand(house, bet) for seat, bet in sorted(bets.items())}
        self.dealer: list[Card] = []
        self.drawn: list[DrawnCard] = []
        self.chips: dict[int, SeatChips] = defaultdict(SeatChips)
        self.discards: list[DrawnCard] = []
        """Cards that came out face up and were burned."""
        self.skipped: set[int] = set()
        """Seats that had a wager and got no card."""
        self.guesses: dict[int, Bet] = {}
        """The wrong amounts that the console has carried, for as long as nobody puts them right."""
        self.seats_only = self.void = False
        self.muddled = False
        """Something went wrong, so for a while the table may have laid the cards out otherwise."""

    @property
    def playing(self) -> list[int]:
        return [seat for seat, hand in self.hands.items() if hand.playing]

    @property
    def paid_out(self) -> int:
        return sum(sum(hand.gains.values()) for hand in self.hands.values())

    def as_keyed(self, seat: int) -> RealHand:
        """The real cards and choice, with the amounts that the dealer has left the console."""
        hand = self.hands[seat]
        if self.seats_only:
            return RealHand(self.house, NO_BET, hand.choice, 0, hand.margins, hand.cards, hand.returned)
        bet = self.guesses.get(seat, hand.bet)
        return RealHand(self.house, bet, hand.choice, hand.war_tie, hand.margins, hand.cards, hand.returned)

    def order_of_deal(self) -> list[int]:
        """Where each card of the next deal goes: a seat's number, DEALER or BURN."""
        house, seats = self.house, self.playing
        if not self.dealer:
            return [BURN] * house.burn_each_round + seats + [DEALER]
        first, second = (seats, [DEALER]) if house.war_order == "players_first" else ([DEALER], seats)
        runs = {
            "once": [first + second],
            "players_and_dealer": [first, second],
            "every_card": [[place] for place in first + second],
        }[house.war_burn_at]
        return [place for run in runs for place in [BURN] * house.war_burn + run]

    def lay(self, place: int, drawn: DrawnCard) -> None:
        drawn.face_up = place != BURN
        if place != BURN:
            cards = self.dealer if place == DEALER else self.hands[place].cards
            drawn.lies = place, len(cards)
            cards.append(drawn.card)

    def compare_cards(self) -> None:
        """Once a deal is out."""
        for seat in self.playing:
            hand = self.hands[seat]
            hand.margins.append(margin(hand.cards[-1], self.dealer[-1]))

    def give_all_back(self) -> None:
        self.void = True
        for hand in self.hands.values():
            hand.returned = True
