"""Puts the alerts that this screen lists on the pit's record, each once."""

from collections.abc import Sequence
from functools import partial

from dealer_assist.pit.alerts import PitAlert
from dealer_assist.pit.past_alerts import put_on_record
from dealer_assist.pit.pit import Pit
from ui.pit.background import Background, Latest


class AlertLog:
    def __init__(self, pit: Pit, background: Background) -> None:
        # The screen already says when the pit is out of reach, and what is due stays due.
        self._pit, self._writing = pit, Latest(background, lambda _: None)
        self._listed: set[str] = set()
        self._due: dict[str, PitAlert] = {}

    def listed(self, alerts: Sequence[PitAlert]) -> None:
        self._due |= {alert.key: alert for alert in alerts if alert.key not in self._listed}
        self._listed = {alert.key for alert in alerts}

    def write(self) -> None:
        if (due := list(self._due.values())) and not self._writing.busy:
            self._writing.run(partial(put_on_record, self._pit, due), lambda _: self._written(due))

    def _written(self, alerts: Sequence[PitAlert]) -> None:
        for alert in alerts:
            del self._due[alert.key]
