"""Makes a rule set from a preset and a house's own settings, within the preset's regulation."""

import json
import tomllib
from importlib.resources import files
from typing import Any

from pydantic import ValidationError

from dealer_assist.game.chips import ChipSet
from dealer_assist.game.rules import Rules
from dealer_assist.mistakes import Mistake, explain, unknown

_DATA = tomllib.loads(files("dealer_assist.game").joinpath("presets.toml").read_text(encoding="utf-8"))

PRESETS: tuple[str, ...] = tuple(_DATA["presets"])
DEFAULT_PRESET = "pennsylvania"


def house_rules(preset: str = DEFAULT_PRESET, **settings: Any) -> Rules:
    """The preset with `settings` written over it. Raises Mistake, naming the setting at fault."""
    if preset not in PRESETS:
        raise Mistake(unknown("preset", preset, PRESETS))
    if isinstance(chips := settings.get("chips"), ChipSet) and not chips.by_custom:
        settings = {"smallest_chip": chips.unit} | settings
    try:
        rules = Rules(preset=preset, **_DATA["common"] | _DATA["presets"][preset] | settings)
    except ValidationError as error:
        raise Mistake(explain(error)) from None
    if rules.enforce_regulation:
        for limit in _DATA["regulations"].get(preset, ()):
            _enforce(rules, **limit)
    return rules


def rules_name(rules: Rules) -> str:
    """The preset and whatever the house has written over it: `macau, with tie_odds = 11`."""
    usual = house_rules(rules.preset, currency=rules.currency, chips=rules.chips).model_dump()
    own = [f"{key} = {json.dumps(value)}" for key, value in rules.model_dump().items() if value != usual[key]]
    return f"{rules.preset}, with {', '.join(own)}" if own else rules.preset


def _enforce(
    rules: Rules,
    setting: str,
    allowed: list[Any] | None = None,
    between: tuple[int, int] = (0, 0),
    when: dict[str, Any] | None = None,
    note: str = "",
) -> None:
    if any(getattr(rules, key) != value for key, value in (when or {}).items()):
        return
    value, (least, most) = getattr(rules, setting), between
    if value in (allowed or range(least, most + 1)):
        return
    choices = " or ".join(map(json.dumps, allowed)) if allowed else f"{least} to {most}"
    sentences = (
        f"{setting} = {json.dumps(value)} is outside the {rules.preset} regulation, which allows {choices}.",
        note,
        "To deal it all the same, set enforce_regulation = false.",
    )
    raise Mistake(" ".join(filter(None, sentences)))
