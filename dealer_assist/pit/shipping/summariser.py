"""Each table adds up its own finished days for the pit, so that no computer has the whole floor's to do."""

import logging
import random
import threading
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.database import PitDatabase, PitError
from dealer_assist.pit.kept_days import summaries_of
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.status import LiveStatus
from dealer_assist.reports.summaries import ONE_DAY, days_from

log = logging.getLogger(__name__)

_FIRST_SECONDS, _EVERY_SECONDS, _PATIENCE_SECONDS = 10, 600, 60
_BACK = timedelta(days=62)


def keep_finished_days(pit: Pit, status: LiveStatus) -> None:
    days = days_from(status.day - _BACK, status.day - ONE_DAY)[::-1]
    began = time.monotonic()
    for _ in summaries_of(pit, status.view.table, days, ["day"], status.unstated_logging_level):
        # It rests for as long as it has worked, to leave the processor to the cards.
        time.sleep(time.monotonic() - began)
        began = time.monotonic()


class Summariser:
    """It works on a thread of its own, so that shipping never waits for it."""

    def __init__(self, url: str, folder: Path) -> None:
        self._url, self._folder = url, folder
        self._due = time.monotonic() + _FIRST_SECONDS * random.uniform(0.5, 1.5)
        self._working: threading.Thread | None = None

    def follow(self, status: LiveStatus) -> None:
        """Call it whenever the pit has all that the table has."""
        if time.monotonic() >= self._due and not (self._working and self._working.is_alive()):
            self._due = time.monotonic() + _EVERY_SECONDS * random.uniform(0.5, 1.5)
            self._working = threading.Thread(target=self._work, args=[status], name="summariser", daemon=True)
            self._working.start()

    def _work(self, status: LiveStatus) -> None:
        try:
            with closing(
                PitDatabase(PitAddress.parse(self._url, self._folder), _PATIENCE_SECONDS)
            ) as database:
                keep_finished_days(Pit(database), status)
        except PitError:
            # The shipper logs the outage, and the next turn makes up for this one.
            pass
        except Mistake as mistake:
            log.warning("A finished day could not be added up for the pit. %s", mistake)
