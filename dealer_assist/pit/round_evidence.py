"""A dispute packet's journal: one round's entries, with the hashes that may safely go with them.

Each entry takes one of three forms:

- It is among the public texts that the round's proof vouches for. These come first, chained on their own.
- It is whole, with its hash in the table's journal, as an export has it. So is the proof itself.
- It is neither, and is marked as unchecked.

An entry's hash is of the hash before it and its whole text. So whoever holds a hash from each side of an
entry, and knows all of it but a player's number, can try numbers until the hashes fit. Two hashes therefore
never go into a packet with a player's number between them, unless something random that the packet lacks
lies between them too.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from dealer_assist.journal.entries import BEFORE_THE_FIRST, Broken, Head, Row, chain
from dealer_assist.pit.copies import Copy
from dealer_assist.pit.schema import entries
from dealer_assist.table.model.play_events import CardDrawn
from dealer_assist.table.model.proofs import ChainSalted, RoundProved
from dealer_assist.table.storage.round_extract import digest_of, has_private_part, public_text
from dealer_assist.table.storage.upgrades import read_event

_LONGEST_GUESSABLE = 200
"""Entries. Nobody can guess more than this in a row, each with its time to the microsecond."""
_MAY_NAME_A_PLAYER = re.compile(r'"player":"|"players":\{"|"reason":"(?:[^"\\]|\\.)*?\d{4}')


def evidence_of(copy: Copy, own: Sequence[Row], proof: Row | None) -> bytes:
    """Raises Broken unless each entry follows from the one before it, and the proof fits them."""
    rows = sorted((*own, proof) if proof else own)
    before = _heads_before(copy, rows)
    covered = _covered(own, proof) if proof else []
    whole = set(_safely_chained(copy, rows, proof))
    if has_private_part(covered) or not whole.issuperset(covered):
        # They need no hashes of their own, which would test a guess when set beside another round's packet.
        rows = [row for row in rows if row not in covered]
        whole = set(_safely_chained(copy, rows, proof))
    else:
        covered = []

    lines, last = [], BEFORE_THE_FIRST.hash
    for row in covered:
        text = public_text(row)
        lines.append(row._replace(body=text, hash=(last := chain(last, text))).exported())
    for row in rows:
        if row not in whole:
            # It repeats the last hash, so that a reader who takes the hash from every line keeps its place.
            lines.append(json.dumps({"seq": row.seq, "hash": last, "unchecked": public_text(row)}))
            continue
        if before[row.seq].hash != last:
            lines.append(json.dumps(before[row.seq]._asdict()))
        lines.append(row.exported())
        last = row.hash
    return "".join(f"{line}\n" for line in lines).encode()


def _heads_before(copy: Copy, rows: Sequence[Row]) -> dict[int, Head]:
    earlier = copy.select(entries.c.seq.in_([row.seq - 1 for row in rows]))
    before = {row.seq + 1: row.head for row in earlier}
    for row in rows:
        if row.seq not in before:
            raise Broken(row.seq - 1, "it is missing")
        row.entry_after(before[row.seq])
    return before


def _covered(own: Sequence[Row], proof: Row) -> list[Row]:
    proved = read_event(proof.entry())
    assert isinstance(proved, RoundProved)
    covered = [row for row in own if row.seq in proved.entries]
    if digest_of(covered) != proved.digest:
        raise Broken(proof.seq, "the round's entries are not those that it vouches for")
    return covered


def _safely_chained(copy: Copy, rows: Sequence[Row], proof: Row | None) -> Iterator[Row]:
    """The rows that can be given with their real hashes.

    The hashes before and after a hidden player's number would let someone try numbers until one fits, unless
    a salt that they lack lies between. So from one salt to the next, only the rows on one side of such a
    number are given: the side with the proof, or else the longest.
    """
    for _, group in groupby(_counted(copy, rows), key=lambda placed: placed[0]):
        sides = ([row for _, _, row in side] for _, side in groupby(group, key=lambda placed: placed[1]))
        yield from max(sides, key=lambda side: (proof in side, len(side)))


def _counted(copy: Copy, rows: Sequence[Row]) -> Iterator[tuple[int, int, Row]]:
    """Each entry that is public as a whole, after how many salts and how many players' numbers."""
    salts = numbers = 0
    last = rows[0].seq
    for row in rows:
        if row.seq - last > _LONGEST_GUESSABLE:
            salts += 1
        elif row.seq - last > 1:
            left_out = copy.select(entries.c.seq.between(last + 1, row.seq - 1))
            salts += any(map(_is_random, left_out))
            numbers += any(_MAY_NAME_A_PLAYER.search(each.body) for each in left_out)
        if public_text(row) == row.body:
            yield salts, numbers, row
        else:
            numbers += bool(_MAY_NAME_A_PLAYER.search(row.body))
        last = row.seq


def _is_random(row: Row) -> bool:
    return row.kind == ChainSalted.kind or (row.kind == CardDrawn.kind and "seal" in row.entry().data)
