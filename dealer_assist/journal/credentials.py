"""PIN hashes and failed tries. They change, and must never be exported, so they stay out of the journal."""

from dataclasses import dataclass, field

from sqlalchemy import select

from dealer_assist.journal.database import Database
from dealer_assist.journal.schema import credentials


@dataclass(frozen=True, slots=True)
class Credential:
    badge: str
    pin_hash: str = field(repr=False)
    failures: int = 0
    locked_until: float = 0
    """In seconds since the epoch."""


def find_credential(database: Database, badge: str) -> Credential | None:
    with database.transaction() as connection:
        row = connection.execute(select(credentials).where(credentials.c.badge == badge)).first()
    return Credential(*row) if row else None


def count_failures(database: Database, badge: str, failures: int, locked_until: float) -> None:
    """Leaves the hash alone, since the PIN may have been changed while the old one was being checked."""
    counted = credentials.update().values(failures=failures, locked_until=locked_until)
    with database.transaction() as connection:
        connection.execute(counted.where(credentials.c.badge == badge))
