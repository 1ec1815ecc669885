"""A supervisor's requests. The table's answer is an entry in its journal, and comes back with the rest."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal, cast

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Connection, and_, exists, select

from dealer_assist.pit.copies import Copy
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.schema import answers, entries, requests, revocations
from dealer_assist.table.model.supervision import PitAsked
from dealer_assist.table.storage.upgrades import read_event

LONGEST_WAIT_SECONDS = 86_400

ANSWERS_IT = and_(answers.c.request == requests.c.id, answers.c.table_id == requests.c.table_id)
WITHDRAWN = exists().where(revocations.c.name == requests.c.who, revocations.c.at >= requests.c.at)

Outcome = Literal["waiting", "done", "refused", "unanswered", "withdrawn"]


@dataclass(frozen=True, slots=True)
class SentRequest:
    id: str
    table: str
    sender: str
    sent_at: datetime
    command: dict[str, Any]
    round: int | None
    outcome: Outcome
    """`unanswered`: it has expired with no word. `withdrawn`: its sender has since been revoked.

    After either, a table that had it already and was cut off may still report that it did it.
    """
    refusal: str | None
    journal: str


def command_in(text: str) -> dict[str, Any]:
    """A request that is no valid command still goes to the table, which journals its refusal."""
    try:
        command = from_json(text)
    except ValueError:
        return {}
    return command if isinstance(command, dict) else {}


def sent(
    database: PitDatabase, connection: Connection, limit: int, *which: ColumnElement[bool]
) -> list[SentRequest]:
    """The latest first."""
    now, found = database.clock(connection), []
    query = select(requests, answers.c.seq, answers.c.refusal, WITHDRAWN.label("withdrawn"))
    query = query.outerjoin(answers, ANSWERS_IT).where(*which)
    for row in connection.execute(query.order_by(requests.c.at.desc()).limit(limit)):
        outcome: Outcome
        if row.seq is not None:
            outcome = "done" if row.refusal is None else "refused"
        elif row.withdrawn:
            outcome = "withdrawn"
        else:
            outcome = "unanswered" if now > row.at + timedelta(seconds=row.seconds) else "waiting"
        command = command_in(row.command)
        found.append(
            SentRequest(
                row.id, row.table_id, row.who, row.at, command, row.round, outcome, row.refusal, row.journal
            )
        )
    return found


def question_in(request: SentRequest, copy: Copy) -> PitAsked | None:
    """A question is journaled again when the deal changes what it comes to, so the last entry is taken."""
    if not isinstance(number := request.command.get("question"), int):
        return None
    # The number comes first in the entry's data, so the table's other questions need not be fetched.
    numbered = entries.c.body.contains(f'"data":{{"question":{number},')
    rows = copy.select(entries.c.round.is_(None), entries.c.kind == PitAsked.kind, numbered)
    return cast(PitAsked, read_event(rows[-1].entry())) if rows else None
