"""What can arrive in the table's one queue, and what is true of the table without being on its record."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Any, Literal

from dealer_assist.config import Config
from dealer_assist.game.money import Money
from dealer_assist.table.api.commands import Command
from dealer_assist.table.api.fields import Role
from dealer_assist.table.api.signals import (
    CardsLying,
    ChipTrust,
    DeckScore,
    Device,
    FeltVerdict,
    LinkStatus,
    ShufflerLamps,
    ShufflerStatus,
    Signal,
)


@dataclass(frozen=True, slots=True)
class Request:
    """A command whose PIN, if it had one, has been checked."""

    command: Command = field(repr=False)
    approver: str | None = None
    pin_hash: str | None = field(default=None, repr=False)
    """Of a PIN that the command sets."""
    signer: str | None = None
    """The dealer's badge, or the one signing in, if its own PIN came with the command."""


@dataclass(frozen=True, slots=True)
class LockedOut:
    """A command was refused for one wrong PIN too many."""

    badge: str
    refusal: str


@dataclass(frozen=True, slots=True)
class PitRequest:
    """A command from a supervisor in the pit. It is answered once, in the journal, however often it comes."""

    id: str
    sender: str
    command: dict[str, Any]
    expires: datetime
    round: int | None = None
    """The latest round as its sender saw it. If another has opened since, the request is refused."""


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True, slots=True)
class Keying:
    """The dealer is at the keys, so a pause in the cards is no sign of a mistake."""


@dataclass(frozen=True, slots=True)
class AmountTyping:
    """The dealer has typed a key of a seat's next amount. With no seat, the typing has ended."""

    seat: int | None = None
    spot: Literal["initial", "tie", "for_dealer"] = "initial"
    whole_after: timedelta | None = None
    """After this long with no further key, the amount is taken as whole. None if no pause will do."""


@dataclass(frozen=True, slots=True)
class ClockRead:
    """The computer's clock, when it may have jumped."""

    computer: datetime
    guessed: bool = False
    """It is an impossible time to start at, so the table's own is a guess."""


@dataclass(frozen=True, slots=True)
class Started:
    clock: ClockRead
    last_entry: datetime


@dataclass(frozen=True, slots=True)
class Resumed:
    """Tries the journal again after a failure."""

    cause: str


@dataclass(frozen=True, slots=True)
class Reconfigured:
    """table.toml has changed: to this, or to something with this mistake in it."""

    config: Config | None = None
    mistake: str | None = None


@dataclass(frozen=True, slots=True)
class StorageLost:
    """The journal's files are no longer where a restart would look for them."""

    cause: str


@dataclass(frozen=True, slots=True)
class PitCompared:
    """The shipper has compared the journal with what the pit holds of this table."""

    only_in_pit: int
    """Entries."""


@dataclass(frozen=True, slots=True)
class RosterPin:
    at: datetime
    hash: str = field(repr=False)
    set_by: str | None = None
    """Someone else who may know it."""


@dataclass(frozen=True, slots=True)
class RosterMember:
    badge: str
    name: str
    role: Role
    enabled: bool
    changed_by: str
    changed_at: datetime
    enabled_at: datetime | None = None
    """When someone last pressed Enable for it."""
    pin: RosterPin | None = None


@dataclass(frozen=True, slots=True)
class RosterRead:
    """The pit's whole roster, which may be empty."""

    members: tuple[RosterMember, ...]
    changed_at: datetime | None
    read_at: datetime
    """By the same clock."""


@dataclass(frozen=True, slots=True)
class PitDrop:
    """The count room's figure, as an auditor entered it in the pit."""

    day: date
    currency: str
    amount: Money
    reason: str | None
    who: str
    at: datetime


FromPit = PitRequest | PitCompared | RosterRead | PitDrop

Input = (
    Request
    | LockedOut
    | FromPit
    | Signal
    | Tick
    | Keying
    | AmountTyping
    | ClockRead
    | Started
    | Resumed
    | Reconfigured
    | StorageLost
)


_CAMERAS: tuple[Device, ...] = ("camera", "chip_cameras")


@dataclass(frozen=True, slots=True)
class Status:
    config: Config
    config_mistake: str | None = None
    links: dict[Device, LinkStatus] = field(default_factory=dict)
    shuffler: ShufflerStatus | ShufflerLamps | None = None
    verdict: FeltVerdict | None = None
    lying: CardsLying | None = None
    deck_score: DeckScore | None = None
    chip_trust: ChipTrust | None = None
    storage_failure: str | None = None
    only_in_pit: int = 0
    """Entries of this table's that the pit has and the journal lacks."""
    last_keying: datetime | None = None
    typing: tuple[AmountTyping, datetime] | None = None
    """With the time of its last key."""
    roster: RosterRead | None = None
    """As the table last took it since it started."""

    @property
    def devices(self) -> tuple[Device, ...]:
        return ("shoe", "shuffler", *(camera for camera in _CAMERAS if camera in self.links))

    def online(self, device: Device) -> bool:
        if device == "shoe" and self.config.shoe.driver == "camera":
            return self.online("camera")
        by_hand = device not in _CAMERAS and getattr(self.config, device).driver == "manual"
        return by_hand or (device in self.links and self.links[device].online)

    @property
    def keyed_cards(self) -> bool:
        return self.config.shoe.driver == "manual" or not self.online("shoe")

    @property
    def camera_deals(self) -> bool:
        """Whether the camera is the shoe, and online."""
        return self.config.shoe.driver == "camera" and self.online("camera")

    @property
    def reads_cards_drawn(self) -> bool:
        """Whether a card is read even if it is not laid face up on the felt."""
        return self.config.shoe.has_port and self.online("shoe")

    def after(self, given: Input) -> "Status":
        match given:
            case LinkStatus(device, online):
                gone = device == "shuffler" and not online
                return replace(
                    self, links=self.links | {device: given}, shuffler=None if gone else self.shuffler
                )
            case ShufflerStatus() | ShufflerLamps():
                return replace(self, shuffler=given)
            case FeltVerdict():
                return replace(self, verdict=given)
            case CardsLying():
                return replace(self, lying=given)
            case DeckScore():
                return replace(self, deck_score=given)
            case ChipTrust():
                return replace(self, chip_trust=given)
            case StorageLost(cause):
                return replace(self, storage_failure=cause)
            case PitCompared(only_in_pit):
                return replace(self, only_in_pit=only_in_pit)
            case RosterRead():
                return replace(self, roster=given)
            case Resumed():
                return replace(self, storage_failure=None)
            case Reconfigured(config, mistake):
                return replace(self, config=config or self.config, config_mistake=mistake)
        return self
