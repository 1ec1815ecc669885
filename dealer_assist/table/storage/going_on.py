"""What a restored journal must record before its table deals again.

The pit never gives a table a PIN or a hidden card, so the journal says which are gone. And the table's other
journals may have used numbers, taken cash, hired staff or disabled badges without this one knowing.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from secrets import randbelow
from uuid import uuid4

from sqlalchemy import func, select

from dealer_assist.game.money import ZERO, Money
from dealer_assist.journal.credentials import Credential
from dealer_assist.journal.journal import picking
from dealer_assist.journal.schema import credentials, entries
from dealer_assist.journal.stretches import OWN, Stretch, own_chain, stretches_of
from dealer_assist.journal.vault import Secret
from dealer_assist.table.api.fields import without_sentinels
from dealer_assist.table.handlers.pins import hash_pin
from dealer_assist.table.handlers.setup import PRACTICE_BADGE, PRACTICE_PIN
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import CardPlaced, RoundOpened
from dealer_assist.table.model.players import BuyInTaken, BuyInVoided, NoticeRaised, Players, PlayerSeated
from dealer_assist.table.model.restores import CashBroughtIn, HiddenCardsLost, JournalRestored, NumbersSkipped
from dealer_assist.table.model.staff import PinChanged, PinsLost, StaffAdded, StaffDisabled, StaffEnabled
from dealer_assist.table.model.tray import SlipSigned
from dealer_assist.table.storage.record import Record
from dealer_assist.table.storage.upgrades import read_event

_CODE_DIGITS = 8
_MOST_TURNED_OVER = 8_000
"""More than the card checks remember of the shoe in play and the recent ones."""


@dataclass(frozen=True, slots=True)
class Losses:
    pins: tuple[str, ...]
    """The names of the enabled staff who must choose a new one."""
    restore_code: str | None
    """With it one manager sets a PIN, if none has a PIN left."""
    shoe: int | None
    """The unfinished shoe, if the values of its burns and held cards are gone."""
    round: int | None
    """The round that was being dealt."""


def go_on(change: Change, record: Record, from_backup: int) -> Losses:
    """Commits it all. The journal's first `from_backup` entries came with their PINs and hidden cards."""
    head, stretches = record.journal.head, stretches_of(record.journal)
    change.emit(JournalRestored(uuid4().hex, change.state.house.journal, head.seq, head.hash))
    _skip_used_numbers(change, stretches)
    _follow_staff(change, stretches)
    _bring_in_cash(change, stretches)
    pins, code = _forget_pins(change, record, _with_pins_kept(stretches, from_backup))
    shoe, round = _forget_hidden_cards(change, record), change.state.play.open_round
    # A practice table has no record worth calling the floor for.
    if not change.state.house.practice:
        change.emit(NoticeRaised("restored", _what_to_do(change)))
    record.commit(change, "(restore)")
    return Losses(pins, code, shoe, round.number if round else None)


def _what_to_do(change: Change) -> str:
    state = change.state
    steps = ["finish or void the round"] * bool(state.play.open_round)
    steps += ["count the tray"] * state.tray.open + ["load a new shoe"] * state.shoe.in_play
    return (
        f"This table was restored. With the floor: {', '.join(steps)}."
        if steps
        else "This table was restored."
    )


def _between_rounds(stretches: list[Stretch], *kinds: type[Event]) -> Iterator[tuple[Stretch, int, Event]]:
    for stretch in stretches:
        columns = stretch.table.c
        for row in stretch.select(columns.round.is_(None), columns.kind.in_([kind.kind for kind in kinds])):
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
    for _, _, signed in _between_rounds(others, SlipSigned):
        assert isinstance(signed, SlipSigned)
        used[signed.slip] = max(used[signed.slip], signed.number)
    if used != own:
        change.emit(NumbersSkipped(*used.values()))


