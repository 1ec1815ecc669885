"""A rig in real time, on ports that a table's drivers can open."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from hardware_sim.equipment.cables import Cable, LampCable, SerialLine, lay_cable
from hardware_sim.equipment.rig import Rig
from hardware_sim.protocols.shufflers import lamps

_BEAT_SECONDS = 0.02


class LiveRig:
    """One thread owns the rig: the one that calls `wait`. Any other reaches it through `post`."""

    def __init__(self, rig: Rig, folder: Path | None) -> None:
        """Its ptys appear in `folder`. With no folder, or on Windows, it uses loopback sockets."""
        self.rig = rig
        self.shoe_cable = lay_cable(folder and folder / "shoe") if rig.shoe.reads else None
        self.shuffler_cable: Cable | None = None
        if rig.shuffler_driver == "serial":
            self.shuffler_cable = lay_cable(folder and folder / "shuffler")
        elif rig.shuffler_driver == "lamp":
            self.shuffler_cable = LampCable(lambda: lamps(rig.shuffler))
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._ran_at = time.monotonic()
        rig.shoe.switch_on()

    def settings(self) -> str:
        """The sections of a table.toml that point at this rig."""
        driver = self.rig.shoe_driver.removesuffix("-digits")
        sections = [_section("shoe", driver, self.shoe_cable)]
        if self.rig.shuffler_driver:
            sections.append(_section("shuffler", self.rig.shuffler_driver, self.shuffler_cable))
        return "\n".join(sections)

    def post(self, job: Callable[[], object]) -> None:
        self._jobs.put(job)

    def wait(self, seconds: float) -> None:
        """Runs the equipment for so long, and any jobs that are posted meanwhile."""
        end = time.monotonic() + seconds
        self._beat()
        while (left := end - time.monotonic()) > 0:
            with suppress(Empty):
                self._jobs.get(timeout=min(left, _BEAT_SECONDS))()
            self._beat()

    def close(self) -> None:
        for cable in filter(None, (self.shoe_cable, self.shuffler_cable)):
            cable.close()

    def _beat(self) -> None:
        before, self._ran_at = self._ran_at, time.monotonic()
        self.rig.run(self._ran_at - before)
        if self.shoe_cable:
            _carry(self.rig.shoe.line, self.shoe_cable)
        if self.shuffler_cable:
            self.rig.tell_shuffler(_carry(self.rig.shuffler_line, self.shuffler_cable))


def _carry(line: SerialLine, cable: Cable) -> bytes:
    outgoing = line.arrived()
    if line.plugged:
        cable.plug_in()
    elif not outgoing:
        # Not in the same beat as the last bytes, which a pty would throw away unread.
        cable.unplug()
    return cable.exchange(outgoing)


def _section(name: str, driver: str, cable: Cable | None) -> str:
    return f'[{name}]\ndriver = "{driver}"\n' + (f'port = "{cable.port}"\n' if cable else "")
