"""Raises the notices about a player's cash, and takes any notice down."""

from dealer_assist.game.money import Money
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.handlers.approval import approval, is_badge_of
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.notices import NoticeAcknowledged, NoticedCash, NoticeRaised
from dealer_assist.table.model.readiness import is_informal


def acknowledge(change: Change, command: commands.Acknowledge) -> None:
    notices = change.state.notices.matching(command.code, command.text)
    if not (notices or (command.code == "pins_to_set" and change.state.staff.pins_to_set)):
        raise Refusal(f"No {command.code} notice is up.")
    approver = approval(change, "This takes a notice down.")
    if approver and change.status.config.pit and any(n.by and is_badge_of(approver, n.by) for n in notices):
        raise Refusal("That notice is about you: the pit or another supervisor takes it down.")
    change.emit(NoticeAcknowledged(command.code, command.text, approver))


def raise_cash_notices(change: Change, seat: int, before: Money) -> None:
    """Players can read the console, so a notice gives neither the sum nor the threshold."""
    if is_informal(change.state):
        return
    players, house = change.state.players, change.state.house.settings
    player = players.seated.get(seat)
    now = players.cash_of(change.day, seat, player)
    buy_in = None if player else min(each.number for each in players.unrated(change.day, [seat]))
    cash = NoticedCash(change.day, seat, now, change.state.rules.currency, buy_in)
    if before < house.cash_logging_level <= now:
        text = f"Tell the floor: seat {seat}'s cash is to be logged."
        change.emit(NoticeRaised("cash_logging", text, player, cash=cash))
    if house.cash_report_level and before <= house.cash_report_level < now:
        text = f"Call the floor about seat {seat}'s cash."
        change.emit(NoticeRaised("cash_report", text, player, cash=cash))


HANDLERS: Handlers = {commands.Acknowledge: acknowledge}
