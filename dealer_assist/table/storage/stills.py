"""The pictures kept of mismatches, mispays and late bets, in the data folder. The journal names them.

Each name says when the picture expires, which a copy or a restore cannot change as it would a file's date.
"""

import logging
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dealer_assist.private_files import create_folder, private

log = logging.getLogger(__name__)

FOLDER = "stills"
MOST_STILLS = 500

_NAME = re.compile(r"until-\d{8}T\d{6}\.\d{6}Z-round-\d+\.jpg")


def expiry(still: Path) -> datetime:
    return datetime.fromisoformat(still.name.split("-")[1])


def kept_in(data: Path) -> list[Path]:
    """Any other file in the folder is left alone."""
    return [path for path in (data / FOLDER).glob("*.jpg") if _is_a_still(path)]


def _is_a_still(path: Path) -> bool:
    try:
        return bool(_NAME.fullmatch(path.name) and expiry(path))
    except ValueError:
        return False


def _written_at(still: Path) -> int:
    try:
        return still.stat().st_mtime_ns
    except FileNotFoundError:
        return 0


class Stills:
    def __init__(self, data: Path, days: int, camera: int = 0) -> None:
        """Each camera's process has one of these, and they share the folder."""
        self._data, self._life, self._draft = data, timedelta(days=days), f"new-{camera}"

    def keep(self, jpeg: bytes, round: int, now: datetime) -> str:
        name = f"until-{(now + self._life).astimezone(UTC):%Y%m%dT%H%M%S.%fZ}-round-{round}.jpg"
        folder = self._data / FOLDER
        create_folder(folder)
        # Whole or not at all, since the shipper may read it at any moment.
        with open(folder / self._draft, "wb", opener=private) as file:
            file.write(jpeg)
        (folder / self._draft).replace(folder / name)
        self.prune(now)
        return name

    def prune(self, now: datetime) -> None:
        latest_first = sorted(kept_in(self._data), key=_written_at, reverse=True)
        for count, still in enumerate(latest_first):
            if count >= MOST_STILLS or expiry(still) <= now:
                try:
                    still.unlink(missing_ok=True)
                except OSError as error:
                    # Windows deletes no file that is open, as this may be in the shipper or a viewer.
                    log.warning("%s could not be deleted yet: %s.", still.name, error.strerror)
