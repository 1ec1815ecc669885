"""PINs are checked here, ahead of the queue, because argon2 is slow by design and cards must not wait."""

from datetime import datetime
from math import ceil

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from pydantic import SecretStr

from dealer_assist.journal.credentials import count_failures, find_credential
from dealer_assist.journal.database import Database
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Command, Refusal
from dealer_assist.table.api.inputs import Request
from dealer_assist.table.handlers.guessable import why_guessable
from dealer_assist.table.model.state import State

MOST_TRIES = 5
WRONG_PIN = "That badge and PIN do not match."
WRONG_RESTORE_CODE = "That badge and restore code do not match."
WRONG_DEALERS_PIN = "The dealer's badge and PIN do not match."

# OWASP's argon2id parameters. One lane leaves the other core to the cards.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


class LastTry(Refusal):
    """A wrong PIN that locks its badge."""

    def __init__(self, reason: str, badge: str) -> None:
        super().__init__(reason)
        self.badge = badge


def hash_pin(pin: str) -> str:
    return _HASHER.hash(pin)


def admit(database: Database, state: State, command: Command, now: datetime) -> Request:
    """The command, ready for the queue. Raises Refusal for a wrong PIN, which counts towards a lock."""

    def verified(badge: str, pin: SecretStr, if_wrong: str = WRONG_PIN) -> str:
        if (until := staff.locked_until.get(badge, now)) > now:
            minutes = ceil((until - now).total_seconds() / 60)
            raise Refusal(f"That badge is locked after {MOST_TRIES} wrong PINs. Try again in {minutes} min.")
        _check(database, badge, pin, if_wrong)
        return badge

    staff, live = state.staff, not state.house.practice
    approver = signer = pin_hash = None
    if command.approver:
        badge = staff.as_stored(command.approver.badge)
        by_code = (
            isinstance(command, commands.ChangePin) and staff.needs_restore_code and not staff.has_pin(badge)
        )
        approver = verified(badge, command.approver.pin, WRONG_RESTORE_CODE if by_code else WRONG_PIN)
    match command:
        case commands.DealerSigned(dealer_pin=SecretStr() as pin) if live:
            if staff.dealer and staff.has_pin(staff.dealer):
                signer = verified(staff.dealer, pin, WRONG_DEALERS_PIN)
        case commands.SignIn(pin=SecretStr() as pin) if live:
            if staff.has_pin(badge := staff.as_stored(command.badge)):
                signer = verified(badge, pin)
            else:
                pin_hash = _chosen(state, badge, pin)
        case commands.AddStaff(pin=SecretStr() as pin) | commands.ChangePin(pin=pin):
            if approver and not staff.has_pin(approver) and command.approver and command.approver.pin == pin:
                raise Refusal("Choose a PIN other than the restore code.")
            pin_hash = _chosen(state, command.badge, pin)
    return Request(command, approver, pin_hash, signer)


def why_refused_as_pin(pin: SecretStr, badge: str) -> str | None:
    """For a live table. A practice table takes any PIN."""
    why = why_guessable(pin.get_secret_value(), badge)
    return why and f"That PIN is too easy to guess: {why}. Choose another."


def _chosen(state: State, badge: str, pin: SecretStr) -> str:
    if not state.house.practice:
        commands.refuse_if(why_refused_as_pin(pin, badge))
    return hash_pin(pin.get_secret_value())


def _check(database: Database, badge: str, pin: SecretStr, if_wrong: str) -> None:
    known = find_credential(database, badge)
    if known is None:
        raise Refusal(if_wrong)
    # Counted as wrong until shown right, so that a failing disk or a kill gives no free guess.
    count_failures(database, badge, known.failures + 1)
    if not _matches(known.pin_hash, pin.get_secret_value()):
        if known.failures + 1 >= MOST_TRIES:
            raise LastTry(f"{if_wrong} The badge is now locked, after too many wrong tries.", badge)
        raise Refusal(if_wrong)
    count_failures(database, badge, 0)


def _matches(pin_hash: str, pin: str) -> bool:
    try:
        return _HASHER.verify(pin_hash, pin.encode(errors="replace"))
    except (VerificationError, InvalidHashError):
        return False
