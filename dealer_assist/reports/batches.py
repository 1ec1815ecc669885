"""Each batch's life, and what was dealt from it between the last proof that it was good and a fault.

What counts as proof depends on the fault. The shuffler's count shows that no card has come or gone, but
not which cards they are: only an inspection does that. Cards in order are the fault of one shuffle.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, cast

from dealer_assist.game.cards import Card
from dealer_assist.reports.books import BookEntry, Books, Heading, Position, read_heading
from dealer_assist.reports.house import HouseHistory, HouseTerms, Letterhead
from dealer_assist.reports.parts import parts_of
from dealer_assist.reports.settlements import Dealt, Rounds
from dealer_assist.table.model.batches import (
    BatchChecked,
    BatchCleared,
    BatchHeld,
    BatchShuffled,
    CardsRegistered,
    CardsRetired,
)
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import RoundSettled
from dealer_assist.table.model.shoe import (
    CardDamaged,
    CardReplaced,
    CardsFlagged,
    CardsRuledOn,
    DiscardsShuffled,
    ReplacementRefused,
    ShoeEnded,
    ShoeLoaded,
)
from dealer_assist.table.model.undo import StepTakenBack
from dealer_assist.table.storage.taken_back import STEP_KINDS, still_standing
from dealer_assist.table.storage.upgrades import read_event

Proof = Literal["inspection", "count", "shuffle"]

_CHANGES = [CardsRegistered.kind, CardsRetired.kind]
_IN_A_LIFE = [
    each.kind
    for each in (
        *(BatchShuffled, ShoeLoaded, DiscardsShuffled),
        *(BatchHeld, BatchCleared, BatchChecked, CardsFlagged, CardsRuledOn),
        *(CardDamaged, CardReplaced, ReplacementRefused),
    )
]
FLAGS = {
    "ordered_cards": "Cards came out in order",
    "repeated_cards": "A run of cards was repeated",
    "surplus_card": "A card came out once too often",
}
_SHUFFLERS = {"shuffler": "By the shuffler", "dealer": "On the dealer's word", "hand": "By hand"}


@dataclass(frozen=True, slots=True)
class Moment:
    entry: BookEntry
    at: datetime
    what: str
    detail: str
    approver: str | None


@dataclass(frozen=True, slots=True)
class BatchFault:
    found: Moment
    last_good: Moment
    rounds: tuple[Dealt, ...]
    """All of each shoe that was loaded in between, so with any dealt after a ruling to play on."""


@dataclass(frozen=True, slots=True)
class Life:
    colour: str
    decks: int
    history: tuple[Moment, ...]
    faults: tuple[BatchFault, ...]


@dataclass(frozen=True, slots=True)
class BatchReport:
    heading: Heading
    day: date
    house: HouseTerms
    """As in the day's last part. A batch may outlive a currency, so each round names its own."""
    lives: list[Life]


def read_batches(books: Books, day: date, letterhead: Letterhead | None = None) -> BatchReport:
    """The whole life of every batch that was at the table during the day."""
    return next(read_batches_on(books, [day], letterhead))


def read_batches_on(
    books: Books, days: Iterable[date], letterhead: Letterhead | None = None
) -> Iterator[BatchReport]:
    """A report for each day. Cards that were at the table on several of them are read once."""
    heading, changes, history = read_heading(books), books.pick(_CHANGES), HouseHistory(books, letterhead)
    # Cards that another journal registers meanwhile do not retire these.
    came_and_went = [
        (came, next((later for later in changes if later.follows(came)), None))
        for came in changes
        if came.kind == CardsRegistered.kind
    ]
    read: dict[Position, list[Life]] = {}
    for day in days:
        read = {
            came.position: read.get(came.position) or list(_lives(books.afresh(), came, went))
            for came, went in came_and_went
            if came.day <= day <= _last_day(came, went, changes, day)
        }
        last_part = parts_of(books.afresh(), history, day)[-1]
        yield BatchReport(heading, day, last_part.house, [life for lives in read.values() for life in lives])


def _lives(books: Books, came: BookEntry, went: BookEntry | None) -> Iterator[Life]:
    """Of the batches that were registered together."""
    registered, reader = cast(CardsRegistered, read_event(came)), Rounds(books)
    stop = went.position if went else None
    during = books.between([*_IN_A_LIFE, *STEP_KINDS], came.position, stop)
    standing = still_standing([entry for entry in during if entry.follows(came)])
    told = list(_by_batch(standing, registered.colours[0]))
    for colour in registered.colours:
        own = [(came, registered), *((entry, event) for of, entry, event in told if of == colour)]
        history = [_moment(entry, event) for entry, event in own]
        faults = [
            BatchFault(history[found], history[good], _dealt_from(own[good:found], stop, books, reader))
            for good, found in _faults([event for _, event in own])
        ]
        if went:
            history.append(Moment(went, went.at, "retired", "", went.data.get("approver")))
        yield Life(colour, registered.decks, tuple(history), tuple(faults))


