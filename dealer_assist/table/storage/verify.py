"""Checks that a record is whole."""

from collections.abc import Iterable, Iterator

from dealer_assist.journal.database import check_database
from dealer_assist.journal.entries import Broken, Entry, Head
from dealer_assist.journal.stretches import OWN, stretches_of
from dealer_assist.journal.vault import seal
from dealer_assist.mistakes import Mistake
from dealer_assist.progress import Progress, unwatched
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import CardDrawn, CardPlaced
from dealer_assist.table.model.restores import HiddenCardsLost
from dealer_assist.table.storage.record import Record
from dealer_assist.table.storage.upgrades import read_event


def verify(record: Record, known_hash: str | None = None, progress: Progress = unwatched) -> Head:
    """Raises Mistake unless the file is sound, the journal passes `audited`, and any other journals chain.

    A chain cannot show that its own end was cut off. A hash that was written down earlier can.
    """
    journal = record.journal
    check_database(journal.database)
    _exhaust(progress("Checking the journal", audited(record), journal.head.seq))
    stretches = stretches_of(journal)
    for other in (stretch for stretch in stretches if stretch.chain != OWN):
        try:
            _exhaust(progress("Checking an earlier journal", other.checked_rows(), len(other.seqs)))
        except Broken as broken:
            raise Mistake(f"The restored copy of journal {other.chain} is altered. {broken}") from None
    rows = (row for stretch in stretches for row in stretch.rows())
    if known_hash and not any(row.hash.startswith(known_hash) for row in rows):
        raise Mistake(
            "No entry has that hash. Check it digit by digit. If it is right, the journal was rewritten, "
            f"or cut off before entry {journal.head.seq + 1}."
        )
    return journal.head


def audited(record: Record) -> Iterator[tuple[Entry, Event]]:
    """Raises Broken at the first entry that is changed, moved or missing, or whose seal does not fit."""
    lost = [
        range(entry.data["first_draw"], entry.data["last_draw"] + 1)
        for entry in record.journal.pick([HiddenCardsLost.kind])
    ]
    last_draw = 0
    # A burn stays here for good, since a correction can turn it over at any time.
    face_down: dict[int, str | None] = {}
    for entry in record.entries():
        match event := read_event(entry):
            case CardDrawn(last_draw, _, sealed):
                face_down[last_draw], in_vault = sealed, _seal_in_vault(record, last_draw)
                if sealed != in_vault and (in_vault or not any(last_draw in draws for draws in lost)):
                    raise Broken(entry.seq, "its card was changed in the vault, or removed from it")
            case CardPlaced(draw, card=card, salt=salt) if card and salt:
                if seal(salt, card) != (face_down.pop(draw, None) or _seal_in_vault(record, draw)):
                    raise Broken(entry.seq, "the card turned over is not the one that was drawn")
        yield entry, event
    if not record.journal.head.seq:
        raise Broken(1, "it is missing")
    record.check_tail(last_draw)


def _seal_in_vault(record: Record, draw: int) -> str | None:
    secret = record.secret(draw)
    return secret.seal if secret else None


def _exhaust(checks: Iterable[object]) -> None:
    for _ in checks:
        pass
