"""The table itself, with no screen, port or camera.

Other programs drive it through the `dealer-assist` command. For Python, the names in `__all__` here are
all that is public: every other module and package may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Card", "Mistake", "Money", "Rules", "__version__", "exact_odds", "house_rules"]

if TYPE_CHECKING:
    from dealer_assist.game.cards import Card
    from dealer_assist.game.money import Money
    from dealer_assist.game.odds import exact_odds
    from dealer_assist.game.presets import house_rules
    from dealer_assist.game.rules import Rules
    from dealer_assist.mistakes import Mistake

    __version__: str
else:
    _HOMES = {
        "Card": "game.cards",
        "Mistake": "mistakes",
        "Money": "game.money",
        "Rules": "game.rules",
        "exact_odds": "game.odds",
        "house_rules": "game.presets",
    }

    # Imported on first use, so that whoever wants only the cards does not wait for the rules.
    def __getattr__(name):
        if name == "__version__":
            return import_module("importlib.metadata").version("dealer-assist")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
