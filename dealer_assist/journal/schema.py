"""The tables in a table's file, as the latest migration leaves them."""

from sqlalchemy import Column, Float, Index, Integer, MetaData, Table, Text

REVISION = "0001"

metadata = MetaData()

entries = Table(
    "entries",
    metadata,
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("day", Text, nullable=False),
    Column("round", Integer),
    Column("kind", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("hash", Text, nullable=False),
    Index("entries_by_day", "day", "kind"),
    Index("entries_by_round", "round", "kind"),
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
    Column("locked_until", Float, nullable=False),
)

snapshot = Table(
    "snapshot",
    metadata,
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
    Column("digest", Text, nullable=False),
)
