"""Builds a running table from its configuration. Nothing else puts the parts together."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path

from dealer_assist.config import Config
from dealer_assist.pit.shipping.table_side import Shipping
from dealer_assist.table.api.view import Report
from dealer_assist.table.loop import Loop
from dealer_assist.table.table import open_table
from drivers.camera.table_side import CameraLink
from drivers.devices import Devices

LOG_BYTES = 1_000_000
OLD_LOGS = 5


@contextmanager
def running_table(config: Config, listener: Callable[[Report], None]) -> Iterator[Loop]:
    """`listener` hears every report on the writer's thread, beginning with the starting view."""

    def hear(report: Report) -> None:
        devices.order(table.order)
        listener(report)
        if shipping:
            shipping.hear(report)
        if camera:
            camera.hear(report)

    # Built first, so that a wrong port or map is refused before anything is written.
    devices = Devices(config, lambda signal: loop.report(signal))
    with open_table(config, datetime.now(UTC)) as table, _logging_to(config.data / "table.log"):
        loop = Loop(table, hear)
        shipping = Shipping(config, table, loop.report) if config.pit else None
        camera = CameraLink(config, loop.report) if config.camera else None
        # The shipper is the last to stop, so that it takes the last entry with it.
        with shipping or nullcontext(), loop, devices, camera or nullcontext():
            yield loop


@contextmanager
def _logging_to(path: Path) -> Iterator[None]:
    handler = RotatingFileHandler(path, maxBytes=LOG_BYTES, backupCount=OLD_LOGS, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    root = logging.getLogger()
    root.setLevel(logging.INFO)
    root.addHandler(handler)
    try:
        yield
    finally:
        root.removeHandler(handler)
        handler.close()
