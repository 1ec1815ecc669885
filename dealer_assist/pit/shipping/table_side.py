"""The table's side of its shipper. The shipper is a child process, so the pit can never delay a card."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Self

from dealer_assist.config import Config
from dealer_assist.pit.cash_notices import cash_notices
from dealer_assist.pit.status import (
    HEARTBEAT_SECONDS,
    ChosenPin,
    LiveStatus,
    alert_name,
    from_pit_json,
    status_json,
)
from dealer_assist.processes import Child
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.api.fields import SUPERVISORS
from dealer_assist.table.api.identity_cache import identity_cache
from dealer_assist.table.api.inputs import FromPit, RosterRead
from dealer_assist.table.api.view import View
from dealer_assist.table.model.change import gaming_day
from dealer_assist.table.model.readiness import cards_change_by
from dealer_assist.table.model.staff import Staff
from dealer_assist.table.table import Table


class Reporter:
    """Makes the table's status for the pit, on the writer's thread."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._last: LiveStatus | None = None

    def status(self, now: datetime, views: Sequence[View] = ()) -> LiveStatus:
        """`views` are those since the last status. An alert that went and came back in them is a new one."""
        view, state, last = self._table.view, self._table.state, self._last
        now -= state.clock.ahead
        settings, roster = self._table.status.config.table, self._table.status.roster
        standing = last.raised if last else {}
        for each in views:
            standing = {name: standing[name] for name in _alert_names(each) if name in standing}
        self._last = LiveStatus(
            view=replace(view, staff=()),
            last_entry=self._table.record.journal.head.seq,
            day=gaming_day(now, settings),
            started_at=last.started_at if last else now,
            raised={name: standing.get(name, now) for name in _alert_names(view)},
            cards_change_by=cards_change_by(state),
            paused=state.supervision.paused,
            cash_logging_level=settings.cash_logging_level,
            tray_difference_level=self._table.status.config.house.tray_difference_level,
            cash_report_level=state.house.settings.cash_report_level,
            timezone=settings.timezone,
            day_starts=settings.day_starts,
            roster_at=roster.changed_at if roster else None,
            pins_to_send=_pins_to_send(state.staff),
            unlike_roster=_unlike_roster(state.staff, roster),
            not_on_roster=_not_on_roster(state.staff),
            last_pit_drop=state.tray.last_pit_drop,
            cash_notices=_cash_notices(state.notices, state.players, state.rules),
        )
        return self._last


def _alert_names(view: View) -> list[str]:
    return [alert_name(alert, view) for alert in view.alerts]


_cash_notices = identity_cache(cash_notices)


@identity_cache
def _pins_to_send(staff: Staff) -> tuple[ChosenPin, ...]:
    chosen = ((badge, who) for badge, who in staff.members.items() if who.pin_to_send)
    return tuple(ChosenPin(badge, who.roster_pin_at, who.pin_set_by) for badge, who in chosen)


@identity_cache
def _not_on_roster(staff: Staff) -> tuple[str, ...]:
    own = ((badge, who) for badge, who in staff.members.items() if staff.pit_has_roster and not who.on_roster)
    return tuple(f"{who.name} ({badge})" for badge, who in own if who.enabled and who.role in SUPERVISORS)


@identity_cache
def _unlike_roster(staff: Staff, roster: RosterRead | None) -> dict[str, str]:
    """A badge differs if the table disabled it, or has a later change that a restored pit has lost."""
    roles = {code_key(each.badge): each.role for each in roster.members if each.enabled} if roster else {}
    here = {badge: who.role if who.enabled else "disabled" for badge, who in staff.members.items()}
    return {
        badge: standing
        for badge, standing in here.items()
        if roles.get(code_key(badge), standing) != standing
    }


LAST_SHIPMENT_SECONDS = 5
"""The longest that a table's exit waits for the pit. What is left goes at the next start."""


class Shipping:
    def __init__(self, config: Config, table: Table, tell_table: Callable[[FromPit], None]) -> None:
        assert config.pit
        self._table, self._reporter, self._heartbeat_due = table, Reporter(table), 0.0
        opening = {"url": config.pit.url, "folder": str(config.path.parent), "data": str(config.data)}
        self._child = Child(
            "dealer_assist.pit.shipping.process",
            json.dumps(opening).encode(),
            lambda line: tell_table(from_pit_json().validate_json(line)),
        )

    def __enter__(self) -> Self:
        self._child.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._tell(replace(self._reporter.status(datetime.now(UTC)), stopped=True))
        self._child.stop(LAST_SHIPMENT_SECONDS)

    def hear(self, views: Sequence[View]) -> None:
        """On the writer's thread, so the heartbeat stops if the writer hangs."""
        # The pit's requests come back only with a shipment, so while the dealer waits for the pit's answer
        # the table ships at every tick.
        if views or self._table.view.question or time.monotonic() >= self._heartbeat_due:
            self._heartbeat_due = time.monotonic() + HEARTBEAT_SECONDS
            self._tell(self._reporter.status(datetime.now(UTC), views))

    def _tell(self, status: LiveStatus) -> None:
        self._child.tell(lambda: status_json().dump_json(status))
