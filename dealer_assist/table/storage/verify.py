"""Checks that a record is whole."""

from collections.abc import Iterator

from dealer_assist.journal.entries import Broken, Entry, Head
from dealer_assist.journal.vault import seal
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import CardDrawn, CardPlaced
from dealer_assist.table.storage.record import Record
from dealer_assist.table.storage.upgrades import read_event


def verify(record: Record, known_hash: str | None = None) -> Head:
    """Raises Broken unless the whole record passes `audited`.

    A chain cannot show that its own end was cut off. A hash that was written down earlier can.
    """
    for _ in audited(record):
        pass
    if known_hash and not any(row.hash.startswith(known_hash) for row in record.journal.rows()):
        raise Broken(
            record.journal.head.seq + 1, "no entry has that hash, so the end is cut off or rewritten"
        )
    return record.journal.head


def audited(record: Record) -> Iterator[tuple[Entry, Event]]:
    """Raises Broken at the first entry that is changed, moved or missing, or whose seal does not fit."""
    last_draw = 0
    sealed: str | None = None
    for entry in record.entries():
        match event := read_event(entry):
            case CardDrawn(last_draw, _, sealed):
                if sealed != _seal_in_vault(record, last_draw):
                    raise Broken(entry.seq, "its card was changed in the vault, or removed from it")
            case CardPlaced(draw, card=card, salt=salt) if card and salt:
                if seal(salt, card) != (sealed if draw == last_draw else _seal_in_vault(record, draw)):
                    raise Broken(entry.seq, "the card turned over is not the one that was drawn")
        yield entry, event
    if not record.journal.head.seq:
        raise Broken(1, "it is missing")
    record.check_tail(last_draw)


def _seal_in_vault(record: Record, draw: int) -> str | None:
    secret = record.secret(draw)
    return secret.seal if secret else None
