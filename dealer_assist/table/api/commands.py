"""Everything a person or a program can ask of the table. In JSON, `do` names the command."""

import json
from collections.abc import Collection
from datetime import date
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import (
    AwareDatetime,
    Field,
    SecretStr,
    SerializeAsAny,
    StrictBool,
    ValidationError,
    field_validator,
)

from dealer_assist.game.cards import Card
from dealer_assist.game.money import ZERO, Amount
from dealer_assist.game.rules import MOST_SEATS
from dealer_assist.game.wagers import Choice
from dealer_assist.mistakes import Form, Mistake, explain, unknown
from dealer_assist.table.api.fields import (
    Badge,
    Chips,
    Colour,
    Name,
    Number,
    Paid,
    Pin,
    Reading,
    Reason,
    Role,
    Seat,
)
from dealer_assist.table.api.signals import SpotKind, SpotReading

LONGEST_LINE = 16_384
MOST_FIXES = 20


_PINS = ("approver", "pin", "dealer_pin")
_KeyedPin = Annotated[SecretStr, Field(max_length=64)]


class Approver(Form):
    badge: Badge
    pin: _KeyedPin


COMMANDS: dict[str, type["Command"]] = {}


class Command(Form):
    do: ClassVar[str]
    approver: Approver | None = None

    def __init_subclass__(cls, do: str | None = None) -> None:
        super().__init_subclass__()
        if do:
            cls.do, COMMANDS[do] = do, cls

    @property
    def holds_a_pin(self) -> bool:
        return any(getattr(self, field, None) is not None for field in _PINS)

    def described(self, *, without: Collection[str] = ()) -> dict[str, Any]:
        """Its JSON object, fit for the record: never with a PIN."""
        fields = self.model_dump(mode="json", exclude={*_PINS, *without}, exclude_none=True)
        return {"do": self.do, **fields}


# Dealing


class SetWager(Command, do="wager"):
    """With seats only, any Initial Wager puts the seat in play and its amount is not kept."""

    seat: Seat
    initial: Amount
    tie: Amount = ZERO
    for_dealer: Amount = ZERO
    no_amount: StrictBool = False
    """The seat plays, and its amounts will follow."""
    amends: StrictBool = False
    """If the last change was to this seat alone, one Undo takes back both."""
    spot: Literal["initial", "tie", "for_dealer"] | None = None
    """The one amount that was keyed. The others keep their origins, unless they change."""


class MoveWager(Command, do="move_wager"):
    """A player moves to an empty seat, with all that the table knows of them."""

    seat: Seat
    to: Seat


class ClearWagers(Command, do="clear_wagers"):
    pass


class Rebet(Command, do="rebet"):
    """Every seat goes back to what it wagered in the last round."""


class UndoWager(Command, do="undo_wager"):
    """Takes back the last `wager`, `move_wager`, `clear_wagers` or `rebet` since the last round."""


class Undo(Command, do="undo"):
    """Takes back the last wager change, Deal, cover card or Load, until the next card."""


class SeatsOnly(Command, do="seats_only"):
    on: StrictBool


class ChipsSeen(Command, do="chips_seen"):
    """What now lies at rest on a seat's spots, from any sensor. A spot that is left out is as it was."""

    seat: Seat
    initial: Reading = None
    tie: Reading = None
    war: Reading = None
    paid: Reading = None

    @property
    def spots(self) -> dict[SpotKind, SpotReading]:
        return {spot: getattr(self, spot) for spot in get_args(SpotKind) if spot in self.model_fields_set}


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


class MarkCallsDone(Command, do="calls_done"):
    """The dealer has carried out the calls and differences of `round`, or else of the latest round."""

    round: Number | None = None


class NewSession(Command, do="new_session"):
    """In a game for points, every stack goes back to where it started."""


class NameSeat(Command, do="name_seat"):
    """In a game for points, who sits there. With no name, the seat goes by its number."""

    seat: Seat
    name: Name | None = None


# The shoe and its cards


class LoadShoe(Command, do="load_shoe"):
    discard: StrictBool = False


class CoverCard(Command, do="cover_card"):
    pass


class Reshuffle(Command, do="reshuffle"):
    """The shoe ran out in a round, and the discards were shuffled to finish it."""

    reason: Reason | None = None


class RegisterCards(Command, do="register_cards"):
    colours: Annotated[tuple[Colour, ...], Field(min_length=1, max_length=2)]


