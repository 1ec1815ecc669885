"""What a panel offers at one moment, as plain values for the window to draw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from dealer_assist.table.api.view import CardView
from ui.widgets.chips import Chip

Action = Callable[[], object]
Tone = Literal["plain", "main", "chosen", "grave", "amount", "tie"]

ROW = 13
"""The most keys in a row, at which each is still 20 mm wide on a 15.6 inch screen."""


@dataclass(frozen=True, slots=True)
class Back:
    """The back of a card."""

    colour: str


@dataclass(frozen=True, slots=True)
class Figure:
    """A digit or a point, on a pad where a key with the same face is a whole amount."""

    text: str


@dataclass(frozen=True, slots=True)
class Shorthand:
    """Such as 20M. It stands over an amount that would be small on its key."""

    text: str


Art = Chip | CardView | Back | Figure | Shorthand | Literal["C", "D", "H", "S"]
"""A chip, a card, a back, a figure, an amount's short form or a suit."""


@dataclass(frozen=True, slots=True)
class Key:
    label: str
    press: Action
    cap: str | None = None
    """Its key on the keypad. A cap of two digits takes two presses, and "hold 0" a long one."""
    note: str = ""
    tone: Tone = "plain"
    refusal: str | None = None
    """Greys the key. Pressing it then gives this reason."""
    counts: bool = False
    """Chips and digits count every press. Any other key ignores a double tap."""
    hold: Action | None = None
    """What holding its keypad key does instead."""
    art: Art | None = None
    """Drawn in place of the label."""


GAP = Key("", lambda: None)
"""An empty place in a row, so that the keys after it keep theirs."""


@dataclass(frozen=True, slots=True)
class Page:
    prompt: str
    top: Sequence[Key] = ()
    bottom: Sequence[Key] = ()
    main: Key | None = None
    """The large key, which is always Enter."""
    corner: Sequence[Key] | None = None
    """The small keys above it: Back and Menu, unless others are given."""
    with_menu: bool = False
    """Menu follows the corner keys that are given."""
    unseen: Sequence[Key] = ()
    """Keypad keys with no place among the others: the seats, which carry their numbers on the felt."""
    entry: str | None = None
    """What has been keyed so far."""
    seat: int | None = None
    """The seat to ring."""
    on_felt: Callable[[int | None, int | None], object] | None = None
    """Hears of a touch on a seat (None for the dealer), with the draw nearest the touch."""
    on_tie_spot: Callable[[int], object] | None = None
    on_sheet: Callable[[float], object] | None = None
    """Hears how far across a sheet's body it was touched."""
    on_text: Callable[[str], object] | None = None
    """Hears a person at a full keyboard, one character at a time."""
    on_code: Callable[[str], object] | None = None
    """Hears one whole badge or player number from a reader. Without it the page takes nothing from one."""


def cap_for(number: int, of: int) -> str:
    """The keypad number of one choice among several: two digits each, if one is too few."""
    return f"{number:0{len(str(of))}}"


def two_rows(keys: Sequence[Key]) -> tuple[Sequence[Key], Sequence[Key]]:
    half = max(4, (len(keys) + 1) // 2)
    return keys[:half], keys[half:]
