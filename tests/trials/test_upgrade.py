"""The manual's upgrade, from the released program itself: its pit first, then its table, killed in a war.

It needs git and the package index.
"""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.postgres import running_postgres
from tests.trials.test_install import CLEAN, PYTHON, call, cloned
from tests.waiting import until

pytestmark = pytest.mark.timeout(1_800)

RELEASED = "6ce5ca9"
TODAYS = Path(sys.executable).with_name("dealer-assist")
PASSWORD = "pale-otter-lantern-90"
MANAGER = {"badge": "M-1", "pin": "480213"}
TABLE = """
[table]
id = "CW-01"
practice = false
[rules]
preset = "pennsylvania"
[shoe]
driver = "manual"
[shuffler]
driver = "manual"
[pit]
url = "{}"
"""


@pytest.fixture
def released(tmp_path):
    call("git", "checkout", "--quiet", RELEASED, cwd=(clone := cloned(tmp_path)))
    call(PYTHON, "-m", "venv", "released", cwd=tmp_path)
    call(tmp_path / "released/bin/pip", "install", "--no-compile", clone, cwd=tmp_path)
    return tmp_path / "released/bin/dealer-assist"


@contextmanager
def table_run_by(program, folder):
    """Gives a way to send it a command. At the end it is killed."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([program, "table", "--headless"], cwd=folder, env=CLEAN, **pipes) as table:

        def do(command, **fields):
            print(json.dumps({"do": command, **fields}), file=table.stdin, flush=True)
            lines = map(json.loads, table.stdout)
            answer = next(line for line in lines if line["type"] in ("done", "refused"))
            assert answer["type"] == "done", answer

        try:
            yield do
        finally:
            table.kill()


def open_up(do):
    do("add_staff", name="Zoë O’Neill", role="manager", **MANAGER)
    do("add_staff", name="Ravi Patel", role="dealer", badge="D-2", approver=MANAGER)
    do("sign_in", badge="D-2")
    do("open_table", chips={"25": 100}, approver=MANAGER)
    do("register_cards", colours=["red", "blue"], approver=MANAGER)
    do("load_shoe")
    do("burn")
    do("wager", seat=1, initial=25)


def deal(do, *cards):
    for card in cards:
        do("card", card=card)


def test_a_released_table_deals_on_past_its_upgraded_pit_and_then_finishes_its_war(released, tmp_path):
    def run(program, *arguments):
        return call(program, *arguments, cwd=tmp_path)

    def nets(program, *where):
        rounds = map(json.loads, run(program, "export", "rounds", *where).splitlines())
        return [round["seats"][0]["net"] for round in rounds]

    with running_postgres() as server:
        database, log = server.new_name(), tmp_path / "data" / "table.log"
        owner, in_pit = server.url(database), ("--pit", server.url(database), "--table", "CW-01")
        (tmp_path / "password").write_text(PASSWORD)
        (tmp_path / "table.toml").write_text(TABLE.format(server.url(database, "cw01", PASSWORD)))
        run(released, "pit", "init", "--pit", owner)
        run(released, "pit", "enrol", "cw01", *in_pit, "--password-file", "password")

        with table_run_by(released, tmp_path) as do:
            open_up(do)
            deal(do, "KD", "5C")
            until(lambda: "CW-01" in run(released, "pit", "verify", "--pit", owner))
            until(lambda: nets(released, *in_pit) == ["25.00"])
            run(TODAYS, "pit", "init", "--pit", owner)
            deal(do, "2D", "9C")
        with table_run_by(released, tmp_path) as do:
            do("deal")
            deal(do, "7D", "7C")
            do("decide", seat=1, choice="war")
            do("burn", count=3)
            deal(do, "AS")
            until(lambda: "Upgrade this one" in log.read_text())

        with table_run_by(TODAYS, tmp_path) as do:
            deal(do, "3H")
            do("fill", chips={"25": 20}, approver=MANAGER)
            until(lambda: len(nets(TODAYS, *in_pit)) == 3)
        assert nets(TODAYS) == nets(TODAYS, *in_pit) == ["25.00", "-25.00", "25.00"]
        assert "whole" in run(TODAYS, "verify")
        run(TODAYS, "pit", "verify", "--pit", owner)
