"""One seeded shift with everything going wrong. The same seed replays it exactly."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from dealer_assist.config import Config, ShoeConfig, ShufflerConfig, TableConfig
from dealer_assist.game.rules import Rules
from hardware_sim.checker import Checker, Discrepancy
from hardware_sim.dealer import Dealer
from hardware_sim.dealing import Tempo
from hardware_sim.faults import Fault
from hardware_sim.house import House
from hardware_sim.rig import Rig
from hardware_sim.screen import Confused
from ui.soak.bench import Bench

_ROUND_SECONDS = 20


def soak(
    folder: Path,
    rules: Rules,
    seed: int,
    rounds: int,
    *,
    shoe: str = "beetek",
    shuffler: str = "serial",
    trouble: float = 0.3,
) -> Counter[str]:
    """Deals on a new practice table in `folder`, staging a fault in about `trouble` of the rounds.

    Gives back how often each thing happened, or raises Discrepancy with the seed and the round.
    """
    chance, checker = Random(f"soak {seed}"), Checker()
    rig = Rig(House.from_json(rules.model_dump(mode="json")), seed, shoe, shuffler)
    # A breach stops the game, and is meant to.
    faults = [fault for fault in Fault if rig.can_stage(fault) and fault.part != "breach"]
    config = practice_table(folder, rules, rig)
    tally: Counter[str] = Counter()
    with closing(Bench(config, rig, checker, chance)) as bench:
        rig.shoe.switch_on()
        dealer = Dealer(rig, bench, seed, Tempo(quiet_seconds=config.table.quiet_seconds))
        try:
            for _ in range(rounds):
                if chance.random() < trouble:
                    _stage(chance.choice(faults), rig, chance)
                if chance.random() < trouble / 10:
                    bench.restart_in(chance.uniform(0, _ROUND_SECONDS))
                if chance.random() < trouble / 8:
                    bench.fail_disk_in(chance.uniform(0, _ROUND_SECONDS))
                if chance.random() < 0.01:
                    dealer.relieve()
                    tally["relief"] += 1
                felt = dealer.play_round(checker.round_opens)
                bench.read_journal()
                checker.round_ends(felt)
                tally.update(round=1, war=int(len(felt.dealer) > 1), void=int(felt.void))
            bench.check_journal()
        except (Confused, Discrepancy) as error:
            lately = ", ".join(fault.name.lower() for fault in rig.staged.latest) or "none"
            where = f"Seed {seed}, after {tally['round']} good rounds (latest faults: {lately})"
            raise Discrepancy(f"{where}. {error}") from error
    happened = Counter({fault.name.lower(): count for fault, count in rig.staged.happened.items()})
    return tally + happened + bench.suffered + Counter(shoe=rig.shoes_filled, new_cards=rig.sets_opened - 1)


def _stage(fault: Fault, rig: Rig, chance: Random) -> None:
    """Lets some chances go by where there are many, so that it strikes anywhere in a round or a shuffle."""
    many = fault.part != "dealer" and fault not in (Fault.UNREAD_COVER_CARD, Fault.MISCOUNT)
    at_a_card = fault in (Fault.EXPOSED_CARD, Fault.SKIPPED_SEAT, Fault.MALFUNCTION, Fault.CARDS_FACE_UP)
    rig.staged.add(fault, after=chance.randrange(12 if many or at_a_card else 1))


def practice_table(folder: Path, rules: Rules, rig: Rig) -> Config:
    # Someone keying cards keeps no rhythm, which is why table.toml gives a manual shoe these waits.
    waits = {} if rig.shoe.reads else {"quiet_seconds": 0, "stall_seconds": 300}
    return Config(
        folder / "table.toml",
        TableConfig.model_validate({"id": "SOAK", "seats": 9, "practice": True, **waits}),
        rules,
        ShoeConfig.model_validate({"driver": rig.shoe_driver.removesuffix("-digits"), "port": "shoe"}),
        ShufflerConfig.model_validate({"driver": rig.shuffler_driver or "manual", "port": "shuffler"}),
    )
