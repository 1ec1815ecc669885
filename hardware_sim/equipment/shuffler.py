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
        self.shuffled = False
        """The cards inside have been through a whole shuffle."""
        self._chance = chance
        self._run = 0.0

    def put_in(self, cards: list[Card]) -> None:
        self.cards += cards
        self.shuffled = False
        if self.state != "FAULT":
            self.state, self.counted = "LOADED", 0

    def take_out(self) -> list[Card]:
        cards, self.cards, self.shuffled = self.cards, [], False
        if self.state != "FAULT":
            self.state = "EMPTY"
        return cards

    def start(self) -> None:
        if self.state == "LOADED":
            self.state, self.cycle, self.counted, self._run = "SHUFFLING", self.cycle + 1, 0, 0.0
            self.shuffled = False

    def reset(self) -> None:
        if self.state == "FAULT":
            self.state, self.fault = "LOADED" if self.cards else "EMPTY", None

    def stop(self, fault: Stoppage) -> None:
        self.state, self.fault = "FAULT", fault

    def restart(self) -> None:
        """A cut in the power. It forgets its cycle number, and whether its cards were shuffled."""
        self.cycle, self.counted = 0, 0
        if self.state == "SHUFFLING":
            self.stop("POWER")
        elif self.state == "READY":
            self.state = "LOADED"

    def run(self, seconds: float) -> None:
        if self.state != "SHUFFLING":
            return
        self._run += seconds
        self.counted = int(len(self.cards) * min(self._run / self.seconds, 1))
        if self._run >= self.seconds:
            self._chance.shuffle(self.cards)
            self.state, self.shuffled = "READY", True
