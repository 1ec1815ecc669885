"""What passes between a camera's process and its parent: one line of JSON each."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import TypeAdapter

from dealer_assist.config import OVERHEAD, Config, camera_name
from dealer_assist.game.chips import ChipSet
from dealer_assist.table.api.signals import CardsLying, ChipStill, FeltVerdict, LinkStatus, SpotKind
from drivers.camera.chips.readings import Reading
from drivers.camera.chips.setup import ChipSpot
from drivers.camera.expectation import Expectation


@dataclass(frozen=True, slots=True)
class Opening:
    """It goes down a pipe, so a password in the source is in no process listing."""

    given: int | str = field(repr=False)
    folder: Path
    data: Path
    still_days: int
    number: int = OVERHEAD
    is_the_shoe: bool = False

    @classmethod
    def of(cls, config: Config, number: int = OVERHEAD) -> Self:
        camera = config.cameras[number]
        is_the_shoe = number == OVERHEAD and config.shoe.driver == "camera"
        return cls(camera.source, config.path.parent, config.data, camera.still_days, number, is_the_shoe)

    @property
    def source(self) -> int | str | Path:
        if isinstance(self.given, int) or "://" in self.given:
            return self.given
        return self.folder / Path(self.given).expanduser()


def has_stopped(number: int) -> str:
    return f"{camera_name(number)}'s program has stopped, and is starting again."


class SeatAlert(NamedTuple):
    """A `mispay` or `late_bet` that stands."""

    round: int
    seat: int
    spot: SpotKind


@dataclass(frozen=True, slots=True)
class Briefing:
    """All that a camera is told of the table."""

    expected: Expectation
    chips: ChipSet
    alerts: tuple[SeatAlert, ...] = ()
    """Those that this camera is to keep a still of."""


Upset = Literal["moved", "resized"]


@dataclass(frozen=True, slots=True)
class SpotsSeen:
    camera: int
    taken: float
    """Of the frame that was read, or 0 if there is none."""
    readings: tuple[tuple[ChipSpot, Reading], ...] | None
    """None if they are as last sent."""
    trouble: str | None = None
    upset: Upset | None = None
    """What has just been found to have happened to the camera since its spots were marked."""


CameraSignal = LinkStatus | FeltVerdict | CardsLying | SpotsSeen | ChipStill

OPENING = TypeAdapter(Opening)
BRIEFING = TypeAdapter(Briefing)
SIGNALS = TypeAdapter(list[CameraSignal])
"""An empty list only says that the process is alive."""
