"""The books for programs. These field names are the JSON's and the CSV's, and are kept for good."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from typing import Any

from dealer_assist.game.money import Money, total
from dealer_assist.reports.batches import BatchFault, BatchReport, Moment
from dealer_assist.reports.books import Heading
from dealer_assist.reports.cash import BuyIn
from dealer_assist.reports.chip_incidents import BookedIncident
from dealer_assist.reports.day import Day
from dealer_assist.reports.house import HouseTerms
from dealer_assist.reports.markers import Marker, MarkerActivity, Payment
from dealer_assist.reports.play import PlayTotals
from dealer_assist.reports.ratings import Rating
from dealer_assist.reports.settlements import Dealt
from dealer_assist.reports.shifts import Shift
from dealer_assist.reports.slips import Slip
from ui.reports.printing import Report
from ui.reports.spreadsheet import Record, Spreadsheet

_TABLE = ["table", "day", "practice"]
_HOUSE = ["house", "currency", "points"]
_MARKERS = ["markers_issued", "markers_repaid", "markers_unpaid"]
_CHIPS = ["markers", "markers_repaid", "chips_in", "chips_out", "implied_win"]
_PAYMENT = ["kind", "number", "issued_at", "at", "player", "amount", "currency", "dealer", "approver"]
_PLAY = [
    *("rounds", "voids", "corrected", "seats_only_rounds", "minutes", "rounds_per_hour", "wagered"),
    *("carried_wagers", "actual_win", "theoretical_win", "band_low", "band_high"),
]
_TRAY = [
    *("opener", "closer", "fills", "credits", "drop", "win", "hold"),
    *("card_win", "carried_win", "difference"),
]
_ORIGINS = ["seen_wagers", "keyed_wagers"]
_MISPAID = ["mispaid", "unexplained"]
_EXPLAINED = ["seen_win", "keyed_win", *_MISPAID]
_STOOD = ["mispays_stood", "late_bets_stood"]
_INCIDENT = ["at", "round", "seat", "spot", "seen", "due", "still"]
_CORRECTION = ["at", "round", "day", "dealer", "fix", "seat", "reason", "approver", "moved"]
_DROP = ["at", "amount", "replaces", "approver"]
_MOMENT = ["at", "what", "detail", "approver"]
_WAGER = ["seat", "player", "initial", "tie", "war_tie", "for_dealer", "net"]


def sheets_of(report: Report) -> list[Spreadsheet]:
    """One for each currency."""
    match report.subject:
        case Day() as day:
            of_players = partial(_player_sheet, logging_level=report.logging_level)
            others = {"day": _day_sheet, "shift": _shift_sheet, "dealer": _dealer_sheet}
            return list(map(others.get(report.by, of_players), day.parts))
        case BatchReport() as batches:
            return [_batch_sheet(batches)]
        case Slip() as slip:
            return [_slip_sheet(slip, report.heading)]
        case Marker() as marker:
            return [_marker_sheet(marker, report.heading)]


def _day_sheet(day: Day) -> Spreadsheet:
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
    later = ["tokes", *_MARKERS, *_ORIGINS, *_EXPLAINED, *_STOOD]
    columns = [*_TABLE, *(name for name in row if name not in later), *_HOUSE, *later]
    row |= _markers(tray.markers) | _fields(tray, _EXPLAINED) | _stood(day)
    lists = {
        "shifts": list(map(_shift, day.shifts)),
        "slips": list(map(_slip, day.slips)),
        "corrections": [_fields(each, _CORRECTION) for each in day.corrections],
        "notices": [
            {"at": at, "code": each.code, "text": each.text, "player": each.player}
            for at, each in day.notices
        ],
        "drops": [_fields(each, _DROP) for each in day.drops],
        "voided_buy_ins": list(map(_voided_buy_in, day.voided_buy_ins)),
        "markers": [_marker(each, day.day) for each in day.markers],
        "marker_payments": list(map(_payment, day.marker_payments)),
        "unpaid_markers": [_marker(each, day.day) for each in day.unpaid_markers],
    }
    return Spreadsheet(_of_day(day), row | lists | _incidents(day), columns, [row])


def _shift_sheet(day: Day) -> Spreadsheet:
    rows = list(map(_shift, day.shifts))
    columns = [*_TABLE, "from", "to", "dealers", "answerable", *_TRAY, *_PLAY, *_HOUSE, "tokes", *_MARKERS]
    return Spreadsheet(_of_day(day), {"shifts": rows}, [*columns, *_ORIGINS, *_EXPLAINED], rows)


def _dealer_sheet(day: Day) -> Spreadsheet:
    columns = ["badge", "name", "shifts_alone", "other_shifts", "drop", "win", "hold", "difference"]
    rows = []
    for each in day.dealers:
        who = [each.badge, day.names.get(each.badge), len(each.bracketed), each.shared]
        tray = [each.drop, each.win, _ratio(each.hold), each.difference]
        row = dict(zip(columns, [*who, *tray], strict=True)) | _play(each.play) | _markers(each.markers)
        rows.append(row | _fields(each, _MISPAID) | _stood(day, each.badge))
    columns = [*_TABLE, *columns, *_PLAY, *_HOUSE, "tokes", *_MARKERS, *_ORIGINS, *_MISPAID, *_STOOD]
    return Spreadsheet(_of_day(day), {"dealers": rows} | _incidents(day), columns, rows)


def _player_sheet(day: Day, logging_level: Money) -> Spreadsheet:
    columns = ["player", "hands", "average_wager", "cash", "cash_notice"]

    def row(each: Rating) -> Record:
        own = [each.player, each.play.hands, each.average_wager, each.cash, each.cash_notice(logging_level)]
        return dict(zip(columns, own, strict=True)) | _play(each.play) | _fields(each, _CHIPS)

    rows = list(map(row, day.ratings))
    every = [*_TABLE, *columns, *_PLAY, *_HOUSE, "tokes", *_CHIPS, *_ORIGINS]
    return Spreadsheet(_of_day(day), {"players": rows}, every, rows)


def _batch_sheet(batches: BatchReport) -> Spreadsheet:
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
                    "currency": round.currency,
                }
                rows += [batch | dealt | wager for wager in list(_wagers(round)) or [{"detail": "Void"}]]
    about = _about(batches.heading, batches.day, batches.house)
    columns = [*_TABLE, "batch", "registered_at", "decks", *_MOMENT, "round", "dealer", *_WAGER, *_HOUSE]
    return Spreadsheet(about, {"batches": lives}, columns, rows)


def _slip_sheet(slip: Slip, heading: Heading) -> Spreadsheet:
    whole = _slip(slip) | {"entry": slip.entry.seq, "head": slip.entry.hash}
    shared = {name: value for name, value in whole.items() if name not in ("chips", "differences")}
    rows = [shared | {"chip": chip, "count": count} for chip, count in sorted(slip.chips.items())]
    columns = [*_TABLE, *shared, "chip", "count", *_HOUSE]
    return Spreadsheet(_about(heading, slip.day, slip.house), whole, columns, rows or [shared])


def _marker_sheet(marker: Marker, heading: Heading) -> Spreadsheet:
    about = _about(heading, marker.day, marker.house)
    row = _marker(marker) | {"entry": marker.entry.seq, "head": marker.entry.hash}
    return Spreadsheet(about, row | {"payments": list(map(_payment, marker.payments))}, [*about | row], [row])


def _of_day(day: Day) -> Record:
    return _about(day, day.day, day.house)


def _about(heading: Heading | Day, day: date, house: HouseTerms) -> Record:
    said = [heading.table, day, heading.practice, house.name, house.currency, house.points]
    return dict(zip([*_TABLE, *_HOUSE], said, strict=True))


def _fields(source: object, names: list[str]) -> Record:
    return {name: getattr(source, name) for name in names}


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
    later = {"tokes": play.tokes, "seen_wagers": play.seen, "keyed_wagers": play.origins.keyed}
    return dict(zip(_PLAY, [*counts, *sums], strict=True)) | later


def _incidents(day: Day) -> Record:
    def record(each: BookedIncident) -> Record:
        return _fields(each.incident, _INCIDENT) | _fields(
            each, ["day", "dealer", "player", "corrected", "moved"]
        )

    mispays, late_bets = day.incidents_of("mispay"), day.incidents_of("late_bet")
    return {"mispays": list(map(record, mispays)), "late_bets": list(map(record, late_bets))}


def _stood(day: Day, dealer: str | None = None) -> Record:
    counts = len(day.incidents_of("mispay", dealer)), len(day.incidents_of("late_bet", dealer))
    return dict(zip(_STOOD, counts, strict=True))


def _markers(markers: MarkerActivity | None) -> Record:
    if markers is None:
        return dict.fromkeys(_MARKERS)
    return dict(zip(_MARKERS, [markers.issued, markers.repaid, markers.unpaid], strict=True))


def _shift(shift: Shift) -> Record:
    start, end = shift.start, shift.end
    tray: list[Any] = [start and start.amount, end and end.amount, shift.fills, shift.credits, shift.buy_ins]
    tray += [shift.win, _ratio(shift.hold), shift.card_win, shift.carried_win, shift.difference]
    span = {"from": start and start.at, "to": end and end.at}
    whose = {"dealers": list(shift.dealers), "answerable": shift.answerable}
    sums = dict(zip(_TRAY, tray, strict=True)) | _markers(shift.markers) | _fields(shift, _EXPLAINED)
    return {**span, **whose, **sums, **_play(shift.play)}


def _slip(slip: Slip) -> Record:
    return {
        "slip": slip.kind,
        "number": slip.number,
        "at": slip.at,
        "amount": slip.amount,
        "chips": {str(chip): count for chip, count in slip.chips.items()},
        "differences": {str(chip): count for chip, count in slip.differences.items()},
        **_signing(slip),
    }


def _marker(marker: Marker, until: date = date.max) -> Record:
    """As it stood at the end of that day."""
    payments = [each for each in marker.payments if each.entry.day <= until]
    return {
        "slip": marker.kind,
        **_fields(marker, ["number", "at", "day", "seat", "player", "amount", "currency"]),
        "repaid": total(each.amount for each in payments if each.kind == "repaid"),
        "passed": total(each.amount for each in payments if each.kind == "passed"),
        "owed": marker.owed_after(until),
        **_signing(marker),
    }


def _payment(payment: Payment) -> Record:
    return _fields(payment, _PAYMENT)


def _signing(slip: Slip | Marker) -> Record:
    return {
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
    return _fields(moment, _MOMENT)


def _fault(fault: BatchFault) -> Record:
    rounds = [
        {
            "round": round.number,
            "at": round.opened_at,
            "dealer": round.dealer,
            "void": round.void,
            "currency": round.currency,
            "wagers": list(_wagers(round)),
        }
        for round in fault.rounds
    ]
    return {"found": _moment(fault.found), "last_good": _moment(fault.last_good), "rounds": rounds}


def _wagers(round: Dealt) -> Iterator[Record]:
    for hand in round.hands:
        amounts = map(Money, (hand.initial, hand.tie, hand.war_tie, hand.for_dealer, hand.net))
        yield dict(zip(_WAGER, [hand.seat, hand.player, *amounts], strict=True))
