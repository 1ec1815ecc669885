"""PINs are checked here, ahead of the queue, because argon2 is slow by design and cards must not wait."""

from dataclasses import replace
from datetime import datetime, timedelta
from math import ceil

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from dealer_assist.journal.credentials import find_credential, store_credential
from dealer_assist.journal.database import Database
from dealer_assist.table.change import Refusal
from dealer_assist.table.commands import Approver, Command
from dealer_assist.table.inputs import Request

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
    with database.transaction() as connection:
        known = find_credential(connection, approver.badge)
    if known and (locked_for := known.locked_until - now.timestamp()) > 0:
        raise Refusal(
            f"That badge is locked after {MOST_TRIES} wrong PINs. Try again in {ceil(locked_for / 60)} min."
        )
    right = known is not None and _matches(known.pin_hash, approver.pin.get_secret_value())
    if known and (known.failures or not right):
        failures = 0 if right else known.failures + 1
        until = (now + LOCKOUT).timestamp() if failures >= MOST_TRIES else 0
        with database.transaction() as connection:
            store_credential(connection, replace(known, failures=failures, locked_until=until))
    if not right:
        raise Refusal("That badge and PIN do not match.")
    return approver.badge


def _matches(pin_hash: str, pin: str) -> bool:
    try:
        return _HASHER.verify(pin_hash, pin.encode(errors="replace"))
    except VerificationError:
        return False
