"""Most cards change only the cards on the felt and the prompt. For those, the window redraws nothing else."""

from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from typing import Any

from dealer_assist.table.api.view import HandView, RoundView, View


def _all_but(kind: type[Any], *names: str) -> Callable[[object], object]:
    """By exclusion, so that a field which the view gains is never overlooked."""
    return attrgetter(*(field.name for field in fields(kind) if field.name not in names))


_TABLE = _all_but(View, "cards_drawn", "held", "held_cards", "round")
_ROUND = _all_but(RoundView, "dealer", "hands", "draws", "due", "burned", "burns_due")
_HAND = _all_but(HandView, "cards")


def only_cards_moved(before: View, after: View) -> bool:
    # Where cards are keyed, the keys follow every one of them.
    if after.keyed_cards or after.check or not (before.round and after.round):
        return False
    return (
        _TABLE(before) == _TABLE(after)
        and _ROUND(before.round) == _ROUND(after.round)
        and list(map(_HAND, before.round.hands)) == list(map(_HAND, after.round.hands))
    )
