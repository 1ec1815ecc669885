"""A long journal to a PostgreSQL pit, and back again with the table's own login."""

import os
import time
from datetime import UTC, datetime

import pytest

from tests.benchmarks.test_headless import RULES, TABLE, fill_journal
from tests.pit import Shipping, login, postgres_pit
from tests.postgres import running_postgres
from tests.process import run
from tests.released.stored import Kept
from tests.staged import write_config

ENTRIES = int(os.environ.get("RESTORE_ENTRIES", "200000"))


@pytest.mark.timeout(1800)
def test_a_restore_from_the_pit_takes_at_most_twice_as_long_as_shipping(tmp_path):
    fill_journal(tmp_path, ENTRIES)
    with running_postgres() as server:
        url = login(postgres_pit(server), "cw01", table="CW-01")
        config = write_config(tmp_path, table=TABLE, rules=RULES, pit={"url": url})
        table = Kept(tmp_path, datetime.now(UTC))
        head, began = table.table.record.journal.head, time.perf_counter()
        with Shipping(table, url) as shipping:
            shipping.ship()
        shipped = time.perf_counter() - began
        table.stop()
        (table.config.data / "journal.sqlite").unlink()

        began = time.perf_counter()
        done = run("restore", "--from-pit", "--config", config)
        restored = time.perf_counter() - began
    assert head.hash in done.stdout, done.stderr
    (table.config.data / "journal.sqlite").unlink()
    print(
        f"\n{head.seq:,} entries: out in {shipped:.0f} s, back in {restored:.0f} s, {restored / shipped:.2f}x"
    )
    assert restored <= 2 * shipped
