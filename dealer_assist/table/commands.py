"""Everything a person or a program can ask of the table. In JSON, `do` names the command."""

import json
import unicodedata
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field, SecretStr, StrictBool, StringConstraints, ValidationError

from dealer_assist.game.cards import Card
from dealer_assist.game.money import ZERO, Amount
from dealer_assist.game.rules import MOST_SEATS
from dealer_assist.game.wagers import Choice
from dealer_assist.mistakes import Form, Mistake, explain, unknown
from dealer_assist.table.roles import Role

LONGEST_LINE = 16_384


def _printable(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise ValueError("must be one line of text, with no control characters")
    return text


def _pin(pin: SecretStr) -> SecretStr:
    digits = pin.get_secret_value()
    if not (digits.isascii() and digits.isdigit() and 4 <= len(digits) <= 12):
        raise ValueError("a PIN is 4 to 12 digits")
    return pin


_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), AfterValidator(_printable)]
Badge = Annotated[_Text, Field(max_length=40)]
Name = Annotated[_Text, Field(max_length=80)]
Reason = Annotated[_Text, Field(max_length=500)]
Pin = Annotated[SecretStr, AfterValidator(_pin)]
Seat = Annotated[int, Field(strict=True, ge=1, le=MOST_SEATS)]
Number = Annotated[int, Field(strict=True, ge=1, le=10**12)]
Chips = Annotated[dict[Amount, Annotated[int, Field(strict=True, ge=0, le=100_000)]], Field(max_length=30)]


class Approver(Form):
    badge: Badge
    pin: Annotated[SecretStr, Field(max_length=64)]


COMMANDS: dict[str, type["Command"]] = {}


class Command(Form):
    do: ClassVar[str]
    approver: Approver | None = None

    def __init_subclass__(cls, do: str | None = None) -> None:
        super().__init_subclass__()
        if do:
            cls.do, COMMANDS[do] = do, cls


# Dealing


class SetWager(Command, do="wager"):
    """With seats only, any Initial Wager puts the seat in play and its amount is not kept."""

    seat: Seat
    initial: Amount
    tie: Amount = ZERO
    for_dealer: Amount = ZERO


class ClearWagers(Command, do="clear_wagers"):
    pass


class Rebet(Command, do="rebet"):
    """Every seat goes back to what it wagered in the last round."""


class UndoWager(Command, do="undo_wager"):
    """Takes back the last `wager`, `clear_wagers` or `rebet` since the last round."""


class SeatsOnly(Command, do="seats_only"):
    on: StrictBool


class Deal(Command, do="deal"):
    pass


class Decide(Command, do="decide"):
    seat: Seat
    choice: Choice
    tie: Amount = ZERO


class AllToWar(Command, do="all_to_war"):
    """Every tied seat that has not yet decided goes to war."""


class KeyCard(Command, do="card"):
    card: Annotated[Card, Field(repr=False)]


class Burn(Command, do="burn"):
    count: Annotated[int, Field(strict=True, ge=1, le=10)] = 1


class ConfirmFelt(Command, do="confirm_felt"):
    pass


class NewSession(Command, do="new_session"):
    """In a game for points, every stack goes back to where it started."""


# The shoe and its cards


class LoadShoe(Command, do="load_shoe"):
    discard: StrictBool = False


class CoverCard(Command, do="cover_card"):
    pass


class Reshuffle(Command, do="reshuffle"):
    """The shoe ran out in a round, and the discards were shuffled to finish it."""

    reason: Reason | None = None


class RegisterCards(Command, do="register_cards"):
    colours: Annotated[tuple[Annotated[_Text, Field(max_length=20)], ...], Field(min_length=1, max_length=2)]


class ClearBatch(Command, do="clear_batch"):
    """The floor releases a held batch, to be shuffled again."""

    reason: Reason


class HandShuffle(Command, do="hand_shuffle"):
    """The floor allows the next batch to be shuffled by hand."""

    reason: Reason


class DamagedCard(Command, do="damaged_card"):
    card: Card


class ReplaceCard(Command, do="replace_card"):
    card: Card


# Corrections


class Correction(Command):
    """Mends `round`; or else the open round, or else the last. A preview changes nothing."""

    round: Number | None = None
    reason: Reason | None = None
    preview: StrictBool = False


class CorrectWager(Correction, do="correct_wager"):
    seat: Seat
    initial: Amount
    tie: Amount = ZERO
    for_dealer: Amount | None = None


class SkipSeat(Correction, do="skip_seat"):
    """The seat had a wager and got no card: it is returned, and still stands for the next round."""

    seat: Seat


class CorrectDecision(Correction, do="correct_decision"):
    seat: Seat
    choice: Choice
    tie: Amount = ZERO


class ChangeCard(Correction, do="change_card"):
    draw: Number
    card: Annotated[Card, Field(repr=False)]


class InsertCard(Correction, do="insert_card"):
    """A card that the shoe missed, ahead of draw `before` or else last. A burn needs no value."""

    before: Number | None = None
    card: Annotated[Card | None, Field(repr=False)] = None


class RemoveCard(Correction, do="remove_card"):
    """That draw was no card at all, or it was the cover card."""

    draw: Number
    cover_card: StrictBool = False


class DiscardCard(Correction, do="discard_card"):
    """Burns a card that was exposed out of turn, or dealt to a seat with no wager."""

    draw: Number


class CorrectBurns(Correction, do="correct_burns"):
    """Exactly these draws were burned, and the round's other cards were dealt face up."""

    burned: Annotated[tuple[Number, ...], Field(max_length=200)]


class VoidRound(Correction, do="void_round"):
    pass


class Recall(Command, do="recall"):
    """Shows a round again, card by card. It changes nothing."""

    round: Number | None = None


# People and the tray


class AddStaff(Command, do="add_staff"):
    badge: Badge
    name: Name
    role: Role
    pin: Pin


class SignIn(Command, do="sign_in"):
    badge: Badge


class CallFloor(Command, do="call_floor"):
    on: StrictBool = True


class OpenTable(Command, do="open_table"):
    chips: Chips


class CloseTable(Command, do="close_table"):
    chips: Chips


def parse_command(line: str | bytes) -> Command:
    """One line of JSON as a command. Raises Mistake, naming the cause."""
    if len(line) > LONGEST_LINE:
        raise Mistake(f"A command line is at most {LONGEST_LINE:,} bytes.")
    try:
        fields: Any = json.loads(line)
    except (ValueError, RecursionError):
        raise Mistake("That line is not JSON.") from None
    if not isinstance(fields, dict) or not isinstance(verb := fields.pop("do", None), str):
        raise Mistake('A command is a JSON object with a "do", such as {"do": "deal"}.')
    if verb not in COMMANDS:
        raise Mistake(unknown("command", verb, COMMANDS))
    try:
        return COMMANDS[verb].model_validate(fields)
    except ValidationError as error:
        raise Mistake(f"{verb}: {explain(error)}") from None
