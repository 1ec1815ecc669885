"""Checks that a record is whole."""

from dealer_assist.journal.entries import Broken, Head
from dealer_assist.journal.vault import seal
from dealer_assist.table.events import read_event
from dealer_assist.table.play.events import CardDrawn, CardPlaced
from dealer_assist.table.record import Record


def verify(record: Record) -> Head:
    """Raises Broken at the first entry that is changed, moved or missing, or whose seal does not fit."""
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
    return record.journal.head
