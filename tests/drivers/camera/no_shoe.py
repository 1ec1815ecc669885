"""The simulated dealer at a table whose shoe is the camera, on a fake clock. Importing this loads OpenCV."""

from collections import Counter
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from random import Random

import cv2

from dealer_assist.config import CameraConfig
from dealer_assist.game.presets import house_rules
from drivers.camera.driver import LOOK_SECONDS
from hardware_sim.checker.checker import Checker
from hardware_sim.house import Scale
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.dealing import Tempo
from hardware_sim.people.players import SimulatedPlayers
from hardware_sim.soak.games import Game
from hardware_sim.video.motion import DEAL_SECONDS
from tests.drivers.camera.filmed import SEATS, FilmedBench

BITS_A_SECOND = 1_000_000


class H264:
    """As a network camera sends it, with a keyframe every 4 s."""

    def __init__(self):
        import av

        self._frame = av.VideoFrame
        self._coder, self._decoder = (
            av.CodecContext.create("libx264", "w"),
            av.CodecContext.create("h264", "r"),
        )
        coder = self._coder
        coder.width, coder.height, coder.pix_fmt, coder.bit_rate = 1920, 1080, "yuv420p", BITS_A_SECOND
        coder.time_base, coder.framerate, coder.gop_size, coder.thread_count = (
            Fraction(LOOK_SECONDS),
            4,
            16,
            1,
        )
        coder.options = {"preset": "ultrafast", "tune": "zerolatency"}
        self._sent = 0

    def __call__(self, picture):
        frame = self._frame.from_ndarray(cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420), format="yuv420p")
        frame.pts, self._sent = self._sent, self._sent + 1
        [decoded] = [each for packet in self._coder.encode(frame) for each in self._decoder.decode(packet)]
        return cv2.cvtColor(decoded.to_ndarray(), cv2.COLOR_YUV2BGR_I420)


class CameraBench(FilmedBench):
    def __init__(self, *arguments):
        self.keyed, self.delays, self._laid, self._called = 0, [], (0, 0), None
        super().__init__(*arguments)

    def send(self, command):
        self.keyed += command["do"] in ("card", "deal", "burn")
        return super().send(command)

    def _show(self):
        super()._show()
        if (count := len(self._rig.on_felt)) != self._laid[0]:
            self._laid = count, self._seconds

    def _tell(self, report, command=None):
        round = report.view and report.view.round
        if (
            round
            and round.due is None
            and command is None
            and (round.number, len(round.dealer)) != self._called
        ):
            self._called = round.number, len(round.dealer)
            self.delays.append(self._seconds - self._laid[1] - DEAL_SECONDS)
        return super()._tell(report, command)


def deal(folder, seed, rounds, compressed):
    """Gives the counts, and the seconds from each deal's last card coming to rest until its calls.

    The checker raises at any round that settles otherwise than it lay.
    """
    cv2.setNumThreads(1)
    game, checker, tally = Game(house_rules("pennsylvania"), SEATS, shoe="camera"), Checker(), Counter()
    rig, config = game.rig(seed), replace(game.config(folder, practice=True), camera=CameraConfig(source=0))
    with closing(CameraBench(config, rig, checker, seed)) as bench:
        if compressed:
            bench.through = H264()
        bench.wait(1)
        players = SimulatedPlayers(
            rig.house, Scale.from_view(bench.view), SEATS, Random(f"players {seed}"), False
        )
        dealer = Dealer(rig, bench, seed, Tempo(pace=2, quiet_seconds=0), players=players)
        for _ in range(rounds):
            bench.keyed, bench.verdicts, doubts = 0, [], bench.suffered["alert check_felt"]
            felt = dealer.play_round(checker.round_opens)
            bench.read_journal()
            checker.round_ends(felt)
            alerted = (
                any(each.mismatch for each in bench.verdicts) or bench.suffered["alert check_felt"] > doubts
            )
            tally.update(rounds=1, wars=len(felt.dealer) > 1, keyed=bench.keyed > 0, alerted=alerted)
            if bench.keyed or alerted:
                print(
                    felt.number,
                    bench.keyed,
                    {each.mismatch for each in bench.verdicts},
                    [(each.card, each.lies) for each in felt.drawn],
                    flush=True,
                )
            # The cards are swept away before the next are dealt.
            bench.wait(1)
    return tally, bench.delays
