"""What a restored table takes over from its other journals: numbers, staff, markers and today's cash."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import func, select

from dealer_assist.game.money import ZERO, Money
from dealer_assist.journal.journal import picking
from dealer_assist.journal.stretches import OWN, Stretch
from dealer_assist.table.api.codes import code_in
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.house import RulesAdopted
from dealer_assist.table.model.markers import (
    MarkerIssued,
    MarkerPassed,
    MarkerRepaid,
    Markers,
    MarkersBroughtIn,
)
from dealer_assist.table.model.play_events import RoundOpened
from dealer_assist.table.model.players import BuyInTaken, BuyInVoided, Players, PlayerSeated
from dealer_assist.table.model.restores import CashBroughtIn, NumbersSkipped
from dealer_assist.table.model.staff import StaffAdded, StaffDisabled, StaffEnabled, StaffListed
from dealer_assist.table.model.tray import SlipSigned, SlipVoided
from dealer_assist.table.storage.upgrades import read_event


def follow_other_journals(change: Change, stretches: list[Stretch]) -> None:
    """`stretches` is the whole record, in the order of time."""
    _skip_used_numbers(change, stretches)
    _follow_staff(change, stretches)
    _bring_in_markers(change, stretches)
    _bring_in_cash(change, stretches)


def events_of_no_round(stretches: list[Stretch], *kinds: type[Event]) -> Iterator[tuple[Stretch, int, Event]]:
    for stretch in stretches:
        for row in stretch.select(*picking(stretch.table, [kind.kind for kind in kinds], None, None)):
            yield stretch, row.seq, read_event(row.entry())


def _skip_used_numbers(change: Change, stretches: list[Stretch]) -> None:
    others, slips = [stretch for stretch in stretches if stretch.chain != OWN], change.state.tray.last_numbers
    own = {
        "round": change.state.play.last_round,
        "fill": slips.get("fill", 0),
        "credit": slips.get("credit", 0),
        "marker": change.state.markers.last_number,
    }
    used = dict(own)
    for other in others:
        opened = select(func.max(other.table.c.round)).where(other.table.c.kind == RoundOpened.kind)
        used["round"] = max(used["round"], other.read(opened)[0][0] or 0)
    for _, _, signed in events_of_no_round(others, SlipSigned, MarkerIssued):
        assert isinstance(signed, SlipSigned | MarkerIssued)
        kind = signed.slip if isinstance(signed, SlipSigned) else "marker"
        used[kind] = max(used[kind], signed.number)
    if used != own:
        change.emit(NumbersSkipped(*used.values()))


def _follow_staff(change: Change, stretches: list[Stretch]) -> None:
    """Adds anyone hired in another journal, and disables a badge that was disabled and not enabled since.

    Adding it again on a computer that started empty does not enable it, since nobody there knew.
    """
    disabled: dict[str, bool] = {}
    for _, _, event in events_of_no_round(stretches, StaffAdded, StaffListed, StaffDisabled, StaffEnabled):
        match event:
            case StaffDisabled(badge) | StaffListed(badge, enabled=False):
                disabled[badge] = True
            case StaffEnabled(badge) | StaffListed(badge):
                disabled[badge] = False
            case StaffAdded(badge) if badge not in change.state.staff.members:
                change.emit(event)
    for badge, member in change.state.staff.members.items():
        if disabled.get(badge) and member.enabled:
            change.emit(StaffDisabled(badge))


def _bring_in_markers(change: Change, stretches: list[Stretch]) -> None:
    """A marker from any journal is unpaid until the repayments in all of them come to its amount."""
    markers, own = Markers(), change.state.markers.unpaid
    kinds = [kind.kind for kind in (MarkerIssued, MarkerRepaid, MarkerPassed, SlipVoided)]
    entries = [
        row.entry() for each in stretches for row in each.select(*picking(each.table, kinds, None, None))
    ]
    # Whatever the computers' clocks said, a marker comes before all that is done about it.
    for entry in sorted(entries, key=lambda entry: entry.kind != MarkerIssued.kind):
        markers = markers.apply(read_event(entry), entry.at)
    # Only one that this journal issued, and that no other has touched, can still be voided.
    unpaid = tuple(marker if marker in own else replace(marker, may_void=False) for marker in markers.unpaid)
    if unpaid != own:
        change.emit(MarkersBroughtIn(unpaid))


def _bring_in_cash(change: Change, stretches: list[Stretch]) -> None:
    """So that a player's total for the day, and its notices, take in what another journal recorded.

    Cash in any currency but the table's own is left out.
    """
    cash: dict[str, Money] = {}
    adopted, currency = list(events_of_no_round(stretches, RulesAdopted)), change.state.rules.currency
    for chain in {stretch.chain for stretch in stretches} - {OWN}:
        players, kinds = Players(), [BuyInTaken.kind, BuyInVoided.kind, PlayerSeated.kind]
        for other in (stretch for stretch in stretches if stretch.chain == chain):
            for row in other.select(*picking(other.table, kinds, change.day, None)):
                if _currency_at(other.up_to(row.seq), adopted) == currency:
                    players = players.apply(read_event(row.entry()), change.now)
        for buy_in in players.buy_ins:
            if player := code_in(buy_in.player or ""):
                cash[player] = cash.get(player, ZERO) + buy_in.amount
    if cash:
        change.emit(CashBroughtIn(change.day, cash))


def _currency_at(end: Stretch, adopted: list[tuple[Stretch, int, Event]]) -> str:
    """That of the last rules in the past of the stretch's last entry."""
    past = (event for where, seq, event in reversed(adopted) if end.follows(where.chain, seq))
    rules = next(past)
    assert isinstance(rules, RulesAdopted)
    return rules.rules.currency
