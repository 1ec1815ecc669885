"""Every alert that a pit screen has listed, with who answered it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from unicodedata import combining, normalize

from sqlalchemy import ColumnElement, select

from dealer_assist.pit.alerts import LONGEST_KEY, Acknowledgement, PitAlert
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.roster import members_by_key
from dealer_assist.pit.schema import acknowledgements, alerts
from dealer_assist.table.api.codes import code_key

MOST_FOUND = 500
_LONGEST_TEXT = 2_000
_BETWEEN_THOUSANDS = re.compile(r"(?<=\d)[,.'’](?=\d{2,3}[,.'’]\d{3}|\d{3}\b)")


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
    """The latest first. Whoever answered under a badge has their name beside it."""
    answer, words = acknowledgements.c, _folded(wanted.words).split()
    query = select(*alerts.c["key", "table_id", "code", "text", "since"], *answer["who", "at", "note"])
    query = query.outerjoin(acknowledgements, answer.key == alerts.c.key).where(*_conditions(wanted))
    found: list[PitAlert] = []
    with pit.database.transaction() as connection:
        members = members_by_key(pit.database, connection)
        for key, table, code, text, since, who, at, note in connection.execute(
            query.order_by(alerts.c.since.desc())
        ):
            member = who and members.get(code_key(who))
            by = Acknowledgement(f"{member.name} ({who})" if member else who, at, note) if who else None
            said = _folded(f"{table} {code} {text} {by.who if by else ''} {note or ''}")
            if all(word in said for word in words):
                found.append(PitAlert(key, table, code, text, since, acknowledged=by))
            if len(found) == MOST_FOUND:
                break
    return found


def _folded(text: str) -> str:
    """Without case, accents or the marks inside numbers, so that "muller 11000" finds Müller's 11,000."""
    letters = (each for each in normalize("NFKD", text.casefold()) if not combining(each))
    return _BETWEEN_THOUSANDS.sub("", "".join(letters))


def _conditions(wanted: AlertSearch) -> list[ColumnElement[bool]]:
    answer, conditions = acknowledgements.c, []
    if wanted.since:
        conditions.append(alerts.c.since >= wanted.since)
    if wanted.until:
        conditions.append(alerts.c.since < wanted.until)
    if wanted.only_unanswered:
        conditions.append(answer.who.is_(None))
    return conditions
