"""The pictures kept of mismatches, in the table's data folder. The journal names them."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

FOLDER = "stills"
MOST_STILLS = 500


class Stills:
    def __init__(self, data: Path, days: int) -> None:
        self._folder, self._life = data / FOLDER, timedelta(days=days)

    def keep(self, jpeg: bytes, round: int, now: datetime) -> str:
        name = f"{now.astimezone(UTC):%Y%m%dT%H%M%S-%f}-round-{round}.jpg"
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / name).write_bytes(jpeg)
        self.prune(now)
        return name

    def prune(self, now: datetime) -> None:
        """By the time in each name, which a copy or a restore does not change."""
        expired = f"{(now - self._life).astimezone(UTC):%Y%m%dT%H%M%S}"
        latest_first = sorted(self._folder.glob("????????T??????-*-round-*.jpg"), reverse=True)
        for count, still in enumerate(latest_first):
            if count >= MOST_STILLS or still.name < expired:
                still.unlink(missing_ok=True)
