"""Money as people type it, with whichever separators they are used to. A doubt is refused, never guessed."""

import re
import unicodedata

from dealer_assist.game.money import LARGEST_AMOUNT, Money
from dealer_assist.game.notation import Notation
from dealer_assist.mistakes import Mistake

THOUSAND = "000"

_CENTS = re.compile(r"(.*?)[.,]([0-9]{0,2})")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(\1[0-9]{3})*")
_ONE_MARK = re.compile(r"([0-9]+)[.,][0-9]{3}")
_PLAIN_MARKS = str.maketrans({"’": "'", "\N{ARABIC DECIMAL SEPARATOR}": "."})
_LONGEST = 24
"""Room for the largest amount with its marks, and too short for more digits than Decimal can write."""
_READ_AT_A_GLANCE = 5
"""The most digits that can be told apart with no thousands mark."""


def read_amount(typed: str, notation: Notation) -> Money:
    """Reads 10.50, 12,50, 1.000,50 and all that `notation` writes. Raises Mistake, which says what to key."""
    text = _without_currency(_plain(typed), notation)
    whole, cents = found.groups() if (found := _CENTS.fullmatch(text)) else (text, "")
    if not (whole or cents) or len(text) > _LONGEST:
        raise _no_amount(notation)
    units = Money(int(re.sub(r"[^0-9]", "", whole) or 0) * 100)
    house_spelling = whole == _plain(notation.spoken(units))
    if not (house_spelling or _THOUSANDS.fullmatch(whole) or re.fullmatch(r"[0-9]*", whole)):
        raise _no_amount(notation)
    if found and text[len(whole)] in whole:
        raise _no_amount(notation)
    # A keypad has one separator, so it may be a point that was meant for a comma, or a slip after 1.00.
    if notation.has_minor_unit and not house_spelling and (doubtful := _ONE_MARK.fullmatch(text)):
        mark = "point" if "." in text else "comma"
        raise Mistake(f"{text} could be {notation.spoken(units)} or {doubtful[1]}. Key it with no {mark}.")
    # In won, 25.00 is more likely 25.000 with a nought missing than 25.
    if cents and not notation.has_minor_unit and (int(cents) or len(whole) <= len(THOUSAND)):
        raise Mistake(f"An amount in {notation.currency} is a whole number.")
    if (amount := units + Money(int(cents.ljust(2, "0")))) > LARGEST_AMOUNT:
        raise Mistake(f"An amount is {notation.spoken(LARGEST_AMOUNT)} at most.")
    return amount


def point_of(notation: Notation) -> str:
    """What a pad's point key types."""
    return notation.decimal_mark if notation.has_minor_unit else THOUSAND


def comma_of(notation: Notation) -> str:
    """What the same key types on a keypad that has a comma there."""
    return "," if notation.has_minor_unit else THOUSAND


def echoed(typed: str, notation: Notation) -> str:
    """A long run of digits is shown in groups, so that a nought too many stands out."""
    long = len(typed) > _READ_AT_A_GLANCE and re.fullmatch(r"[1-9][0-9]*", typed)
    return notation.spoken(Money(int(typed) * 100)) if long else typed


def _plain(text: str) -> str:
    """With plain spaces, apostrophes and points, and none of the unseen marks that set a direction."""
    seen = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return " ".join(seen.translate(_PLAIN_MARKS).split())


def _without_currency(text: str, notation: Notation) -> str:
    """Another currency's sign stays, and is refused with the rest."""
    symbol = _plain(notation.symbol)
    # Japanese writes a wide yen sign, and most keyboards the narrow one.
    for sign in (notation.currency, symbol, unicodedata.normalize("NFKC", symbol)):
        if text.startswith(sign):
            return text.removeprefix(sign).strip()
        if text.endswith(sign):
            return text.removesuffix(sign).strip()
    return text


def _no_amount(notation: Notation) -> Mistake:
    examples = f"25, {notation.spoken(Money(12_50))} or 1000" if notation.has_minor_unit else "500 or 25000"
    return Mistake(f"That is not an amount. Key one such as {examples}.")
