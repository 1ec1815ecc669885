import sqlite3
from contextlib import closing

import pytest

from dealer_assist.pit.sqlite_file import LONGEST_LOG_BYTES, sqlite_engine

connect = sqlite3.connect


def test_the_log_stays_short_and_nobody_can_commit_while_it_is_merged(tmp_path, monkeypatch):
    file, merges = tmp_path / "pit.sqlite", []
    with closing(connect(file, timeout=0)) as other_writer:
        other_writer.executescript("PRAGMA journal_mode=WAL; CREATE TABLE stills (picture)")

        def merging(*arguments, **options):
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other_writer.execute("BEGIN IMMEDIATE")
            merges.append(file.stat().st_size)
            return connect(*arguments, **options)

        monkeypatch.setattr(sqlite3, "connect", merging)
        engine = sqlite_engine(file, patience=5)
        for _ in range(14):
            with engine.begin() as connection:
                connection.exec_driver_sql("INSERT INTO stills VALUES (zeroblob(1000000))")
        assert file.with_name("pit.sqlite-wal").stat().st_size <= LONGEST_LOG_BYTES
        assert [size // LONGEST_LOG_BYTES for size in merges] == [0, 1, 2]
        assert other_writer.execute("SELECT count(*) FROM stills").fetchone() == (14,)
        engine.dispose()
