"""The house that the demo plays in: a currency's usual one, or a table.toml's own."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from dealer_assist.config import load_config
from dealer_assist.game.chips import ChipSet
from dealer_assist.game.rules import Rules
from dealer_assist.mistakes import Mistake
from dealer_assist.settings.house import HouseConfig
from dealer_assist.settings.locales import known_currency
from dealer_assist.settings.usual import USUAL

Sections = dict[str, dict[str, Any]]

_LIMITS = {"minimum", "maximum", "tie_minimum", "tie_maximum", "late_change_limit"}


@dataclass(frozen=True, slots=True)
class DemoHouse:
    """Sections of a table.toml. With none, it is a five-dollar table with Pennsylvania's chips."""

    sections: Sections = field(default_factory=dict)

    @classmethod
    def usual_in(cls, written: str) -> Self:
        try:
            currency = known_currency(written)
        except ValueError as error:
            raise Mistake(f"--currency: {error}") from None
        if currency not in USUAL:
            raise Mistake(
                f"The demo has chips for {', '.join(sorted(USUAL))}. For {currency}, write a table.toml "
                f"with `dealer-assist init --currency {currency}`, and give it as --config."
            )
        usual = USUAL[currency].model_dump(mode="json")
        house = {"currency": currency} | {name: usual[name] for name in ("locale", "cash_report_level")}
        limits = {name: amount for name, amount in usual.items() if name in _LIMITS}
        return cls({"table": limits, "house": house, "house.chips": usual["chips"]})

    @classmethod
    def of_table(cls, path: Path) -> Self:
        """Its devices, its pit and its journal are left alone."""
        config = load_config(path)
        house = config.house.model_dump(mode="json", exclude={"logo"}, exclude_unset=True)
        limits = config.table.model_dump(mode="json", include=_LIMITS, exclude_none=True)
        # The chips may be able to pay only a surrender that is rounded the house's way, or none.
        rules = config.rules.model_dump(mode="json", include={"smallest_chip", "surrender"})
        if not config.rules.surrender:
            rules["enforce_regulation"] = False
        return cls({"table": limits, "rules": rules, "house.chips": house.pop("chips", {}), "house": house})

    @property
    def chips(self) -> ChipSet:
        listed = {"chips": chips} if (chips := self.sections.get("house.chips")) else {}
        return HouseConfig.model_validate(self.sections.get("house", {}) | listed).chips

    def table_toml(self, table: dict[str, Any], rules: Rules) -> str:
        own = {"table": table, "rules": rules.model_dump(mode="json", exclude={"currency", "chips"})}
        if "house.chips" in self.sections:
            # It then follows from the house's chips, unless the house says otherwise.
            del own["rules"]["smallest_chip"]
        names = sorted(own.keys() | self.sections.keys())
        return "".join(_section(name, own.get(name, {}) | self.sections.get(name, {})) for name in names)


NO_HOUSE = DemoHouse()


def _section(name: str, settings: dict[str, Any]) -> str:
    lines = (f'"{key}" = {json.dumps(value, ensure_ascii=False)}\n' for key, value in settings.items())
    return f"[{name}]\n{''.join(lines)}\n"
