"""The real `dealer-assist` command in a process of its own, with a shoe on a pty."""

import json
import os
import subprocess
import sys
import time
import tty
from pathlib import Path

from tests.staged import write_config

PROGRAM = Path(sys.executable).with_name("dealer-assist")


def run(*arguments, **options):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, **options)


def run_bound_by_modes(*arguments, **options):
    """Root would ignore a file's mode, so it gives up that right."""
    rights = "-dac_override,-dac_read_search"
    bound = ["setpriv", f"--bounding-set={rights}", f"--inh-caps={rights}"] if os.geteuid() == 0 else []
    return subprocess.run([*bound, PROGRAM, *map(str, arguments)], capture_output=True, text=True, **options)


def wait_until(holds, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return found


class Headless:
    """Reads the table's lines only when waiting for one, so a test never races it."""

    def __init__(self, folder, *, popen=None, **sections):
        self._popen = popen or {}
        self.config = write_config(folder, **sections)
        self.shoe, self._far_end = os.openpty()
        tty.setraw(self._far_end)
        (folder / "shoe").symlink_to(os.ttyname(self._far_end))
        self.said = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        os.close(self.shoe)
        os.close(self._far_end)

    def start(self):
        command = [PROGRAM, "table", "--config", self.config, "--headless"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, bufsize=0, **pipes | self._popen)
        self.lines = os.fdopen(self.process.stdout.fileno(), "rb", closefd=False)
        self.until(lambda line: line["type"] == "view" and line["devices"]["shoe"] == "online")

    def kill(self):
        """Returns every whole line that the table had got out."""
        self.process.kill()
        rest = [] if self.lines.closed else self.lines.read().split(b"\n")[:-1]
        self.lines.close()
        self.process.__exit__(None, None, None)
        return [json.loads(line) for line in rest]

    def send(self, text):
        """The lines that a command causes, ending with its answer."""
        self.process.stdin.write(text + b"\n")
        return self.until(lambda line: line["type"] in ("done", "refused"))

    def do(self, verb, **fields):
        lines = self.send(json.dumps({"do": verb, **fields}).encode())
        assert lines[-1] == {"type": "done"}
        return lines

    def send_cards(self, cards):
        os.write(self.shoe, "".join(f"[Game]<Card:{card}>" for card in cards.split()).encode())

    def draw(self, cards):
        total = self.view["cards_drawn"] + len(cards.split())
        self.send_cards(cards)
        return self.until(lambda line: line.get("cards_drawn") == total)

    def until(self, wanted):
        start = len(self.said)
        while len(self.said) == start or not wanted(self.said[-1]):
            self.said.append(json.loads(self.lines.readline()))
        return self.said[start:]

    @property
    def view(self):
        return next(line for line in reversed(self.said) if line["type"] == "view")
