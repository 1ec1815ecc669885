"""The tables in a table's file, as the latest migration leaves them."""

from typing import Any

from sqlalchemy import JSON, Column, Index, Integer, MetaData, Table, Text

REVISION = "0002"

metadata = MetaData()


def _entry_columns() -> list[Column[Any]]:
    return [
        Column("seq", Integer, primary_key=True, autoincrement=False),
        Column("day", Text, nullable=False),
        Column("round", Integer),
        Column("kind", Text, nullable=False),
        Column("body", Text, nullable=False),
        Column("hash", Text, nullable=False),
    ]


entries = Table(
    "entries",
    metadata,
    *_entry_columns(),
    Index("entries_by_day", "day", "kind"),
    Index("entries_by_round", "round", "kind"),
)

# What a restore brought back of the table's other journals: see stretches.py.
other_journals = Table(
    "other_journals",
    metadata,
    Column("journal", Text, primary_key=True),
    Column("before_seq", Integer, nullable=False),
    Column("before_hash", Text, nullable=False),
    Column("last", Integer, nullable=False),
    Column("history", JSON, nullable=False),
)

other_entries = Table(
    "other_entries",
    metadata,
    Column("journal", Text, primary_key=True),
    *_entry_columns(),
    Index("other_entries_by_day", "day", "journal", "kind"),
    Index("other_entries_by_round", "round", "journal", "kind"),
)

vault = Table(
    "vault",
    metadata,
    Column("draw", Integer, primary_key=True, autoincrement=False),
    Column("card", Text, nullable=False),
    Column("salt", Text, nullable=False),
)

credentials = Table(
    "credentials",
    metadata,
    Column("badge", Text, primary_key=True),
    Column("pin_hash", Text, nullable=False),
    Column("failures", Integer, nullable=False),
)

snapshot = Table(
    "snapshot",
    metadata,
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
    Column("digest", Text, nullable=False),
)
