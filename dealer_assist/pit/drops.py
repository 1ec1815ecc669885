"""The count room's figures, as auditors enter them. Each stands in the pit's books at once."""

from datetime import date

from sqlalchemy import Connection, select

from dealer_assist.game.money import Money
from dealer_assist.pit.schema import drops
from dealer_assist.table.api.inputs import PitDrop


def drops_of(connection: Connection, table: str) -> list[PitDrop]:
    """Oldest first."""
    rows = connection.execute(select(drops).filter_by(table_id=table).order_by(drops.c.at))
    return [
        PitDrop(date.fromisoformat(row.day), row.currency, Money(row.amount), row.reason, row.who, row.at)
        for row in rows
    ]