class ClearBatch(Command, do="clear_batch"):
    """The floor releases the held batch of that colour, or else every held batch, to be shuffled again."""

    reason: Reason
    colour: Colour | None = None


class HandShuffle(Command, do="hand_shuffle"):
    """The floor allows the next batch to be shuffled by hand."""

    reason: Reason


class DamagedCard(Command, do="damaged_card"):
    card: Card


class ReplaceCard(Command, do="replace_card"):
    """With a reading shoe, the replacement is then passed through it."""

    card: Card


class RuleOnCards(Command, do="rule_on_cards"):
    """The floor's answer to ordered, repeated or surplus cards."""

    ruling: Literal["end_shoe", "play_on"]
    reason: Reason


class CheckBatch(Command, do="check_batch"):
    """Until `finish_check`, every card is counted towards that batch, or else the next, and none is dealt."""

    colour: Colour | None = None


class FinishCheck(Command, do="finish_check"):
    abandon: StrictBool = False


# Corrections


class Correction(Command):
    """Corrects `round`; or else the open round, or else the last. A preview changes nothing."""

    round: Number | None = None
    reason: Reason | None = None
    preview: StrictBool = False
    cards_drawn: Annotated[int, Field(strict=True, ge=0)] | None = None
    """As it stood when the preview was seen. If a card has come since, the correction is refused."""
    paid: Paid | None = None

    @property
    def each_fix(self) -> tuple["Correction", ...]:
        return (self,)


class CorrectWager(Correction, do="correct_wager"):
    seat: Seat
    initial: Amount
    tie: Amount = ZERO
    for_dealer: Amount | None = None
    no_amount: StrictBool = False
    moved_from: Seat | None = None
    """Where the round had this player. All that the table knows of them comes too."""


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


class Correct(Correction, do="correct"):
    """Several fixes to one round, made as one."""

    fixes: Annotated[tuple[SerializeAsAny[Correction], ...], Field(repr=False)]

    @field_validator("fixes", mode="before")
    @classmethod
    def _read_fixes(cls, given: object) -> list[Correction]:
        if not isinstance(given, list | tuple) or not 1 <= len(given) <= MOST_FIXES:
            raise ValueError(f"must be a list of 1 to {MOST_FIXES} corrections")
        return [_read_fix(number, fix) for number, fix in enumerate(given, 1)]

    @property
    def each_fix(self) -> tuple[Correction, ...]:
        return self.fixes

    def described(self, *, without: Collection[str] = ()) -> dict[str, Any]:
        fixes = [fix.described(without=["preview"]) for fix in self.fixes]
        return super().described(without=without) | {"fixes": fixes}


def _read_fix(number: int, given: object) -> Correction:
    try:
        fix = given if isinstance(given, Command) else read_command(given)
    except Mistake as mistake:
        raise ValueError(f"fix {number}: {mistake}") from None
    if not isinstance(fix, Correction) or isinstance(fix, Correct):
        raise ValueError(f"fix {number}: {fix.do} is not one of the fixes")
    for field in ("approver", "reason", "preview", "cards_drawn", "paid"):
        if getattr(fix, field) != Correction.model_fields[field].default:
            raise ValueError(f"fix {number}: {field} goes beside fixes, since it is for all of them")
    return fix


class Recall(Command, do="recall"):
    """Shows a round again, card by card. It changes nothing."""

    round: Number | None = None


# People and the tray


class AddStaff(Command, do="add_staff"):
    badge: Badge
    name: Name
    role: Role
    pin: Pin | None = None
    """Or else it is chosen at the first `sign_in`."""


class ChangePin(Command, do="change_pin"):
    """Approved by the badge's own old PIN, or by a manager, which also ends a lockout."""

    badge: Badge
    pin: Pin


class DisableStaff(Command, do="disable_staff"):
    badge: Badge


class EnableStaff(Command, do="enable_staff"):
    badge: Badge


class SignIn(Command, do="sign_in"):
    badge: Badge
    pin: Pin | None = None
    """Needed at a live table. A badge that has none chooses it here, with an approver."""


class CallFloor(Command, do="call_floor"):
    on: StrictBool = True


class OpenTable(Command, do="open_table"):
    chips: Chips


class CountTray(Command, do="count_tray"):
    chips: Chips


class CloseTable(Command, do="close_table"):
    chips: Chips


class Fill(Command, do="fill"):
    chips: Chips


class DealerSigned(Command):
    """It could hide chips that leave the tray, so at a live table the dealer's PIN is keyed for it."""

    dealer_pin: _KeyedPin | None = None


