"""Reads a journal's entries as today's events, whichever version wrote them."""

from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter, ValidationError

from dealer_assist.game.payouts import Payout
from dealer_assist.journal.entries import Broken, Entry
from dealer_assist.mistakes import Mistake
from dealer_assist.table.model import play_events, proofs  # noqa: F401  (It defines two kinds.)
from dealer_assist.table.model.balance import BalanceCarried
from dealer_assist.table.model.calls import CallsCorrected, CallsShown, CallsWithheld, WagerEntry
from dealer_assist.table.model.event import KINDS, Event, adapter
from dealer_assist.table.model.state import State

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


def read_event(entry: Entry) -> Event:
    if entry.kind not in KINDS or entry.version > KINDS[entry.kind].version:
        raise Mistake(f"Entry {entry.seq} was written by a later version of dealer-assist. Upgrade this one.")
    try:
        data = entry.data if entry.version == KINDS[entry.kind].version else _from_version_1(entry.data)
        return adapter(entry.kind).validate_python(data)
    except (ValidationError, TypeError, LookupError, AttributeError):
        raise Broken(entry.seq, f"it does not hold a {entry.kind}") from None


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """A round gains how many of its deals have been seen. One that was reopened had at least its first."""

    def upgraded(round: dict[str, Any]) -> dict[str, Any]:
        had_result = "booked" in round or any(payout["action"] != "return" for payout in round["paid"])
        seen = max(round["deals"], int(had_result))
        return round | {"deals_begun": seen, "deals_out": seen}

    return data | {field: upgraded(data[field]) for field in ("record", "restored") if field in data}


def replayed(state: State, entry: Entry) -> State:
    """The state after an entry. Version 1 kept what was paid in other events, and it goes to the ledger."""
    if entry.kind == BalanceCarried.kind:
        return state
    event = read_event(entry)
    if entry.version == event.version:
        return state.apply(event, entry.at)
    try:
        events = _with_calls(state, event, entry.data)
    except (ValidationError, LookupError):
        raise Broken(entry.seq, f"it does not hold a {entry.kind}") from None
    for each in events:
        state = state.apply(each, entry.at)
    return state


def _with_calls(state: State, event: Event, data: dict[str, Any]) -> list[Event]:
    latest = state.calls.latest
    unseen, shown = CallsWithheld(latest, _LONG_AGO), CallsShown(latest, state.deals_begun)
    match event:
        case play_events.RoundOpened():
            return [unseen, event, shown] if data["rushed"] else [shown, event]
        case play_events.FeltDoubted(cause) if data["unseen"] or cause in ("extra_card", "unseen_result"):
            return [event, unseen]
        case play_events.FeltChecked():
            return [event, shown]
        case play_events.SeatDecided():
            return [event, *_calls(latest, data["paid"], not state.play.doubt, deals=1)]
        case play_events.PayoutsCalled(deals=deals):
            return [event, *_calls(latest, data["paid"], data["shown"], deals)]
        case play_events.RoundCorrected(record) | play_events.RoundSettled(record):
            stored = data["record"]
            return [event, *_calls(record.number, stored["paid"], stored["shown"], record.deals)]
    return [event]


_PAYOUTS = TypeAdapter(tuple[Payout, ...], config={"defer_build": True})


def _calls(round: int, paid: object, shown: bool, deals: int) -> list[Event]:
    entries = (WagerEntry(payout.key).settled_as(payout) for payout in _PAYOUTS.validate_python(paid))
    done = CallsCorrected(round, tuple(entries))
    return [done, CallsShown(round, deals)] if shown else [done]
