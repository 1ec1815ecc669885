"""What a simulated table's whole record is held to, once the table has closed."""

from datetime import timedelta

from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day
from dealer_assist.table.api.lines import line
from dealer_assist.table.model.state import State
from dealer_assist.table.storage.record import Record
from dealer_assist.table.storage.verify import audited
from dealer_assist.table.table import Table
from hardware_sim.checker.checker import Checker, Discrepancy
from hardware_sim.people.floor import FloorNotes


def check_record(table: Table, checker: Checker) -> None:
    record, state = Record(table.record.journal), State()
    for entry, event in audited(record):
        state = state.apply(event, entry.at)
    if state != table.state:
        raise Discrepancy("A full replay of the journal does not give the live state.")
    checker.check_export(
        line("settled", each.result()) for each in Books.of(record.journal, checked=False).rounds()
    )


def check_books(table: Table, checker: Checker, ledger: FloorNotes) -> None:
    day, differences, card_win = next(table.record.entries()).day, [], 0
    while table.view.day and day <= table.view.day:
        books = read_day(Books.of(table.record.journal, checked=False), day)
        differences += [shift.difference.cents for shift in books.shifts if shift.difference]
        card_win += sum(shift.card_win.cents for shift in books.shifts)
        day += timedelta(days=1)
    checker.check_books(ledger, differences, card_win)
