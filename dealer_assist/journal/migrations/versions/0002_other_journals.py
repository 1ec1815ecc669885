"""Room for what the table's other journals recorded. A badge's lock is now an entry."""

from alembic import op
from sqlalchemy import JSON, Column, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    with op.batch_alter_table("credentials") as credentials:
        credentials.drop_column("locked_until")
    op.create_table(
        "other_journals",
        Column("journal", Text, primary_key=True),
        Column("before_seq", Integer, nullable=False),
        Column("before_hash", Text, nullable=False),
        Column("last", Integer, nullable=False),
        Column("history", JSON, nullable=False),
    )
    op.create_table(
        "other_entries",
        Column("journal", Text, primary_key=True),
        Column("seq", Integer, primary_key=True, autoincrement=False),
        Column("day", Text, nullable=False),
        Column("round", Integer),
        Column("kind", Text, nullable=False),
        Column("body", Text, nullable=False),
        Column("hash", Text, nullable=False),
    )
    op.create_index("other_entries_by_day", "other_entries", ["day", "journal", "kind"])
    op.create_index("other_entries_by_round", "other_entries", ["round", "journal", "kind"])
