"""The people at the table: they come and go, change their wagers, and mostly go to war."""

from random import Random

from hardware_sim.felt import Bet
from hardware_sim.house import House

# In cents. Some are odd on purpose: they round on surrender, or lie outside a table's limits.
_INITIAL_WAGERS = (5_00, 10_00, 10_00, 15_00, 25_00, 25_00, 25_00, 50_00, 100_00, 7_50, 12_50, 35_00, 600_00)
_TIE_WAGERS = (1_00, 2_50, 5_00, 5_00, 10_00)


class Players:
    def __init__(self, house: House, seats: int, chance: Random) -> None:
        self.seats = range(1, seats + 1)
        self.bets: dict[int, Bet] = {}
        self._house, self._chance = house, chance

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.bets]

    def place_bets(self) -> None:
        chance = self._chance
        for seat in self.seats:
            if seat not in self.bets:
                if chance.random() < 0.08:
                    self.join(seat)
            elif chance.random() < 0.05:
                del self.bets[seat]
            elif chance.random() < 0.15:
                self.join(seat)
        if not self.bets:
            for seat in chance.sample(self.seats, (len(self.seats) + 2) // 2):
                self.join(seat)

    def join(self, seat: int) -> None:
        chance = self._chance
        tie = self._tie_wager(0.3) if self._house.tie_odds else 0
        if tie and self._house.tie_alone and chance.random() < 0.3:
            self.bets[seat] = Bet(tie=tie)
        else:
            for_dealer = chance.choice((1_00, 2_50, 5_00)) if chance.random() < 0.06 else 0
            self.bets[seat] = Bet(chance.choice(_INITIAL_WAGERS), tie, for_dealer)

    def decide(self) -> tuple[str, int]:
        """A tied player's choice, and any Tie Wager on the war deal."""
        if self._house.surrender and self._chance.random() < 0.25:
            return "surrender", 0
        return "war", self._tie_wager(0.4) if self._house.takes_war_ties else 0

    def _tie_wager(self, likelihood: float) -> int:
        return self._chance.choice(_TIE_WAGERS) if self._chance.random() < likelihood else 0
