"""What has really been done to cards at real tables, done to the cards of a shoe change."""

from random import Random

from dealer_assist.game.cards import DECK, Card
from hardware_sim.faults import Fault, Staged

CARDS_LEFT_BEHIND = 16


def tamper(staged: Staged, chance: Random, fresh: list[Card], last_pass: list[Card]) -> list[Card]:
    """The cards that really go in the shoe. `last_pass` is the same batch in the order it was last dealt."""
    if staged.strikes(Fault.SORT_MODE):
        return sorted(fresh, key=DECK.index)
    if staged.strikes(Fault.NEW_DECKS):
        return _as_packed(len(fresh) // len(DECK))
    if last_pass and staged.strikes(Fault.FALSE_SHUFFLE):
        # More than lies behind any cover card, so that some of it is dealt wherever the stack is cut.
        kept, rest = last_pass[: len(last_pass) * 2 // 5], last_pass[len(last_pass) * 2 // 5 :]
        return kept + chance.sample(rest, len(rest))
    if staged.strikes(Fault.EXTRA_CARD):
        fresh.insert(chance.randrange(len(fresh)), chance.choice(DECK))
    return fresh


def _as_packed(decks: int) -> list[Card]:
    up = "A23456789TJQK"
    suits = (("H", up), ("C", up), ("D", up[::-1]), ("S", up[::-1]))
    return [Card(rank + suit) for suit, ranks in suits for rank in ranks] * decks
