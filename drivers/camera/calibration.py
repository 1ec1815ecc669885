"""Where each seat's and the dealer's cards lie in the picture. It is kept in the table's data folder."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import dist
from pathlib import Path
from typing import Annotated, Generic, NamedTuple, Self, TypeVar

from filelock import Timeout
from pydantic import Field, StrictBool, ValidationError, model_validator

from dealer_assist.config import CALIBRATION
from dealer_assist.game.layout import Place
from dealer_assist.game.rules import MOST_SEATS
from dealer_assist.locks import is_locked, take_lock
from dealer_assist.mistakes import Form, Mistake, explain
from dealer_assist.private_files import create_folder, private

LARGEST_FILE = 65_536
SMALLEST_SIDE = 32
"""Of an area or a card, in pixels."""
READABLE_CARD = 110
"""A card's long side, in pixels, below which the recogniser is often unsure."""

LOCK_NAME = "camera.lock"
_Pixels = Annotated[int, Field(ge=0, le=16_384)]
Side = Annotated[int, Field(ge=SMALLEST_SIDE, le=16_384)]
_Form = TypeVar("_Form", bound=Form)


class Spot(NamedTuple):
    """Somewhere that cards are dealt to. The dealer's seat is None, and all war cards share one spot."""

    seat: int | None
    war: bool = False

    @classmethod
    def of(cls, place: Place) -> Self:
        return cls(place.seat, place.deal > 0)

    @property
    def owner(self) -> str:
        return f"seat {self.seat}" if self.seat else "the dealer"

    def __str__(self) -> str:
        return f"{self.owner}'s {'war card' if self.war else 'card'}"


def spots_of(seats: int) -> list[Spot]:
    return [Spot(seat, war) for war in (False, True) for seat in (*range(1, seats + 1), None)]


class CardArea(Form):
    seat: Annotated[int, Field(ge=1, le=MOST_SEATS)] | None
    war: StrictBool
    left: _Pixels
    top: _Pixels
    width: Side
    height: Side

    @property
    def spot(self) -> Spot:
        return Spot(self.seat, self.war)

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.width, self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2


class Calibration(Form):
    width: Side
    height: Side
    card_height: Side
    areas: tuple[CardArea, ...]

    @model_validator(mode="after")
    def _one_area_a_spot_in_the_picture(self) -> Self:
        spots = [area.spot for area in self.areas]
        for area in self.areas:
            if spots.count(area.spot) > 1:
                raise ValueError(f"{area.spot} has two areas")
            if area.left + area.width > self.width or area.top + area.height > self.height:
                raise ValueError(f"the area for {area.spot} leaves the picture")
        return self

    def shifted(self, shifts: Iterable[Sequence[int]]) -> Self:
        """With each area moved across and down by its own shift, as far as the picture goes."""
        areas = (
            area.model_copy(
                update={
                    "left": min(max(area.left + across, 0), self.width - area.width),
                    "top": min(max(area.top + down, 0), self.height - area.height),
                }
            )
            for area, (across, down) in zip(self.areas, shifts, strict=True)
        )
        return self.model_copy(update={"areas": tuple(areas)})

    def spot_at(self, x: float, y: float) -> Spot | None:
        """Where areas overlap, a card belongs to the one whose middle is nearest."""
        holders = {
            area.spot: dist((x, y), area.middle)
            for area in self.areas
            if 0 <= x - area.left < area.width and 0 <= y - area.top < area.height
        }
        return min(holders, key=holders.__getitem__, default=None)


@dataclass(frozen=True, slots=True)
class SavedForm(Generic[_Form]):
    """A JSON file in the data folder, which a window writes and a running table reads."""

    form: type[_Form]
    name: str
    largest: int
    remedy: str

    def load(self, data: Path) -> _Form | None:
        path = data / self.name
        try:
            if path.stat().st_size > self.largest:
                raise Mistake(f"{self.name} is over {self.largest:,} bytes: {self.remedy}.")
            return self.form.model_validate_json(path.read_bytes().removeprefix(BOM_UTF8))
        except FileNotFoundError:
            return None
        except OSError as error:
            raise Mistake(f"Cannot read {self.name}: {error.strerror}.") from None
        except ValidationError as error:
            raise Mistake(f"{self.name} is damaged ({explain(error)}): {self.remedy}.") from None

    def save(self, form: _Form, data: Path) -> None:
        """Whole or not at all, since a running table may read it at any moment."""
        draft, text = data / f"{self.name}.new", form.model_dump_json(indent=2).encode()
        if len(text) > self.largest:
            raise Mistake(f"Cannot save {self.name}: it would be over {self.largest:,} bytes.")
        try:
            create_folder(data, parents=True)
            with open(draft, "wb", opener=private) as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(data / self.name)
        except OSError as error:
            raise Mistake(f"Cannot save {data / self.name}: {error.strerror}.") from None


class FollowedFile(Generic[_Form]):
    """Read again only when it has been saved again, or could not be read the last time."""

    def __init__(self, file: SavedForm[_Form], data: Path) -> None:
        self.form: _Form | None = None
        self.mistake: str | None = None
        self._file, self._data = file, data
        self._stamp: object = None

    def refresh(self) -> bool:
        """Whether it has changed."""
        try:
            found = (self._data / self._file.name).stat()
            stamp: object = found.st_ino, found.st_size, found.st_ctime_ns, found.st_mtime_ns
        except OSError as error:
            stamp = error.errno
        is_new, self._stamp, last_mistake = stamp != self._stamp, stamp, self.mistake
        if not (is_new or last_mistake):
            return False
        try:
            self.form, self.mistake = self._file.load(self._data), None
        except Mistake as mistake:
            self.form, self.mistake = None, str(mistake)
        return is_new or self.mistake != last_mistake


CALIBRATION_FILE = SavedForm(Calibration, CALIBRATION, LARGEST_FILE, "calibrate the camera again")


def load_calibration(data: Path) -> Calibration | None:
    return CALIBRATION_FILE.load(data)


def save_calibration(calibration: Calibration, data: Path) -> None:
    CALIBRATION_FILE.save(calibration, data)


@contextmanager
def calibrating(data: Path) -> Iterator[None]:
    """A running table lets go of every camera meanwhile, since a USB camera serves one program at a time."""
    try:
        create_folder(data, parents=True)
        held = take_lock(data / LOCK_NAME)
    except Timeout:
        raise Mistake(
            "This table's cameras are already being calibrated or tested in another window."
        ) from None
    except OSError as error:
        raise Mistake(f"Cannot write to {data}: {error.strerror}.") from None
    try:
        yield
    finally:
        held.release()


def is_being_calibrated(data: Path) -> bool:
    return is_locked(data / LOCK_NAME)
