"""One round as it really lies on the felt, and the chips that really change hands. Amounts are cents."""

from dataclasses import dataclass, field, replace

from dealer_assist.game.cards import Card
from hardware_sim.equipment.shoe import DrawnCard
from hardware_sim.house import HouseRules, Json, cents, written

DEALER = 0
BURN = -1
_LOW_TO_HIGH = "23456789TJQKA"


@dataclass(frozen=True, slots=True)
class Bet:
    initial: int = 0
    tie: int = 0
    for_dealer: int = 0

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
    bet: Bet
    tie_down: int
    """The Tie Wager that rides on the next deal."""
    cards: list[Card] = field(default_factory=list)
    playing: bool = True
    won: int = 0
    won_for_dealer: int = 0

    def finish(self, times: int) -> None:
        self.won += self.bet.initial * times
        self.won_for_dealer += self.bet.for_dealer * times
        self.playing = False


class RealRound:
    def __init__(self, number: int, house: HouseRules, bets: dict[int, Bet]) -> None:
        self.number, self.house = number, house
        self.hands = {seat: RealHand(bet, bet.tie) for seat, bet in sorted(bets.items())}
        self.dealer: list[Card] = []
        self.drawn: list[DrawnCard] = []
        self.void = False
        self.muddled = False
        """Something went wrong, so for a while the table may have laid the cards out otherwise."""

    @property
    def playing(self) -> list[int]:
        return [seat for seat, hand in self.hands.items() if hand.playing]

    @property
    def paid_out(self) -> int:
        return sum(hand.won + hand.won_for_dealer for hand in self.hands.values())

    def margin(self, seat: int, deal: int) -> int:
        """How many ranks the seat's card lies above the dealer's."""
        return _LOW_TO_HIGH.index(self.hands[seat].cards[deal][0]) - _LOW_TO_HIGH.index(self.dealer[deal][0])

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

    def pay_deal(self) -> None:
        """Takes and pays all that the deal just finished has decided."""
        wars = len(self.dealer) - 1
        for seat in self.playing:
            hand = self.hands[seat]
            margin = self.margin(seat, wars)
            hand.won += -hand.tie_down if margin else hand.tie_down * self.house.tie_odds
            hand.tie_down = 0
            if margin > 0:
                hand.finish(wars or 1)
            elif margin < 0 or not hand.bet.initial:
                hand.finish(-1 - wars)
            elif wars and self.house.second_tie != "war_again":
                hand.finish(2 if self.house.second_tie == "pays_double" else 1)

    def surrender(self, seat: int) -> None:
        hand = self.hands[seat]
        hand.won -= self._forfeit(hand.bet.initial)
        hand.won_for_dealer -= self._forfeit(hand.bet.for_dealer)
        hand.playing = False

    def find_chip(self, seat: int, chip: int) -> Bet:
        """The Initial Wager of a seat that did not tie turns out to have been that much more."""
        hand = self.hands[seat]
        hand.bet = replace(hand.bet, initial=hand.bet.initial + chip)
        hand.won += chip if self.margin(seat, deal=0) > 0 else -chip
        return hand.bet

    def give_all_back(self) -> None:
        self.void = True
        for hand in self.hands.values():
            hand.won, hand.won_for_dealer, hand.playing = 0, 0, False

    def _forfeit(self, stake: int) -> int:
        """The player gets chips back, one at a time, until they have half their stake."""
        chip = cents(self.house.smallest_chip)
        chips, short = divmod(stake, 2 * chip)
        return max(stake - (chips + bool(short)) * chip, 0)
