"""One house's game: every setting that changes how cards are dealt or wagers paid."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, field_validator

from dealer_assist.game.cards import DECK
from dealer_assist.game.chips import PENNSYLVANIA, ChipSet
from dealer_assist.game.money import Amount, Money
from dealer_assist.game.notation import DEFAULT_CURRENCY
from dealer_assist.mistakes import Form

MOST_SEATS = 9

_Burns = Annotated[int, Field(strict=True, ge=0, le=10)]


class RuleSettings(Form):
    """What [rules] can set."""

    preset: str
    enforce_regulation: StrictBool

    decks_per_shoe: Annotated[int, Field(strict=True, ge=1, le=16)]
    shuffle: Literal["batches", "hand", "continuous"]
    cover_card: StrictBool
    card_hours: Annotated[int, Field(strict=True, ge=0, le=720)]
    burn_new_shoe: _Burns
    burn_new_dealer: _Burns
    burn_each_round: _Burns

    surrender: StrictBool
    smallest_chip: Amount
    war_burn: _Burns
    war_burn_at: Literal["once", "players_and_dealer", "every_card"]
    war_order: Literal["players_first", "dealer_first"]
    second_tie: Literal["pays_double", "pays_even", "war_again"]

    tie_odds: Annotated[int, Field(strict=True, ge=0, le=100)]
    tie_on_war: StrictBool
    tie_alone: StrictBool

    points: StrictBool
    starting_stack: Amount
    session_rounds: Annotated[int, Field(strict=True, ge=0, le=100_000)]
    session_minutes: Annotated[float, Field(strict=True, ge=0, le=10_000)]

    @field_validator("smallest_chip")
    @classmethod
    def _worth_something(cls, chip: Money) -> Money:
        if not chip:
            raise ValueError("must be 0.01 or more")
        return chip


class Rules(RuleSettings):
    """A whole rule set, with the money that it is paid in.

    It is journaled in full, so a stored round never depends on today's presets or today's chips.
    """

    currency: str = Field(DEFAULT_CURRENCY, exclude_if=lambda currency: currency == DEFAULT_CURRENCY)
    chips: ChipSet = Field(PENNSYLVANIA, exclude_if=lambda chips: chips == PENNSYLVANIA)

    def has_money_of(self, other: "Rules") -> bool:
        return (self.currency, self.chips) == (other.currency, other.chips)

    @property
    def cards_per_shoe(self) -> int:
        return self.decks_per_shoe * len(DECK)

    @property
    def offers_war_tie(self) -> bool:
        return self.tie_on_war and self.tie_odds > 0

    @property
    def second_tie_odds(self) -> int:
        """What the War Wager pays on a tie that ends the war."""
        return 2 if self.second_tie == "pays_double" else 1

    @property
    def asks_tied_seats(self) -> bool:
        """Whether a tied seat has anything to say before the war."""
        return self.surrender or self.offers_war_tie
