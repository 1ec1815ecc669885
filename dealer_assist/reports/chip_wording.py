"""A mispay or a late bet in words, for whoever was not at the table."""

from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.table.api.signals import SpotKind

WAGER_NAMES: dict[SpotKind, str] = {"initial": "Initial Wager", "tie": "Tie Wager", "war": "War Wager"}


def chips_sentence(seat: int, spot: SpotKind, seen: Money, due: Money, notation: Notation) -> str:
    """It says what was seen, and not who did it."""
    lay, owed = (notation.spoken(amount) if amount else "nothing" for amount in (seen, due))
    if spot == "paid":
        how = f"{notation.spoken(abs(seen - due))} too {'much' if seen > due else 'little'}"
        return f"Seat {seat} was paid {lay} where {owed} was due: {how}."
    changed = f"Seat {seat}'s {WAGER_NAMES[spot]} changed to {lay} after the cards began"
    return f"{changed}, and was corrected to that." if seen == due else f"{changed}: {owed} was in play."
