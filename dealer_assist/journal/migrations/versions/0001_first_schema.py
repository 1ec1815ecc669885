"""Entries, the vault, credentials and the snapshot."""

from alembic import op
from sqlalchemy import Column, Float, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "entries",
        Column("seq", Integer, primary_key=True, autoincrement=False),
        Column("day", Text, nullable=False),
        Column("round", Integer),
        Column("kind", Text, nullable=False),
        Column("body", Text, nullable=False),
        Column("hash", Text, nullable=False),
    )
    op.create_index("entries_by_day", "entries", ["day", "kind"])
    op.create_index("entries_by_round", "entries", ["round", "kind"])
    op.create_table(
        "vault",
        Column("draw", Integer, primary_key=True, autoincrement=False),
        Column("card", Text, nullable=False),
        Column("salt", Text, nullable=False),
    )
    op.create_table(
        "credentials",
        Column("badge", Text, primary_key=True),
        Column("pin_hash", Text, nullable=False),
        Column("failures", Integer, nullable=False),
        Column("locked_until", Float, nullable=False),
    )
    op.create_table(
        "snapshot",
        Column("seq", Integer, primary_key=True, autoincrement=False),
        Column("state", Text, nullable=False),
        Column("digest", Text, nullable=False),
    )
    for table, key in (("entries", "seq"), ("vault", "draw")):
        refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        op.execute(f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {refuse}")
        op.execute(f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}")
        # INSERT OR REPLACE skips delete triggers on any connection without recursive_triggers.
        taken = f"EXISTS (SELECT 1 FROM {table} WHERE {key} = NEW.{key})"
        op.execute(f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table} WHEN {taken} {refuse}")
