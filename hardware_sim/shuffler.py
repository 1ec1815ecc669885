"""An automated shuffler. It takes time, and it counts the cards that are really inside it."""

from random import Random
from typing import Literal

from dealer_assist.game.cards import Card

State = Literal["EMPTY", "LOADED", "SHUFFLING", "READY", "FAULT"]
Stoppage = Literal["JAM", "DOOR", "POWER", "SORT_MODE"]


class Shuffler:
    def __init__(self, chance: Random, seconds: float = 40) -> None:
        self.seconds = seconds
        self.state: State = "EMPTY"
        self.cycle = 0
        self.counted = 0
        self.fault: Stoppage | None = None
        self.cards: list[Card] = []
        self.stops_with: Stoppage | None = None
        """Set this, and the shuffle under way, or else the next, stops at its halfway point."""
        self.miscounts_by = 0
        """Set this, and the next count is out by so many cards."""
        self._chance = chance
        self._run = 0.0

    def put_in(self, cards: list[Card]) -> None:
        self.cards += cards
        if self.state != "FAULT":
            self.state, self.counted = "LOADED", 0

    def take_out(self) -> list[Card]:
        cards, self.cards = self.cards, []
        if self.state != "FAULT":
            self.state = "EMPTY"
        return cards

    def start(self) -> None:
        if self.state == "LOADED":
            self.state, self.cycle, self.counted, self._run = "SHUFFLING", self.cycle + 1, 0, 0.0

    def reset(self) -> None:
        if self.state == "FAULT":
            self.state, self.fault = "LOADED" if self.cards else "EMPTY", None

    def restart(self) -> None:
        """A cut in the power. It forgets its cycle number, and whether its cards were shuffled."""
        self.cycle, self.counted = 0, 0
        if self.state == "SHUFFLING":
            self.state, self.fault = "FAULT", "POWER"
        elif self.state == "READY":
            self.state = "LOADED"

    def run(self, seconds: float) -> None:
        if self.state != "SHUFFLING":
            return
        self._run += seconds
        done = min(self._run / self.seconds, 1)
        if self.stops_with and done >= 0.5:
            self.state, self.fault, self.stops_with = "FAULT", self.stops_with, None
            self.counted = len(self.cards) // 2
        elif done == 1:
            self._chance.shuffle(self.cards)
            self.state, self.counted, self.miscounts_by = "READY", len(self.cards) + self.miscounts_by, 0
        else:
            self.counted = int(len(self.cards) * done)
