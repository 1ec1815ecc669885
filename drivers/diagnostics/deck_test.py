"""A known number of decks goes through the shoe, and what it read is set against them."""

from collections import Counter
from collections.abc import Iterator

from dealer_assist.game.cards import DECK, Card
from dealer_assist.table.api import signals


class DeckTest:
    def __init__(self, decks: int) -> None:
        self._wanted = Counter(DECK * decks)
        self._read: Counter[Card] = Counter()
        self._faults: Counter[str] = Counter()

    @property
    def passed(self) -> bool:
        return self._read == self._wanted and not self._faults

    def hear(self, signal: signals.Signal) -> str:
        """Counts the signal, and returns a line that tells of it."""
        match signal:
            case signals.CardRead(card):
                self._read[card] += 1
                doubled = "  one too many" if self._read[card] > self._wanted[card] else ""
                return f"{self._read.total():4}  {card}{doubled}"
            case signals.CardUnread():
                return self._fault("Unread", "a card came out unread")
            case signals.CardWithheld():
                return self._fault("Withheld", "the shoe kept a value back, so it cannot drive a live round")
            case signals.CardValue(card):
                return f"      the value kept back was {card}"
            case signals.MessagesLost():
                return self._fault("Damaged", "a message was damaged or lost")
            case signals.CoverCardOut():
                return "      cover card"
            case signals.ShoeWarning(text):
                return f"      {text}"
            case signals.LinkStatus(trouble=str(trouble)):
                return self._fault("Line faults", trouble)
        return "The shoe is online. Draw the cards one by one; Ctrl-C ends the test."

    def summary(self) -> Iterator[str]:
        yield f"Read: {self._read.total()} of {self._wanted.total()}"
        yield f"Missed: {_listed(self._wanted - self._read)}"
        yield f"Doubled: {_listed(self._read - self._wanted)}"
        yield from (f"{fault}: {count}" for fault, count in self._faults.items())

    def _fault(self, kind: str, line: str) -> str:
        self._faults[kind] += 1
        return f"      {line}"


def _listed(cards: Counter[Card]) -> str:
    return " ".join(card + f"(x{cards[card]})" * (cards[card] > 1) for card in DECK if cards[card]) or "none"
