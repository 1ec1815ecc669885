"""Records of several tables and days, added up. No sum takes in two currencies."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce
from typing import Any, TypeVar

from dealer_assist.game.money import total
from dealer_assist.game.notation import smallest_unit
from dealer_assist.reports.house import CashLevels
from dealer_assist.reports.records import ratio
from dealer_assist.reports.sheets import Record, Sheet
from dealer_assist.reports.shifts import hold
from dealer_assist.table.api.codes import code_in, code_key

_T = TypeVar("_T")
_K = TypeVar("_K", bound=Hashable)

_COUNTS = ["rounds", "voids", "corrected", "seats_only_rounds"]
_PLAY = ["wagered", "seen_wagers", "keyed_wagers", "carried_wagers", "actual_win", "theoretical_win", "tokes"]
_TRAY = [
    "fills",
    "credits",
    "drop",
    "buy_ins",
    "markers_issued",
    "markers_repaid",
    "markers_unpaid",
    "card_win",
]
_STOOD = ["mispays_stood", "late_bets_stood"]
_PLAYERS = ["cash", "markers", "markers_repaid", "chips_in"]


def grouped(things: Iterable[_T], key: Callable[[_T], _K]) -> dict[_K, list[_T]]:
    groups: dict[_K, list[_T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups


def totals_of(report: str, sheets: Sequence[Sheet]) -> list[Record]:
    """A day's are by currency, a dealer's and a player's by person, and cash by player and day."""
    match report:
        case "day":
            currencies = grouped(sheets, lambda sheet: sheet.currency)
            return [day_total(alike) for _, alike in sorted(currencies.items())]
        case "dealer":
            return _by_person(sheets, "badge", _dealer_total)
        case "player":
            players = _by_person(sheets, "player", _player_total)
            return sorted(
                players, key=lambda each: (each["currency"], -each["theoretical_win"], each["player"])
            )
        case "cash":
            return cash_by_player(sheets)
    return []


def day_total(sheets: Sequence[Sheet]) -> Record:
    """The win is not known while any tray that has been used is yet to be counted."""
    [currency] = {sheet.currency for sheet in sheets}
    days = [sheet.whole for sheet in sheets]
    used = [sheet.whole for sheet in sheets if sheet.has_tray]
    sums = _sums(days, _TRAY) | _sums(used, ["win", "difference"]) | _play(days) | _counts(days, _STOOD)
    return {
        "currency": currency,
        "tables": len({sheet.table for sheet in sheets}),
        **sums,
        "hold": ratio(hold(sums["win"], sums["drop"] + sums["markers_unpaid"])),
        "drop_is_estimate": any(day["drop_is_estimate"] for day in used),
    }


def _sums(rows: Sequence[Record], names: Iterable[str]) -> Record:
    amounts = {name: [row[name] for row in rows] for name in names}
    return {name: None if None in each else total(each) for name, each in amounts.items()}


def _counts(rows: Sequence[Record], names: Iterable[str]) -> Record:
    return {name: sum(row[name] for row in rows) for name in names}


def _play(rows: Sequence[Record]) -> Record:
    counts, minutes = _counts(rows, _COUNTS), sum(row["minutes"] for row in rows)
    paces = [row for row in rows if row["rounds_per_hour"]]
    hours = sum(row["rounds"] / row["rounds_per_hour"] for row in paces)
    pace = round(sum(row["rounds"] for row in paces) / hours, 1) if hours else None
    return counts | {"minutes": round(minutes, 1), "rounds_per_hour": pace} | _sums(rows, _PLAY)


def _with_levels(sheets: Iterable[Sheet]) -> Iterable[Record]:
    return (sheet.about | row | {"levels": sheet.levels} for sheet in sheets for row in sheet.rows)


def _by_person(sheets: Sequence[Sheet], code: str, add_up: Callable[[list[Record]], Record]) -> list[Record]:
    people = grouped(_with_levels(sheets), lambda row: (row["currency"], code_key(row[code])))
    return [
        {code: code_in(rows[0][code]), "currency": currency, "tables": _tables(rows), **add_up(rows)}
        for (currency, _), rows in sorted(people.items())
    ]


def _tables(rows: Iterable[Record]) -> list[str]:
    return sorted({row["table"] for row in rows})


def _dealer_total(rows: list[Record]) -> Record:
    alone = [row for row in rows if row["shifts_alone"]]
    difference = total(row["difference"] for row in alone) if alone else None
    counts = _counts(rows, ["shifts_alone", "other_shifts", *_STOOD])
    return {"name": rows[-1]["name"], **counts, "difference": difference, **_play(rows)}


def _player_total(rows: list[Record]) -> Record:
    """What they left with is known only if each table noted it."""
    unit, wagers = smallest_unit(rows[0]["currency"]), sum(row["initial_wagers"] for row in rows)
    wagered = total(row["initial_wagered"] for row in rows)
    days = grouped(rows, lambda row: row["day"]).values()
    notices = {_strictest(day).notice(total(row["cash"] for row in day)) for day in days}
    return {
        **_counts(rows, ["hands"]),
        "average_wager": unit * round(wagered.cents / wagers / unit.cents) if wagers else None,
        **_sums(rows, [*_PLAYERS, "chips_out", "implied_win"]),
        "cash_notice": next((notice for notice in ("report", "log") if notice in notices), None),
        **_play(rows),
    }


def _strictest(rows: Iterable[Record]) -> CashLevels:
    levels: list[CashLevels] = [row["levels"] for row in rows]
    return reduce(CashLevels.stricter, levels)


def cash_by_player(sheets: Sequence[Sheet]) -> list[Record]:
    """Each is held to the lowest levels of the tables that took their cash. The most comes first."""

    def key(row: Record) -> tuple[Any, ...]:
        return row["day"], row["currency"], code_key(row["player"])

    rated = (row for row in _with_levels(sheets) if row["player"] and not row["void"])
    players = []
    for (day, currency, _), rows in grouped(rated, key).items():
        cash = total(row["amount"] for row in rows)
        whose = {
            "day": day,
            "player": code_in(rows[0]["player"]),
            "currency": currency,
            "tables": _tables(rows),
        }
        players.append(
            whose | {"buy_ins": len(rows), "cash": cash, "cash_notice": _strictest(rows).notice(cash)}
        )
    return sorted(players, key=lambda each: (each["day"], each["currency"], -each["cash"], each["player"]))


def unrated_by_seat(sheets: Sequence[Sheet]) -> list[Record]:
    """Each buy-in is judged alone, since the books cannot tell whether a seat had one player or several."""
    unrated = (row for row in _with_levels(sheets) if not (row["player"] or row["void"]))
    judged = (row | {"cash_notice": row["levels"].notice(row["amount"])} for row in unrated)
    return sorted(judged, key=lambda each: (each["day"], each["table"], each["seat"], each["at"]))
