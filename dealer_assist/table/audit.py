"""Checks that a record is whole."""

from dealer_assist.journal.entries import Broken, Head
from dealer_assist.journal.vault import seal
from dealer_assist.table.events import read_event
from dealer_assist.table.play.events import CardDrawn, CardPlaced
from dealer_assist.table.record import Record


def verify(record: Record, known_hash: str | None = None) -> Head:
    """Raises Broken at the first entry that is changed, moved or missing, or whose seal does not fit.

    A chain cannot show that its own end was cut off. A hash that was written down earlier can.
    """
    last_draw = 0
    for entry in record.entries():
        match read_event(entry):
            case CardDrawn(draw, _, sealed):
                last_draw, secret = draw, record.secret(draw)
                if sealed != (secret.seal if secret else None):
                    raise Broken(entry.seq, "its card was changed in the vault, or removed from it")
            case CardPlaced(draw, card=card, salt=salt) if card and salt:
                secret = record.secret(draw)
                if secret is None or secret.seal != seal(salt, card):
                    raise Broken(entry.seq, "the card turned over is not the one that was drawn")
    if not record.journal.head.seq:
        raise Broken(1, "it is missing")
    record.check_tail(last_draw)
    if known_hash and not any(row.hash.startswith(known_hash) for row in record.journal.rows()):
        raise Broken(
            record.journal.head.seq + 1, "no entry has that hash, so the end is cut off or rewritten"
        )
    return record.journal.head
