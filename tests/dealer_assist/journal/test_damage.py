import sqlite3
from contextlib import closing

import pytest

from dealer_assist.journal.database import FILE_NAME, StorageError, check_database, reading
from tests.staged import Staged


@pytest.fixture
def journal(tmp_path):
    table = Staged(tmp_path).start(seat1=10)
    table.draw("AH 2C")
    table.stop()
    return table.config.data / FILE_NAME


def test_any_page_that_is_zeroed_is_found(journal):
    whole = journal.read_bytes()
    with reading(journal.parent) as database:
        check_database(database)
    for start in range(0, len(whole), 4096):
        journal.write_bytes(whole[:start] + bytes(4096) + whole[start + 4096 :])
        with pytest.raises(StorageError, match=FILE_NAME), reading(journal.parent) as database:
            check_database(database)


def test_an_index_that_disagrees_with_its_table_is_found(journal):
    with closing(sqlite3.connect(journal)) as file:
        [(page,)] = file.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries_by_day'")
    whole, start = journal.read_bytes(), (page - 1) * 4096
    journal.write_bytes(whole[:start] + whole[start:].replace(b"2030-03-01", b"2030-03-02", 1))
    with pytest.raises(StorageError, match=r"damaged.*entries_by_day"), reading(journal.parent) as database:
        check_database(database)
