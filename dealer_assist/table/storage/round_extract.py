"""Which entries are one round's own, and how much of each may be shown outside the house.

A `round_proved` entry holds a digest of these texts. So `public_text` may never change what it makes of an
entry that has already been written, or that round's packet could no longer be checked.
"""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

from dealer_assist.journal.entries import BEFORE_THE_FIRST, Row, chain
from dealer_assist.table.model import calls, chip_alerts, play_events

_WITH_RECORD = {
    each.kind for each in (play_events.RoundOpened, play_events.RoundCorrected, play_events.RoundSettled)
}
_OWN_KINDS = _WITH_RECORD | {
    each.kind
    for each in (
        play_events.CardPlaced,
        play_events.CardKeyed,
        play_events.CameraDisagreed,
        play_events.SeatDecided,
        play_events.WarCalledOff,
        play_events.PayoutsCalled,
        play_events.RoundWithdrawn,
        calls.CallsShown,
        calls.CallsWithheld,
        calls.CallsDone,
        calls.CallsCorrected,
        chip_alerts.ChipsAlertRaised,
        chip_alerts.ChipsAlertCleared,
        chip_alerts.ChipsStillKept,
    )
}
"""Any other kind stays out of a packet, even if it is filed under the round."""
_OF_OTHER_ROUNDS = ("restored", "held", "burned")
_WHOLE_AMOUNT = r'"-?(\d+)\.\d\d"'
_LONG_NUMBER = r"\d{4,}"

DrawnBefore = Callable[[int], Sequence[Row]]
"""Some of the `card_drawn` entries just before that entry, the latest first."""


def rows_of_round(filed: Sequence[Row], drawn_before: DrawnBefore) -> list[Row]:
    """The round's entries, out of those filed under its number, with each of its cards' `card_drawn`."""
    # A round that was withdrawn before anything was called leaves its number to the next.
    opened = max((row.seq for row in filed if row.kind == play_events.RoundOpened.kind), default=0)
    own = sorted(row for row in filed if row.seq >= opened and row.kind in _OWN_KINDS)
    return sorted((*own, *_draws_of(own, drawn_before)))


def _draws_of(own: Sequence[Row], drawn_before: DrawnBefore) -> list[Row]:
    """A card is journaled as drawn before it has a round, and that entry holds its seal."""
    first_named = {draw: row.seq for row in reversed(own) for draw in _draws_named(row)}
    drawn: dict[int, Row] = {}
    for draw, before in sorted(first_named.items(), reverse=True):
        while draw < min(drawn, default=draw + 1) and (page := drawn_before(before)):
            drawn |= {json.loads(row.body)["data"]["draw"]: row for row in page}
            before = page[-1].seq
    return [drawn[draw] for draw in first_named if draw in drawn]


def _draws_named(row: Row) -> list[int]:
    if row.kind == play_events.CardPlaced.kind:
        return [json.loads(row.body)["data"]["draw"]]
    if row.kind in _WITH_RECORD:
        return [draw["id"] for draw in json.loads(row.body)["data"]["record"]["draws"]]
    return []


def public_text(row: Row) -> str:
    """An own entry without players' numbers or other rounds' cards. With neither, it is the entry itself."""
    if row.kind not in _WITH_RECORD and row.kind != play_events.RoundWithdrawn.kind:
        return row.body
    entry = json.loads(row.body)
    data = entry["data"]
    public = {name: value for name, value in data.items() if not (name in _OF_OTHER_ROUNDS and value)}
    players = data.get("record", {}).get("players", {})
    if players:
        public["record"] = {name: value for name, value in data["record"].items() if name != "players"}
    if "fix" in data:
        public["fix"] = public_fix(data)
    return row.body if public == data else json.dumps(entry | {"data": public}, separators=(",", ":"))


def public_fix(correction: dict[str, Any]) -> dict[str, Any]:
    """A reason is typed freely, so it loses the round's players' numbers, and any other that may be one.

    The round's amounts stay, as in "the wager was 1000, not 2500".
    """
    fix: dict[str, Any] = correction["fix"]
    if not fix.get("reason"):
        return fix
    players = sorted(correction["record"].get("players", {}).values(), key=len, reverse=True)
    named = (rf"(?<!\w){re.escape(player)}(?!\w)" for player in players)
    amounts = set(re.findall(_WHOLE_AMOUNT, json.dumps(correction))) - set(players)

    def hide(found: re.Match[str]) -> str:
        return found[0] if found[0] in amounts else "[number]"

    return fix | {"reason": re.sub("|".join((*named, _LONG_NUMBER)), hide, fix["reason"], flags=re.I)}


def has_private_part(rows: Iterable[Row]) -> bool:
    return any(public_text(row) != row.body for row in rows)


def digest_of(rows: Iterable[Row]) -> str:
    return reduce(chain, map(public_text, rows), BEFORE_THE_FIRST.hash)
