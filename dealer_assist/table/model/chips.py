"""A change of the table's chips or currency, and the amounts that its money can and cannot make."""

from collections.abc import Iterable

from dealer_assist.game.chips import ChipSet, default_chips
from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation, smallest_unit
from dealer_assist.game.rules import Rules
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.model.event import Event, event


@event("chips_changed")
class ChipsChanged(Event):
    """Made at a closed table. The rules that are paid in the new chips follow it."""

    currency: str
    chips: ChipSet
    previous_currency: str

    @property
    def changes_currency(self) -> bool:
        return self.currency != self.previous_currency


def check_in_chips(rules: Rules, *amounts: Money) -> None:
    """What lies on the felt is chips, so an amount that they cannot make was mistyped."""
    if not all(map(rules.chips.can_make, amounts)):
        raise Refusal("This table's chips cannot make that amount.")


def check_in_currency(currency: str, amount: Money) -> None:
    if amount.cents % smallest_unit(currency).cents:
        raise Refusal(f"An amount in {currency} is a whole number.")


def check_denominations(rules: Rules, values: Iterable[Money], notation: Notation) -> None:
    """A house that lists no chips may have any in its tray."""
    strange = [value for value in values if value not in rules.chips.colours]
    if strange and rules.chips != default_chips(rules.currency):
        raise Refusal(f"This table has no chip of {notation.spoken(strange[0])}.")
