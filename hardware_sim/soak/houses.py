"""A house's currency, locale, chips and stakes, left to chance."""

from dataclasses import dataclass, field
from random import Random

from dealer_assist.game.chips import ChipSet
from dealer_assist.game.money import Money
from dealer_assist.game.rules import Rules
from dealer_assist.settings.house import HouseConfig
from dealer_assist.settings.usual import USUAL
from hardware_sim.house import written

_WITH_CENTS, _WHOLE = ("USD", "EUR", "CHF", "HKD", "INR"), ("KRW", "JPY", "VND", "CLP")
_LOCALES = ("en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "ko_KR", "ja_JP", "zh_Hant_HK", "ar_EG")
_COLOURS = ("white", "red", "#1f6fd0", "green", "black", "#7a1fa2", "orange", "gray")
_ODD_SETS = {
    # Taking the largest first gives too many: 6 is two 3s, and 40 is two 20s.
    (1, 3, 4, 30, 40, 300): 6,
    (1, 5, 20, 25, 100, 400, 500): 10,
    # It can also fail: after a 25, nothing makes up 30.
    (10, 25, 100, 250, 1000): 20,
    (2, 5, 20, 50, 500): 10,
    (6, 10, 15, 90, 150): 12,
}
"""Each with the table's minimum."""


@dataclass(frozen=True, slots=True)
class House:
    """Amounts are cents. With nothing given, table.toml has no [house]."""

    config: HouseConfig = field(default_factory=HouseConfig)
    minimum: int = 5_00
    smallest_chip: int | None = None
    """If [rules] says how a surrender is rounded."""

    @property
    def money(self) -> tuple[str, ChipSet]:
        return self.config.currency, self.config.chips

    def playing(self, rules: Rules) -> Rules:
        if not self.config.model_fields_set:
            return rules
        step = Money(self.smallest_chip) if self.smallest_chip else self.config.chips.unit
        money = {"currency": self.config.currency, "chips": self.config.chips, "smallest_chip": step}
        return rules.model_copy(update=money)

    def like(self, dollars: int) -> Money:
        """What so many dollars at a five-dollar table are at this one."""
        return Money(dollars * self.minimum // 5)


def usual_house(currency: str) -> House:
    usual = USUAL[currency]
    chips = {str(value): colour for value, colour in usual.chips.pieces}
    return _house(currency, usual.locale, chips, usual.minimum.cents)


def odd_house(currency: str, locale: str, values: tuple[int, ...], unit: int, rounding: int = 0) -> House:
    """`values` is one of the odd sets, counted in `unit` cents, as `rounding` is."""
    chips = {written(value * unit): colour for value, colour in zip(values, _COLOURS, strict=False)}
    return _house(currency, locale, chips, _ODD_SETS[values] * unit, rounding * unit)


def any_house(chance: Random, before: House | None = None) -> House:
    """Its money differs from that of the house `before`, though at times only in the chips."""
    while True:
        house = _any_house(chance, before.config.currency if before and chance.random() < 0.5 else None)
        if not before or house.money != before.money:
            return house


def _any_house(chance: Random, currency: str | None) -> House:
    pick, luck = chance.choice, chance.random()
    if luck < 0.2:
        return House()
    if luck < 0.5:
        return usual_house(pick(sorted(USUAL)))
    currency = currency or pick(_WITH_CENTS + _WHOLE)
    unit = pick((1_00, 1_000_00, 1_000_000_00) if currency in _WHOLE else (1, 25, 1_00, 100_000_00))
    return odd_house(currency, pick(_LOCALES), pick(list(_ODD_SETS)), unit, pick((0, 0, 0, 2, 3, 5)))


def _house(currency: str, locale: str, chips: dict[str, str], minimum: int, rounding: int = 0) -> House:
    level = written(minimum * 2_000)
    settings = {"name": "Riverside", "currency": currency, "locale": locale, "cash_report_level": level}
    return House(HouseConfig.model_validate(settings | {"chips": chips}), minimum, rounding or None)
