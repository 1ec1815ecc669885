"""Journals what follows from the sensors, and no more of it than the record needs.

Each change is journaled as it comes, up to a few a round. Past that the sensor is flickering, or the dealer
is paying chip by chip. So the latest change is only shown, and is journaled once it has stood for a moment,
or just before the card or command that could rest on it.
"""

from dataclasses import replace
from datetime import timedelta

from dealer_assist.table.model.change import Change
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.sightings import Subject, Unwritten

MOST_ENTRIES = 6
"""For one subject, from one round's opening to the next. As many again are for changes that have stood."""
STEADY_AFTER = timedelta(seconds=2)


def is_flickering(change: Change, subject: Subject) -> bool:
    return change.sightings.written.get(subject, 0) >= MOST_ENTRIES


def record(change: Change, subject: Subject, event: Event | None) -> None:
    """With no event, the journal is right as it stands."""
    seen = change.sightings
    if event is None:
        _forget(change, subject)
    elif not is_flickering(change, subject):
        _write(change, subject, event)
    elif subject not in seen.unwritten or seen.unwritten[subject].event != event:
        change.sightings = replace(seen, unwritten=seen.unwritten | {subject: Unwritten(event, change.now)})


def write_what_has_stood(change: Change) -> None:
    """The pit hears of a mispay from the journal, and must do so while the chips are on the felt."""
    for subject, (event, since) in change.sightings.unwritten.items():
        if change.now - since >= STEADY_AFTER and change.sightings.written.get(subject, 0) < 2 * MOST_ENTRIES:
            _write(change, subject, event)


def write_what_is_shown(change: Change) -> None:
    for subject, (event, _) in change.sightings.unwritten.items():
        _write(change, subject, event)


def _write(change: Change, subject: Subject, event: Event) -> None:
    _forget(change, subject)
    seen = change.sightings
    change.sightings = replace(seen, written=seen.written | {subject: seen.written.get(subject, 0) + 1})
    change.emit(event)


def _forget(change: Change, subject: Subject) -> None:
    if subject in (unwritten := change.sightings.unwritten):
        others = {other: each for other, each in unwritten.items() if other != subject}
        change.sightings = replace(change.sightings, unwritten=others)
