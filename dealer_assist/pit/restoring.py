"""Reads a table's record and the roster back from the pit, with the table's own login."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from dealer_assist.config import Config
from dealer_assist.journal.stretches import Stretch
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.copies import branches_by_table, record_in_pit, without_rewrites
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.members import shipping_for
from dealer_assist.pit.roster import read_roster
from dealer_assist.table.api.inputs import RosterRead

PATIENCE_SECONDS = 60


@contextmanager
def own_record(config: Config) -> Iterator[list[Stretch]]:
    """Its live journals, or for a practice table its practice ones."""
    with closing(_pit_of(config)) as database:
        yield without_rewrites(record_for(database, config.table.id, config.table.practice))


def roster_with_pins(config: Config) -> RosterRead:
    with closing(_pit_of(config)) as database, database.transaction() as connection:
        return read_roster(database, connection, with_hashes=True)


def _pit_of(config: Config) -> PitDatabase:
    if config.pit is None:
        raise Mistake(f"{config.path} has no [pit] to restore from.")
    return PitDatabase(PitAddress.parse(config.pit.url, config.path.parent), PATIENCE_SECONDS)


def record_for(database: PitDatabase, table: str, practice: bool) -> list[Stretch]:
    """Raises PitError unless the pit is ready, and the login is that table's."""
    database.check_ready()
    with database.transaction() as connection:
        shipping_for(database, connection, table)
        family = branches_by_table(connection, table).get(table, [])
    return record_in_pit(database, family, practice)
