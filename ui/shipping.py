"""The table's side of its shipper, which is a child process: statuses go to it, and requests come back."""

import json
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Self

from dealer_assist.config import Config
from dealer_assist.pit.reporter import Reporter
from dealer_assist.pit.status import HEARTBEAT_SECONDS, Status, request_json, status_json
from dealer_assist.table.api.inputs import PitRequest
from dealer_assist.table.api.view import Report
from dealer_assist.table.table import Table
from ui.children import Child

LAST_SHIPMENT_SECONDS = 5
"""The longest that a table's exit waits for the pit. What is left goes at the next start."""


class Shipping:
    def __init__(self, config: Config, table: Table, ask: Callable[[PitRequest], None]) -> None:
        assert config.pit
        self._table, self._reporter, self._heartbeat_due = table, Reporter(table), 0.0
        opening = {"url": config.pit.url, "folder": str(config.path.parent), "data": str(config.data)}
        self._child = Child(
            "ui.shipper", json.dumps(opening).encode(), lambda line: ask(request_json().validate_json(line))
        )

    def __enter__(self) -> Self:
        self._child.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._tell(replace(self._reporter.status(datetime.now(UTC)), stopped=True))
        self._child.stop(LAST_SHIPMENT_SECONDS)

    def hear(self, report: Report) -> None:
        """On the writer's thread, so the heartbeat stops if the writer hangs."""
        # Requests come back with each shipment, so a dealer who is waiting for an answer asks at every tick.
        if report.view or self._table.view.question or time.monotonic() >= self._heartbeat_due:
            self._heartbeat_due = time.monotonic() + HEARTBEAT_SECONDS
            self._tell(self._reporter.status(datetime.now(UTC)))

    def _tell(self, status: Status) -> None:
        self._child.tell(lambda: status_json().dump_json(status))
