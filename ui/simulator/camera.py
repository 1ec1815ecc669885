"""A network camera over the simulated table, which a real table opens like any other."""

import json
import socket
from base64 import b64decode
from pathlib import Path
from typing import Self

from pydantic import TypeAdapter

from dealer_assist.processes import Child
from drivers.camera.calibration import Calibration, save_calibration
from hardware_sim.video.overhead import calibration
from hardware_sim.video.scene import Scene

SCENE = TypeAdapter(Scene)


class SimulatedCamera:
    def __init__(self, seats: int, seed: int) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url, self._seats = f"http://127.0.0.1:{port}/", seats
        opening = json.dumps({"seats": seats, "seed": seed, "port": port}).encode()
        self._child = Child("ui.simulator.filming", opening, self._hear)
        self.glimpse = b""
        """A small JPEG of the latest frame, or nothing before the first."""

    def __enter__(self) -> Self:
        self._child.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._child.stop()

    def settings(self) -> str:
        """The section of a table.toml that points at it."""
        return f'\n[camera]\nsource = "{self.url}"\n'

    def calibrate(self, data: Path) -> None:
        save_calibration(Calibration(**calibration(self._seats)), data)

    def show(self, scene: Scene) -> None:
        self._child.tell(lambda: SCENE.dump_json(scene))

    def _hear(self, line: bytes) -> None:
        self.glimpse = b64decode(line)