class Credit(DealerSigned, do="credit"):
    chips: Chips


class VoidSlip(DealerSigned, do="void_slip"):
    slip: Literal["fill", "credit", "marker"]
    number: Number
    reason: Reason


class Marker(Command, do="marker"):
    """Chips on credit to that seat's rated player."""

    seat: Seat
    amount: Amount


class OnMarker(Command):
    number: Number
    issued_at: AwareDatetime | None = None
    """Needed only where two of the table's computers each issued a marker of that number."""


class RepayMarker(OnMarker, do="repay_marker"):
    """Chips back into the tray, in part or in full."""

    amount: Amount


class PassMarker(OnMarker, do="pass_marker"):
    """What is still owed goes to the cage."""


class EnterDrop(Command, do="enter_drop"):
    """The count room's figure for a gaming day, today's unless named. A later figure replaces an earlier."""

    amount: Amount
    day: date | None = None
    currency: Annotated[str, Field(max_length=3)] | None = None
    """Needed only for a day that was played in more than one."""
    reason: Reason | None = None


class BuyIn(Command, do="buy_in"):
    seat: Seat
    amount: Amount


class VoidBuyIn(Command, do="void_buy_in"):
    """Takes back the seat's last buy-in of this gaming day, keyed by mistake."""

    seat: Seat
    reason: Reason


class RatePlayer(Command, do="rate_player"):
    """From the next round, these seats are that player's. With no player, whoever was there has left."""

    seats: Annotated[tuple[Seat, ...], Field(min_length=1, max_length=MOST_SEATS)]
    player: Badge | None = None
    chips_in: Amount | None = None
    """Chips that the player brought to the table."""
    chips_out: Amount | None = None
    """Chips that they walked away with."""


class CorrectChips(Command, do="correct_chips"):
    """Replaces the last `chips_in` or `chips_out` noted at that seat, even if its player has left."""

    seat: Seat
    chips_in: Amount | None = None
    chips_out: Amount | None = None


class Acknowledge(Command, do="acknowledge"):
    """The floor has seen the notice with this text, or else all with this code."""

    code: Literal[
        "cash_logging", "cash_report", "opener_differs",
        "badge_locked", "pin_set", "pins_to_set", "clock_jumped", "restored",
    ]  # fmt: skip
    text: Annotated[str, Field(max_length=1_000)] | None = None


class SetLimits(Command, do="set_limits"):
    """From `at`, or else as soon as no round is open. A limit that is left out stays as it is."""

    minimum: Amount | None = None
    maximum: Amount | None = None
    tie_minimum: Amount | None = None
    tie_maximum: Amount | None = None
    at: AwareDatetime | None = None
    seated_keep_minimum: StrictBool = True


class SetClock(Command, do="set_clock"):
    """After a jump, the floor says that the computer's clock is the right one."""


# Supervision


class Pause(Command, do="pause"):
    """No round opens after this one."""

    reason: Reason


class Resume(Command, do="resume"):
    pass


class AskPit(Command, do="ask_pit"):
    """Asks the pit to approve a command, given as its JSON object. With none, withdraws the question."""

    command: dict[str, Any] | None = Field(default=None, repr=False)


class AnswerDealer(Command, do="answer_dealer"):
    question: Number
    approve: StrictBool


def parse_command(line: str | bytes) -> Command:
    """One line of JSON as a command. Raises Mistake, naming the cause."""
    if len(line) > LONGEST_LINE:
        raise Mistake(f"A command line is at most {LONGEST_LINE:,} bytes.")
    try:
        fields: Any = json.loads(line)
    except (ValueError, RecursionError):
        raise Mistake("That line is not JSON.") from None
    return read_command(fields)


def read_command(fields: object) -> Command:
    if not isinstance(fields, dict) or not isinstance(verb := fields.get("do"), str):
        raise Mistake('A command is a JSON object with a "do", such as {"do": "deal"}.')
    if verb not in COMMANDS:
        raise Mistake(unknown("command", verb, COMMANDS))
    try:
        return COMMANDS[verb].model_validate({key: fields[key] for key in fields if key != "do"})
    except ValidationError as error:
        raise Mistake(f"{verb}: {explain(error)}") from None


class Refusal(Mistake):
    """The command cannot be done. Its whole change is dropped."""


def refuse_if(reason: str | None) -> None:
    if reason:
        raise Refusal(reason)
