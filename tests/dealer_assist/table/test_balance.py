"""The balance carried forward, which bounds a start with no snapshot."""

import sqlite3
from contextlib import closing

import pytest

from dealer_assist.journal.entries import Broken
from dealer_assist.table.storage import record as record_module
from dealer_assist.table.storage.record import Record, carry_balance, read_record
from tests.staged import Staged

EVERY = 60


@pytest.fixture
def often(monkeypatch):
    return lambda: monkeypatch.setattr(record_module, "BALANCE_EVERY", EVERY)


def play(table, rounds):
    for _ in range(rounds):
        table.draw("7D 7C")
        table.wait(seconds=1)
        table.do("all_to_war")
        table.draw("JH 3S 9C KS 4D")


class Counted(list):
    """Progress that keeps how many entries each piece of work read."""

    def __call__(self, _doing, items, total):
        self.append(total)
        taken = list(items)
        assert len(taken) == total
        return taken


def test_a_start_with_no_snapshot_reads_only_the_entries_since_the_last_balance(stage, often):
    often()
    table, read = stage().start(seat1=(10, 5)), Counted()
    for _ in range(20):
        play(table, 1)
        table.sql("DELETE FROM snapshot")
        assert Record(table.table.record.journal).state(read) == table.table.state
    assert max(read) < 2 * EVERY < table.table.record.journal.head.seq / 3
    assert not [hidden for hidden in ("JH", "3S", "9C", "QS") if f'"{hidden}"' in table.published()]


def test_an_older_journal_is_read_through_once_with_progress(stage, often):
    table, read = stage().start(seat1=10), Counted()
    play(table, 5)
    table.sql("DELETE FROM snapshot")
    head, state = table.table.record.journal.head, table.table.state
    table.stop()
    often()
    for _ in range(2):
        carry_balance(table.config.data, read)
    assert read == [head.seq]
    table.restart()
    assert (len(table.entries("balance_carried")), table.table.state.play.round) == (1, state.play.round)


def test_a_balance_that_was_edited_is_not_believed(tmp_path, often):
    often()
    table = Staged(tmp_path).start(seat1=10)
    play(table, 5)
    table.stop()
    with closing(sqlite3.connect(table.config.data / "journal.sqlite")) as file:
        file.executescript("""DROP TRIGGER entries_no_update; DELETE FROM snapshot;
            UPDATE entries SET body = replace(body, '"10.00"', '"90.00"') WHERE kind = 'balance_carried'""")
    with read_record(table.config.data) as record, pytest.raises(Broken, match="hash does not match"):
        record.state()
