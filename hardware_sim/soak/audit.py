"""What a simulated table's whole record is held to, once the table has closed."""

from datetime import date, timedelta

from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day
from dealer_assist.reports.results import results
from dealer_assist.table.api.lines import line
from dealer_assist.table.model.state import State
from dealer_assist.table.storage.record import Record
from dealer_assist.table.storage.verify import audited
from dealer_assist.table.table import Table
from hardware_sim.checker.checker import Checker, Discrepancy
from hardware_sim.people.floor import FloorNotes


def check_record(table: Table) -> None:
    record, state = Record(table.record.journal), State()
    for entry, event in audited(record):
        state = state.apply(event, entry.at)
    if state != table.state:
        raise Discrepancy("A full replay of the journal does not give the live state.")


def check_books(books: Books, last_day: date, checker: Checker, ledger: FloorNotes) -> None:
    """The table's own, or the pit's."""
    checker.check_export(line("settled", each) for each in results(books))
    day, differences, card_win, slips = books.stretches[0].row(1).entry().day, [], 0, []
    while day <= last_day:
        shifts = read_day(books, day).shifts
        differences += [shift.difference.cents for shift in shifts if shift.difference]
        card_win += sum(shift.card_win.cents for shift in shifts)
        slips += [(slip.kind, slip.number, slip.amount.cents) for shift in shifts for slip in shift.transfers]
        day += timedelta(days=1)
    checker.check_books(ledger, differences, card_win)
    checker.check_slips(ledger, slips)
