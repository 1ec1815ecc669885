"""Every marker on the floor that is still owed, whatever day it was issued on."""

from datetime import date, datetime
from typing import NamedTuple

from dealer_assist.game.money import Money
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pit import Pit
from dealer_assist.reports.books import read_heading
from dealer_assist.reports.markers import Markers


class Unpaid(NamedTuple):
    table: str
    number: int
    issued_at: datetime
    day: date
    player: str
    amount: Money
    owed: Money
    currency: str


def unpaid_markers(pit: Pit) -> tuple[list[Unpaid], list[str]]:
    """The oldest first, without practice tables'; and why any table's could not be read."""
    found, troubles = [], []
    for table in pit.tables():
        try:
            books = pit.books(table)
            if not read_heading(books).practice:
                found += [
                    Unpaid(
                        table,
                        each.number,
                        each.at,
                        each.day,
                        each.player,
                        each.amount,
                        each.owed,
                        each.currency,
                    )
                    for each in Markers(books).unpaid()
                ]
        except Mistake as mistake:
            troubles.append(f"{table} is left out. {mistake}")
    return sorted(found, key=lambda each: each.issued_at), troubles
