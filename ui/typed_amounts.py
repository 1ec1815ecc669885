"""Money as people type it, with whichever separators they are used to. A doubt is refused, never guessed."""

import re

from dealer_assist.game.money import LARGEST_AMOUNT, Money
from dealer_assist.mistakes import Mistake

_CENTS = re.compile(r"(.*?)[.,]([0-9]{0,2})")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(\1[0-9]{3})*")
_LONGEST = 30


def read_amount(typed: str) -> Money:
    """Reads 10.50, 12,50, 1,000 and 1.000,50. Raises Mistake, which says what to type instead."""
    text = " ".join(typed.split())
    whole, cents = found.groups() if (found := _CENTS.fullmatch(text)) else (text, "")
    grouped = _THOUSANDS.fullmatch(whole)
    if grouped and found and text[len(whole)] == grouped[1]:
        grouped = None
    if not (grouped or re.fullmatch(r"[0-9]*", whole)) or not (whole or cents) or len(text) > _LONGEST:
        raise Mistake("That is not an amount. Key one such as 25, 12.50 or 1000.")
    units = int(re.sub(r"[^0-9]", "", whole) or 0)
    # A keypad has one separator, so it may be a point that was meant for a comma, or a slip after 1.00.
    if grouped and not found and whole.count(".") == 1:
        raise Mistake(f"{text} could be {units:,} or {whole.partition('.')[0]}. Key it with no point.")
    if (amount := Money(units * 100 + int(cents.ljust(2, "0")))) > LARGEST_AMOUNT:
        raise Mistake(f"An amount is {LARGEST_AMOUNT.spoken} at most.")
    return amount
