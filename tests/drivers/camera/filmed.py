"""The simulated dealer, the real table, and between them the film, the recogniser and the verifier.

All run on one fake clock. Importing this loads OpenCV, so it is for a process of its own.
"""

import time
from collections import Counter
from contextlib import closing
from random import Random

import cv2

from dealer_assist.game.presets import house_rules
from dealer_assist.table.api.signals import FeltVerdict
from dealer_assist.table.storage.stills import Stills
from drivers.camera.calibration import Calibration
from drivers.camera.capture import Frame
from drivers.camera.driver import LOOK_SECONDS, CameraDriver
from drivers.camera.expectation import expectation_of
from hardware_sim.checker.checker import Checker, Discrepancy
from hardware_sim.faults import Fault
from hardware_sim.house import Scale
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.dealing import Tempo
from hardware_sim.people.players import SimulatedPlayers
from hardware_sim.people.screen import Confused
from hardware_sim.soak.bench import Bench
from hardware_sim.soak.games import Game
from hardware_sim.spots import RealSpots
from hardware_sim.video.film import Film
from hardware_sim.video.overhead import calibration
from hardware_sim.video.scene import scene_of

SEATS = 7
KEYING_SECONDS = 3
"""From noticing a mistake to having the correction keyed."""
PROPOSALS = {
    Fault.MISREAD_CARD: "change_card",
    Fault.SKIPPED_SEAT: "skip_seat",
    Fault.SEAT_NOT_CLEARED: "skip_seat",
    Fault.CARD_TO_EMPTY_SEAT: "discard_card",
    Fault.SEAT_NOT_KEYED: "discard_card",
    Fault.EXPOSED_CARD: "discard_card",
    Fault.MISSED_CARD: "insert_card",
}


class FilmedBench(Bench):
    def __init__(self, config, rig, checker, seed):
        super().__init__(config, rig, checker, Random(seed))
        self.film, self.through = Film(SEATS, seed), lambda picture: picture
        self.driver = CameraDriver(
            Stills(config.data, days=1), config.data, is_the_shoe=config.shoe.driver == "camera"
        )
        self.driver.calibrate(Calibration(**calibration(SEATS)))
        self.verdicts, self.noticed, self._look_due = [], False, 0

    def send(self, command):
        if command.get("preview") and not self.noticed:
            self.noticed = True
            self.wait(KEYING_SECONDS)
        return super().send(command)

    def wait(self, seconds):
        super().wait(0)
        end = self._seconds + seconds
        self._show()
        while self._look_due <= end:
            super().wait(self._look_due - self._seconds)
            self._look_due += LOOK_SECONDS
            self._show()
            if self.driver.wants_a_look(now := self._seconds):
                for signal in self.driver.see(Frame(self.through(self.film.frame(now)), now), now):
                    self.verdicts += [signal] * isinstance(signal, FeltVerdict)
                    self._tell(self.table.step(signal, self.now))
        super().wait(end - self._seconds)

    def _show(self):
        self.film.show(scene_of(self._rig), self._seconds)
        self.driver.expect(expectation_of(self.table.view), self._seconds)


def deal(folder, seed, rounds, trouble, seconds=float("inf")):
    """Stages one mistake in about `trouble` of the rounds. Gives the counts, and what went amiss."""
    cv2.setNumThreads(1)
    rules, chance, checker = house_rules("pennsylvania"), Random(seed), Checker()
    game = Game(rules, SEATS)
    rig, config = game.rig(seed), game.config(folder, practice=True)
    tally, amiss, give_up = Counter(), [], time.monotonic() + seconds
    with closing(FilmedBench(config, rig, checker, seed)) as bench:
        rig.shoe.switch_on()
        # These players leave seats empty, which some of the mistakes need.
        players = SimulatedPlayers(
            rig.house, Scale.from_view(bench.view), SEATS, Random(f"players {seed}"), False
        )
        rig.spots = RealSpots(rig.house.chips, seed)
        dealer = Dealer(rig, bench, seed, Tempo(), players=players)
        while tally["rounds"] < rounds and time.monotonic() < give_up:
            bench.verdicts, bench.noticed = [], False
            rig.staged.happened.clear()
            fault = chance.choice(list(PROPOSALS)) if chance.random() < trouble else None

            def on_open(felt, fault=fault):
                checker.round_opens(felt)
                if fault:
                    anywhere = fault in (
                        Fault.MISREAD_CARD,
                        Fault.MISSED_CARD,
                        Fault.SKIPPED_SEAT,
                        Fault.EXPOSED_CARD,
                    )
                    rig.staged.add(fault, after=chance.randrange(len(felt.hands) + 1) if anywhere else 0)

            try:
                felt = dealer.play_round(on_open)
                bench.read_journal()
                checker.round_ends(felt)
            except (Confused, Discrepancy) as error:
                return tally, [*amiss, f"Stopped at {fault}: {error}"]
            rig.staged.waiting.clear()
            amiss += _count(tally, felt, fault if rig.staged.happened else None, bench)
    return tally, amiss


def _count(tally, felt, fault, bench):
    mismatches = [verdict for verdict in bench.verdicts if verdict.mismatch]
    proposed = [verdict.proposal["do"] for verdict in mismatches if verdict.proposal]
    tally["rounds"] += 1
    if fault is None:
        marks = [draw["mark"] for draw in bench.view["round"]["draws"] if draw["face"] == "up"]
        tally.update({"honest": 1, "honest flagged": int(bool(mismatches))})
        tally.update({"honest cards": len(marks), "confirmed": marks.count("confirmed")})
    else:
        tally.update({"staged": 1, "flagged": int(bool(mismatches))})
        tally.update({fault.label: 1, f"{fault.label} flagged": int(bool(mismatches))})
        tally.update(
            {"proposed": int(bool(proposed)), "proposed rightly": int(set(proposed) == {PROPOSALS[fault]})}
        )
    if bool(mismatches) == bool(fault) and set(proposed) <= {PROPOSALS.get(fault)}:
        return []
    lay = " ".join(f"{drawn.card}@{drawn.lies}" for drawn in felt.drawn)
    said = {(verdict.mismatch, str(verdict.proposal)) for verdict in mismatches}
    return [f"round {felt.number}, {fault.label if fault else 'honest'}: {lay}: {said or 'no mismatch'}"]
