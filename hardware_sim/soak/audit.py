"""What a simulated table's whole record is held to, once the table has closed."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from dealer_assist.game.by_currency import by_currency
from dealer_assist.game.money import ZERO, total
from dealer_assist.reports.books import Books
from dealer_assist.reports.day import Day, read_day
from dealer_assist.reports.markers import Marker
from dealer_assist.reports.records import day_sheets
from dealer_assist.reports.results import results
from dealer_assist.reports.totals import day_total, totals_of
from dealer_assist.table.api.lines import line
from dealer_assist.table.model.state import State
from dealer_assist.table.storage.record import Record
from dealer_assist.table.storage.verify import audited
from dealer_assist.table.table import Table
from hardware_sim.checker.books import Booked, check_money, check_numbers
from hardware_sim.checker.checker import Checker, Discrepancy
from hardware_sim.checker.markers import BookedMarker, check_booked
from hardware_sim.people.floor import FloorStaff
from hardware_sim.people.lending import Lender


def check_record(table: Table) -> None:
    record, state = Record(table.record.journal), State()
    for entry, event in audited(record):
        state = state.apply(event, entry.at)
    if state != table.state:
        raise Discrepancy("A full replay of the journal does not give the live state.")


def check_books(books: Books, last_day: date, checker: Checker, floor: FloorStaff, lender: Lender) -> None:
    """The table's own, or the pit's."""
    checker.check_export(line("settled", each) for each in results(books))
    first_day = books.stretches[0].row(1).entry().day
    dates = [first_day + timedelta(later) for later in range((last_day - first_day).days + 1)]
    days = [read_day(books.afresh(), day) for day in dates]
    booked: dict[str, Booked] = defaultdict(Booked)
    for day in days:
        for currency, parts in by_currency(day.parts).items():
            _add_up(booked[currency], parts)
    check_money(booked, floor.ledgers)
    parts = [part for day in days for part in day.parts]
    slips = sorted((slip for part in parts for slip in part.slips), key=lambda slip: slip.entry.position)
    for kind in ("fill", "credit"):
        numbers = [slip.number for slip in slips if slip.kind == kind]
        check_numbers(kind, numbers, began_again=checker.numbers_began_again)
    # A marker from a shift that runs across the roll is listed in both days.
    listed = {each.entry.position: each for part in parts for each in part.markers}
    markers = [listed[position] for position in sorted(listed)]
    check_booked(_as_booked(markers), _as_booked(days[-1].unpaid_markers), lender.markers)


def _add_up(booked: Booked, parts: list[Day]) -> None:
    """One day in one currency, as the pit totals its tables."""
    sheets = {by: [each for part in parts for each in day_sheets(by, part, ZERO)] for by in ("day", "player")}
    floor, shifts = day_total(sheets["day"]), [shift for part in parts for shift in part.shifts]
    booked.differences += [shift.difference.cents for shift in shifts if shift.difference]
    sums = {
        "the cards' win": floor["card_win"],
        "the shifts' win": total(shift.win or ZERO for shift in shifts),
        "the days' win": floor["win"] or ZERO,
        "fills": floor["fills"],
        "credits": floor["credits"],
        "the drop": floor["drop"],
        "tokes": floor["tokes"],
        "markers issued": floor["markers_issued"],
        "markers repaid": floor["markers_repaid"],
    }
    for rating in totals_of("player", sheets["player"]):
        whose = f"player {rating['player']}'s"
        sums |= {
            f"{whose} markers": rating["markers"],
            f"{whose} repayments": rating["markers_repaid"],
            f"{whose} chips in": rating["chips_in"],
            f"{whose} chips out": rating["chips_out"] or ZERO,
        }
    booked.sums.update({name: amount.cents for name, amount in sums.items()})


def _as_booked(markers: Iterable[Marker]) -> list[BookedMarker]:
    return [
        BookedMarker(
            each.number, each.player, each.currency, each.amount.cents, each.owed.cents, bool(each.voided)
        )
        for each in markers
    ]
