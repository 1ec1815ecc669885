"""Casino War itself: cards, money, rules, the round and its odds. No I/O, no clock and no state."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Card", "Money", "Rules", "exact_odds", "house_rules"]

if TYPE_CHECKING:
    from dealer_assist.game.cards import Card
    from dealer_assist.game.money import Money
    from dealer_assist.game.odds import exact_odds
    from dealer_assist.game.presets import house_rules
    from dealer_assist.game.rules import Rules
else:
    _HOMES = {
        "Card": "cards",
        "Money": "money",
        "Rules": "rules",
        "exact_odds": "odds",
        "house_rules": "presets",
    }

    # Imported on first use, so that whoever wants only the cards does not wait for the rules.
    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
