"""`chips test`: known stacks are built on the felt, and each low camera's reading is set against them.

The cameras are never told what was asked, and the technician is never shown what they read before it has been
judged. A spot is then right, unsure, or a difference: some camera was sure of another amount.

A difference is the camera's misreading or the technician's slip. To tell which, the technician counts that
spot again, once, still without knowing what was read. Only a count that equals the reading makes it a slip,
so a misreading cannot be waved through by agreeing with the screen. A slip counts for nothing, and another
stack is asked for. Every difference stays in the file with its pictures, whatever becomes of the test.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from random import Random
from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, Field

from dealer_assist.game.money import ZERO, Money
from dealer_assist.mistakes import Form
from drivers.camera.calibration import SavedForm
from drivers.camera.chips.asking import Asked, next_layout
from drivers.camera.chips.readings import Reading, Unsure, cross_checked
from drivers.camera.chips.setup import ChipSpot

STACKS = 300
FEWEST_SURE = 225
FEWEST_EACH = 5
"""Right readings with each denomination in them, and by each camera. Each spot needs one."""
MOST_SLIPS = 20
"""Each is a chance to guess the reading, so they cannot be endless."""

Verdict = Literal["passed", "misread", "slips", "unsure", "unproved"]
Readings = Mapping[int, Mapping[ChipSpot, Reading]]
"""Each low camera's own, by its number."""


class Scope(Form):
    """What is being tested."""

    digests: dict[str, str]
    cameras: tuple[int, ...]
    spots: tuple[ChipSpot, ...]
    values: tuple[Money, ...]


class Result(Form):
    asked: Asked
    read_by: tuple[int, ...] = ()
    """The cameras that were sure and right. None of them, if it was unsure."""
    why: Unsure | None = None


class Difference(Form):
    at: AwareDatetime
    spot: ChipSpot
    asked: Money
    read: Annotated[dict[int, Money], Field(min_length=1)]
    """By each camera that was sure."""
    counted: Money | None = None
    """What the technician then found there."""

    @property
    def is_misreading(self) -> bool:
        return self.counted is not None and set(self.read.values()) != {self.counted}

    def picture_name(self, camera: int) -> str:
        return f"{self.at:%Y%m%d-%H%M%S}-seat-{self.spot.seat}-{self.spot.kind}-camera-{camera}.jpg"


class Attempt(Form):
    """An earlier test, in short."""

    began: AwareDatetime
    verdict: Verdict | None
    """None if a change of set-up cut it short."""
    stacks: int
    differences: tuple[Difference, ...]


