"""The simulated people with real chips, the real table, and between them the film and the chips' drivers.

All run on one fake clock. Importing this loads OpenCV, so it is for a process of its own.
"""

from collections import Counter
from contextlib import closing
from dataclasses import astuple, replace
from random import Random

import cv2

from dealer_assist.config import CameraConfig
from dealer_assist.game.money import Money
from dealer_assist.game.presets import house_rules
from dealer_assist.table.api.inputs import Tick
from drivers.camera.chips.setup import ChipSpot
from drivers.camera.driver import LOOK_SECONDS
from hardware_sim.checker.checker import Checker
from hardware_sim.faults import Fault
from hardware_sim.house import Scale
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.dealing import Tempo
from hardware_sim.people.players import RestlessPlayers
from hardware_sim.soak.bench import Bench
from hardware_sim.soak.games import Game
from hardware_sim.spots import RealSpots
from hardware_sim.video.motion import TOUCH_SECONDS
from hardware_sim.video.scene import scene_of
from tests.drivers.camera.chip_cameras import Cameras, Watching

SEATS, TROUBLE, IN_TIME_SECONDS = 7, 0.3, 2
PACE = 2
"""Twice a real dealer's, which halves the frames to film and gives the cameras less time."""
ALERTS = {
    Fault.OVERPAYMENT: "mispay",
    Fault.UNDERPAYMENT: "mispay",
    Fault.LATE_BET: "late_bet",
    Fault.PINCHED_BET: "late_bet",
}
CORRECTION_TOUCHES = 3 + 6
"""Besides the seats and amounts, and with the floor's signature."""


