"""What a heartbeat carries. The next one replaces it, so none of this is a record."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time
from functools import cache
from hashlib import sha256
from typing import Annotated, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, AwareDatetime, TypeAdapter

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import DEFAULT_CURRENCY
from dealer_assist.pit.cash_notices import CashNotice
from dealer_assist.reports.chip_incidents import ChipIncident
from dealer_assist.reports.house import unstated_logging_level
from dealer_assist.reports.settlements import Origins
from dealer_assist.settings.house import US_LOGGING_LEVEL, US_REPORT_LEVEL, US_TRAY_DIFFERENCE_LEVEL
from dealer_assist.settings.locales import known_locale
from dealer_assist.table.api.inputs import FromPit
from dealer_assist.table.api.view import Alert, View
from dealer_assist.table.model.change import gaming_day_at

HEARTBEAT_SECONDS = 3
SILENT_SECONDS = 10
"""A table that has not been heard from for this long is dead or cut off, and not just quiet."""


class ChosenPin(NamedTuple):
    """A PIN that a dealer chose at the table. Its hash is not here, since people read the heartbeats."""

    badge: str
    replaces: datetime | None
    set_by: str | None


@dataclass(frozen=True, slots=True)
class LiveStatus:
    """What only the running table knows."""

    view: View
    """Without its staff, who may be the whole roster."""
    last_entry: int
    day: date
    started_at: AwareDatetime
    raised: dict[str, AwareDatetime] = field(default_factory=dict)
    """Since when each of the view's alerts has been up, by `alert_name`."""
    cards_change_by: datetime | None = None
    paused: str | None = None
    """The reason that was given."""
    stopped: bool = False
    """The program was closed in good order."""
    cash_logging_level: Money = US_LOGGING_LEVEL
    tray_difference_level: Money = US_TRAY_DIFFERENCE_LEVEL
    cash_report_level: Money = US_REPORT_LEVEL
    timezone: ZoneInfo | None = None
    day_starts: time | None = None
    roster_at: datetime | None = None
    """The last change to the roster that the table has taken."""
    pins_to_send: tuple[ChosenPin, ...] = ()
    unlike_roster: dict[str, str] = field(default_factory=dict)
    """By badge, `disabled` or a role, where the table has that in place of what the roster says."""
    not_on_roster: tuple[str, ...] = ()
    """The name and badge of each person who can approve here and is not on the roster."""
    last_pit_drop: datetime | None = None
    cash_notices: tuple[CashNotice, ...] = ()

    @property
    def is_from_before_rosters(self) -> bool:
        """The last heartbeat that 0.1.0 left in the pit has none of the fields after the logging level."""
        return self.day_starts is None

    @property
    def unstated_logging_level(self) -> Money:
        return unstated_logging_level(self.cash_logging_level, self.view.house.currency)

    def going_on_from(self, earlier: dict[str, datetime]) -> "LiveStatus":
        """An alert that was up before a restart, and is up as the table starts, is the same alert."""
        old = {
            name: earlier[name]
            for name, at in self.raised.items()
            if at == self.started_at and name in earlier
        }
        return replace(self, raised=self.raised | old)


@dataclass(frozen=True, slots=True)
class Totals:
    """The gaming day so far in one currency, from the cards and the wagers. Void rounds are left out."""

    rounds: int = 0
    wagered: Money = ZERO
    """Initial Wagers."""
    win: Money = ZERO
    """The house's, from wagers for the dealer too, as in the books."""
    pace: int = 0
    """Rounds an hour, over the last quarter of an hour."""
    currency: str = DEFAULT_CURRENCY


def _in_a_known_locale(status: LiveStatus) -> LiveStatus:
    """A later version may know a locale that this one cannot write amounts in."""
    if known_locale(locale := status.view.house.locale) != locale:
        raise ValueError("its locale is not written as a table writes it")
    return status


@dataclass(frozen=True, slots=True)
class Beat:
    status: Annotated[LiveStatus, AfterValidator(_in_a_known_locale)]
    totals: Totals
    """In the currency that the table has now."""
    behind: int
    """Entries that the table has and the pit has not."""
    earlier_totals: tuple[Totals, ...] = ()
    """In each other currency that it has dealt in this gaming day."""
    origins: Origins = field(default_factory=Origins)
    """Of every kind of wager that day, in the present currency. An earlier version sends none."""
    chip_incidents: tuple[ChipIncident, ...] = ()
    """The latest of that day and the one before."""


def today_at(statuses: Sequence[LiveStatus]) -> date:
    """The latest of the live ones' gaming days, by the clock even for a table that is switched off."""
    now, live = datetime.now(UTC), [each for each in statuses if not each.view.practice]
    days = (
        max(each.day, gaming_day_at(now, each.timezone, each.day_starts)) if each.day_starts else each.day
        for each in live or statuses
    )
    return max(days, default=now.astimezone().date())


def alert_name(alert: Alert, view: View) -> str:
    """The same for as long as it is the same alert. One question can replace another with no gap."""
    question = view.question.number if view.question and alert.code == "pit_asked" else ""
    return f"{alert.code}:{sha256(f'{question}{alert.text}'.encode()).hexdigest()[:8]}"


@cache
def status_json() -> TypeAdapter[LiveStatus]:
    return TypeAdapter(LiveStatus)


@cache
def beat_json() -> TypeAdapter[Beat]:
    return TypeAdapter(Beat)


@cache
def from_pit_json() -> TypeAdapter[FromPit]:
    return TypeAdapter(FromPit)
