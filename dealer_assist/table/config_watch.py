"""Notices when table.toml is saved under a running table."""

from dataclasses import replace

from dealer_assist.config import Config, load_config
from dealer_assist.mistakes import Mistake
from dealer_assist.table.inputs import Reconfigured


class ConfigWatch:
    def __init__(self, running: Config) -> None:
        self._running = running
        # The first look reads it afresh, since it may have been saved while the table was starting.
        self._seen: tuple[int, int] | None = None

    def changed(self) -> Reconfigured | None:
        saved = self._saved()
        if saved == self._seen:
            return None
        self._seen = saved
        try:
            return Reconfigured(self._usable(load_config(self._running.path)))
        except Mistake as mistake:
            return Reconfigured(mistake=str(mistake))

    def _saved(self) -> tuple[int, int] | None:
        try:
            stat = self._running.path.stat()
        except OSError:
            return None
        return stat.st_mtime_ns, stat.st_size

    def _usable(self, new: Config) -> Config:
        old = self._running
        # The shoe in play may still be one of two batches, so the shuffler stays as it was started.
        if new.rules.shuffle != "batches":
            new = replace(new, shuffler=old.shuffler)
        fixed = {
            "id": (old.table.id, new.table.id),
            "data": (old.data, new.data),
            "practice": (old.table.practice, new.table.practice),
            "[shoe]": (old.shoe, new.shoe),
            "[shuffler]": (old.shuffler, new.shuffler),
            "[pit]": (old.pit, new.pit),
            "[camera]": (old.camera, new.camera),
        }
        for name, (was, now) in fixed.items():
            if was != now:
                raise Mistake(f"A change to {name} in {old.path.name} needs a restart.")
        return new
