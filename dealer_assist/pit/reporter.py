"""Turns a running table into the statuses that its shipper sends."""

from datetime import datetime

from dealer_assist.pit.status import Status, alert_name
from dealer_assist.table.model.change import gaming_day
from dealer_assist.table.model.readiness import cards_change_by
from dealer_assist.table.table import Table


class Reporter:
    """On the writer's thread. It must see every view, or an alert that went and came back would look old."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._last: Status | None = None

    def status(self, now: datetime) -> Status:
        view, state, last = self._table.view, self._table.state, self._last
        settings = self._table.status.config.table
        names = (alert_name(alert, view) for alert in view.alerts)
        self._last = Status(
            view=view,
            last_entry=self._table.record.journal.head.seq,
            day=gaming_day(now, settings),
            started_at=last.started_at if last else now,
            raised={name: last.raised.get(name, now) if last else now for name in names},
            cards_change_by=cards_change_by(state),
            paused=state.supervision.paused,
            cash_logging_level=settings.cash_logging_level,
        )
        return self._last
