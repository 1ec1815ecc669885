"""The books for programs. These field names are the JSON's and the CSV's, and are kept for good."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from dealer_assist.game.money import Money, total
from dealer_assist.reports.batches import BatchFault, BatchReport, Moment
from dealer_assist.reports.books import Heading
from dealer_assist.reports.cash import BuyIn
from dealer_assist.reports.chip_incidents import BookedIncident
from dealer_assist.reports.corrections import CorrectionMade
from dealer_assist.reports.day import Day
from dealer_assist.reports.exceptions import exceptions_of
from dealer_assist.reports.house import HouseTerms
from dealer_assist.reports.markers import Marker, MarkerActivity, Payment
from dealer_assist.reports.play import PlayTotals
from dealer_assist.reports.ratings import Rating
from dealer_assist.reports.settlements import Dealt
from dealer_assist.reports.sheets import Record, Sheet
from dealer_assist.reports.shifts import Shift
from dealer_assist.reports.slips import Slip

_TABLE = ["table", "day", "practice"]
_HOUSE = ["house", "currency", "points"]
_MARKERS = ["markers_issued", "markers_repaid", "markers_unpaid"]
_CHIPS = ["markers", "markers_repaid", "chips_in", "chips_out", "implied_win"]
_INITIAL = ["initial_wagered", "initial_wagers"]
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
_DROP = ["at", "amount", "replaces", "approver", "reason"]
_EXCEPTION = ["at", "kind", "amount", "by", "text", "reason"]
_BUY_IN = ["at", "seat", "player", "amount", "dealer"]
_MOMENT = ["at", "what", "detail", "approver"]
_WAGER = ["seat", "player", "initial", "tie", "war_tie", "for_dealer", "net"]
_DEALER = ["badge", "name", "shifts_alone", "other_shifts", "drop", "win", "hold", "difference"]
_PLAYER = ["player", "hands", "average_wager", "cash", "cash_notice"]

IN_WORDS = ("slips", "corrections")
"""The day's lists that its CSV has too, each in one cell."""
COLUMNS = {
    "day": [
        *(*_TABLE, *_TRAY, "drop_is_estimate", "buy_ins", "changed_while_closed", *_PLAY),
        *("replaced_drops", "drop_approvers", "buy_ins_voided", "void_approvers", *_HOUSE),
        *("tokes", *_MARKERS, *_ORIGINS, *_EXPLAINED, *_STOOD, *IN_WORDS),
    ],
    "shift": [
        *(*_TABLE, "from", "to", "dealers", "answerable", *_TRAY, *_PLAY, *_HOUSE),
        *("tokes", *_MARKERS, *_ORIGINS, *_EXPLAINED),
    ],
    "dealer": [*_TABLE, *_DEALER, *_PLAY, *_HOUSE, "tokes", *_MARKERS, *_ORIGINS, *_MISPAID, *_STOOD],
    "player": [*_TABLE, *_PLAYER, *_PLAY, *_HOUSE, "tokes", *_CHIPS, *_ORIGINS, *_INITIAL],
    "batches": [*_TABLE, "batch", "registered_at", "decks", *_MOMENT, "round", "dealer", *_WAGER, *_HOUSE],
    "exceptions": [*_TABLE, *_EXCEPTION, "name", *_HOUSE],
    "cash": [*_TABLE, *_BUY_IN, "void", *_HOUSE],
}


def day_sheets(report: str, day: Day, logging_level: Money) -> list[Sheet]:
    """One for each currency. `logging_level` is for a journal that states none."""
    houses = (replace(part.house, levels=part.house.levels.with_logging(logging_level)) for part in day.parts)
    return [
        _SHEETS[report](replace(part, house=house)) for part, house in zip(day.parts, houses, strict=True)
    ]


def _day_sheet(day: Day) -> Sheet:
    tray = day.tray
    money = [tray.opener, tray.closer, tray.fills, tray.credits, tray.drop, tray.win, ratio(tray.hold)]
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
    signed: list[Slip | Marker] = [*day.slips, *day.markers]
    in_words = {
        "slips": " | ".join(map(_slip_in_words, signed)),
        "corrections": " | ".join(map(_correction_in_words, day.corrections)),
    }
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
    return _sheet(day, day.day, day.house, row | lists | _incidents(day), COLUMNS["day"], [row | in_words])


def _slip_in_words(slip: Slip | Marker) -> str:
    said = f"{slip.kind} {slip.number}: {slip.amount} at {slip.at.isoformat()}, dealer {slip.dealer}"
    said += f", approved by {slip.approver}" * bool(slip.approver)
    return f"{said}, void ({slip.voided.reason})" if slip.voided else said


