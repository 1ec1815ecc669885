"""The books for programs: JSON, and CSV in which no text can be taken for a formula.

These field names are the JSON's and the CSV's, and are kept for good.
"""

import csv
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from io import StringIO
from typing import Any

from dealer_assist.game.money import Money, total
from dealer_assist.reports.batches import BatchFault, BatchReport, Moment
from dealer_assist.reports.cash import BuyIn
from dealer_assist.reports.day import Day
from dealer_assist.reports.play import PlayTotals
from dealer_assist.reports.ratings import Rating
from dealer_assist.reports.settlements import Dealt
from dealer_assist.reports.shifts import Shift
from dealer_assist.reports.slips import Slip

Record = dict[str, Any]

# Some spreadsheets read the full-width signs as the plain ones.
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    about: Record
    """It begins the JSON object, and every row of the CSV."""
    whole: Record
    columns: Sequence[str]
    rows: Sequence[Record]


def json_of(sheet: Spreadsheet) -> str:
    return json.dumps(sheet.about | sheet.whole, default=_written) + "\n"


def csv_of(sheet: Spreadsheet) -> str:
    text = StringIO()
    # Quoting everything keeps a name whole in a spreadsheet that splits on semicolons.
    writer = csv.DictWriter(text, [*sheet.about, *sheet.columns], quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(
        {name: _cell(value) for name, value in (sheet.about | row).items()} for row in sheet.rows
    )
    return text.getvalue()


def _written(value: Money | date) -> str:
    return value.isoformat() if isinstance(value, date) else str(value)


def _cell(value: object) -> object:
    match value:
        case bool():
            return json.dumps(value)
        case Money() | date():
            return _written(value)
        case list():
            return _cell(", ".join(value))
        case str() if value.lstrip().startswith(_FORMULA_SIGNS):
            return f"'{value}"
    return value


_PLAY = [
    *("rounds", "voids", "corrected", "seats_only_rounds", "minutes", "rounds_per_hour", "wagered"),
    *("carried_wagers", "actual_win", "theoretical_win", "band_low", "band_high"),
]
_TRAY = [
    *("opener", "closer", "fills", "credits", "drop", "win", "hold"),
    *("card_win", "carried_win", "difference"),
]
_CORRECTION = ["at", "round", "day", "dealer", "fix", "seat", "reason", "approver", "moved"]
_DROP = ["at", "amount", "replaces", "approver"]
_MOMENT = ["at", "what", "detail", "approver"]
_WAGER = ["seat", "player", "initial", "tie", "war_tie", "for_dealer", "net"]


def day_sheet(day: Day) -> Spreadsheet:
    tray = day.tray
    money = [tray.opener, tray.closer, tray.fills, tray.credits, tray.drop, tray.win, _ratio(tray.hold)]
    row: Record = dict(zip(_TRAY, [*money, tray.card_win, tray.carried_win, tray.difference], strict=True))
    row |= {
        "drop_is_estimate": tray.counted_drop is None,
        "buy_ins": tray.buy_ins,
        "changed_while_closed": tray.changed_while_closed,
    } | _play(day.play)
    row |= {
        "replaced_drops": [str(each.amount) for each in day.drops[:-1]],
        "drop_approvers": [each.approver or "" for each in day.drops],
        "buy_ins_voided": total(each.amount for each in day.voided_buy_ins),
        "void_approvers": [each.voided.approver or "" for each in day.voided_buy_ins if each.voided],
    }
    lists = {
        "shifts": list(map(_shift, day.shifts)),
        "slips": list(map(_slip, day.slips)),
        "corrections": [{name: getattr(each, name) for name in _CORRECTION} for each in day.corrections],
        "notices": [
            {"at": at, "code": each.code, "text": each.text, "player": each.player}
            for at, each in day.notices
        ],
        "drops": [{name: getattr(each, name) for name in _DROP} for each in day.drops],
        "voided_buy_ins": list(map(_voided_buy_in, day.voided_buy_ins)),
    }
    return Spreadsheet(_about(day), row | lists, list(row), [row])


def shift_sheet(day: Day) -> Spreadsheet:
    rows = list(map(_shift, day.shifts))
    return Spreadsheet(
        _about(day), {"shifts": rows}, ["from", "to", "dealers", "answerable", *_TRAY, *_PLAY], rows
    )


def dealer_sheet(day: Day) -> Spreadsheet:
    columns = ["badge", "name", "shifts_alone", "other_shifts", "drop", "win", "hold", "difference"]
    rows = []
    for each in day.dealers:
        who = [each.badge, day.names.get(each.badge), len(each.bracketed), each.shared]
        tray = [each.drop, each.win, _ratio(each.hold), each.difference]
        rows.append(dict(zip(columns, [*who, *tray], strict=True)) | _play(each.play))
    return Spreadsheet(_about(day), {"dealers": rows}, [*columns, *_PLAY], rows)


def player_sheet(day: Day, logging_level: Money) -> Spreadsheet:
    columns = ["player", "hands", "average_wager", "cash", "cash_notice"]

    def row(each: Rating) -> Record:
        own = [each.player, each.play.hands, each.average_wager, each.cash, each.cash_notice(logging_level)]
        return dict(zip(columns, own, strict=True)) | _play(each.play)

    rows = list(map(row, day.ratings))
    return Spreadsheet(_about(day), {"players": rows}, [*columns, *_PLAY], rows)


def batch_sheet(batches: BatchReport) -> Spreadsheet:
    """In the CSV, each wager that a fault puts in doubt is a row of its own, under that fault's row."""
    lives, rows = [], []
    for life in batches.lives:
        batch: Record = {"batch": life.colour, "registered_at": life.history[0].at, "decks": life.decks}
        history, faults = list(map(_moment, life.history)), list(map(_fault, life.faults))
        lives.append(batch | {"history": history, "faults": faults})
        for moment in life.history:
            rows.append(batch | _moment(moment))
            doubted = (round for fault in life.faults if fault.found == moment for round in fault.rounds)
            for round in doubted:
                dealt = {
                    "at": round.opened_at,
                    "what": "in doubt",
                    "round": round.number,
                    "dealer": round.dealer,
                }
                rows += [batch | dealt | wager for wager in list(_wagers(round)) or [{"detail": "Void"}]]
    about = {"table": batches.heading.table, "day": batches.day, "practice": batches.heading.practice}
    columns = ["batch", "registered_at", "decks", *_MOMENT, "round", "dealer", *_WAGER]
    return Spreadsheet(about, {"batches": lives}, columns, rows)


def slip_sheet(slip: Slip, table: str, practice: bool) -> Spreadsheet:
    whole = _slip(slip) | {"entry": slip.entry.seq, "head": slip.entry.hash}
    shared = {name: value for name, value in whole.items() if name not in ("chips", "differences")}
    rows = [shared | {"chip": chip, "count": count} for chip, count in sorted(slip.chips.items())]
    about = {"table": table, "day": slip.day, "practice": practice}
    return Spreadsheet(about, whole, [*shared, "chip", "count"], rows or [shared])


def _about(day: Day) -> Record:
    return {"table": day.table, "day": day.day, "practice": day.practice}


def _ratio(share: float | None) -> float | None:
    return None if share is None else round(share, 4)


def _play(play: PlayTotals) -> Record:
    minutes, pace = play.time / timedelta(minutes=1), play.rounds_per_hour
    counts = [
        play.rounds,
        play.voids,
        play.corrected,
        play.seats_only,
        round(minutes, 1),
        pace and round(pace, 1),
    ]
    sums = [play.wagered, play.carried, play.win, play.theoretical, *play.band]
    return dict(zip(_PLAY, [*counts, *sums], strict=True))


def _shift(shift: Shift) -> Record:
    start, end = shift.start, shift.end
    tray: list[Any] = [start and start.amount, end and end.amount, shift.fills, shift.credits, shift.buy_ins]
    tray += [shift.win, _ratio(shift.hold), shift.card_win, shift.carried_win, shift.difference]
    span = {"from": start and start.at, "to": end and end.at}
    whose = {"dealers": list(shift.dealers), "answerable": shift.answerable}
    return {**span, **whose, **dict(zip(_TRAY, tray, strict=True)), **_play(shift.play)}


def _slip(slip: Slip) -> Record:
    return {
        "slip": slip.kind,
        "number": slip.number,
        "at": slip.at,
        "amount": slip.amount,
        "chips": {str(chip): count for chip, count in slip.chips.items()},
        "differences": {str(chip): count for chip, count in slip.differences.items()},
        "dealer": slip.dealer,
        "approver": slip.approver,
        "void": slip.voided is not None,
        "void_reason": slip.voided and slip.voided.reason,
        "voided_at": slip.voided and slip.voided.at,
        "void_approver": slip.voided and slip.voided.approver,
    }


def _voided_buy_in(cash: BuyIn) -> Record:
    assert cash.voided
    taken = {
        "at": cash.at,
        "seat": cash.seat,
        "amount": cash.amount,
        "player": cash.player,
        "dealer": cash.dealer,
    }
    return taken | {
        "voided_at": cash.voided.at,
        "reason": cash.voided.reason,
        "approver": cash.voided.approver,
    }


def _moment(moment: Moment) -> Record:
    return {name: getattr(moment, name) for name in _MOMENT}


def _fault(fault: BatchFault) -> Record:
    rounds = [
        {
            "round": round.number,
            "at": round.opened_at,
            "dealer": round.dealer,
            "void": round.void,
            "wagers": list(_wagers(round)),
        }
        for round in fault.rounds
    ]
    return {"found": _moment(fault.found), "last_good": _moment(fault.last_good), "rounds": rounds}


def _wagers(round: Dealt) -> Iterator[Record]:
    for hand in round.hands:
        amounts = map(Money, (hand.initial, hand.tie, hand.war_tie, hand.for_dealer, hand.net))
        yield dict(zip(_WAGER, [hand.seat, hand.player, *amounts], strict=True))
