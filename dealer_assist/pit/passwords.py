"""What a new pit password must be. One that is already set is never judged."""

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.members import PitMember

SHORTEST = 8
FEWEST_GUESSES = 10**6
"""zxcvbn's line for a password that is tried over a network."""
_LONGEST_JUDGED = 72
"""zxcvbn takes no more."""
_FIRST_GUESSES = ("casino", "casinowar", "dealer", "dealer-assist", "dealerassist", "postgres", "postgresql")


def check_password(password: str, member: PitMember) -> None:
    if reason := _why_guessable(password, member):
        raise Mistake(
            f"That password is too easy to guess. {reason} Use three unrelated words, or 12 random letters."
        )


def _why_guessable(password: str, member: PitMember) -> str | None:
    if len(password) < SHORTEST:
        return f"It has fewer than {SHORTEST} characters."
    # Its word lists are slow to load, and only enrolling needs them.
    from zxcvbn import zxcvbn

    own = [member.name, *member.name.split(), member.role, member.table or "pit", *_FIRST_GUESSES]
    verdict = zxcvbn(password[:_LONGEST_JUDGED], own)
    if verdict["guesses"] >= FEWEST_GUESSES:
        return None
    if any(part.get("dictionary_name") == "user_inputs" for part in verdict["sequence"]):
        return "It is built on the login's name, or on a word that anyone would try at a casino."
    return verdict["feedback"]["warning"] or "It is built on common words or patterns."
