"""The pit database's tables, as the latest migration leaves them."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

REVISION = "0002"
SCHEMA = "pit"
"""PostgreSQL's name space for all of it."""
CHANNEL = "pit"

metadata = MetaData()

Values = tuple[Any, ...]


class UtcDateTime(TypeDecorator[datetime]):
    """UTC on the way in and out, since SQLite keeps no zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


def _table(name: str, /, **columns: Any) -> Table:
    """Keys, indexes and triggers are the migrations' business. Queries need only names and types."""
    return Table(name, metadata, *(Column(column, kind) for column, kind in columns.items()))


_OF_A_JOURNAL = {"table_id": Text, "journal": Text}
_OF_AN_ENTRY = {**_OF_A_JOURNAL, "seq": BigInteger}
_SIGNED = {"who": Text, "at": UtcDateTime}

# What tables add.
journals = _table(
    "journals", **_OF_A_JOURNAL, practice=Boolean, parent=Text, parent_seq=BigInteger, at=UtcDateTime
)
entries = _table("entries", **_OF_AN_ENTRY, day=Text, round=BigInteger, kind=Text, body=Text, hash=Text)
hidden_cards = _table("hidden_cards", **_OF_A_JOURNAL, shoe=BigInteger, draw=BigInteger, card=Text, salt=Text)
faults = _table("faults", **_OF_AN_ENTRY, text=Text, at=UtcDateTime)
beats = _table("beats", **_OF_A_JOURNAL, at=UtcDateTime, digest=Text, status=Text)
stills = _table("stills", **_OF_A_JOURNAL, name=Text, expires=UtcDateTime, jpeg=LargeBinary)

# What can be rebuilt from the entries.
rounds = _table(
    "rounds",
    **_OF_AN_ENTRY,
    round=BigInteger,
    opened_at=UtcDateTime,
    dealer=Text,
    dealer_name=Text,
    void=Boolean,
    corrected=Boolean,
    win=BigInteger,
)
hands = _table(
    "hands", **_OF_AN_ENTRY, seat=BigInteger, player=Text, initial=BigInteger, tie=BigInteger, net=BigInteger
)
answers = _table("answers", **_OF_AN_ENTRY, request=Text, refusal=Text)
summaries = _table("summaries", table_id=Text, day=Text, report=Text, code=Text, basis=Text, sheets=Text)

# What people add.
members = _table("members", name=Text, role=Text, table_id=Text, badge_key=Text)
requests = _table(
    "requests", id=Text, **_OF_A_JOURNAL, command=Text, round=BigInteger, seconds=BigInteger, **_SIGNED
)
revocations = _table("revocations", name=Text, **_SIGNED)
acknowledgements = _table("acknowledgements", key=Text, **_SIGNED, note=Text)
viewings = _table("viewings", table_id=Text, shoe=BigInteger, reason=Text, **_SIGNED)
alerts = _table("alerts", key=Text, table_id=Text, code=Text, text=Text, since=UtcDateTime, **_SIGNED)
roster = _table(
    "roster", badge_key=Text, badge=Text, name=Text, role=Text, enabled=Boolean, enables=Boolean, **_SIGNED
)
pins = _table("pins", badge_key=Text, pin_hash=Text, set_by=Text, **_SIGNED)
drops = _table("drops", table_id=Text, day=Text, currency=Text, amount=BigInteger, reason=Text, **_SIGNED)
signed_days = _table("signed_days", day=Text, figures=Text, **_SIGNED)
