"""The people at the table: they come and go, change their wagers, and mostly go to war."""

from dataclasses import replace
from random import Random

from hardware_sim.felt import Bet
from hardware_sim.house import HouseRules, Scale

# In cents, at a five-dollar table. The odd ones round on surrender, or lie outside a table's limits.
_USUAL_WAGERS = (5_00, 10_00, 10_00, 15_00, 25_00, 25_00, 25_00, 50_00, 100_00)
_ODD_WAGERS = (7_50, 12_50, 35_00, 3_00, 600_00)
_TIE_WAGERS = (1_00, 2_50, 5_00, 5_00, 10_00)


class SimulatedPlayers:
    def __init__(self, house: HouseRules, scale: Scale, seats: int, chance: Random, seats_only: bool) -> None:
        self.seats = range(1, seats + 1)
        self.bets: dict[int, Bet] = {}
        self._house, self._scale, self._chance = house, scale, chance
        # With no amounts, the console cannot know that a seat has only a Tie Wager and no war to fight.
        self._tie_alone = house.tie_alone and not seats_only

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.bets]

    def place_bets(self) -> None:
        chance, seated = self._chance, self.bets
        self.bets = {}
        for seat in self.seats:
            luck = chance.random()
            if seat not in seated:
                if luck < (0.25 if seated else 0.8):
                    self._bet_afresh(seat)
            elif luck > 0.2:
                self.bets[seat] = replace(seated[seat], for_dealer=0)
            elif luck > 0.05:
                self._bet_afresh(seat)
        if not self.bets:
            self._bet_afresh(chance.choice(self.seats))

    def move(self, seat: int) -> int:
        """That player takes their chips to an empty seat."""
        to = self._chance.choice(self.empty_seats)
        self.bets[to] = self.bets.pop(seat)
        return to

    def _bet_afresh(self, seat: int) -> None:
        chance = self._chance
        tie = self._tie_wager(0.3) if self._house.tie_odds else 0
        if tie and self._tie_alone and chance.random() < 0.3:
            self.bets[seat] = Bet(tie=tie)
        else:
            initial = chance.choice(_ODD_WAGERS if chance.random() < 0.12 else _USUAL_WAGERS)
            for_dealer = chance.choice((1_00, 2_50, 5_00)) if chance.random() < 0.1 else 0
            self.bets[seat] = Bet(self._scale.like(initial), tie, self._scale.like(for_dealer))

    def decide(self) -> tuple[str, int]:
        """A tied player's choice, and any Tie Wager on the war deal."""
        if self._house.surrender and self._chance.random() < 0.25:
            return "surrender", 0
        return "war", self._tie_wager(0.4) if self._house.takes_war_ties else 0

    def _tie_wager(self, likelihood: float) -> int:
        return self._scale.like(self._chance.choice(_TIE_WAGERS)) if self._chance.random() < likelihood else 0
