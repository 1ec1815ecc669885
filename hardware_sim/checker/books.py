"""Holds a table's books to the floor's own notes, currency by currency. Amounts are cents."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from hardware_sim.checker.calls import Discrepancy
from hardware_sim.people.floor import FloorNotes


@dataclass(slots=True)
class Booked:
    """What the books say of one currency, over all their days."""

    differences: list[int] = field(default_factory=list)
    """Of the tray from the cards, between each two counts."""
    sums: Counter[str] = field(default_factory=Counter)
    """By the names in `_sums`."""


def check_money(booked: Mapping[str, Booked], ledgers: Mapping[str, FloorNotes]) -> None:
    for currency in sorted(booked.keys() | ledgers.keys()):
        books, notes = booked.get(currency, Booked()), ledgers.get(currency, FloorNotes())
        # Between two counts, the tray differs from the cards by just what was won on amounts never keyed.
        pairs = zip_longest(filter(None, books.differences), filter(None, notes.unkeyed), fillvalue=0)
        for said, real in pairs:
            if said != real:
                raise Discrepancy(
                    f"In {currency}, the books put the tray {said} cents from the cards, not {real}."
                )
        sums = Counter(dict(_sums(notes)))
        for name in (*sums, *books.sums):
            if books.sums[name] != sums[name]:
                raise Discrepancy(
                    f"In {currency}, the books have {books.sums[name]} cents as {name}; it was {sums[name]}."
                )


def _sums(notes: FloorNotes) -> Iterator[tuple[str, int]]:
    yield "the cards' win", notes.won_on_the_cards - sum(notes.unkeyed)
    yield "the shifts' win", notes.won_on_the_cards - notes.overpaid
    yield "the days' win", notes.won_on_the_cards - notes.overpaid
    yield "fills", notes.fills
    yield "credits", notes.credits
    yield "the drop", notes.drop_box
    yield "tokes", notes.tokes
    yield "markers issued", notes.markers_issued.total()
    yield "markers repaid", notes.markers_repaid.total()
    for name, players in (
        ("markers", notes.markers_issued),
        ("repayments", notes.markers_repaid),
        ("chips in", notes.chips_in),
        ("chips out", notes.chips_out),
    ):
        yield from ((f"player {player}'s {name}", amount) for player, amount in players.items())


def check_numbers(kind: str, numbers: Sequence[int], *, began_again: bool) -> None:
    """Only a computer that starts empty reuses a number."""
    for before, number in pairwise(numbers):
        if number <= before and not (number == 1 and began_again):
            raise Discrepancy(f"A {kind} was numbered {number} after {kind} {before}.")
