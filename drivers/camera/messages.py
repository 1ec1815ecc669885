"""What passes between a camera's process and its parent: one line of JSON each."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pydantic import TypeAdapter

from dealer_assist.config import OVERHEAD, Config
from dealer_assist.table.api.signals import FeltVerdict, LinkStatus
from drivers.camera.expectation import Expectation


@dataclass(frozen=True, slots=True)
class Opening:
    """It goes down a pipe, so a password in the source is in no process listing."""

    given: int | str = field(repr=False)
    folder: Path
    data: Path
    still_days: int
    number: int = OVERHEAD

    @classmethod
    def of(cls, config: Config, number: int = OVERHEAD) -> Self:
        camera = config.cameras[number]
        return cls(camera.source, config.path.parent, config.data, camera.still_days, number)

    @property
    def source(self) -> int | str | Path:
        if isinstance(self.given, int) or "://" in self.given:
            return self.given
        return self.folder / Path(self.given).expanduser()


@dataclass(frozen=True, slots=True)
class Sight:
    """For the calibration window: the picture, and the cards read in the areas marked so far."""

    trouble: str | None = None
    jpeg: str = ""
    """In base 64, and perhaps scaled down."""
    size: tuple[int, int] = (0, 0)
    cards: tuple[tuple[int | None, bool, str], ...] = ()
    """Each one's spot, and its code."""


OPENING = TypeAdapter(Opening)
EXPECTATION = TypeAdapter(Expectation)
SIGNALS = TypeAdapter(list[LinkStatus | FeltVerdict])
"""An empty list only says that the process is alive."""
SIGHT = TypeAdapter(Sight)