def _follow_staff(change: Change, stretches: list[Stretch]) -> None:
    """Adds anyone hired in another journal, and disables a badge if that was the last word on it."""
    disabled: dict[str, bool] = {}
    for _, _, event in _between_rounds(stretches, StaffAdded, StaffDisabled, StaffEnabled):
        assert isinstance(event, StaffAdded | StaffDisabled | StaffEnabled)
        disabled[event.badge] = isinstance(event, StaffDisabled)
        if isinstance(event, StaffAdded) and event.badge not in change.state.staff.members:
            change.emit(event)
    for badge, member in change.state.staff.members.items():
        if disabled[badge] and member.enabled:
            change.emit(StaffDisabled(badge))


def _bring_in_cash(change: Change, stretches: list[Stretch]) -> None:
    """So that a player's total for the day, and its notices, take in what another journal recorded."""
    cash: dict[str, Money] = {}
    for other in (stretch for stretch in stretches if stretch.chain != OWN):
        players, kinds = Players(), [BuyInTaken.kind, BuyInVoided.kind, PlayerSeated.kind]
        for row in other.select(*picking(other.table, kinds, change.day, None)):
            players = players.apply(read_event(row.entry()), change.now)
        for buy_in in players.buy_ins:
            if player := without_sentinels(buy_in.player or ""):
                cash[player] = cash.get(player, ZERO) + buy_in.amount
    if cash:
        change.emit(CashBroughtIn(change.day, cash))


def _with_pins_kept(stretches: list[Stretch], from_backup: int) -> set[str]:
    """The badges whose PIN in the backup has not been changed since. An old PIN may have been given away."""
    added: dict[str, int] = {}
    kept = set()
    for stretch, seq, event in _between_rounds(stretches, StaffAdded, PinChanged):
        assert isinstance(event, StaffAdded | PinChanged)
        if stretch.chain == OWN and seq <= from_backup:
            added.setdefault(event.badge, seq)
            kept.add(event.badge)
        elif event.badge in added and stretch.follows(OWN, added[event.badge]):
            kept.discard(event.badge)
    return kept


def _forget_pins(change: Change, record: Record, kept: set[str]) -> tuple[tuple[str, ...], str | None]:
    members = change.state.staff.members
    kept = {badge for badge in kept if members[badge].has_pin}
    with record.journal.database.transaction() as connection:
        connection.execute(credentials.delete().where(credentials.c.badge.not_in(kept)))
    if change.state.house.practice and PRACTICE_BADGE not in kept:
        change.credentials.append(Credential(PRACTICE_BADGE, hash_pin(PRACTICE_PIN)))
        kept.add(PRACTICE_BADGE)
    if lost := tuple(badge for badge, member in members.items() if member.has_pin and badge not in kept):
        change.emit(PinsLost(lost))
    managers = {badge for badge, member in members.items() if member.enabled and member.role == "manager"}
    code = f"{randbelow(10**_CODE_DIGITS):0{_CODE_DIGITS}}" if managers and not managers & kept else None
    if code:
        change.credentials += [Credential(badge, hash_pin(code)) for badge in sorted(managers)]
    return tuple(members[badge].name for badge in lost if members[badge].enabled), code


def _forget_hidden_cards(change: Change, record: Record) -> int | None:
    """The latest cards that were turned over go back in the vault, for the checks on the shoe's order."""
    journal, state = record.journal, change.state
    first, last = journal.last_secret + 1, state.play.last_draw
    if first > last:
        return None
    change.emit(HiddenCardsLost(first, last))
    own = own_chain(journal).select(
        entries.c.kind == CardPlaced.kind, limit=_MOST_TURNED_OVER, backwards=True
    )
    turned = {data["draw"]: data for row in own if "salt" in (data := row.entry().data)}
    change.secrets += [
        Secret(draw, data["card"], data["salt"]) for draw, data in turned.items() if draw >= first
    ]
    return state.shoe.number if state.shoe.in_play else None
