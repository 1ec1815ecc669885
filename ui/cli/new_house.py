"""The house that `init` is told of, and the lines of table.toml that say so."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import DEFAULT_CURRENCY
from dealer_assist.game.presets import DEFAULT_PRESET, house_rules
from dealer_assist.game.rules import Rules
from dealer_assist.mistakes import Mistake, explain
from dealer_assist.settings.house import HouseConfig
from dealer_assist.settings.usual import ANY_OTHER, USUAL, UsualHouse
from ui.typed_amounts import read_amount


@dataclass(frozen=True, slots=True)
class NewHouse:
    config: HouseConfig
    """What was not set is written as a comment."""
    usual: UsualHouse

    @classmethod
    def of(cls, *, cash_report_level: str | None, **options: str | None) -> "NewHouse":
        """A currency brings its usual chips, locale and cash level. Raises Mistake, naming the option."""
        given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
        asked = _house(given | {"cash_report_level": ZERO})
        usual = USUAL.get(asked.currency, ANY_OTHER)
        if "currency" in given:
            chips = {str(value): colour for value, colour in usual.chips.pieces}
            given = {
                "locale": usual.locale,
                "cash_report_level": usual.cash_report_level,
                "chips": chips,
            } | given
        if cash_report_level is not None:
            notation = _house(given | {"cash_report_level": ZERO}).notation
            try:
                given["cash_report_level"] = read_amount(cash_report_level, notation)
            except Mistake as mistake:
                raise Mistake(f"--cash-report-level: {mistake}") from None
        elif usual.cash_report_level is None:
            raise Mistake(
                f"Give --cash-report-level too: the {asked.currency} above which a player's cash in one day "
                "is reported, or 0 for none."
            )
        return cls(_house(given), usual)

    def rules(self, preset: str | None) -> Rules:
        name = DEFAULT_PRESET if preset is None else preset.lower()
        return house_rules(name, currency=self.config.currency, chips=self.config.chips)

    @property
    def next_step(self) -> str:
        if "chips" not in self.config.model_fields_set:
            return f"It is in {DEFAULT_CURRENCY}, with Pennsylvania's chips. For others, see [house]."
        return "Make [house.chips] match your own chips, and check cash_report_level with your regulator."

    def lines(self, rules: Rules) -> dict[str, str]:
        """By their names in the template."""
        house, usual = self.config, self.usual
        lists_chips = "chips" in house.model_fields_set
        chips = [
            "[house.chips]",
            *(f"{_toml(value)} = {_toml(colour)}" for value, colour in usual.chips.pieces[::-1]),
        ]
        stated = {
            name: self._line(name) for name in ("name", "currency", "locale", "paper", "cash_report_level")
        }
        return stated | {
            "chips": "\n".join(line if lists_chips else f"#   {line}" for line in chips),
            "minimum": "1" if rules.points and not lists_chips else _toml(usual.minimum),
            "maximum": _toml(usual.maximum),
            "tie_minimum": f"{'' if lists_chips else '# '}tie_minimum = {_toml(usual.tie_minimum)}",
            "late_change_limit": _toml(usual.late_change_limit),
            "cash_logging_level": _toml(house.usual_logging_level),
            "tray_difference_level": _toml(house.tray_difference_level),
        }

    def _line(self, setting: str) -> str:
        value = getattr(self.config, setting)
        if setting in self.config.model_fields_set:
            return f"{setting} = {_toml(value)}"
        return f"# {setting} = {_toml(value or 'Riverside')}"


def _house(settings: dict[str, Any]) -> HouseConfig:
    try:
        return HouseConfig(**settings)
    except ValidationError as error:
        raise Mistake(f"--{explain(error)}") from None


def _toml(value: str | Money) -> str:
    if isinstance(value, Money) and not value.cents % 100:
        return str(value.cents // 100)
    return json.dumps(str(value), ensure_ascii=False)
