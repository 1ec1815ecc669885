"""The tray: its counts, its slips and the drop."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Literal

from dealer_assist.game.chips import worth
from dealer_assist.game.money import Money
from dealer_assist.table.model.chips import ChipsChanged
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.restores import NumbersSkipped

SlipKind = Literal["fill", "credit"]


@event("table_opened")
class TableOpened(Event):
    chips: dict[Money, int]
    dealer: str
    approver: str | None = None
    differences: dict[Money, int] | None = None
    """Chips more, or fewer, than at the last closer. Any at all is an incident."""


@event("tray_counted")
class TrayCounted(Event):
    chips: dict[Money, int]
    dealer: str
    approver: str | None = None
    begins: date | None = None
    """The next gaming day, if this was made just before the roll."""


@event("table_closed")
class TableClosed(Event):
    chips: dict[Money, int]
    dealer: str
    approver: str | None = None


@event("slip_signed")
class SlipSigned(Event):
    """Chips into the tray (a fill) or out of it (a credit). Each kind is numbered from 1, with no gaps."""

    slip: SlipKind
    number: int
    chips: dict[Money, int]
    day: date
    dealer: str
    approver: str | None = None


@event("slip_voided")
class SlipVoided(Event):
    slip: SlipKind | Literal["marker"]
    number: int
    day: date
    reason: str
    approver: str | None = None
    issued_at: datetime | None = None
    """Of a marker, the time of its own entry."""

    @property
    def of_day(self) -> date:
        return self.day


@event("drop_entered")
class DropEntered(Event):
    day: date
    amount: Money
    approver: str | None = None
    currency: str | None = None
    """If the table has had more than one, or the pit names it."""
    reason: str | None = None
    in_pit_at: datetime | None = None
    """When it was entered in the pit, if it was."""

    @property
    def of_day(self) -> date:
        return self.day


SLIPS_KEPT, SPELLS_KEPT = 50, 20


@dataclass(frozen=True, slots=True)
class TraySlip:
    slip: SlipKind
    number: int
    day: date
    amount: Money
    void: bool = False


@dataclass(frozen=True, slots=True)
class CurrencySpell:
    """From the first opener in a currency that the table has since left, to the last closer."""

    currency: str
    closed_at: datetime
    opened_at: datetime | None = None
    """None for the table's first."""
    closer: dict[Money, int] | None = None


@dataclass(frozen=True, slots=True)
class Tray:
    open: bool = False
    counted_at: datetime | None = None
    closer: dict[Money, int] | None = None
    last_numbers: dict[SlipKind, int] = field(default_factory=dict)
    slips: tuple[TraySlip, ...] = ()
    """The latest since the opener, which can still be voided."""
    earlier_currencies: tuple[CurrencySpell, ...] = ()
    opened_in_currency_at: datetime | None = None
    """The first opener since the last change of currency."""
    last_pit_drop: datetime | None = None
    counted_early: bool = False
    """The last count began the gaming day that was about to start."""

    def apply(self, event: Event, at: datetime) -> "Tray":
        match event:
            case TableOpened():
                first = (self.opened_in_currency_at or at) if self.earlier_currencies else None
                return replace(
                    self, open=True, counted_at=at, counted_early=False, slips=(), opened_in_currency_at=first
                )
            case TrayCounted(begins=begins):
                return replace(self, counted_at=at, counted_early=begins is not None)
            case TableClosed(chips):
                return replace(self, open=False, counted_at=at, closer=chips)
            case SlipSigned(kind, number, chips, day):
                slips = (*self.slips, TraySlip(kind, number, day, worth(chips)))[-SLIPS_KEPT:]
                return replace(self, last_numbers=self.last_numbers | {kind: number}, slips=slips)
            case DropEntered(in_pit_at=datetime() as entered):
                return replace(self, last_pit_drop=entered)
            case ChipsChanged(changes_currency=True):
                return self._in_new_currency(event)
            case NumbersSkipped(_, fill, credit):
                return replace(self, last_numbers={"fill": fill, "credit": credit})
            case SlipVoided(kind, number) if kind != "marker":
                named = self.find(kind, number)
                return replace(
                    self, slips=tuple(replace(s, void=True) if s is named else s for s in self.slips)
                )
        return self

    def _in_new_currency(self, change: ChipsChanged) -> "Tray":
        """A currency that comes back brings its closer, so that changing and changing back hides nothing."""
        spells, opened_at = self.earlier_currencies, self.opened_in_currency_at
        if self.counted_at and (opened_at or not spells):
            spells += (CurrencySpell(change.previous_currency, self.counted_at, opened_at, self.closer),)
        closer = next((each.closer for each in reversed(spells) if each.currency == change.currency), None)
        return replace(
            self,
            closer=closer,
            slips=(),
            earlier_currencies=spells[-SPELLS_KEPT:],
            opened_in_currency_at=None,
        )

    def find(self, kind: SlipKind, number: int) -> TraySlip | None:
        return next((slip for slip in self.slips if (slip.slip, slip.number) == (kind, number)), None)
