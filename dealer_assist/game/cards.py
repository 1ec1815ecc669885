"""Playing cards, written rank then suit: AS, TD, 9H."""

from typing import Any, Self

from pydantic_core import CoreSchema, core_schema

RANKS = "23456789TJQKA"
SUITS = "CDHS"


class Card(str):
    """One of the 52 cards. Letter case is free on the way in, and a ten may be written 10."""

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        code = text.strip().upper().replace("10", "T", 1)
        if len(code) != 2 or code[0] not in RANKS or code[1] not in SUITS:
            raise ValueError("a card is a rank (2-9, T, J, Q, K, A) and then a suit (C, D, H, S)")
        return super().__new__(cls, code)

    @property
    def rank(self) -> str:
        return self[0]

    @property
    def suit(self) -> str:
        return self[1]

    @property
    def strength(self) -> int:
        """2 for a two, up to 14 for an ace. Suits never count."""
        return RANKS.index(self[0]) + 2

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema())


DECK = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
