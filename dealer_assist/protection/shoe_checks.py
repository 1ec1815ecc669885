"""The running checks on one shoe. They are told of every card drawn, burns included, and are never stored."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from dealer_assist.game.cards import Card
from dealer_assist.protection.chance import LONGEST_STRETCH, FairShoe
from dealer_assist.protection.ordered import ordered_stretch
from dealer_assist.protection.repeated import Memory, repeated_stretch

Code = Literal["ordered_cards", "repeated_cards", "surplus_card"]

_MOST_DECKS = 16


@dataclass(frozen=True, slots=True)
class CardFinding:
    code: Code
    cards: int
    """How many of the latest cards make the evidence."""


@dataclass(frozen=True, slots=True, repr=False)
class ShoeChecks:
    """It holds hidden cards, so its repr shows no contents. None is a card whose value nobody knows.

    A finding uses up its evidence: if the order or the repeat goes on, it is found again in fresh cards.
    """

    _decks: int
    _continuous: bool
    _memory: Memory
    _out: Mapping[Card, int]
    _asides: tuple[int, ...] = ()
    """The known cards that were out at each shuffle that the latest cards came from."""
    _for_order: tuple[Card | None, ...] = ()
    """The latest cards, latest first, that no finding of order has used."""
    _for_repeat: tuple[Card | None, ...] = ()

    @classmethod
    def start(cls, decks: int, continuous: bool, recent: Sequence[Sequence[Card | None]]) -> Self:
        """A new shoe. `recent` is the cards of earlier shoes of either batch, as drawn, latest last."""
        if not 1 <= decks <= _MOST_DECKS:
            raise ValueError(f"a shoe holds 1 to {_MOST_DECKS} decks, not {decks}")
        return cls(decks, continuous, Memory.of(decks, recent), {})

    def after(self, card: Card | None) -> tuple[Self, tuple[CardFinding, ...]]:
        """The checks once this card is out, and whatever this card proves."""
        for_order = (card, *self._for_order[: LONGEST_STRETCH - 1])
        for_repeat = (card, *self._for_repeat[: LONGEST_STRETCH - 1])
        out, asides, findings = self._out, self._asides, []
        if self._continuous:
            asides = (sum(out.values()), *asides[: LONGEST_STRETCH - 1])
        if card:
            shoe = FairShoe(self._decks, self._continuous, max(asides, default=0))
            if cards := ordered_stretch(for_order, shoe):
                findings.append(CardFinding("ordered_cards", cards))
                for_order = ()
            if cards := repeated_stretch(for_repeat, self._memory, shoe):
                findings.append(CardFinding("repeated_cards", cards))
                for_repeat = ()
            out = {**out, card: out.get(card, 0) + 1}
            if out[card] > self._decks:
                findings.append(CardFinding("surplus_card", 1))
        memory = self._memory.after(card)
        checks = type(self)(self._decks, self._continuous, memory, out, asides, for_order, for_repeat)
        return checks, tuple(findings)

    def returned(self, still_out: Sequence[Card | None]) -> Self:
        """The checks once every other card is back in the shoe. Copies are counted afresh from these."""
        out = Counter(card for card in still_out if card)
        if self._continuous:
            # A continuous shuffler that has stopped mixing deals one order on from round to round.
            return replace(self, _out=out)
        return replace(self, _out=out, _asides=(out.total(),), _for_order=(), _for_repeat=())
