"""Runs one driver on one port, in a thread that opens the port again for as long as it takes."""

import threading
import time
from collections.abc import Callable
from contextlib import closing

from dealer_assist.table.api.signals import LinkStatus, Signal
from drivers.driver import Driver
from drivers.link_log import LinkLog
from drivers.port import Port, PortAddress, PortTrouble

FIRST_RETRY_S = 0.05
LONGEST_RETRY_S = 1.0
UNANSWERED_S = 6.0
"""A serial server that passes on no answer for this long gets a new connection."""
_STOP_S = 1.0


class Link:
    def __init__(self, address: PortAddress, driver: Driver, report: Callable[[Signal], None]) -> None:
        self._address, self._driver, self._report = address, driver, report
        self._stopping = threading.Event()
        self._log = LinkLog()
        # A daemon, since nothing can interrupt a connection attempt or a report to a full queue.
        self._thread = threading.Thread(target=self._run, name=f"{address.device} link", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        """No new report begins after this. The thread closes its own port."""
        self._stopping.set()
        self._thread.join(_STOP_S)

    def _run(self) -> None:
        pause = FIRST_RETRY_S
        while not self._stopping.is_set():
            began = time.monotonic()
            try:
                with closing(Port(self._address)) as port:
                    # Told before the port is closed, which can take a while.
                    self._tell(self._driver.dropped(self._converse(port)))
            except PortTrouble as trouble:
                self._tell(self._driver.dropped(str(trouble)))
            held = time.monotonic() - began > LONGEST_RETRY_S
            pause = FIRST_RETRY_S if held else min(pause * 2, LONGEST_RETRY_S)
            self._stopping.wait(pause)

    def _converse(self, port: Port) -> str | None:
        """Returns when the port must be closed, with the trouble if that is the port's doing."""
        asked_at = None
        try:
            self._tell(self._driver.connected(time.monotonic()))
            while not self._stopping.is_set():
                if request := self._driver.outgoing(time.monotonic()):
                    port.write(request)
                    asked_at = asked_at or time.monotonic()
                data, now = port.read(), time.monotonic()
                self._tell(self._driver.receive(data, now) if data else self._driver.idle(now))
                if data:
                    asked_at = None
                # A local port stays open: opening one toggles DTR, which restarts some devices.
                elif asked_at and self._address.scheme and now - asked_at > UNANSWERED_S:
                    break
        except PortTrouble as trouble:
            return str(trouble)
        except Exception as error:
            # A dead thread would leave the device looking online. The error's text could hold a card.
            return f"The {self._address.device}'s driver failed ({type(error).__name__}): report this fault."
        return None

    def _tell(self, signals: list[Signal]) -> None:
        for signal in signals:
            if self._stopping.is_set():
                return
            if isinstance(signal, LinkStatus):
                self._log.note(signal, time.monotonic())
            self._report(signal)
        self._log.catch_up(time.monotonic())
