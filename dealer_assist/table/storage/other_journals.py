"""What a restored table takes over from its other journals: numbers, staff and today's cash."""

from collections.abc import Iterator

from sqlalchemy import func, select

from dealer_assist.game.money import ZERO, Money
from dealer_assist.journal.journal import picking
from dealer_assist.journal.stretches import OWN, Stretch
from dealer_assist.table.api.codes import code_in
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import RoundOpened
from dealer_assist.table.model.players import BuyInTaken, BuyInVoided, Players, PlayerSeated
from dealer_assist.table.model.restores import CashBroughtIn, NumbersSkipped
from dealer_assist.table.model.staff import StaffAdded, StaffDisabled, StaffEnabled
from dealer_assist.table.model.tray import SlipSigned
from dealer_assist.table.storage.upgrades import read_event


def follow_other_journals(change: Change, stretches: list[Stretch]) -> None:
    """`stretches` is the whole record, in the order of time."""
    _skip_used_numbers(change, stretches)
    _follow_staff(change, stretches)
    _bring_in_cash(change, stretches)


def between_rounds(stretches: list[Stretch], *kinds: type[Event]) -> Iterator[tuple[Stretch, int, Event]]:
    for stretch in stretches:
        for row in stretch.select(*picking(stretch.table, [kind.kind for kind in kinds], None, None)):
            yield stretch, row.seq, read_event(row.entry())


def _skip_used_numbers(change: Change, stretches: list[Stretch]) -> None:
    others, slips = [stretch for stretch in stretches if stretch.chain != OWN], change.state.tray.last_numbers
    own = {
        "round": change.state.play.last_round,
        "fill": slips.get("fill", 0),
        "credit": slips.get("credit", 0),
    }
    used = dict(own)
    for other in others:
        opened = select(func.max(other.table.c.round)).where(other.table.c.kind == RoundOpened.kind)
        used["round"] = max(used["round"], other.read(opened)[0][0] or 0)
    for _, _, signed in between_rounds(others, SlipSigned):
        assert isinstance(signed, SlipSigned)
        used[signed.slip] = max(used[signed.slip], signed.number)
    if used != own:
        change.emit(NumbersSkipped(*used.values()))


def _follow_staff(change: Change, stretches: list[Stretch]) -> None:
    """Adds anyone hired in another journal, and disables a badge if that was the last word on it.

    Adding it on a computer that started empty is no word on that, since nobody there could know.
    """
    disabled: dict[str, bool] = {}
    for _, _, event in between_rounds(stretches, StaffAdded, StaffDisabled, StaffEnabled):
        assert isinstance(event, StaffAdded | StaffDisabled | StaffEnabled)
        if not isinstance(event, StaffAdded):
            disabled[event.badge] = isinstance(event, StaffDisabled)
        elif event.badge not in change.state.staff.members:
            change.emit(event)
    for badge, member in change.state.staff.members.items():
        if disabled.get(badge) and member.enabled:
            change.emit(StaffDisabled(badge))


def _bring_in_cash(change: Change, stretches: list[Stretch]) -> None:
    """So that a player's total for the day, and its notices, take in what another journal recorded."""
    cash: dict[str, Money] = {}
    for chain in {stretch.chain for stretch in stretches} - {OWN}:
        players, kinds = Players(), [BuyInTaken.kind, BuyInVoided.kind, PlayerSeated.kind]
        for other in (stretch for stretch in stretches if stretch.chain == chain):
            for row in other.select(*picking(other.table, kinds, change.day, None)):
                players = players.apply(read_event(row.entry()), change.now)
        for buy_in in players.buy_ins:
            if player := code_in(buy_in.player or ""):
                cash[player] = cash.get(player, ZERO) + buy_in.amount
    if cash:
        change.emit(CashBroughtIn(change.day, cash))
