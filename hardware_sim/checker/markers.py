"""Holds the table's markers, on its screen and in its books, to what was really lent."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from hardware_sim.checker.calls import Discrepancy
from hardware_sim.house import Json, cents
from hardware_sim.people.lending import RealMarker


class BookedMarker(NamedTuple):
    number: int
    player: str
    currency: str
    amount: int
    owed: int
    void: bool


def check_listed(listed: list[Json], unpaid: Sequence[RealMarker], rated: dict[int, str]) -> None:
    shown = [
        (each["number"], each["currency"], cents(each["amount"]), cents(each["owed"]), each["seats"])
        for each in listed
    ]
    real = [
        (
            each.number,
            each.currency,
            each.amount,
            each.owed,
            sorted(s for s in rated if rated[s] == each.player),
        )
        for each in unpaid
    ]
    for said, truth in zip_longest(shown, real):
        if said != truth:
            raise Discrepancy(f"The table lists the marker {said}; the floor has {truth}.")


def check_booked(
    booked: Sequence[BookedMarker], unpaid: Sequence[BookedMarker], lent: Sequence[RealMarker]
) -> None:
    """`booked` is every day's markers, and `unpaid` is the last day's list of those still owed."""
    real = [
        BookedMarker(each.number, each.player, each.currency, each.amount, each.owed, void=each.mistaken)
        for each in lent
    ]
    for said, truth in (
        *zip_longest(booked, real),
        *zip_longest(unpaid, [each for each in real if each.owed]),
    ):
        if said != truth:
            raise Discrepancy(f"The books have {said}; the floor has {truth}.")
