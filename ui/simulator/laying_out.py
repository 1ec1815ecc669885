"""A person's hand on the simulated chips: stacks named in words, or whatever `chips test` asks for."""

import re
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from threading import Event, Thread

from dealer_assist.game.chips import COIN, ChipSet
from dealer_assist.mistakes import Mistake, unknown
from drivers.camera.calibration import FollowedFile
from drivers.camera.chips.trial import TRIAL_FILE
from hardware_sim.simulator import Simulator
from hardware_sim.spots import Layout
from hardware_sim.stacks import SPOTS, TALLEST_STACK, SpotName

EVERY = "all"
MOST_STACKS = 2

_RUN = re.compile(r"(?P<chip>[^*]+)(?:\*(?P<count>[0-9]{1,3}))?")
_GLANCE_SECONDS = 0.2


class ChipLayer:
    """Each method raises Mistake, or gives a sentence that says what it did."""

    def __init__(self, simulator: Simulator, seats: int, chips: ChipSet, data: Path | None) -> None:
        """`data` is the folder of the table that is being tested, if that is known."""
        self.seats, self.chips = seats, chips
        self._simulator, self._data = simulator, data
        self._stop_following = Event()
        self._stop_following.set()

    @property
    def is_following(self) -> bool:
        return not self._stop_following.is_set()

    @property
    def example(self) -> str:
        """Two stacks, in the house's own chips."""
        values = [value.cents for value, colour in self.chips.pieces if colour != COIN] or self.chips.cents
        larger, smaller = plain(values[len(values) // 2 - 1]), plain(values[-1])
        return f"{larger}*2 {smaller} / {larger}"

    def lay(self, seat: str, spot: str, stacks: str = "") -> str:
        """Such as "3", "tie" and `example`: values or colours, bottom first. A seat or spot may be all."""
        numbers = [str(number) for number in range(1, self.seats + 1)]
        if seat not in (EVERY, *numbers):
            raise Mistake(f"The seat is a number from 1 to {self.seats}, or {EVERY}.")
        if spot not in (EVERY, *SPOTS):
            raise Mistake(unknown("spot", spot, [*SPOTS, EVERY]))
        chips = [stack for words in stacks.split("/") if (stack := self._stack(words))]
        if len(chips) > MOST_STACKS:
            raise Mistake(f"A spot has room for {MOST_STACKS} stacks.")
        names: list[SpotName] = [name for name in SPOTS if spot in (EVERY, name)]
        layout = {(int(each), name): chips for each in numbers if seat in (EVERY, each) for name in names}
        self.follow_test(on=False)
        self._simulator.lay_out(layout)
        where = f"{len(layout)} spots" if len(layout) > 1 else f"seat {seat}'s {spot} spot"
        return f"Laid on {where}." if chips else f"Cleared {where}."

    def clear(self) -> str:
        self.lay(EVERY, EVERY)
        return "The felt is bare."

    def knock(self, camera: str) -> str:
        if camera not in ("1", "2"):
            raise Mistake("Knock chip camera 1 or 2.")
        self._simulator.knock(int(camera) - 1)
        return f"Chip camera {camera} has been knocked."

    def follow_test(self, on: bool = True) -> str:
        """Until anything else is laid."""
        self._stop_following.set()
        if not on:
            return "The chips stay as they are."
        if self._data is None:
            raise Mistake("Start simulate with --config, so that it can find that table's test.")
        self._stop_following = Event()
        Thread(target=self._follow, args=[self._data, self._stop_following], name="test", daemon=True).start()
        return "Whatever chips test asks for is laid on the felt."

    def _follow(self, data: Path, stop: Event) -> None:
        file, laid = FollowedFile(TRIAL_FILE, data), None
        while not stop.is_set():
            file.refresh()
            if file.form and file.form.asked != laid:
                laid, values = file.form.asked, set(self.chips.colours)
                layout: Layout = {
                    (each.seat, each.spot): [[chip.cents for chip in stack] for stack in each.stacks]
                    for each in laid
                    # The test may be an old one, of other chips or more seats.
                    if each.seat <= self.seats
                    and all(stack and values >= set(stack) for stack in each.stacks)
                }
                self._simulator.lay_out(layout, clear=True)
            stop.wait(_GLANCE_SECONDS)

    def _stack(self, words: str) -> list[int]:
        chips: list[int] = []
        for word in re.sub(r"\s*[*×]\s*", "*", words).lower().split():
            if not (run := _RUN.fullmatch(word)):
                raise Mistake(f"Write the chips bottom first, as in {self.example}.")
            chips += [self._chip(run["chip"])] * int(run["count"] or 1)
        if len(chips) > TALLEST_STACK:
            raise Mistake(f"A stack has {TALLEST_STACK} chips at most.")
        return chips

    def _chip(self, word: str) -> int:
        for value, colour in self.chips.pieces:
            with suppress(ArithmeticError):
                if word == colour.lower() != COIN or Decimal(word) * 100 == value.cents:
                    return value.cents
        raise Mistake(unknown("chip", word, [plain(value.cents) for value in self.chips.colours]))


def plain(cents: int) -> str:
    return f"{Decimal(cents) / 100:f}"
