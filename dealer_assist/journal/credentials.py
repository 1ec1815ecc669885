"""PIN hashes and failed tries. They change, and must never be exported, so they stay out of the journal."""

from dataclasses import asdict, dataclass, field

from sqlalchemy import Connection, select

from dealer_assist.journal.schema import credentials


@dataclass(frozen=True, slots=True)
class Credential:
    badge: str
    pin_hash: str = field(repr=False)
    failures: int = 0
    locked_until: float = 0
    """In seconds since the epoch."""


def find_credential(connection: Connection, badge: str) -> Credential | None:
    row = connection.execute(select(credentials).where(credentials.c.badge == badge)).first()
    return Credential(*row) if row else None


def store_credential(connection: Connection, credential: Credential) -> None:
    connection.execute(credentials.insert().prefix_with("OR REPLACE"), asdict(credential))


def count_failures(connection: Connection, credential: Credential) -> None:
    """Leaves the hash alone, since the PIN may have been changed while the old one was being checked."""
    counted = {"failures": credential.failures, "locked_until": credential.locked_until}
    connection.execute(credentials.update().where(credentials.c.badge == credential.badge).values(counted))
