"""The house's rules as the simulated dealer knows them, read from the table's public JSON."""

from dataclasses import dataclass, fields
from decimal import Decimal
from functools import lru_cache
from typing import Any, Self

Json = dict[str, Any]


@lru_cache(maxsize=1024)
def cents(amount: str) -> int:
    return int(Decimal(amount) * 100)


def written(amount: int) -> str:
    return f"{Decimal(amount) / 100:.2f}"


@dataclass(frozen=True, slots=True)
class HouseRules:
    decks_per_shoe: int
    shuffle: str
    cover_card: bool
    burn_new_shoe: int
    burn_new_dealer: int
    burn_each_round: int
    surrender: bool
    smallest_chip: str
    war_burn: int
    war_burn_at: str
    war_order: str
    second_tie: str
    tie_odds: int
    tie_on_war: bool
    tie_alone: bool

    @classmethod
    def from_json(cls, rules: Json) -> Self:
        return cls(**{field.name: rules[field.name] for field in fields(cls)})

    @property
    def has_cover_card(self) -> bool:
        return self.cover_card and self.shuffle != "continuous"

    @property
    def takes_war_ties(self) -> bool:
        return self.tie_on_war and self.tie_odds > 0
