"""The tray: its counts and its slips, each signed by the dealer and the floor."""

from datetime import date

from dealer_assist.config import TableConfig
from dealer_assist.game.chips import worth
from dealer_assist.game.money import Money
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.api.inputs import PitDrop
from dealer_assist.table.handlers.approval import PIT_PREFIX, approval
from dealer_assist.table.handlers.flow import put_cards_away
from dealer_assist.table.handlers.markers import voidable
from dealer_assist.table.handlers.releases import release_all
from dealer_assist.table.model.change import EARLY_COUNT, Change, Handlers, gaming_day
from dealer_assist.table.model.chips import check_denominations, check_in_currency
from dealer_assist.table.model.notices import NoticeRaised
from dealer_assist.table.model.play_events import WagersSet
from dealer_assist.table.model.readiness import (
    why_no_count,
    why_no_dealers_pin,
    why_no_opener,
    why_no_signature,
    why_no_slip,
)
from dealer_assist.table.model.state import State
from dealer_assist.table.model.tray import (
    DropEntered,
    SlipKind,
    SlipSigned,
    SlipVoided,
    TableClosed,
    TableOpened,
    TrayCounted,
)

DROP_DAYS = 7
"""The console offers so many gaming days for a drop."""


def open_table(change: Change, command: commands.OpenTable) -> None:
    closer, opener = change.state.tray.closer, command.chips
    refuse_if(why_no_opener(change.state, change.status))
    differences = _differences(opener if closer is None else closer, opener)
    change.emit(
        TableOpened(opener, *_signatures(change, opener, "This opens the table."), differences or None)
    )
    if differences:
        spoken = change.state.house.notation.spoken
        chips = ", ".join(f"{count:+} of {spoken(chip)}" for chip, count in differences.items())
        how = "" if worth(differences) else ", though the total is the same"
        change.emit(NoticeRaised("opener_differs", f"The opener differs from the last closer{how}: {chips}."))


def count_tray(change: Change, command: commands.CountTray) -> None:
    refuse_if(why_no_count(change.state))
    signatures = _signatures(change, command.chips, "This counts the tray.")
    begins = gaming_day(change.now + EARLY_COUNT, change.status.config.table)
    change.emit(TrayCounted(command.chips, *signatures, begins if begins > change.day else None))


def close_table(change: Change, command: commands.CloseTable) -> None:
    refuse_if(why_no_count(change.state))
    signatures = _signatures(change, command.chips, "This closes the table.")
    put_cards_away(change)
    release_all(change)
    change.emit(WagersSet({}, "table"))
    change.emit(TableClosed(command.chips, *signatures))


def sign_slip(change: Change, command: commands.Fill | commands.Credit) -> None:
    refuse_if(why_no_slip(change.state))
    kind: SlipKind = "fill" if isinstance(command, commands.Fill) else "credit"
    if not worth(command.chips):
        raise Refusal(f"A {kind} has at least one chip.")
    number = change.state.tray.last_numbers.get(kind, 0) + 1
    dealer, approver = _signatures(change, command.chips, f"This is a {kind}.")
    if kind == "credit":
        _take_dealers_pin(change, f"credit {number}")
    change.emit(SlipSigned(kind, number, command.chips, change.day, dealer, approver))


def void_slip(change: Change, command: commands.VoidSlip) -> None:
    kind, number = command.slip, command.number
    if kind == "marker":
        marker = voidable(change.state, number, change.day)
        day, issued_at = marker.day, marker.issued_at
    elif (slip := change.state.tray.find(kind, number)) is None:
        raise Refusal(f"There is no {kind} {number} among the latest slips since the opener.")
    elif slip.void:
        raise Refusal(f"That {kind} is already void.")
    else:
        day, issued_at = slip.day, None
    approver = approval(change, "This voids a slip.")
    _take_dealers_pin(change, f"the void of {kind} {number}")
    change.emit(SlipVoided(kind, number, day, command.reason, approver, issued_at))


def enter_drop(change: Change, command: commands.EnterDrop) -> None:
    day = command.day or change.day
    if day > change.day:
        raise Refusal(f"The gaming day {day} has not begun.")
    played = currencies_on(change.state, change.status.config.table, day)
    currency = command.currency.upper() if command.currency else played[0] if len(played) == 1 else None
    if currency is None or currency not in played:
        raise Refusal(f"The gaming day {day} was played in {' and '.join(played)}: give the drop's currency.")
    check_in_currency(currency, command.amount)
    named = currency if change.state.tray.earlier_currencies else None
    approver = approval(change, "This enters the drop.")
    change.emit(DropEntered(day, command.amount, approver, named, command.reason))


def take_pit_drop(change: Change, drop: PitDrop) -> None:
    """It already stands in the pit's books. The table journals it so that its own say the same."""
    last = change.state.tray.last_pit_drop
    if last is None or drop.at > last:
        by = f"{PIT_PREFIX}{drop.who}"
        change.emit(DropEntered(drop.day, drop.amount, by, drop.currency, drop.reason, drop.at))


def currencies_on(state: State, table: TableConfig, day: date) -> tuple[str, ...]:
    """Those in which the table was open on that gaming day, or else today's."""
    tray, now = state.tray, state.rules.currency
    played = [
        spell.currency
        for spell in tray.earlier_currencies
        if day <= gaming_day(spell.closed_at, table)
        if spell.opened_at is None or gaming_day(spell.opened_at, table) <= day
    ]
    if not played or (tray.opened_in_currency_at and gaming_day(tray.opened_in_currency_at, table) <= day):
        played.append(now)
    return tuple(dict.fromkeys(played))


def _differences(before: dict[Money, int], now: dict[Money, int]) -> dict[Money, int]:
    counts = {chip: now.get(chip, 0) - before.get(chip, 0) for chip in sorted(before | now, reverse=True)}
    return {chip: count for chip, count in counts.items() if count}


def _signatures(change: Change, chips: dict[Money, int], why: str) -> tuple[str, str | None]:
    check_denominations(change.state.rules, chips, change.state.house.notation)
    assert change.state.staff.dealer
    return change.state.staff.dealer, approval(change, why)


def _take_dealers_pin(change: Change, signed: str) -> None:
    staff = change.state.staff
    if change.state.house.practice:
        return
    refuse_if(why_no_signature(change.state) or why_no_dealers_pin(change.state))
    if change.signer != staff.dealer:
        raise Refusal("The dealer signs this too, with their own PIN.")
    for badge in staff.pins_set_between(staff.dealer, change.approver):
        member = staff.members[badge]
        assert member.pin_set_by
        other = staff.members[member.pin_set_by].name
        text = f"{other} signed {signed} with {member.name}, whose PIN they had approved."
        change.emit(NoticeRaised("pin_set", text, by=member.pin_set_by))


HANDLERS: Handlers = {
    commands.OpenTable: open_table,
    commands.CountTray: count_tray,
    commands.CloseTable: close_table,
    commands.Fill: sign_slip,
    commands.Credit: sign_slip,
    commands.VoidSlip: void_slip,
    commands.EnterDrop: enter_drop,
    PitDrop: take_pit_drop,
}
