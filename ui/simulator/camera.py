"""Network cameras over the simulated table, which a real table opens like any others."""

import os
import socket
from base64 import b64decode
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread
from typing import Self

from pydantic import TypeAdapter

from dealer_assist.config import Config
from dealer_assist.game.chips import ChipSet
from dealer_assist.mistakes import Mistake
from dealer_assist.processes import Child
from drivers.camera.calibration import Calibration, calibrating, save_calibration
from drivers.camera.chips.setup import ChipSetup, save_setup
from drivers.camera.chips.trust import with_trust
from hardware_sim.chips import HouseChips
from hardware_sim.video.overhead import calibration
from hardware_sim.video.scene import Scene


@dataclass(frozen=True, slots=True)
class Filming:
    """What the filming process is started with."""

    seats: int
    seed: int
    ports: list[int]
    """The overhead camera's, and then any low ones'."""
    set_up: ChipSet | None
    """The chips to set the cameras up for, before it films anything else."""


SCENE, FILMING = TypeAdapter(Scene), TypeAdapter(Filming)
SETUP = b"setup"
"""A message from that process begins with this word, or with a camera's number."""


def as_simulated(chips: ChipSet) -> HouseChips:
    return HouseChips(tuple((value.cents, colour) for value, colour in chips.pieces))


class SimulatedCamera:
    def __init__(
        self,
        seats: int,
        seed: int,
        chips: ChipSet | None = None,
        *,
        set_up: bool = True,
        port: int | None = None,
    ) -> None:
        """The overhead camera. With the house's `chips` there are two low ones as well, set up for them."""
        ports = _free_ports(3 if chips else 1, port)
        self.urls = [f"http://127.0.0.1:{port}/" for port in ports]
        self.glimpses = [b""] * len(ports)
        """A small JPEG of each camera's latest frame, or nothing before its first."""
        self.is_filming = Event()
        self._filming = Filming(seats, seed, ports, chips if set_up else None)
        self._child = Child("ui.simulator.filming", FILMING.dump_json(self._filming), self._hear)
        self._setups: SimpleQueue[ChipSetup | None] = SimpleQueue()

    def __enter__(self) -> Self:
        self._child.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._child.stop()

    def settings(self) -> str:
        """The sections of a table.toml that point at them."""
        headings = ["[camera]", *["[[chip_cameras]]"] * (len(self.urls) - 1)]
        return "".join(
            f'\n{heading}\nsource = "{url}"\n' for heading, url in zip(headings, self.urls, strict=True)
        )

    def calibrate(self, data: Path) -> None:
        """The overhead camera's areas for cards."""
        save_calibration(Calibration(**calibration(self._filming.seats)), data)

    @contextmanager
    def calibrated(self, config: Config) -> Iterator[None]:
        """For a scratch table only, since its low cameras are trusted with no test.

        Showing the chips takes some seconds, in which the table runs as it does during any calibration.
        """
        self.calibrate(config.data)
        with ExitStack() as waiting:
            if self._filming.set_up:
                saving = Thread(target=self._save_setup, args=[config], name="set-up")
                saving.start()
                waiting.callback(saving.join)
                waiting.callback(self._setups.put, None)
            yield

    def show(self, scene: Scene) -> None:
        self._child.tell(lambda: SCENE.dump_json(scene))

    def _save_setup(self, config: Config) -> None:
        with calibrating(config.data):
            if setup := self._setups.get():
                rules, now = config.rules, datetime.now(UTC)
                save_setup(with_trust(setup, config.cameras, rules.chips, rules.currency, now), config.data)

    def _hear(self, line: bytes) -> None:
        subject, _, body = line.partition(b" ")
        if subject == SETUP:
            self._setups.put(ChipSetup.model_validate_json(body))
        else:
            self.glimpses[int(subject)] = b64decode(body)
            self.is_filming.set()


def _free_ports(count: int, first: int | None) -> list[int]:
    with ExitStack() as held:
        ports = []
        for wanted in range(first, first + count) if first else [0] * count:
            try:
                ports.append(held.enter_context(socket.create_server(("127.0.0.1", wanted))).getsockname()[1])
            except OSError as error:
                raise Mistake(
                    f"A camera cannot use port {wanted}: {os.strerror(error.errno or 0)}."
                ) from None
        return ports