def _correction_in_words(made: CorrectionMade) -> str:
    said = f"round {made.round}: {made.fix}" + f" at seat {made.seat}" * bool(made.seat)
    said += f" at {made.at.isoformat()}, {made.moved} to the house"
    return (
        said
        + f", approved by {made.approver}" * bool(made.approver)
        + f" ({made.reason})" * bool(made.reason)
    )


def _shift_sheet(day: Day) -> Sheet:
    rows = list(map(_shift, day.shifts))
    return _sheet(day, day.day, day.house, {"shifts": rows}, COLUMNS["shift"], rows)


def _dealer_sheet(day: Day) -> Sheet:
    rows = []
    for each in day.dealers:
        who = [each.badge, day.names.get(each.badge), len(each.bracketed), each.shared]
        tray = [each.drop, each.win, ratio(each.hold), each.difference]
        row = dict(zip(_DEALER, [*who, *tray], strict=True)) | _play(each.play) | _markers(each.markers)
        rows.append(row | _fields(each, _MISPAID) | _stood(day, each.badge))
    return _sheet(day, day.day, day.house, {"dealers": rows} | _incidents(day), COLUMNS["dealer"], rows)


def _player_sheet(day: Day) -> Sheet:
    def row(each: Rating) -> Record:
        own = [
            each.player,
            each.play.hands,
            each.average_wager,
            each.cash,
            day.house.levels.notice(each.cash),
        ]
        initial = dict(zip(_INITIAL, (each.play.initial, each.play.initial_wagers), strict=True))
        return dict(zip(_PLAYER, own, strict=True)) | _play(each.play) | _fields(each, _CHIPS) | initial

    rows = list(map(row, day.ratings))
    return _sheet(day, day.day, day.house, {"players": rows}, COLUMNS["player"], rows)


def _exceptions_sheet(day: Day) -> Sheet:
    rows = [_fields(each, _EXCEPTION) | {"name": day.names.get(each.badge)} for each in exceptions_of(day)]
    return _sheet(day, day.day, day.house, {"exceptions": rows}, COLUMNS["exceptions"], rows)


def _cash_sheet(day: Day) -> Sheet:
    rows = [_fields(each, _BUY_IN) | {"void": each.voided is not None} for each in day.buy_ins]
    return _sheet(day, day.day, day.house, {"cash": rows}, COLUMNS["cash"], rows)


_SHEETS: dict[str, Callable[[Day], Sheet]] = {
    "day": _day_sheet,
    "shift": _shift_sheet,
    "dealer": _dealer_sheet,
    "player": _player_sheet,
    "exceptions": _exceptions_sheet,
    "cash": _cash_sheet,
}
OF_A_DAY = tuple(_SHEETS)
"""The reports that are made from a `Day`."""


def batch_sheet(batches: BatchReport) -> Sheet:
    """In the CSV, each wager that a fault puts in doubt is a row of its own, under that fault's row."""
    lives, rows = [], []
    for life in batches.lives:
        batch: Record = {"batch": life.colour, "registered_at": life.history[0].at, "decks": life.decks}
        history, faults = list(map(_moment, life.history)), list(map(_fault, life.faults))
        lives.append(batch | {"history": history, "faults": faults})
        for moment, record in zip(life.history, history, strict=True):
            rows.append(batch | record)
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
    return _sheet(batches.heading, batches.day, batches.house, {"batches": lives}, COLUMNS["batches"], rows)


def slip_sheet(slip: Slip, heading: Heading) -> Sheet:
    whole = _slip(slip) | {"entry": slip.entry.seq, "head": slip.entry.hash}
    shared = {name: value for name, value in whole.items() if name not in ("chips", "differences")}
    rows = [shared | {"chip": chip, "count": count} for chip, count in sorted(slip.chips.items())]
    columns = [*_TABLE, *shared, "chip", "count", *_HOUSE]
    return _sheet(heading, slip.day, slip.house, whole, columns, rows or [shared])


def marker_sheet(marker: Marker, heading: Heading) -> Sheet:
    row = _marker(marker) | {"entry": marker.entry.seq, "head": marker.entry.hash}
    whole = row | {"payments": list(map(_payment, marker.payments))}
    return _sheet(
        heading, marker.day, marker.house, whole, list(dict.fromkeys([*_TABLE, *_HOUSE, *row])), [row]
    )


def _sheet(
    heading: Heading | Day,
    day: date,
    house: HouseTerms,
    whole: Record,
    columns: list[str],
    rows: Sequence[Record],
) -> Sheet:
    said = [heading.table, day, heading.practice, house.name, house.currency, house.points]
    about = dict(zip([*_TABLE, *_HOUSE], said, strict=True))
    return Sheet(about, whole, columns, rows, house.locale, house.paper, house.levels)


def _fields(source: object, names: list[str]) -> Record:
    return {name: getattr(source, name) for name in names}


def ratio(share: float | None) -> float | None:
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
    tray += [shift.win, ratio(shift.hold), shift.card_win, shift.carried_win, shift.difference]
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
