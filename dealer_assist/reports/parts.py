"""A gaming day in parts, one for each currency that the table played in. Nearly every day has one.

Each part is read from books that show no entry of another currency, so no sum can take in two.
"""

from datetime import date
from functools import partial
from typing import NamedTuple

from dealer_assist.mistakes import Mistake
from dealer_assist.reports.books import BookEntry, Books
from dealer_assist.reports.house import HouseHistory, HouseTerms
from dealer_assist.table.model.markers import MarkerIssued, MarkerPassed, MarkerRepaid
from dealer_assist.table.model.notices import NoticeRaised
from dealer_assist.table.model.play_events import RoundSettled
from dealer_assist.table.model.players import BuyInTaken, ChipsNoted
from dealer_assist.table.model.tray import DropEntered, SlipSigned, TableOpened, TrayCounted

_BUSINESS = [
    each.kind
    for each in (
        *(TableOpened, TrayCounted, SlipSigned, RoundSettled),
        *(BuyInTaken, MarkerIssued, MarkerRepaid, ChipsNoted),
    )
]
_AFTERWARDS = {each.kind for each in (MarkerPassed, NoticeRaised)}
"""These may be entered once the currency has changed. They go with the day's last business before them."""


class Part(NamedTuple):
    house: HouseTerms
    books: Books


def parts_of(books: Books, history: HouseHistory, day: date) -> list[Part]:
    """In the order in which they ended. A day with no business has one, in the currency that it ended in."""
    if len(history.currencies) == 1:
        return [Part(history.on(day), books)]
    business = [(entry, history.currency_of(entry)) for entry in books.pick(_BUSINESS, day=day)]
    drops = [drop.currency for _, drop in books.events(DropEntered, day=day) if drop.currency]
    latest_first = dict.fromkeys([*(currency for _, currency in reversed(business)), *drops])
    first = business[0][1] if business else history.on(day).currency

    def is_in(currency: str, entry: BookEntry) -> bool:
        if entry.kind == DropEntered.kind:
            return bool(entry.data.get("currency", history.currency_of(entry)) == currency)
        if entry.kind not in _AFTERWARDS:
            return history.currency_of(entry) == currency
        before = (its for done, its in reversed(business) if done.position < entry.position)
        return next(before, first) == currency

    return [
        Part(history.on(day, currency), books.only(partial(is_in, currency)))
        for currency in reversed(latest_first or [first])
    ]


def books_in(books: Books, day: date, currency: str) -> Books:
    """That day's part in that currency."""
    for part in parts_of(books, HouseHistory(books), day):
        if part.house.currency == currency:
            return part.books
    raise Mistake(f"The gaming day {day} was not played in {currency}.")
