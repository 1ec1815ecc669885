"""What a calibration or test window asks of one camera's preview process, and what comes back."""

from dataclasses import dataclass

from pydantic import FiniteFloat, TypeAdapter

from dealer_assist.game.chips import PENNSYLVANIA, ChipSet
from drivers.camera.calibration import Calibration
from drivers.camera.chips.readings import Reading
from drivers.camera.chips.setup import CameraSetup, ChipSpot

Point = tuple[FiniteFloat, FiniteFloat]


@dataclass(frozen=True, slots=True)
class Request:
    """It has no room for what is meant to lie on the felt, so a test cannot sway a reading."""

    number: int = 0
    """Counts up, so that an answer to an older request can be told."""
    cards: Calibration | None = None
    spots: CameraSetup | None = None
    chips: ChipSet = PENNSYLVANIA
    taps: tuple[Point, ...] = ()
    """Places at which to look for a stack."""
    felt: bool = False
    """Whether to send the picture as a set-up keeps it."""
    checks_felt: bool = False


@dataclass(frozen=True, slots=True)
class Foot:
    x: FiniteFloat
    y: FiniteFloat
    width: FiniteFloat


@dataclass(frozen=True, slots=True)
class Preview:
    trouble: str | None = None
    jpeg: str = ""
    """In base 64. It is left out while the picture stays the same."""
    size: tuple[int, int] = (0, 0)
    cards: tuple[tuple[int | None, bool, str], ...] = ()
    """Those read in the areas marked so far: each one's spot, and its code."""
    request: int = 0
    taken: FiniteFloat = 0
    """On the monotonic clock."""
    readings: tuple[tuple[ChipSpot, Reading], ...] = ()
    has_moved: bool = False
    feet: tuple[Foot | None, ...] = ()
    """Of the stack at each of the request's taps."""
    felt: str = ""
    is_mirrored: bool = False
    fault: str | None = None
    """If the felt is not as the table remembers it for those areas."""


REQUEST = TypeAdapter(Request)
PREVIEW = TypeAdapter(Preview)