def _last_day(came: BookEntry, went: BookEntry | None, changes: list[BookEntry], otherwise: date) -> date:
    """The day that the cards left. If no entry retired them, that is when the table's next cards came."""
    return next(
        (later.day for later in ([went] if went else changes) if later.position > came.position), otherwise
    )


def _by_batch(entries: Sequence[BookEntry], first: str) -> Iterator[tuple[str, BookEntry, Event]]:
    """An event that names no batch is of the one with a damaged card, or else of the last one loaded."""
    in_shoe = flagged = first
    damaged: list[CardDamaged] = []
    for entry in entries:
        event = read_event(entry)
        colour = getattr(event, "batch", in_shoe)
        match event:
            case ShoeLoaded():
                in_shoe = colour
            case CardsFlagged():
                flagged = colour
            case CardsRuledOn():
                colour = flagged
            case CardDamaged():
                damaged.append(event)
            case ReplacementRefused() if damaged:
                colour = damaged[0].batch
            case CardReplaced(card):
                colour = damaged.pop([each.card for each in damaged].index(card)).batch
        yield colour, entry, event


def _faults(life: Sequence[Event]) -> Iterator[tuple[int, int]]:
    """Where each fault's last proof lies in the life, and where the fault does."""
    proved: dict[Proof, int] = {"inspection": 0, "count": 0, "shuffle": 0}
    for index, event in enumerate(life):
        match event:
            case BatchShuffled(counted=counted):
                proved["shuffle"] = index
                if counted:
                    proved["count"] = index
            case BatchChecked(missing=(), extra=()):
                proved = dict.fromkeys(proved, index)
            case BatchChecked() | CardsFlagged(code="surplus_card"):
                yield proved["inspection"], index
            case CardsFlagged():
                yield proved["shuffle"], index
            case BatchHeld() if not _failed_check(life[index - 1]):
                yield proved["count"], index


def _failed_check(event: Event) -> bool:
    return isinstance(event, BatchChecked) and bool(event.missing or event.extra)


def _dealt_from(
    stretch: Sequence[tuple[BookEntry, Event]], stop: Position | None, books: Books, reader: Rounds
) -> tuple[Dealt, ...]:
    loads = {event.shoe: entry.position for entry, event in stretch if isinstance(event, ShoeLoaded)}
    if not loads:
        return ()
    # A shoe's end can be taken back, and then it has a later one or none yet.
    ends = books.between([ShoeEnded.kind, StepTakenBack.kind], max(loads.values()), stop)
    last = next((entry for entry in reversed(ends) if entry.data["shoe"] == max(loads)), None)
    end = last.position if last and last.kind == ShoeEnded.kind else stop
    during = books.between([RoundSettled.kind], min(loads.values()), end)
    dealt = [reader.settled(entry) for entry in during if entry.data["first"]]
    from_these = {(round.number, round.opened_at) for round in dealt if round.shoe in loads}
    # A round's own day holds its latest settlement, however long after the shoe that came.
    rounds = (round for day in sorted({round.day for round in dealt}) for round in reader.of_day(day))
    return tuple(round for round in rounds if (round.number, round.opened_at) in from_these)


def _moment(entry: BookEntry, event: Event) -> Moment:
    what, *details = _in_words(event)
    return Moment(entry, entry.at, what, "; ".join(filter(None, details)), getattr(event, "approver", None))


def _in_words(event: Event) -> tuple[str, ...]:
    match event:
        case CardsRegistered(_, decks):
            return "registered", f"{decks} deck{'s' * (decks != 1)}"
        case BatchShuffled(_, by, counted, reason):
            return "shuffled", _SHUFFLERS[by], f"counted {counted}" if counted else "", reason or ""
        case ShoeLoaded(shoe):
            return "loaded", f"Shoe {shoe}"
        case DiscardsShuffled(reason=reason):
            return "reshuffled", "The discards went back into the shoe", reason or ""
        case CardDamaged(card):
            return "damaged", card
        case CardReplaced(card, read_by_shoe):
            return "replaced", card, "read by the shoe" if read_by_shoe else "keyed"
        case ReplacementRefused():
            return "replacement refused", "The shoe read another card"
    return _finding_in_words(event)


def _finding_in_words(event: Event) -> tuple[str, ...]:
    match event:
        case BatchHeld(cause=cause):
            return "held", cause[0].upper() + cause[1:]
        case BatchCleared(_, reason):
            return "cleared", reason
        case CardsFlagged(code):
            return "flagged", FLAGS[code]
        case CardsRuledOn(ruling, _, reason):
            return "ruled on", "End the shoe" if ruling == "end_shoe" else "Play on", reason
    check = cast(BatchChecked, event)
    faults = (("missing", check.missing), ("extra", check.extra))
    found = [f"{_listed(some)} {how}" for how, some in faults if some] or ["Complete"]
    return "checked", *found, *([f"{check.unread} unread ruled no card"] if check.unread else [])


def _listed(some: Sequence[Card]) -> str:
    return ", ".join(f"{card} × {copies}" if copies > 1 else card for card, copies in Counter(some).items())
