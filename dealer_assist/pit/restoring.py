"""Reads a table's record back from the pit, with the table's own login."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from dealer_assist.config import Config
from dealer_assist.journal.stretches import Stretch
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.copies import branches_by_table, record_in_pit, without_rewrites
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.members import shipping_for

PATIENCE_SECONDS = 60


@contextmanager
def own_record(config: Config) -> Iterator[list[Stretch]]:
    """Its live journals, or for a practice table its practice ones."""
    if config.pit is None:
        raise Mistake(f"{config.path} has no [pit] to restore from.")
    address, table = PitAddress.parse(config.pit.url, config.path.parent), config.table
    with closing(PitDatabase(address, PATIENCE_SECONDS)) as database:
        yield without_rewrites(record_for(database, table.id, table.practice))


def record_for(database: PitDatabase, table: str, practice: bool) -> list[Stretch]:
    """Raises PitError unless the pit is ready, and the login is that table's."""
    database.check_ready()
    with database.transaction() as connection:
        shipping_for(database, connection, table)
        family = branches_by_table(connection, table).get(table, [])
    return record_in_pit(database, family, practice)
