"""Checks a dispute packet. Unzip the packet, and run `python3 check.py`. It needs only Python 3.8 or later.

journal.jsonl has the round's entries, without players' numbers or other rounds' cards. A hash is the SHA-256
of the hash before it and the entry's text. A line is one of these:

    "hash" alone     The table's hash just before the next entries, which are whole and have its hashes.
    "entry"          An entry. Those before the first hash alone are chained on their own, from 64 zeros.
    "unchecked"      An entry for which the packet has no hash. The line repeats the last one.

The table's `round_proved` entry lists the round's entries, and has the last hash of their chain from 64
zeros. So its one hash vouches for all of them. An entry that it does not list needs a hash of its own.

Someone who changes a packet can work its hashes out again, so finish by comparing those that this prints
with the table's or the pit's. It ends with status 1 if the packet contradicts itself.
"""

from __future__ import annotations

import json
import sys
from functools import reduce
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

JOURNAL = "journal.jsonl"
ZEROS = "0" * 64


class Altered(Exception):
    pass


class Findings(NamedTuple):
    entries: list[dict[str, Any]]
    hashes: dict[int, str]
    """By entry. If the table's journal has these, it has every entry here but the unchecked ones."""
    unchecked: list[dict[str, Any]]


def check(journal: bytes) -> Findings:
    lines = [json.loads(line) for line in journal.splitlines()]
    runs = _runs(lines)
    texts: dict[int, str] = {}
    for line in lines:
        if text := line.get("entry") or line.get("unchecked"):
            if line["seq"] in texts or line["seq"] != json.loads(text)["seq"]:
                raise Altered(f"Entry {line['seq']} is repeated, or under another number than its own.")
            texts[line["seq"]] = text
    entries = [json.loads(texts[seq]) for seq in sorted(texts)]
    whole = {line["seq"] for run in runs for line in run}

    proved: set[int] = set()
    for proof in _of_kind([entry for entry in entries if entry["seq"] in whole], "round_proved"):
        if reduce(_chain, (texts.get(seq, "") for seq in proof["entries"]), ZEROS) != proof["digest"]:
            raise Altered("The round's entries are not those that its round_proved entry vouches for.")
        proved.update(proof["entries"])
    _check_seals(entries)
    _check_settlement(entries)
    needed = (run[-1] for run in runs if any(line["seq"] not in proved for line in run))
    unchecked = [entry for entry in entries if entry["seq"] not in proved | whole]
    return Findings(entries, {line["seq"]: line["hash"] for line in needed}, unchecked)


def _chain(before: str, text: str) -> str:
    return sha256((before + text).encode()).hexdigest()


def _runs(lines: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    """Entries that follow one another in the table's journal. A run's last hash vouches for all of it."""
    runs: list[list[dict[str, Any]]] = [[]]
    head = ZEROS
    for line in lines:
        if "entry" in line:
            if line["hash"] != _chain(head, line["entry"]):
                raise Altered(f"Entry {line['seq']} does not match its hash.")
            runs[-1].append(line)
        elif "unchecked" not in line or line["hash"] != head:
            runs.append([])
        head = line["hash"]
    # The first is the round's own chain, whose hashes are in no journal.
    return [run for run in runs[1:] if run]


def _of_kind(entries: list[dict[str, Any]], kind: str) -> list[dict[str, Any]]:
    return [entry["data"] for entry in entries if entry["kind"] == kind]


def _check_seals(entries: list[dict[str, Any]]) -> None:
    """A card is sealed as it is drawn, and turning it face up gives the salt that opens the seal."""
    seals = {drawn["draw"]: drawn.get("seal") for drawn in _of_kind(entries, "card_drawn")}
    for card in _of_kind(entries, "card_placed"):
        opened = "salt" in card and _chain(card["salt"], card["card"])
        if opened and opened != seals.get(card["draw"]):
            raise Altered(f"Draw {card['draw']} was turned over as another card than the one drawn.")


def _check_settlement(entries: list[dict[str, Any]]) -> None:
    """Until a correction, a settlement repeats the cards and calls before it, which may have hashes."""
    cards, called = {}, None
    for entry in entries:
        kind, data = entry["kind"], entry["data"]
        if kind == "round_corrected":
            return
        if kind in ("card_placed", "card_keyed") and "card" in data:
            cards[data["draw"]] = data["card"]
        if kind == "round_settled":
            dealt = {draw["id"]: draw.get("card") for draw in data["record"]["draws"]}
            same_cards = all(dealt.get(draw) == card for draw, card in cards.items())
            if not same_cards or called not in (None, data["record"]["payouts"]):
                raise Altered(f"Entry {entry['seq']} settles other cards or payouts than those before it.")
        # Only version 1 also journaled a round's last results apart from its settlement.
        called = data["payouts"] if (kind, entry["version"]) == ("payouts_called", 1) else None


def report(findings: Findings) -> list[str]:
    record = _of_kind(findings.entries, "round_settled")[-1]["record"]
    lines = [f"Round {record['number']} as last settled, to compare with round.pdf:"]
    for draw in record["draws"]:
        place = draw["place"]
        if place["kind"] in ("seat", "dealer"):
            owner = f"seat {place['seat']}" if place["kind"] == "seat" else "the dealer"
            lines.append(f"  Draw {draw['id']} to {owner}: {draw.get('card', 'unread')}")
    for payout in record["payouts"]:
        wager = payout["wager"].replace("_", " ") + " wager" + " for the dealer" * payout["for_dealer"]
        lines.append(f"  Seat {payout['seat']}, {wager} of {payout['stake']}: net {payout['net']}")
    count = len(findings.entries)
    lines.append(f"{count - len(findings.unchecked)} of its {count} entries fit their hashes.")
    if findings.hashes:
        lines.append("They are as the table wrote them if its journal has each of these:")
        lines += (f"  Entry {seq}: {digits}" for seq, digits in findings.hashes.items())
    if findings.unchecked:
        lines.append("These CANNOT be checked from this packet, only against the whole journal:")
        lines += (f"  Entry {entry['seq']}: {entry['kind']}" for entry in findings.unchecked)
    return lines


def main(folder: Path) -> str | None:
    try:
        print("\n".join(report(check((folder / JOURNAL).read_bytes()))))
    except Altered as altered:
        return f"ALTERED. {altered}"
    except OSError as error:
        return f"Unzip the whole packet into one folder first. {error}"
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        return f"ALTERED. A line is not an entry of a round: {error!r}"
    return None


if __name__ == "__main__":
    sys.exit(main(Path(__file__).parent))
