"""One alert for each player whose cash has reached a level, with the tables and the total.

A table's own notice comes at once, with what that table has taken. The survey adds the player's other tables,
and finds a level that no table reached by itself.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import reduce
from typing import NamedTuple

from dealer_assist.game.money import Money, total
from dealer_assist.game.notation import Notation
from dealer_assist.pit.alerts import PitAlert
from dealer_assist.pit.cash_notices import CashNotice
from dealer_assist.pit.floor import Floor, Tile
from dealer_assist.pit.status import alert_name
from dealer_assist.protection.facts import worded
from dealer_assist.reports.house import CashLevels
from dealer_assist.reports.sheets import Sheet
from dealer_assist.reports.totals import grouped
from dealer_assist.table.api.codes import code_in, code_key
from dealer_assist.table.api.view import Alert
from ui.pit.houses import usual_notation

_CODES = {"log": "cash_logging", "report": "cash_report"}
_TO_DO = {"cash_logging": "It is to be logged.", "cash_report": "It is above the reporting level."}


class CashKey(NamedTuple):
    who: str
    day: date
    currency: str


@dataclass(frozen=True, slots=True)
class PlayersCash:
    who: str
    """As it begins a sentence."""
    at: dict[str, Money]
    voids: dict[str, int]
    """Both are by table."""
    code: str | None = None
    """Of the highest level that is still to be answered."""
    since: datetime | None = None


def cash_at_several_tables(sheets: Sequence[Sheet]) -> dict[CashKey, PlayersCash]:
    """From the live tables' cash sheets."""
    taken = [(sheet, row) for sheet in sheets for row in sheet.rows if row["player"]]
    players = grouped(taken, lambda each: CashKey(code_key(each[1]["player"]), each[0].day, each[0].currency))
    found = {}
    for key, buy_ins in players.items():
        tables = grouped(buy_ins, lambda each: each[0].table)
        if len(tables) > 1:
            at = {
                table: total(row["amount"] for _, row in there if not row["void"])
                for table, there in tables.items()
            }
            voids = {table: sum(row["void"] for _, row in there) for table, there in tables.items()}
            levels = {sheet.table: sheet.levels for sheet, _ in buy_ins}
            reached = reduce(CashLevels.stricter, levels.values()).notice(total(at.values()))
            # A table that reached that level by itself has raised its own notice.
            is_news = reached and all(levels[table].notice(cash) != reached for table, cash in at.items())
            code = _CODES[reached] if reached and is_news else None
            last = max(row["at"] for _, row in buy_ins)
            found[key] = PlayersCash(f"Player {code_in(buy_ins[0][1]['player'])}", at, voids, code, last)
    return found


def cash_alerts(floor: Floor, surveyed: Mapping[CashKey, PlayersCash]) -> Iterator[PitAlert]:
    players = {key: cash for key, cash in surveyed.items() if cash.code}
    for tile in floor.tiles.values():
        for notice in tile.status.cash_notices:
            key, who = _whose(tile, notice)
            cash = players.get(key) or surveyed.get(key) or PlayersCash(who, {}, {})
            cash = replace(
                cash, at=cash.at | {tile.table: notice.amount}, voids=cash.voids | {tile.table: notice.voids}
            )
            code = _level_reached(tile, notice, total(cash.at.values()))
            if code and cash.code not in ("cash_report", code):
                raised = tile.status.raised.get(alert_name(Alert(notice.code, notice.text), tile.status.view))
                cash = replace(cash, code=code, since=raised)
            players[key] = cash
    notations = {currency: usual_notation(floor, currency) for currency in {key.currency for key in players}}
    return (
        _alert(key, cash, notations[key.currency], floor.now) for key, cash in players.items() if cash.code
    )


def _level_reached(tile: Tile, notice: CashNotice, cash: Money) -> str | None:
    """It may be higher than the notice's, with other tables' cash, or lower after a void."""
    if notice.currency != tile.status.view.house.currency:
        return notice.code
    reached = CashLevels(tile.status.cash_logging_level, tile.status.cash_report_level).notice(cash)
    return _CODES[reached] if reached else None


def _whose(tile: Tile, notice: CashNotice) -> tuple[CashKey, str]:
    """A practice table's player is kept apart from the same number at any other table."""
    if notice.player is None:
        who, name = f"{tile.table}:seat:{notice.first_buy_in}", f"An unrated player at seat {notice.seat}"
    else:
        who = f"{tile.table}:" * tile.status.view.practice + code_key(notice.player)
        name = f"Player {code_in(notice.player)}"
    return CashKey(who, notice.day, notice.currency), name


def _alert(key: CashKey, cash: PlayersCash, notation: Notation, now: datetime) -> PitAlert:
    assert cash.code
    most = max(cash.at, key=cash.at.__getitem__)
    each = (f"{notation.spoken(amount)} at {table}" for table, amount in sorted(cash.at.items()) if amount)
    where = f": {', '.join(each)}" if len(cash.at) > 1 else f" at {most}"
    whole = worded(total(cash.at.values()), notation)
    text = f"{cash.who} has bought in for {whole}{where}. {_TO_DO[cash.code]}"
    return PitAlert(
        ":".join(map(str, (cash.code, *key, sum(cash.voids.values())))),
        most,
        cash.code,
        text,
        cash.since or now,
    )
