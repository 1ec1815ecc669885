"""Journals what follows from the sensors, and no more of it than the record needs.

Each change is journaled as it comes, up to a few a round. Past that the sensor is flickering, so its latest
word is only shown, and is journaled just before the card or command that could rest on it.
"""

from dataclasses import replace

from dealer_assist.table.model.change import Change
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.sightings import Subject

MOST_ENTRIES = 6
"""For one subject, from one round's opening to the next."""


def is_flickering(change: Change, subject: Subject) -> bool:
    return change.sightings.written.get(subject, 0) >= MOST_ENTRIES


def record(change: Change, subject: Subject, event: Event | None) -> None:
    """With no event, the journal is right as it stands."""
    seen = change.sightings
    if event and is_flickering(change, subject):
        if seen.unwritten.get(subject) != event:
            change.sightings = replace(seen, unwritten=seen.unwritten | {subject: event})
    elif event:
        change.sightings = replace(seen, written=seen.written | {subject: seen.written.get(subject, 0) + 1})
        change.emit(event)
    elif subject in seen.unwritten:
        others = {other: each for other, each in seen.unwritten.items() if other != subject}
        change.sightings = replace(seen, unwritten=others)


def write_what_is_shown(change: Change) -> None:
    if unwritten := change.sightings.unwritten:
        change.sightings = replace(change.sightings, unwritten={})
        for event in unwritten.values():
            change.emit(event)
