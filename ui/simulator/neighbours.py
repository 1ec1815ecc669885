"""The rest of the demo's floor: a SQLite pit, and live tables that play by themselves, a process each."""

import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

from dealer_assist.game.presets import house_rules
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.setup import init_pit
from dealer_assist.processes import Child, Parent
from hardware_sim.equipment.tray import RealTray, keyed
from hardware_sim.house import Json, Scale, written
from hardware_sim.people.dealing import Tempo
from hardware_sim.people.screen import FLOOR
from hardware_sim.simulator import DealtSimulator
from ui.simulator.house import NO_HOUSE, DemoHouse, Sections
from ui.simulator.scratch import JsonLink, scratch_table
from ui.wiring import running_table

TABLES = 3

_QUIET_SECONDS, _GLANCE_SECONDS = 1, 0.1
_LONGEST_WAIT_SECONDS, _APART_SECONDS = 30, 4
_MANAGER, _DEALERS_PIN = FLOOR | {"pin": "480213"}, "837261"


class _LiveLink(JsonLink):
    """The simulated dealer calls for a practice table's supervisor, whose PIN no live table would take."""

    def send(self, command: Json) -> list[Json]:
        return super().send(command | {"approver": _MANAGER} if command.get("approver") == FLOOR else command)


@contextmanager
def scratch_floor(
    seed: int, tables: int = TABLES, house: DemoHouse = NO_HOUSE, after: Event | None = None
) -> Iterator[Path]:
    """Gives the pit's file. The tables end with this process, however it ends.

    With `after`, they start one by one once it is set, so as not to slow the table that a person watches.
    """
    # A table's shipper outlives it by a moment, and may still be writing.
    with (
        TemporaryDirectory(prefix="dealer-assist-", ignore_cleanup_errors=True) as name,
        ExitStack() as stack,
    ):
        pit = Path(name, "pit.sqlite")
        init_pit(PitAddress.parse(f"sqlite:///{pit}"))
        children = []
        for number in range(1, tables + 1):
            opening = json.dumps(
                {"pit": str(pit), "number": number, "seed": seed + number, "house": house.sections}
            )
            children.append(child := Child("ui.simulator.neighbours", opening.encode(), lambda _: None))
            stack.callback(child.stop)
        Thread(target=_start, args=[children, after], name="neighbours", daemon=True).start()
        yield pit


def _start(children: list[Child], after: Event | None) -> None:
    if after:
        after.wait(_LONGEST_WAIT_SECONDS)
    for child in children:
        time.sleep(_APART_SECONDS if after else 0)
        child.__enter__()


def _play(pit: str, number: int, seed: int, house: Sections) -> None:
    link, name = _LiveLink(), f"CW-{number:02}"
    scratch = scratch_table(house_rules(), seed, _QUIET_SECONDS, Path(pit), name, house=DemoHouse(house))
    with scratch as (config, live), running_table(config, link.hear) as table:
        link.submit = table.submit
        for command in _opening(number, Scale.from_view(link.view)):
            link.send(command)
        tempo = Tempo(pace=1 + number / 4, quiet_seconds=_QUIET_SECONDS)
        with closing(DealtSimulator(live, link, seed, tempo)) as simulator:
            simulator.start()
            while True:
                if simulator.glance.playing == (paused := _is_paused(link.view)):
                    simulator.play(not paused)
                time.sleep(_GLANCE_SECONDS)


def _opening(number: int, scale: Scale) -> list[Json]:
    """A live table starts with no staff, no chips and no cards."""
    signed = {"approver": FLOOR}
    return [
        {"do": "add_staff", "name": "Simulated manager", "role": "manager", **_MANAGER},
        {
            "do": "add_staff",
            "badge": f"D{number}",
            "name": f"Sim dealer {number}",
            "role": "dealer",
            "pin": _DEALERS_PIN,
            **signed,
        },
        {"do": "sign_in", "badge": f"D{number}", "pin": _DEALERS_PIN},
        {"do": "open_table", "chips": keyed(RealTray(scale).chips), **signed},
        {"do": "register_cards", "colours": ["red", "blue"], **signed},
        {"do": "rate_player", "seats": [number], "player": "1001"},
        {"do": "buy_in", "seat": number, "amount": written(scale.like(500_00 * number))},
    ]


def _is_paused(view: Json) -> bool:
    between_rounds = view["phase"] not in ("dealing", "decision", "war")
    return between_rounds and any(alert["code"] == "paused" for alert in view["alerts"])


if __name__ == "__main__":
    _play(**json.loads(Parent().opening))