class Trial(Form):
    asked: tuple[Asked, ...] = ()
    """What is to be built now. Every other spot is to be bare."""
    previous: tuple[Asked, ...] = ()
    began: AwareDatetime
    scope: Scope
    results: tuple[Result, ...] = ()
    differences: tuple[Difference, ...] = ()
    earlier: tuple[Attempt, ...] = ()

    @classmethod
    def begun(cls, scope: Scope, last: "Trial | None", now: datetime, chance: Random) -> Self:
        earlier = last.earlier if last else ()
        if last and (last.results or last.differences):
            attempt = Attempt(
                began=last.began, verdict=last.verdict, stacks=last.stacks, differences=last.differences
            )
            earlier = (*earlier, attempt)
        previous = last.previous if last else ()
        return cls(began=now, scope=scope, previous=previous, earlier=earlier)._asking(chance)

    @property
    def stacks(self) -> int:
        return _stacks(self.results)

    @property
    def sure(self) -> int:
        return _stacks(result for result in self.results if result.read_by)

    @property
    def to_count(self) -> Difference | None:
        return next((each for each in self.differences if each.counted is None), None)

    @property
    def misreading(self) -> Difference | None:
        return next((each for each in self.differences if each.is_misreading), None)

    @property
    def slips(self) -> int:
        return sum(each.counted is not None and not each.is_misreading for each in self.differences)

    @property
    def unproved(self) -> tuple[list[int], list[ChipSpot], list[Money]]:
        """The cameras, spots and denominations that have too few right readings so far."""
        right = [result for result in self.results if result.read_by]
        cameras = Counter(camera for result in right for camera in result.read_by)
        spots = {result.asked.place for result in right}
        values = Counter(chip for result in right for stack in result.asked.stacks for chip in set(stack))
        return (
            [camera for camera in self.scope.cameras if cameras[camera] < FEWEST_EACH],
            [spot for spot in self.scope.spots if spot not in spots],
            [value for value in self.scope.values if values[value] < FEWEST_EACH],
        )

    @property
    def verdict(self) -> Verdict | None:
        """None while it goes on. It ends as soon as it cannot pass."""
        if self.misreading:
            return "misread"
        if self.slips > MOST_SLIPS:
            return "slips"
        if self.to_count:
            return None
        if self.stacks - self.sure > STACKS - FEWEST_SURE:
            return "unsure"
        if self.stacks < STACKS:
            return None
        return "unproved" if any(self.unproved) else "passed"

    def is_unbuilt(self, readings: Readings) -> bool:
        """Whether the felt is bare or still has the last stacks, so that the key was touched too soon."""
        seen = [reading.lies for camera in readings.values() for reading in camera.values() if reading.lies]
        empty = sum(ZERO in _sure_of(asked.place, readings).values() for asked in self.asked)
        # A bare felt may have a spot or two whose print or glare is taken for chips of unknown value.
        if not seen or (set(seen) == {"some"} and empty > len(self.asked) / 2):
            return True
        return _shows(self.previous, readings) and not _shows(self.asked, readings)

    def judged(self, readings: Readings, now: datetime, chance: Random) -> Self:
        """A camera answers for its own reading, since in play the other's view may be blocked."""
        differences = [
            Difference(at=now, spot=spot, asked=worth, read=_sure_of(spot, readings))
            for spot, worth in _differing(self.asked, readings).items()
        ]
        together, results = cross_checked(list(readings.values())), []
        for asked in self.asked:
            if all(each.spot != asked.place for each in differences):
                why = together[asked.place].why
                read_by = () if why else tuple(_sure_of(asked.place, readings))
                results.append(Result(asked=asked, read_by=read_by, why=why))
        return self.model_copy(
            update={
                "previous": self.asked,
                "results": (*self.results, *results),
                "differences": (*self.differences, *differences),
            }
        )._asking(chance)

    def counted(self, amount: Money, chance: Random) -> Self:
        """The technician's count of the spot that is `to_count`."""
        due = self.to_count
        differences = tuple(
            each.model_copy(update={"counted": amount}) if each is due else each for each in self.differences
        )
        return self.model_copy(update={"differences": differences})._asking(chance)

    def _asking(self, chance: Random) -> Self:
        layout: tuple[Asked, ...] = ()
        if self.to_count:
            layout = self.previous
        elif not self.verdict:
            earlier = [result.asked for result in self.results]
            layout = next_layout(self.scope.spots, self.scope.values, earlier, STACKS - self.stacks, chance)
        return self.model_copy(update={"asked": layout})


def _stacks(results: Iterable[Result]) -> int:
    return sum(len(result.asked.stacks) for result in results)


def _sure_of(spot: ChipSpot, readings: Readings) -> dict[int, Money]:
    lying = {number: camera[spot].lies for number, camera in readings.items() if spot in camera}
    return {number: lies for number, lies in lying.items() if isinstance(lies, Money)}


def _differing(layout: Sequence[Asked], readings: Readings) -> dict[ChipSpot, Money]:
    """What should lie on each spot where a camera is sure of something else."""
    due = dict.fromkeys(sorted(spot for camera in readings.values() for spot in camera), ZERO)
    due |= {asked.place: asked.worth for asked in layout}
    return {spot: worth for spot, worth in due.items() if set(_sure_of(spot, readings).values()) - {worth}}


def _shows(layout: Sequence[Asked], readings: Readings) -> bool:
    return any(_sure_of(asked.place, readings) for asked in layout) and not _differing(layout, readings)


PICTURES = "chips-test"
"""The folder, in the data folder, with the pictures of each difference."""
TRIAL_FILE = SavedForm(Trial, "chips-test.json", 20_000_000, "move it aside to start the test again")
