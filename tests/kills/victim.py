"""The real headless table, with a shoe on a pty, killed with SIGKILL and started again on the same journal.

Kills are aimed and placed from outside, by the locks that SQLite takes on its -shm file.
"""

import fcntl
import json
import os
import shutil
import signal
import sqlite3
import struct
import subprocess
import termios
import time
import tty
from contextlib import closing, suppress
from itertools import count
from random import Random

from dealer_assist.config import load_config
from dealer_assist.game.cards import DECK
from dealer_assist.game.money import Money
from tests.kills.shown import Shown
from tests.process import PROGRAM
from tests.staged import APPROVED, write_config

# Bytes of the -shm file, from SQLite's "WAL-mode File Format".
_WRITING, _CHECKPOINTING, _OPEN = 120, 121, 128
_FLOCK = struct.Struct("hhqqi4x")


class Victim:
    """Each kill starts the table, kills it, and returns where that fell. Each start checks the last kill."""

    def __init__(self, folder, seed):
        self.config, self._random = load_config(write_config(folder)), Random(seed)
        self.shown, self.journal = Shown(self.config), self.config.data / "journal.sqlite"
        self._shoe, self._far_end = os.openpty()
        tty.setraw(self._far_end)
        (folder / "shoe").symlink_to(os.ttyname(self._far_end))
        self._process, self._cents = None, count(1)

    def close(self):
        if self._process:
            self._process.kill()
            self._process.__exit__(None, None, None)
        os.close(self._shoe)
        os.close(self._far_end)

    def kill_in_first_start(self):
        self._start()
        self._spin(lambda: self._locked(_WRITING), seconds=60)
        self._pause(0.03)
        self._freeze()
        return self._kill("first start", writing="commit" if self._has_its_tables() else "migration")

    def kill_in_restart(self):
        self._start()
        self._spin(lambda: self._locked(_OPEN), seconds=60)
        self._pause(0.15)
        return self._kill("restart")

    def kill_in_snapshot(self):
        """With none left in a long journal, a snapshot is the first thing written after the first view."""
        self.sql("DELETE FROM snapshot")
        self._start()
        self._read()
        self._spin(lambda: self._locked(_WRITING), seconds=0.2)
        self._pause(0.0005)
        return self._kill("after the first view", writing="snapshot")

    def kill_in_play(self, bursts=None, *, in_a_commit=False):
        lost = self.restart()
        assert not lost, lost
        for _ in range(bursts or self._random.randrange(1, 20)):
            self._burst()
            while self._read()["type"] not in ("done", "refused"):
                pass
        self._burst()
        self._pause(0.01)
        if in_a_commit:
            self._burst()
            self._spin(lambda: self._locked(_WRITING), seconds=0.2)
            self._pause(0.0003)
        return self._kill("play")

    def restart(self):
        """Leaves the table running. Returns whatever it had shown and has now lost."""
        self._start()
        while self._read()["devices"]["shoe"] != "online":
            pass
        return self.shown.losses()

    def sql(self, script):
        with closing(sqlite3.connect(self.journal)) as file:
            file.executescript(script)

    def _start(self):
        termios.tcflush(self._far_end, termios.TCIFLUSH)
        command = [PROGRAM, "table", "--headless", "--config", self.config.path]
        # A pipe this wide never holds the table up, so no kill is spent on a table that waits for the test.
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, pipesize=2**20
        )

    def _read(self):
        text = self._process.stdout.readline()
        assert text, "The table ended by itself."
        self.shown.lines.append(said := json.loads(text))
        if said["type"] == "view":
            self._view = said
        return said

    def _burst(self):
        """Cards and a command, which race each other to the table."""
        cards, command = self._random.choices(DECK, k=self._random.randint(1, 5)), self._command()
        self.shown.cards += cards
        self.shown.commands.append(command)
        os.write(self._shoe, "".join(f"[Game]<Card:{card}>" for card in cards).encode())
        os.write(self._process.stdin.fileno(), f"{json.dumps(command)}\n".encode())

    def _command(self):
        view, chance = self._view, self._random
        if view["phase"] == "no_shoe":
            return {"do": "load_shoe"}
        if view["phase"] == "decision":
            tied = next(
                hand for hand in view["round"]["hands"] if hand["may_decide"] and not hand["decision"]
            )
            return {
                "do": "decide",
                "seat": tied["seat"],
                "choice": chance.choice(["war", "war", "surrender"]),
            }
        seat = chance.randint(1, 3)
        if not any(each["wager"] for each in view["seats"]):
            # The cards may have won the race, and then a first wager needs the floor.
            return {"do": "wager", "seat": seat, "initial": 25, "tie": 5, "approver": APPROVED["approver"]}
        if any(alert["code"] == "check_felt" for alert in view["alerts"]):
            return {"do": "confirm_felt"}
        if view["cards_drawn"] > 230 and not view["last_round"]:
            return {"do": "cover_card"}
        choices = (
            {"do": "buy_in", "seat": seat, "amount": str(Money(next(self._cents)))},
            {"do": "wager", "seat": seat, "initial": chance.randint(5, 500)},
            {"do": "void_round", **APPROVED},
        )
        return chance.choices(choices, weights=(20, 20, 1))[0]

    def _pause(self, longest):
        time.sleep(self._random.uniform(0, longest))

    def _spin(self, condition, seconds):
        """A moment that is missed only moves the kill, and the tally then says so."""
        deadline = time.monotonic() + seconds
        while not condition() and time.monotonic() < deadline and self._process.poll() is None:
            time.sleep(0.0001)

    def _locked(self, byte):
        with suppress(FileNotFoundError), self.journal.with_name("journal.sqlite-shm").open("rb") as file:
            asked = _FLOCK.pack(fcntl.F_WRLCK, os.SEEK_SET, byte, 1, 0)
            return _FLOCK.unpack(fcntl.fcntl(file, fcntl.F_GETLK, asked))[0] != fcntl.F_UNLCK
        return False

    def _freeze(self):
        """It never runs again, so this is the instant of the kill, held still to be looked at."""
        assert self._process.poll() is None, "The table ended by itself."
        self._process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self._process.pid, os.WSTOPPED | os.WNOWAIT)

    def _has_its_tables(self):
        # From a copy, so that the table itself is the first to meet what the kill leaves.
        copy = shutil.copytree(self.config.data, self.config.data.with_name("copy"), dirs_exist_ok=True)
        with closing(sqlite3.connect(copy / self.journal.name)) as file:
            return bool(file.execute("SELECT count(*) FROM sqlite_master").fetchone()[0])

    def _kill(self, during, writing="commit"):
        self._freeze()
        inside = writing if self._locked(_WRITING) else "checkpoint" if self._locked(_CHECKPOINTING) else None
        with self._process as process:
            process.kill()
            *whole, _cut_short = process.stdout.read().split(b"\n")
        self.shown.lines += map(json.loads, whole)
        self._process = None
        return f"{during}, inside a {inside}" if inside else during
