"""An entry is one JSON text, written once. Its hash covers the hash before it and those exact bytes."""

import json
from dataclasses import dataclass
from datetime import date, datetime
from hashlib import sha256
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json

from dealer_assist.mistakes import Mistake


class Broken(Mistake):
    """The record is not as it was written."""

    def __init__(self, seq: int, how: str) -> None:
        super().__init__(f"The journal is broken at entry {seq}: {how}.")
        self.seq = seq


class Head(NamedTuple):
    """The last entry so far. Its hash vouches for every entry up to it."""

    seq: int
    hash: str


BEFORE_THE_FIRST = Head(0, "0" * 64)


@dataclass(frozen=True, slots=True)
class Entry:
    journal: str
    seq: int
    at: datetime
    day: date
    round: int | None
    actor: str
    kind: str
    version: int
    data: dict[str, Any]


class Row(NamedTuple):
    """An entry as stored. `day`, `round` and `kind` repeat the body, so that entries are found by index."""

    seq: int
    day: str
    round: int | None
    kind: str
    body: str
    hash: str

    @property
    def head(self) -> Head:
        return Head(self.seq, self.hash)

    def exported(self) -> str:
        """One line of JSON. The entry stays a string, since its hash is of those exact bytes."""
        return json.dumps({"seq": self.seq, "hash": self.hash, "entry": self.body})

    def entry(self) -> Entry:
        try:
            # Parsing first and then validating reads a settled round nearly twice as fast as one step.
            return _ENTRY.validate_python(from_json(self.body))
        except ValueError:
            raise Broken(self.seq, "it is not an entry") from None

    def entry_after(self, previous: Head) -> Entry:
        """The entry, once it is shown to be the unchanged successor of `previous`."""
        if self.seq != previous.seq + 1:
            raise Broken(previous.seq + 1, "it is missing")
        if self.hash != chain(previous.hash, self.body):
            raise Broken(self.seq, "it was changed or moved, since its hash does not match")
        entry = self.entry()
        if (entry.seq, entry.day.isoformat(), entry.round, entry.kind) != self[:4]:
            raise Broken(self.seq, "it is filed under another number, day, round or kind than its own")
        return entry


_ENTRY = TypeAdapter(Entry)


def chain(previous_hash: str, body: str) -> str:
    return sha256(f"{previous_hash}{body}".encode()).hexdigest()


def row_after(previous: Head, entry: Entry) -> Row:
    body = _ENTRY.dump_json(entry).decode()
    return Row(entry.seq, entry.day.isoformat(), entry.round, entry.kind, body, chain(previous.hash, body))


def check_link(row: Row, before: Head | Row) -> str:
    """Raises Broken as `Row.entry_after` does, and otherwise gives the id of the entry's journal.

    It reads the entry only up to its data, which is most of the text and which the hash covers.
    """
    seq, day, round, kind, body, hash = row
    if seq == before.seq + 1 and hash == chain(before.hash, body):
        try:
            said = from_json(body[: body.index(',"data":')] + "}")
            if (said["seq"], said["day"], said["round"], said["kind"]) == (seq, day, round, kind):
                return str(said["journal"])
        except (ValueError, KeyError):
            pass
    return row.entry_after(Head(before.seq, before.hash)).journal
