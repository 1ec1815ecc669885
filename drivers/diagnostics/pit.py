"""The doctor's checks of the pit: the login, the link, the clocks, and how the two records compare."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime

from dealer_assist.config import Config
from dealer_assist.journal.copying import count_lacking
from dealer_assist.journal.database import FILE_NAME, reading
from dealer_assist.journal.journal import Journal
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.copies import without_rewrites
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.members import shipping_for
from dealer_assist.pit.restoring import record_for
from dealer_assist.pit.shipping.place import find_place
from drivers.diagnostics.finding import Finding

PIT_PATIENCE_SECONDS = 5
CLOCK_SLACK_SECONDS = 5
_IN_THE_CLEAR = """SELECT NOT ssl AND inet_client_addr() <> inet_server_addr()
    FROM pg_stat_ssl WHERE pid = pg_backend_pid()"""


def check_pit(config: Config) -> Iterator[Finding]:
    if config.pit is None:
        return
    try:
        address = PitAddress.parse(config.pit.url, config.path.parent)
        with closing(PitDatabase(address, PIT_PATIENCE_SECONDS)) as database:
            yield from _examine(config, database)
    except Mistake as mistake:
        yield Finding("FAIL", "pit", f"{mistake} Check url under [pit]. The table deals without it.")


def _examine(config: Config, database: PitDatabase) -> Iterator[Finding]:
    address = database.address
    database.check_ready()
    with database.transaction() as connection:
        login = shipping_for(database, connection, config.table.id)
        adrift = abs((database.clock(connection) - datetime.now(UTC)).total_seconds())
        in_the_clear = not address.file and connection.exec_driver_sql(_IN_THE_CLEAR).scalar()
    yield from _compared(config, database)
    if adrift > CLOCK_SLACK_SECONDS:
        yield Finding("note", "pit", f"Its clock is {adrift:,.0f} s from this one: give both a time server.")
    if address.has_password:
        yield Finding("note", "pit", "The URL holds a password: move it to a password file.")
    if login.role == "owner" and not address.file:
        yield Finding(
            "note", "pit", "The table signs in as the owner: `dealer-assist pit enrol` gives it a login."
        )
    if in_the_clear:
        yield Finding("note", "pit", "The link is not encrypted: add ?sslmode=verify-full to the URL.")


def _compared(config: Config, database: PitDatabase) -> Iterator[Finding]:
    record = record_for(database, config.table.id, config.table.practice)
    if (config.data / FILE_NAME).exists():
        with reading(config.data) as file:
            journal = Journal(file)
            there, lacks = (
                find_place(record, journal).head.seq,
                count_lacking(journal, without_rewrites(record)),
            )
        sent = f"It has {there:,} of the journal's {journal.head.seq:,} entries."
        fix = "Stop the table, back it up, move its data folder aside, and restore that backup."
    else:
        sent, lacks = "There is nothing to send yet.", sum(len(stretch.seqs) for stretch in record)
        fix = "Run `dealer-assist restore` before you start the table."
    yield Finding("ok", "pit", f"{database.address} answers. {sent}")
    if lacks:
        yield Finding("FAIL", "pit", f"It holds {lacks:,} entries of this table that are not here. {fix}")
