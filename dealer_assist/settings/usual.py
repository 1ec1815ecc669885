"""The usual chips and limits of some currencies, for a new table to start from."""

import tomllib
from importlib.resources import files

from dealer_assist.game.chips import ChipSet
from dealer_assist.game.money import Money
from dealer_assist.game.notation import DEFAULT_LOCALE
from dealer_assist.mistakes import Form


class UsualHouse(Form):
    locale: str
    chips: ChipSet
    minimum: Money
    maximum: Money
    tie_minimum: Money
    late_change_limit: Money
    cash_report_level: Money | None
    """None where only the house can know it."""


_TEXT = files("dealer_assist.settings").joinpath("usual.toml").read_text(encoding="utf-8")
USUAL = {currency: UsualHouse(**house) for currency, house in tomllib.loads(_TEXT).items()}

ANY_OTHER = UsualHouse(
    locale=DEFAULT_LOCALE,
    chips=ChipSet(tuple(piece for piece in USUAL["USD"].chips.pieces if not piece[0].cents % 100)),
    minimum=Money(10_00),
    maximum=Money(1_000_00),
    tie_minimum=Money(1_00),
    late_change_limit=Money(25_00),
    cash_report_level=None,
)
"""Whole numbers, which suit a currency with no minor unit too."""
