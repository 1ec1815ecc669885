"""The people at the table: they come and go, change their wagers, and mostly go to war."""

from dataclasses import replace
from random import Random

from hardware_sim.felt import NO_BET, Bet
from hardware_sim.house import HouseRules, Scale

# In cents, at a five-dollar table. The odd ones round on surrender, or lie outside a table's limits.
_USUAL_WAGERS = (5_00, 10_00, 10_00, 15_00, 25_00, 25_00, 25_00, 50_00, 100_00)
_ODD_WAGERS = (7_50, 12_50, 35_00, 3_00, 600_00)
_TIE_WAGERS = (1_00, 2_50, 5_00, 5_00, 10_00)

_ROUND_WAGERS = (5_00, 10_00, 15_00, 20_00, 25_00, 50_00, 75_00, 100_00)
_UNEVEN_WAGERS = (30_00, 35_00, 40_00, 45_00, 60_00, 65_00, 85_00, 110_00, 125_00)
_CHANGES, _TO_AN_UNEVEN_ONE = 3 / 5, 1 / 3
_LEAVES, _JOINS, _MOVES = 1 / 20, 1 / 2, 1 / 3
"""In a round, for the whole table."""


class SimulatedPlayers:
    surrenders, war_ties = 0.25, 0.4
    """The shares of ties that are given up, and of wars that get a Tie Wager."""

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
        if self._house.surrender and self._chance.random() < self.surrenders:
            return "surrender", 0
        return "war", self._tie_wager(self.war_ties) if self._house.takes_war_ties else 0

    def _tie_wager(self, likelihood: float) -> int:
        return self._scale.like(self._chance.choice(_TIE_WAGERS)) if self._chance.random() < likelihood else 0


class RestlessPlayers(SimulatedPlayers):
    """A full table whose players change their wagers on most rounds, as real ones do."""

    surrenders = 0.1

    def __init__(
        self, house: HouseRules, scale: Scale, seats: int, chance: Random, ties: float = 0.15
    ) -> None:
        """That share of new wagers has a Tie Wager beside it."""
        super().__init__(house, scale, seats, chance, seats_only=False)
        self._ties = ties if house.tie_odds else 0
        self.war_ties = 2 * self._ties

    def place_bets(self) -> None:
        chance, seated = self._chance, self.bets
        # Tokes are keyed by the dealer, and these players are here to be read by the cameras.
        self.bets = {seat: replace(bet, for_dealer=0) for seat, bet in seated.items()}
        if seated and self.empty_seats and chance.random() < _MOVES:
            self.move(chance.choice(sorted(self.bets)))
        joining = [chance.choice(self.empty_seats)] if self.empty_seats and chance.random() < _JOINS else []
        if len(self.bets) > 2 and chance.random() < _LEAVES:
            del self.bets[chance.choice(sorted(self.bets))]
        changing = [seat for seat in sorted(self.bets) if chance.random() < _CHANGES]
        for seat in changing + joining if seated else self.seats:
            amounts = _UNEVEN_WAGERS if chance.random() < _TO_AN_UNEVEN_ONE else _ROUND_WAGERS
            old = self.bets.get(seat, NO_BET).initial
            others = [amount for amount in map(self._scale.like, amounts) if amount != old]
            self.bets[seat] = Bet(chance.choice(others or [old]), self._tie_wager(self._ties))
