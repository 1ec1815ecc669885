"""The demo's table: a practice table in a scratch folder, wired to a simulated rig by its real drivers."""

import json
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Condition

from dealer_assist.config import Config, load_config, load_rules
from dealer_assist.game.rules import Rules
from dealer_assist.table.api.commands import Command, parse_command
from dealer_assist.table.api.lines import answer_to, line, lines_of
from dealer_assist.table.api.view import Report, View
from hardware_sim.equipment.live import LiveRig
from hardware_sim.equipment.rig import Rig
from hardware_sim.house import HouseRules, Json
from hardware_sim.spots import RealSpots
from ui.simulator.camera import SimulatedCamera
from ui.simulator.house import NO_HOUSE, DemoHouse

_SHUFFLE_SECONDS = 1
_PATIENCE_SECONDS = 2
_STALL_SECONDS = 120
"""Someone who is new to the console takes a while between cards."""


@contextmanager
def scratch_table(
    rules: Rules,
    seed: int,
    quiet_seconds: float,
    pit: Path | None = None,
    live_id: str | None = None,
    camera: SimulatedCamera | None = None,
    house: DemoHouse = NO_HOUSE,
    *,
    camera_is_the_shoe: bool = False,
) -> Iterator[tuple[Config, LiveRig]]:
    """It deals by `rules`, in the money of `house`. Nothing is left behind.

    With `pit`, it ships to that SQLite file and is kept beside it. With `live_id`, it is no practice table.
    """
    with (
        TemporaryDirectory(prefix="dealer-assist-", dir=pit.parent if pit else None) as name,
        ExitStack() as stack,
    ):
        table = {
            "id": live_id or "DEMO",
            "practice": live_id is None,
            "quiet_seconds": 0 if rules.points else quiet_seconds,
            "stall_seconds": _STALL_SECONDS,
        }
        path, text = Path(name, "table.toml"), house.table_toml(table, rules)
        path.write_text(text, encoding="utf-8")
        paid_in_its_chips = HouseRules.from_json(load_rules(path).model_dump(mode="json"))
        shoe = "camera" if camera_is_the_shoe else "manual" if rules.points else "beetek"
        rig = Rig(paid_in_its_chips, seed, shoe)
        rig.shuffler.seconds = _SHUFFLE_SECONDS
        rig.spots = RealSpots(rig.house.chips, seed) if camera else None
        live = stack.enter_context(closing(LiveRig(rig, Path(name))))
        text += live.settings()
        if pit:
            text += f'\n[pit]\nurl = "sqlite:///../{pit.name}"\n'
        path.write_text(text + (camera.settings() if camera else ""), encoding="utf-8")
        config = load_config(path)
        if camera:
            stack.enter_context(camera.calibrated(config))
        yield config, live


class JsonLink:
    """A table in this process, as the JSON that is all the simulator understands."""

    submit: Callable[[Command], Future[Report]]
    """Set this once the table is running."""

    def __init__(self) -> None:
        self._news = Condition()
        self._views: deque[View] = deque(maxlen=64)
        self._as_json: tuple[View | None, Json] = None, {}

    def hear(self, report: Report) -> None:
        """Takes every report in order, from any thread."""
        if report.view:
            with self._news:
                self._views.append(report.view)
                self._news.notify_all()

    @property
    def view(self) -> Json:
        with self._news:
            self._news.wait_for(lambda: self._views)
            latest = self._views[-1]
        if self._as_json[0] is not latest:
            self._as_json = latest, line("view", latest)
        return self._as_json[1]

    def send(self, command: Json) -> list[Json]:
        report = self.submit(parse_command(json.dumps(command))).result()
        if report.view:
            # Reports may reach `hear` by way of a window, which hears no more once it is closing.
            with self._news:
                self._news.wait_for(lambda: any(v is report.view for v in self._views), _PATIENCE_SECONDS)
        return [*lines_of(report), answer_to(report)]
