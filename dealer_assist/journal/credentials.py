"""PIN hashes and failed tries. They change, and must never be exported, so they stay out of the journal."""

from dataclasses import dataclass, field

from sqlalchemy import bindparam, select

from dealer_assist.journal.database import Database, compiled
from dealer_assist.journal.schema import credentials

_OF_BADGE = credentials.c.badge == bindparam("who")
_FIND = compiled(select(credentials).where(_OF_BADGE))
_COUNT = compiled(credentials.update().values(failures=0).where(_OF_BADGE))


@dataclass(frozen=True, slots=True)
class Credential:
    badge: str
    pin_hash: str = field(repr=False)
    failures: int = 0


def find_credential(database: Database, badge: str) -> Credential | None:
    with database.direct() as connection:
        return next((Credential(*row) for row in connection.execute(_FIND, (badge,)).fetchall()), None)


def count_failures(database: Database, badge: str, failures: int) -> None:
    """Leaves the hash alone, since the PIN may have been changed while the old one was being checked."""
    with database.direct() as connection:
        connection.execute(_COUNT, (failures, badge))
