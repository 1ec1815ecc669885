import json
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from hashlib import sha256
from pathlib import PureWindowsPath

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from dealer_assist.journal import schema
from dealer_assist.journal.database import FILE_NAME, StorageError, reading, sqlite_uri, writing
from dealer_assist.journal.entries import Entry
from dealer_assist.journal.journal import Journal
from dealer_assist.journal.vault import Secret
from dealer_assist.mistakes import Mistake


def entry(seq, **data):
    return Entry(
        "j", seq, datetime(2030, 3, 1, tzinfo=UTC), date(2030, 3, 1), None, "someone", "noted", 1, data
    )


@pytest.fixture
def journal(tmp_path):
    with writing(tmp_path) as database:
        journal = Journal(database)
        journal.append([entry(1, name="Zoë'); DROP TABLE entries; --"), entry(2)], [Secret(1, "AS")])
        yield journal


def test_the_chain_can_be_checked_from_the_stored_text_alone(journal):
    previous = "0" * 64
    for row in journal.rows():
        previous = sha256(previous.encode() + row.body.encode()).hexdigest()
        assert row.hash == previous
    assert journal.head == (2, previous)
    assert json.loads(next(journal.rows()).body)["data"]["name"].startswith("Zoë")


def test_the_migrations_make_the_schema_that_the_code_expects(journal):
    with journal.database.transaction() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


@pytest.mark.parametrize("table", ["entries", "vault"])
@pytest.mark.parametrize(
    "statement",
    ["UPDATE {0} SET rowid = 9", "DELETE FROM {0}", "INSERT OR REPLACE INTO {0} SELECT * FROM {0}"],
)
def test_nothing_stored_can_be_changed_from_any_connection(journal, table, statement):
    with (
        closing(sqlite3.connect(journal.database.path)) as other,
        pytest.raises(sqlite3.Error, match="append-only"),
    ):
        other.execute(statement.format(table))


def test_a_commit_is_all_or_nothing_and_its_error_names_no_card(journal):
    with pytest.raises(StorageError) as failure:
        journal.append([entry(3)], [Secret(1, "KD")])
    assert "KD" not in str(failure.value)
    assert Journal(journal.database).head == journal.head
    journal.append([entry(3)])


def test_a_reader_sees_one_moment_of_a_running_table(journal, tmp_path):
    with reading(tmp_path) as database:
        reader = Journal(database)
        journal.append([entry(3)])
        assert [row.seq for row in reader.rows()] == [1, 2]


def test_a_file_from_a_later_version_is_left_alone(journal, tmp_path):
    with journal.database.transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Mistake, match="later version"), reading(tmp_path):
        pass


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("shopping list " * 20)
    with pytest.raises(Mistake, match="not a database"), writing(tmp_path):
        pass
    assert (tmp_path / FILE_NAME).read_text() == "shopping list " * 20


def test_a_file_on_a_windows_share_is_named_so_that_sqlite_opens_it(journal):
    # Windows reads //tmp/folder as a server and its share, and POSIX as /tmp/folder.
    on_a_share = PureWindowsPath(f"/{journal.database.path}")
    with closing(sqlite3.connect(f"{sqlite_uri(on_a_share)}?mode=ro", uri=True)) as database:
        assert database.execute("SELECT count(*) FROM entries").fetchall() == [(2,)]
