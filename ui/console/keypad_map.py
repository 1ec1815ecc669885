"""What each keypad key means. Pages take their caps from here, and docs/dealer.md tables the same map.

The digits 1 to 9 alternate: a seat, and then what that seat does. No other key depends on the one before it,
on the seat or on an alert. Only a request for a card's rank takes the whole keypad, for its thirteen ranks.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ui.console.page import Key

HOLD = "hold "

# After a seat.
QUICK_AMOUNTS = "123456"
HALVE, DOUBLE, MOVE = "789"

NONE = "0"
OTHER_AMOUNT = "."
TIE_WAGER = "/"
COVER_CARD = "+"
MENU = "*"

NO_AMOUNT = HOLD + NONE
NAME = HOLD + OTHER_AMOUNT
FOR_THE_DEALER = HOLD + TIE_WAGER
CORRECT = HOLD + MENU
CLEAR_ALL = HOLD + "-"

STRIP_ACTION = "/"
"""In the menu, so that an alert that has just arrived takes no key from the game."""


def on_the_keypad(keys: Sequence[Key], refuse: Callable[[str], object]) -> list[Key]:
    """One key for each cap. A key whose cap is "hold 0" becomes what holding 0 does."""
    tapped = {key.cap: key for key in keys if key.cap and not key.cap.startswith(HOLD)}
    for key in keys:
        if key.cap and key.cap.startswith(HOLD):
            cap = key.cap.removeprefix(HOLD)
            held = partial(refuse, key.refusal) if key.refusal else key.press
            tapped[cap] = replace(tapped.get(cap) or Key("", lambda: None, cap), hold=held)
    return list(tapped.values())
