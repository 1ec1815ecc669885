"""chips.json, in the table's data folder: where each camera sees the spots, and how each chip looks to it."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, NamedTuple, Self, get_args

from pydantic import AwareDatetime, Field, FiniteFloat, model_validator

from dealer_assist.config import CHIP_SETUP, MOST_CHIP_CAMERAS, OVERHEAD
from dealer_assist.game.chips import ChipSet
from dealer_assist.game.money import Amount, Money
from dealer_assist.game.rules import MOST_SEATS
from dealer_assist.mistakes import Form
from dealer_assist.table.api.signals import SpotKind
from drivers.camera.calibration import SavedForm, Side
from drivers.camera.chips import LAYER_NUMBERS

LARGEST_FILE = 5_000_000
READABLE_CHIP = 8
"""A chip's thickness in a low camera's picture, in pixels, below which stacks are often miscounted."""
NARROWEST_CHIP, WIDEST_CHIP = 12, 1_000
"""A chip's diameter at a mark, in pixels."""
CALIBRATE = "run dealer-assist chips calibrate"
SPOT_KINDS: tuple[SpotKind, ...] = get_args(SpotKind)

_EARLIEST, _LATEST = datetime(1900, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
"""A time near either end of the calendar has no date in some zones."""
_SPOT_NAMES = {"initial": "Initial Wager", "tie": "Tie Wager", "war": "War Wager", "paid": "payout"}
_Layer = Annotated[tuple[FiniteFloat, ...], Field(min_length=LAYER_NUMBERS, max_length=LAYER_NUMBERS)]


class ChipSpot(NamedTuple):
    seat: int
    kind: SpotKind

    def __str__(self) -> str:
        return f"seat {self.seat}'s {_SPOT_NAMES[self.kind]}"


class SpotMark(Form):
    """One tap, on the middle of the spot: where the foot of a stack would stand."""

    seat: Annotated[int, Field(ge=1, le=MOST_SEATS)]
    kind: SpotKind
    x: Annotated[float, Field(ge=0)]
    y: Annotated[float, Field(ge=0)]
    chip_width: Annotated[float, Field(ge=NARROWEST_CHIP, le=WIDEST_CHIP)]
    """A chip's diameter there, in pixels. The camera's perspective is worked out from these."""

    @property
    def spot(self) -> ChipSpot:
        return ChipSpot(self.seat, self.kind)


class Example(Form):
    """How one denomination looks to one low camera."""

    value: Amount
    colour: str
    """As the house listed it, so that the example is set aside if the house changes that chip."""
    layers: Annotated[tuple[_Layer, ...], Field(min_length=1)]
    """One for each chip that was shown, as `StackReading` gives them."""


class CameraSetup(Form):
    number: Annotated[int, Field(ge=OVERHEAD, le=MOST_CHIP_CAMERAS)]
    """As `Config.cameras` has it."""
    width: Side
    height: Side
    spots: tuple[SpotMark, ...] = ()
    felt: Annotated[str, Field(repr=False)] = ""
    """The bare felt when the spots were marked, from `movement.remember`. Only a draft lacks it."""
    examples: tuple[Example, ...] = ()
    """Each camera has its own, since no two agree on a colour. The overhead one needs none."""
    moved: bool = False
    """It was found to have moved, so its spots are not believed until they are marked again."""

    @model_validator(mode="after")
    def _one_mark_a_spot_in_the_picture(self) -> Self:
        spots = [mark.spot for mark in self.spots]
        for mark in self.spots:
            if spots.count(mark.spot) > 1:
                raise ValueError(f"{mark.spot} is marked twice")
            if not (mark.x < self.width and mark.y < self.height):
                raise ValueError(f"the mark for {mark.spot} is outside the picture")
        return self

    def current_examples(self, chips: ChipSet) -> dict[Money, Example]:
        """Without those of a chip that the house has dropped, or given another colour."""
        return {each.value: each for each in self.examples if chips.colours.get(each.value) == each.colour}

    def as_moved(self) -> Self:
        return self.model_copy(update={"moved": True})


class Trust(Form):
    """A `chips test` that was passed. `trust.py` makes and judges it."""

    passed_at: Annotated[AwareDatetime, Field(gt=_EARLIEST, lt=_LATEST)]
    digests: dict[str, str]
    """Of each thing that the test depended on."""
    ended: str | None = None
    """Why it no longer holds. Only another test takes this away."""


class ChipSetup(Form):
    cameras: tuple[CameraSetup, ...] = ()
    trust: Trust | None = None

    @model_validator(mode="after")
    def _each_camera_once(self) -> Self:
        if len({camera.number for camera in self.cameras}) < len(self.cameras):
            raise ValueError("a camera is listed twice")
        return self

    def camera(self, number: int) -> CameraSetup | None:
        return next((camera for camera in self.cameras if camera.number == number), None)

    def with_camera(self, camera: CameraSetup) -> Self:
        """In place of any with that number."""
        by_number = {each.number: each for each in (*self.cameras, camera)}
        return self.model_copy(update={"cameras": tuple(by_number[number] for number in sorted(by_number))})


CHIP_SETUP_FILE = SavedForm(ChipSetup, CHIP_SETUP, LARGEST_FILE, CALIBRATE)


def load_setup(data: Path) -> ChipSetup:
    """An empty one if there is no file. Raises Mistake if it is damaged."""
    return CHIP_SETUP_FILE.load(data) or ChipSetup()


def save_setup(setup: ChipSetup, data: Path) -> None:
    CHIP_SETUP_FILE.save(setup, data)
