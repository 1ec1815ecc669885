"""What the pit should look at. An alert keeps its key for as long as it is the same alert."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import get_args

from sqlalchemy import Connection, func, select

from dealer_assist.pit.copies import FORK_MARK, Branch, line_of
from dealer_assist.pit.schema import acknowledgements, entries, faults
from dealer_assist.pit.status import Beat, LiveStatus, alert_name
from dealer_assist.reports.chip_wording import chips_sentence
from dealer_assist.table.api.view import ChipsCode

OF_THE_CHIPS: tuple[str, ...] = get_args(ChipsCode)
LONGEST_KEY = 300
_KEYS_A_QUERY = 5_000


@dataclass(frozen=True, slots=True)
class Acknowledgement:
    who: str
    at: datetime
    note: str | None = None


@dataclass(frozen=True, slots=True)
class PitAlert:
    key: str
    table: str
    code: str
    text: str
    since: datetime
    blocking: bool = False
    acknowledged: Acknowledgement | None = None
    round: int | None = None
    """The one to replay."""
    still: str | None = None
    may_be_put_right: bool = False
    """It is a mispay or a late bet that is still before the dealer."""


def of_the_table(table: str, status: LiveStatus) -> Iterator[PitAlert]:
    """The alerts that the table's own console shows. Its cash notices are listed by player instead."""
    about_cash = {(notice.code, notice.text) for notice in status.cash_notices}
    for alert in status.view.alerts:
        if alert.code in OF_THE_CHIPS or (alert.code, alert.text) in about_cash:
            continue
        name = alert_name(alert, status.view)
        since = status.raised.get(name, status.started_at)
        yield PitAlert(
            f"{table}:{name}:{since.isoformat()}", table, alert.code, alert.text, since, alert.blocking
        )


def of_the_staff(table: str, status: LiveStatus) -> Iterator[PitAlert]:
    """Someone may have made themselves a new table's manager before it first reached the pit."""
    for who in status.not_on_roster:
        text = f"{who} can approve at this table, and is not on the roster. Settle that on the Staff page."
        yield PitAlert(f"{table}:not_on_roster:{who}", table, "not_on_roster", text, status.started_at)


def of_the_chips(table: str, beat: Beat) -> Iterator[PitAlert]:
    """These come from the journal, since the console forgets them when the next round opens."""
    for each in beat.chip_incidents:
        said = chips_sentence(each.seat, each.spot, each.seen, each.due, beat.status.view.house.notation)
        yield PitAlert(
            f"{table}:{each.code}:{each.round}:{each.seat}:{each.at.isoformat()}",
            table,
            each.code,
            f"Round {each.round:,}. {said}",
            each.at,
            round=each.round,
            still=each.still,
            may_be_put_right=not each.stood,
        )


def of_silence(table: str, heard_at: datetime) -> PitAlert:
    text = "The table has stopped reporting: its computer or its network is down."
    return PitAlert(f"{table}:table_silent:{heard_at.isoformat()}", table, "table_silent", text, heard_at)


def of_faults(connection: Connection) -> Iterator[PitAlert]:
    for table, journal, seq, text, at in connection.execute(select(faults)).all():
        yield PitAlert(f"{table}:history_changed:{journal}:{seq}", table, "history_changed", text, at)


def of_the_journals(connection: Connection, family: Sequence[Branch]) -> Iterator[PitAlert]:
    """An alert for each journal after a table's first, since it means a restore or a changed history."""
    for place, branch in enumerate(family[1:], 1):
        earlier, said = family[:place], {}
        begins_anew = branch.parent is None and FORK_MARK not in branch.journal
        goes_live = not branch.practice and all(other.practice for other in earlier)
        if any(other.heard_at > branch.since for other in earlier) or (begins_anew and not goes_live):
            said["two_tables"] = (
                f"Two journals claim to be {branch.table}: a second table has its id, "
                "or it has a new computer or data folder. The pit's books hold both."
            )
        if FORK_MARK in branch.journal:
            said["history_changed"] = (
                f"From entry {branch.parent_seq + 1:,}, the table's journal is not what it sent before. "
                "The pit keeps both."
            )
        elif branch.parent and (lost := _left_behind(connection, branch, earlier)):
            said["entries_lost"] = (
                f"The table was restored from a backup that lacks its last {lost:,} entries. "
                "The pit's books hold them."
            )
        for code, text in said.items():
            yield PitAlert(f"{branch.table}:{code}:{branch.journal}", branch.table, code, text, branch.since)


def _left_behind(connection: Connection, branch: Branch, earlier: Sequence[Branch]) -> int:
    """How many entries this journal lacks of the latest earlier journal that shares its history.

    That is usually its parent. If one backup is restored twice, it is the first restored copy.
    """
    own = dict(line_of(branch, earlier))
    for relative in reversed(earlier):
        if shared := [
            min(last, own[journal]) for journal, last in line_of(relative, earlier) if journal in own
        ]:
            theirs = select(func.max(entries.c.seq)).where(
                entries.c.table_id == branch.table, entries.c.journal == relative.journal
            )
            return max(0, (connection.scalar(theirs) or 0) - shared[-1])
    return 0


def acknowledged(connection: Connection, keys: Collection[str]) -> dict[str, Acknowledgement]:
    wanted = list(keys)
    found: dict[str, Acknowledgement] = {}
    for first in range(0, len(wanted), _KEYS_A_QUERY):
        query = select(acknowledgements).where(
            acknowledgements.c.key.in_(wanted[first : first + _KEYS_A_QUERY])
        )
        found |= {key: Acknowledgement(*signed) for key, *signed in connection.execute(query)}
    return found