class FilmedTable(Bench):
    def __init__(self, folder, seed, numbers, ties, crops):
        game, self.seed, self._crops = Game(house_rules("pennsylvania"), SEATS), seed, crops
        self.rig, self.checker = game.rig(seed), Checker()
        self.rig.spots = RealSpots(self.rig.house.chips, seed)
        sources = {number: CameraConfig(source=number) for number in numbers}
        overhead, config = sources.pop(0, None), game.config(folder, practice=True)
        config = replace(config, camera=overhead, chip_cameras=tuple(sources.values()))
        self.tally, self.amiss, self.alerted_at = Counter(), [], {}
        self._cameras, self._scene, self._look_due = Cameras(SEATS, seed, numbers), None, LOOK_SECONDS
        self._watching = Watching(config, self._cameras, self._cameras.set_up(config.rules.chips))
        self._counted, self._overruled = 0, {}
        super().__init__(config, self.rig, self.checker, Random(seed))
        self.rig.shoe.switch_on()
        scale = Scale.from_view(self.view)
        players = RestlessPlayers(self.rig.house, scale, SEATS, Random(f"players {seed}"), ties)
        self.dealer = Dealer(self.rig, self, seed, Tempo(PACE), players=players)

    def send(self, command):
        verb, view = command["do"], self.table.view
        if verb == "wager":
            self._overruled[command["seat"]] = view.seats[command["seat"] - 1].wager
            self._note(
                "keyed", command["seat"], "initial", f"the screen had {self._overruled[command['seat']]}"
            )
        if not (command.get("preview") or verb == "recall"):
            self.tally["touches"] += (touches := _touches(command, view))
            self.tally[f"touches for {command.get('choice', verb)}"] += touches
        return super().send(command)

    def wait(self, seconds):
        super().wait(0)
        end = self._seconds + seconds
        if (scene := scene_of(self.rig)) != self._scene:
            self._scene, self._shown_at = scene, self._seconds
            self._cameras.show(scene, self._seconds)
        self._follow()
        while self._look_due <= end:
            super().wait(self._look_due - self._seconds)
            # Nobody moves while the dealer waits for the shuffler.
            is_idle = self.view["phase"] == "no_shoe" and self._seconds > self._shown_at + 10
            self._look_due += 1 if is_idle else LOOK_SECONDS
            self._follow()
            for signal in [*self._watching.look(self._seconds), Tick()]:
                self._tell(self.table.step(signal, self.now))
            self._follow()
            self._note_the_unflagged()
        super().wait(end - self._seconds)
        self._follow()

    def _follow(self):
        view = self.table.view
        self._watching.brief(view, self._seconds)
        if not view.held and (not view.round or view.round.number == self._counted):
            # A round opens on its second card, by when a cheat may have been at the chips.
            self._lying = self.rig.spots.stacks
        if view.round and view.round.number > self._counted:
            self._counted, self._opened_at = view.round.number, self.rig.seconds
            self._count_wagers({hand.seat: hand.wager for hand in view.round.hands} | self._overruled)
            self._overruled = {}
        for alert in view.alerts:
            if alert.seat and (key := (view.round.number, alert.seat, alert.code)) not in self.alerted_at:
                self.alerted_at[key] = self.rig.seconds
                if not any((m.round, m.seat, ALERTS[m.fault]) == key for m in self.rig.spots.mishaps):
                    self._note(
                        "false alert", alert.seat, "paid" if alert.code == "mispay" else "initial", alert.text
                    )

    def _note_the_unflagged(self):
        """At the last look that would be in time, while the chips are still there to be seen."""
        for fault, round, seat, _, _, at in map(astuple, list(self.rig.spots.mishaps)[-1:]):
            left = at + TOUCH_SECONDS + IN_TIME_SECONDS - self.rig.seconds
            if 0 <= left < LOOK_SECONDS and (round, seat, ALERTS[fault]) not in self.alerted_at:
                self._note("unflagged", seat, "paid" if ALERTS[fault] == "mispay" else "initial", fault.label)

    def _count_wagers(self, on_screen):
        """As the screen had them at the first card, or else before the dealer keyed them."""
        for seat in range(1, SEATS + 1):
            for kind in ("initial", "tie"):
                lay = [stack.chips for stack in self._lying if (stack.seat, stack.spot) == (seat, kind)]
                wager, real = on_screen.get(seat), Money(sum(map(sum, lay)))
                is_sure = bool(wager and getattr(wager, kind)) and getattr(wager, f"{kind}_origin") == "seen"
                is_wrong = is_sure and getattr(wager, kind) != real
                self.tally.update({"wagers": bool(real), "sure": bool(real) and is_sure, "wrong": is_wrong})
                if is_wrong or (real and not is_sure):
                    self._note("WRONG" if is_wrong else "unsure", seat, kind, f"the screen had {wager}")

    def count_mishaps(self, round):
        staged = [mishap for mishap in self.rig.spots.mishaps if mishap.round == round]
        for fault, _, seat, due, lay, at in (astuple(mishap) for mishap in staged):
            # From when the chips are down. There is no round to flag until its second card is out.
            began = max(at + TOUCH_SECONDS, self._opened_at)
            seconds = self.alerted_at.get((round, seat, ALERTS[fault]), float("inf")) - began
            self.tally["staged before the second card"] += began > at + TOUCH_SECONDS
            in_time = seconds <= IN_TIME_SECONDS
            self.tally.update({"staged": 1, "flagged in time": in_time, "flagged": seconds < float("inf")})
            self.tally.update({fault.label: 1, f"{fault.label} flagged in time": in_time})
            if not in_time:
                said = f"{fault.label} of {lay} for {due} at seat {seat}, flagged after {seconds:.1f} s"
                self.amiss.append(f"seed {self.seed} round {round}: {said}")
        if not staged:
            self.tally.update(
                {"honest": 1, "honest flagged": any(key[0] == round for key in self.alerted_at)}
            )

    def _note(self, what, seat, kind, more):
        spot, round = ChipSpot(seat, kind), self.table.view.round
        lay = [stack.chips for stack in self.rig.spots.stacks if (stack.seat, stack.spot) == spot]
        said = {
            number: (
                str(each.lies),
                each.why,
                [[chip.cents for chip in s.chips or ()] or s.count for s in each.stacks],
            )
            for number, each in self._watching.readings(spot).items()
        }
        where = f"seed {self.seed} round {round.number if round else 0}"
        self.amiss.append(f"{where}: {what} at {spot}: {lay} lay there, the cameras said {said}, and {more}")
        for number in said if self._crops else ():
            left, top, width, height = self._watching.drivers[number]._spots.layout.box([spot], 1.5, 2)
            picture = self._cameras.picture(number, self._seconds)[top : top + height, left : left + width]
            cv2.imwrite(f"{self._crops}/{where} {what} {seat} {kind} {number}.png".replace(" ", "-"), picture)


def _touches(command, view):
    """As the console takes them: see tests/benchmarks/test_touches.py."""

    def of_wager(given):
        amount = Money.parse(given.get("initial", 0))
        return 2 if not amount or amount in view.quick_amounts else 1 + len(str(amount.cents // 100))

    if command["do"] == "wager":
        return of_wager(command)
    if command["do"].startswith("correct"):
        return CORRECTION_TOUCHES + sum(map(of_wager, command.get("fixes", [command])))
    return 1


def deal(folder, seed, rounds, numbers=(0, 1, 2), crops=None, ties=0):
    """Stages a mispay or a late bet in about TROUBLE of the rounds. Gives the counts, and what went amiss."""
    chance = Random(seed)
    with closing(FilmedTable(folder, seed, numbers, ties, crops)) as table:
        for _ in range(rounds):
            if chance.random() < TROUBLE:
                table.rig.staged.add(chance.choice(list(ALERTS)), after=chance.randrange(3))
            felt = table.dealer.play_round(table.checker.round_opens)
            table.rig.staged.waiting.clear()
            table.count_mishaps(felt.number)
            table.tally["rounds"] += 1
        return table.tally, table.amiss
