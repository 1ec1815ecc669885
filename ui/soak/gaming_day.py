"""A seeded three-shift day on a real live table, for its books to be set against the simulator's."""

from contextlib import closing
from random import Random

from dealer_assist.config import Config
from hardware_sim.checker import Checker
from hardware_sim.gaming_day import GamingDay, Ledger
from hardware_sim.house import House
from hardware_sim.rig import Rig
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
        day = GamingDay(rig, bench, checker, seed, overpaying)
        ledger = day.work(rounds_a_turn, watched, after_round=bench.read_journal)
        if count_drop:
            day.enter_drop()
        bench.check_journal()
    return ledger
