"""A link's status in the log, where the doctor of a running table reads it back."""

import logging
import re
from collections import deque

from dealer_assist.table.api.signals import Device, LinkStatus

LOG_NAME = "table.log"
MOST_LINES = 10
PERIOD_S = 60.0

log = logging.getLogger(__name__)
# Where no log is set up, as in the technician's commands, trouble is not also printed to the terminal.
log.addHandler(logging.NullHandler())


class LinkLog:
    """A link that keeps changing gets `MOST_LINES` a period. Its latest status is written in the end."""

    def __init__(self) -> None:
        self._written_at: deque[float] = deque(maxlen=MOST_LINES)
        self._unwritten: LinkStatus | None = None

    def note(self, status: LinkStatus, now: float) -> None:
        self._unwritten = status
        self.catch_up(now)

    def catch_up(self, now: float) -> None:
        full = len(self._written_at) == MOST_LINES and now - self._written_at[0] < PERIOD_S
        if (status := self._unwritten) and not full:
            self._unwritten = None
            self._written_at.append(now)
            line = (
                f"The {status.device} is {'online' if status.online else 'offline'}. {status.trouble or ''}"
            )
            log.log(logging.WARNING if status.trouble else logging.INFO, "%s", line.strip())


def last_logged(device: Device, text: str) -> LinkStatus | None:
    lines = re.findall(rf"The {device} is (online|offline)\. ?(.*)", text)
    return LinkStatus(device, lines[-1][0] == "online", lines[-1][1] or None) if lines else None
