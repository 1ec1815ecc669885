"""What a restore cannot bring back. The pit gives a table no hidden card, and only the roster's PINs."""

from dataclasses import dataclass
from secrets import randbelow

from dealer_assist.journal.credentials import Credential
from dealer_assist.journal.schema import credentials, entries
from dealer_assist.journal.stretches import OWN, Stretch, own_chain
from dealer_assist.journal.vault import Secret
from dealer_assist.table.api.inputs import RosterRead
from dealer_assist.table.handlers.pins import hash_pin
from dealer_assist.table.handlers.roster import take_roster
from dealer_assist.table.handlers.setup import PRACTICE_BADGE, PRACTICE_PIN
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.play_events import CardPlaced
from dealer_assist.table.model.restores import HiddenCardsLost
from dealer_assist.table.model.staff import PinChanged, PinsLost, StaffAdded
from dealer_assist.table.storage.other_journals import events_of_no_round
from dealer_assist.table.storage.record import Record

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


def record_losses(
    change: Change, record: Record, stretches: list[Stretch], from_backup: int, roster: RosterRead | None
) -> Losses:
    """The journal's first `from_backup` entries came with their PINs and hidden cards."""
    forgotten = _forget_pins(change, record, _with_pins_kept(stretches, from_backup))
    if roster:
        take_roster(change, roster)
    members = (change.state.staff.members[badge] for badge in forgotten)
    names = tuple(member.name for member in members if member.enabled and not member.has_pin)
    return Losses(names, _give_restore_code(change), _forget_hidden_cards(change, record))


def _with_pins_kept(stretches: list[Stretch], from_backup: int) -> set[str]:
    """The badges whose PIN in the backup has not been changed since. An old PIN may have been given away."""
    added: dict[str, int] = {}
    kept = set()
    for stretch, seq, event in events_of_no_round(stretches, StaffAdded, PinChanged):
        assert isinstance(event, StaffAdded | PinChanged)
        if stretch.chain == OWN and seq <= from_backup:
            added.setdefault(event.badge, seq)
            kept.add(event.badge)
        elif event.badge in added and stretch.follows(OWN, added[event.badge]):
            kept.discard(event.badge)
    return kept


def _forget_pins(change: Change, record: Record, kept: set[str]) -> tuple[str, ...]:
    """Gives the badges whose PINs are forgotten."""
    members = change.state.staff.members
    kept = {badge for badge in kept if members[badge].has_pin}
    with record.journal.database.transaction() as connection:
        connection.execute(credentials.delete().where(credentials.c.badge.not_in(kept)))
    if change.state.house.practice and PRACTICE_BADGE not in kept:
        change.credentials.append(Credential(PRACTICE_BADGE, hash_pin(PRACTICE_PIN)))
        kept.add(PRACTICE_BADGE)
    if lost := tuple(badge for badge, member in members.items() if member.has_pin and badge not in kept):
        change.emit(PinsLost(lost))
    return lost


def _give_restore_code(change: Change) -> str | None:
    staff = change.state.staff
    managers = [badge for badge, who in staff.members.items() if who.enabled and who.role == "manager"]
    if not (managers and staff.needs_restore_code):
        return None
    code = f"{randbelow(10**_CODE_DIGITS):0{_CODE_DIGITS}}"
    change.credentials += [Credential(badge, hash_pin(code)) for badge in managers]
    return code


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
