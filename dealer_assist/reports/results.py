"""Each round's latest result, as the table told it to other programs."""

from collections.abc import Iterator
from typing import cast

from dealer_assist.reports.books import Books
from dealer_assist.reports.house import HouseHistory
from dealer_assist.table.api.view import Settled
from dealer_assist.table.model.play_events import RoundSettled
from dealer_assist.table.storage.upgrades import read_event


def results(books: Books) -> Iterator[Settled]:
    """In order. Memory stays level however many there are."""
    history = None
    for entry in books.last_settlements():
        history = history or HouseHistory(books)
        house = history.at(entry)
        yield cast(RoundSettled, read_event(entry)).record.result(house.currency, house.name)
