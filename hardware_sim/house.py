"""The house's rules and money, and the screen, as the simulator reads them from the table's public JSON."""

from dataclasses import dataclass, fields
from decimal import Decimal
from functools import lru_cache
from typing import Any, Self

from hardware_sim.chips import PENNSYLVANIA, HouseChips

Json = dict[str, Any]


@lru_cache(maxsize=1024)
def cents(amount: str) -> int:
    return int(Decimal(amount) * 100)


def written(amount: int) -> str:
    return f"{Decimal(amount) / 100:.2f}"


def alert_in(view: Json, code: str) -> Json | None:
    return next((alert for alert in view["alerts"] if alert["code"] == code), None)


def hands_in_play(shown: Json) -> dict[int, Json]:
    """A round's, by seat."""
    return {hand["seat"]: hand for hand in shown["hands"] if hand["outcome"] != "returned"}


def currency_of(said: Json) -> str:
    """From the table's `rules` or its `house`. The rules leave out dollars, and Pennsylvania's chips."""
    currency: str = said.get("currency", "USD")
    return currency


def chips_of(said: Json) -> HouseChips:
    return _listed(tuple(said["chips"].items())) if "chips" in said else PENNSYLVANIA


@lru_cache(maxsize=64)
def _listed(colours: tuple[tuple[str, str], ...]) -> HouseChips:
    return HouseChips(tuple(sorted(((cents(value), colour) for value, colour in colours), reverse=True)))


@dataclass(frozen=True, slots=True)
class Scale:
    """How high a table plays. The simulator's people think in the amounts of a five-dollar table."""

    chips: HouseChips
    minimum: int

    @classmethod
    def from_view(cls, view: Json) -> Self:
        chips = chips_of(view["rules"])
        return cls(chips, cents(view["limits"]["minimum"]) or chips.values[-1])

    def like(self, amount: int) -> int:
        """As much at this table, in its own chips."""
        return self.chips.at_least(-(-amount * self.minimum // 5_00))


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
    chips: HouseChips

    @classmethod
    def from_json(cls, rules: Json) -> Self:
        settings: Json = rules | {"chips": chips_of(rules)}
        return cls(**{field.name: settings[field.name] for field in fields(cls)})

    def surrender_returns(self, stake: int) -> int:
        """Half, rounded up to a multiple of `smallest_chip` that the chips can make, within the stake."""
        back, step = (stake + 1) // 2, cents(self.smallest_chip)
        while back < stake and (back % step or not self.chips.can_make(back)):
            back = self.chips.at_least(back + -back % step)
        return min(back, stake)

    @property
    def has_cover_card(self) -> bool:
        return self.cover_card and self.shuffle != "continuous"

    @property
    def takes_war_ties(self) -> bool:
        return self.tie_on_war and self.tie_odds > 0
