"""A seeded three-shift day on a real live table, for its books to be set against the simulator's."""

from contextlib import closing
from random import Random

from dealer_assist.config import Config
from hardware_sim.checker import Checker
from hardware_sim.floor import Floor, Ledger
from hardware_sim.gaming_day import GamingDay
from hardware_sim.house import House
from hardware_sim.rig import Rig
from ui.soak.audit import check_record
from ui.soak.bench import Bench


def work_a_day(
    config: Config,
    seed: int,
    rounds_a_turn: int,
    *,
    overpaying: str | None = None,
    watched: str | None = None,
    count_drop: bool = False,
) -> Ledger:
    """On a new journal: nine turns, by dealers D1 to D6. `count_drop` is for a day that does not roll."""
    house, checker = House.from_json(config.rules.model_dump(mode="json")), Checker()
    rig = Rig(house, seed, config.shoe.driver, config.shuffler.driver)
    with closing(Bench(config, rig, checker, Random(f"day {seed}"))) as bench:
        rig.shoe.switch_on()
        floor = Floor(bench, seed)
        GamingDay(rig, floor, checker, seed, overpaying).work(rounds_a_turn, watched, bench.read_journal)
        if count_drop:
            floor.enter_drop()
        check_record(bench.table, checker)
    return floor.ledger
