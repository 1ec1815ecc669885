"""PINs are checked here, ahead of the queue, because argon2 is slow by design and cards must not wait."""

from datetime import datetime, timedelta
from math import ceil

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from dealer_assist.journal.credentials import count_failures, find_credential
from dealer_assist.journal.database import Database
from dealer_assist.table.api.commands import Approver, Command, Refusal
from dealer_assist.table.api.inputs import Request

MOST_TRIES = 5
LOCKOUT = timedelta(minutes=15)

# OWASP's argon2id parameters. One lane leaves the other core to the cards.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def hash_pin(pin: str) -> str:
    return _HASHER.hash(pin)


def admit(database: Database, command: Command, now: datetime) -> Request:
    """The command, ready for the queue. Raises Refusal for a wrong PIN, which counts towards lockout."""
    approver = _verified(database, command.approver, now) if command.approver else None
    new_pin = getattr(command, "pin", None)
    return Request(command, approver, hash_pin(new_pin.get_secret_value()) if new_pin else None)


def _verified(database: Database, approver: Approver, now: datetime) -> str:
    known = find_credential(database, approver.badge)
    if known and (locked_for := known.locked_until - now.timestamp()) > 0:
        raise Refusal(
            f"That badge is locked after {MOST_TRIES} wrong PINs. Try again in {ceil(locked_for / 60)} min."
        )
    if known:
        # Counted as wrong until shown right, so that a failing disk or a kill gives no free guess.
        until = (now + LOCKOUT).timestamp() if known.failures + 1 >= MOST_TRIES else 0
        count_failures(database, known.badge, known.failures + 1, until)
    if known is None or not _matches(known.pin_hash, approver.pin.get_secret_value()):
        raise Refusal("That badge and PIN do not match.")
    count_failures(database, known.badge, 0, 0)
    return approver.badge


def _matches(pin_hash: str, pin: str) -> bool:
    try:
        return _HASHER.verify(pin_hash, pin.encode(errors="replace"))
    except VerificationError:
        return False
