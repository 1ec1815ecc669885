"""What a shoe's decoder finds in a file of captured bytes."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from dealer_assist.mistakes import Mistake
from dealer_assist.table.api import signals
from drivers.shoe.driver import Decoded, Decoder, Noise

Event = dict[str, str | int | None]
_CHUNK = 65_536


def events(decoder: Decoder, capture: Path) -> Iterator[Event]:
    """An unbroken run of damage is told once, however long it is."""
    for damaged, run in groupby(_decoded(decoder, capture), _is_damage):
        yield from (_damage if damaged else _messages)(run)


def _decoded(decoder: Decoder, capture: Path) -> Iterator[Decoded]:
    try:
        with capture.open("rb") as file:
            while chunk := file.read(_CHUNK):
                yield from decoder.feed(chunk)
    except OSError as error:
        raise Mistake(f"Cannot read {capture}: {error.strerror}.") from None
    yield from decoder.interrupt()


def _is_damage(item: Decoded) -> bool:
    return isinstance(item, Noise | signals.MessagesLost)


def _damage(run: Iterator[Decoded]) -> Iterator[Event]:
    size, lost = 0, False
    for item in run:
        if isinstance(item, Noise):
            size += item.size
        else:
            lost = True
    if size:
        yield {"event": "noise", "bytes": size}
    if lost:
        yield {"event": "lost"}


def _messages(run: Iterator[Decoded]) -> Iterator[Event]:
    return map(_event, run)


def _event(item: Decoded) -> Event:
    match item:
        case signals.CardRead(card):
            return {"event": "card", "card": card}
        case signals.CardWithheld():
            return {"event": "card", "card": None}
        case signals.CardValue(card):
            return {"event": "value", "card": card}
        case signals.CoverCardOut():
            return {"event": "cover_card"}
        case signals.ShoeWarning(text):
            return {"event": "warning", "text": text}
    return {"event": "unread"}
