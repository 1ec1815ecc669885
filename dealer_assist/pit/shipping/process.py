"""The shipper's process. It ships whenever the table sends its status, and waits out any failure."""

import json
import logging
import random
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

from dealer_assist.journal.database import reading
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.shipping.shipper import Shipper
from dealer_assist.pit.shipping.summariser import Summariser
from dealer_assist.pit.status import LiveStatus, from_pit_json, status_json
from dealer_assist.processes import Parent
from dealer_assist.table.api.inputs import PitCompared

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 10
LONGEST_RETRY_SECONDS = 4
COMPLAINTS_AN_OUTAGE = 5


class _Outage:
    """Each cause is logged once, and only the first few."""

    def __init__(self) -> None:
        self.failures = 0
        self._causes: set[str] = set()

    def goes_on(self, cause: Mistake) -> float:
        """Seconds until the next try: uneven, so that a floor's tables do not all come back at once."""
        self.failures += 1
        if str(cause) not in self._causes and len(self._causes) < COMPLAINTS_AN_OUTAGE:
            self._causes.add(str(cause))
            log.warning("%s The table deals on, and the pit will catch up.", cause)
        return random.uniform(0.5, 1) * min(self.failures / 2, LONGEST_RETRY_SECONDS)

    def ends(self) -> None:
        if self.failures:
            log.warning("The pit is reached again.")
        self.failures = 0
        self._causes.clear()


def main() -> None:
    parent, outage, shipper = Parent(), _Outage(), None
    status, compared, opening = _next(parent), PitCompared(0), json.loads(parent.opening)
    summariser = Summariser(opening["url"], Path(opening["folder"]))
    with ExitStack() as opened:
        while True:
            try:
                shipper = shipper or _open(opened, **opening)
                shipped = shipper.ship(status, datetime.now(UTC))
            except Mistake as mistake:
                seconds = outage.goes_on(mistake)
                # The first failure may only mean a stale connection, so a stopping table gets a second try.
                if status.stopped and outage.failures > 1:
                    return
                status = _after(seconds, parent, status)
                continue
            outage.ends()
            if compared.only_in_pit != shipper.only_in_pit:
                compared = PitCompared(shipper.only_in_pit)
                parent.tell(from_pit_json().dump_json(compared))
            for each in shipped.for_the_table:
                parent.tell(from_pit_json().dump_json(each))
            if not shipped.more:
                summariser.follow(status)
            if status.stopped and not shipped.more:
                return
            status = _after(0, parent, status) if shipped.more else _next(parent)


def _open(opened: ExitStack, url: str, folder: str, data: str) -> Shipper:
    database = PitDatabase(PitAddress.parse(url, Path(folder)), PATIENCE_SECONDS)
    journal = opened.enter_context(reading(Path(data)))
    return opened.enter_context(closing(Shipper(opened.enter_context(closing(database)), journal)))


def _next(parent: Parent) -> LiveStatus:
    return status_json().validate_json(parent.latest() or b"")


def _after(seconds: float, parent: Parent, status: LiveStatus) -> LiveStatus:
    """The latest status once that time is up, or as soon as the table is stopping."""
    until = time.monotonic() + seconds
    while not status.stopped and (line := parent.latest(max(0, until - time.monotonic()))):
        status = status_json().validate_json(line)
    return status


if __name__ == "__main__":
    main()
