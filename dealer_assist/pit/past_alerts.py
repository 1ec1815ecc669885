"""Every alert that a pit screen has listed, with who answered it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, or_, select

from dealer_assist.pit.alerts import LONGEST_KEY, Acknowledgement, PitAlert
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.schema import acknowledgements, alerts

MOST_FOUND = 500
_LONGEST_TEXT = 2_000


@dataclass(frozen=True, slots=True)
class AlertSearch:
    since: datetime | None = None
    until: datetime | None = None
    words: str = ""
    """Each must be in the alert, its table, its note or the name of who answered."""
    only_unanswered: bool = False


def put_on_record(pit: Pit, listed: Sequence[PitAlert]) -> None:
    """The first screen to list an alert records it."""
    rows = [
        {"key": each.key, "table_id": each.table, "code": each.code, "text": each.text[:_LONGEST_TEXT]}
        | {"since": each.since, "who": pit.me.name, "at": datetime.now(UTC)}
        for each in listed
        if len(each.key) <= LONGEST_KEY
    ]
    if rows:
        with pit.database.transaction() as connection:
            connection.execute(pit.database.insert(alerts).on_conflict_do_nothing(), rows)


def search_alerts(pit: Pit, wanted: AlertSearch) -> list[PitAlert]:
    """The latest first."""
    answer = acknowledgements.c
    query = select(*alerts.c["key", "table_id", "code", "text", "since"], *answer["who", "at", "note"])
    query = query.outerjoin(acknowledgements, answer.key == alerts.c.key).where(*_conditions(wanted))
    with pit.database.transaction() as connection:
        rows = connection.execute(query.order_by(alerts.c.since.desc()).limit(MOST_FOUND)).all()
    return [
        PitAlert(key, table, code, text, since, acknowledged=Acknowledgement(who, at, note) if who else None)
        for key, table, code, text, since, who, at, note in rows
    ]


def _conditions(wanted: AlertSearch) -> list[ColumnElement[bool]]:
    answer = acknowledgements.c
    searched = alerts.c.text, alerts.c.code, alerts.c.table_id, answer.who, answer.note
    conditions = [
        or_(*(each.icontains(word, autoescape=True) for each in searched)) for word in wanted.words.split()
    ]
    if wanted.since:
        conditions.append(alerts.c.since >= wanted.since)
    if wanted.until:
        conditions.append(alerts.c.since < wanted.until)
    if wanted.only_unanswered:
        conditions.append(answer.who.is_(None))
    return conditions
