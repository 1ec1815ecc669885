"""Table limits, from table.toml or from the floor. They change only between rounds."""

from dataclasses import replace
from datetime import timedelta

from dealer_assist.config import TableConfig
from dealer_assist.game.money import ZERO
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.api.view import Limits
from dealer_assist.table.handlers.approval import approval
from dealer_assist.table.handlers.wagers import trim_standing
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.chips import check_in_chips
from dealer_assist.table.model.house import LimitsAnnounced, LimitsSet, TableAdjusted

LONGEST_NOTICE = timedelta(days=1)


def set_limits(change: Change, command: commands.SetLimits) -> None:
    old, table = change.state.house.limits, change.status.config.table
    named = {name: getattr(command, name) for name in ("minimum", "maximum", "tie_minimum", "tie_maximum")}
    new = replace(old, **{name: amount for name, amount in named.items() if amount is not None})
    if new.minimum > new.maximum or new.tie_minimum > new.tie_maximum:
        raise Refusal("A minimum cannot be above its maximum.")
    check_in_chips(change.state.rules, command.minimum or ZERO, command.tie_minimum or ZERO)
    notice = timedelta(minutes=table.limit_notice_minutes if new.minimum > old.minimum else 0)
    at = command.at or change.now + notice
    if notice and at < change.now + notice:
        raise Refusal(f"A higher minimum needs {table.limit_notice_minutes} minutes' notice.")
    if abs(at - change.now) > LONGEST_NOTICE:
        raise Refusal("Limits are set at most a day ahead.")
    change.emit(
        LimitsAnnounced(new, at, command.seated_keep_minimum, approval(change, "This changes the limits."))
    )


def follow_limits(change: Change, table: TableConfig | None) -> None:
    house, configured = change.state.house, _configured(table) if table else None
    if configured and configured != house.configured:
        adjusted = TableAdjusted(configured.seats, configured.late_change_limit)
        is_all = house.configured is not None and adjusted.applied_to(house.configured) == configured
        change.emit(adjusted if is_all else LimitsSet(configured, "configuration", {}))
        trim_standing(change)
    elif (coming := house.announced) and change.now >= coming.at:
        # A player whose wager has just been collected is still seated.
        betting = change.state.betting
        seated = sorted({*betting.standing, *betting.emptied}) if coming.seated_keep_minimum else []
        had = {seat: house.limits_of(seat).minimum for seat in seated}
        kept = {seat: minimum for seat, minimum in had.items() if minimum < coming.limits.minimum}
        change.emit(LimitsSet(coming.limits, "floor", kept))


def _configured(table: TableConfig) -> Limits:
    tie_maximum = table.maximum if table.tie_maximum is None else table.tie_maximum
    return Limits(
        table.seats, table.minimum, table.maximum, table.tie_minimum, tie_maximum, table.late_change_limit
    )


HANDLERS: Handlers = {commands.SetLimits: set_limits}
