import json
import os
import signal

import pytest

from tests.process import Headless, run
from tests.staged import write_config


@pytest.fixture
def table(tmp_path):
    with Headless(tmp_path) as table:
        yield table


def start(table):
    table.do("load_shoe")
    table.draw("QS")
    table.do("wager", seat=1, initial=25, tie="5.00")


def test_killed_in_every_phase_the_table_comes_back_where_it_was(table):
    steps = [
        ("no_shoe", lambda: None),
        ("burn", lambda: table.do("load_shoe")),
        (
            "betting",
            lambda: (table.draw("QS"), table.do("wager", seat=1, initial=25, tie=5), table.draw("7D")),
        ),
        ("dealing", lambda: table.do("deal")),
        ("decision", lambda: table.draw("7C JH")),
        ("war", lambda: (table.do("decide", seat=1, choice="war"), table.draw("KS TH AH"))),
        ("betting", lambda: table.draw("2D")),
    ]
    for phase, step in steps:
        step()
        before = table.view
        table.kill()
        table.start()
        table.do("confirm_felt")
        assert table.view == before
        assert before["phase"] == phase
    [settled] = [line for line in table.said if line["type"] == "settled"]
    assert settled["seats"] == [{"seat": 1, "cards": ["7D", "AH"], "net": "75.00"}]
    assert [json.loads(run("export", "rounds", "--config", table.config).stdout)] == [settled]
    shown = json.dumps(table.said) + (table.config.parent / "data" / "table.log").read_text()
    assert not [burn for burn in ("QS", "JH", "KS", "TH") if burn in shown]


def test_settled_lines_come_first_then_one_view_then_the_answer(table):
    start(table)
    table.do("deal")
    table.draw("AH")
    assert [line["type"] for line in table.do("card", card="2C")] == ["settled", "view", "done"]


def test_every_bad_line_gets_one_refusal_that_names_the_cause(table):
    lines = {
        b"": "not JSON",
        b"\xff\xfe\x00": "not JSON",
        b"[" * 9_000: "not JSON",
        b"[1]": "JSON object",
        b"x" * 100_000: "at most 16,384 bytes",
        b'{"do": "deel"}': "did you mean deal",
        b'{"do": "wager", "seat": 1, "intial": 5}': "did you mean initial",
        b'{"do": "wager", "seat": true, "initial": 5}': "seat",
        b'{"do": "wager", "seat": 1}': "initial is missing",
        b'{"do": "wager", "seat": 1, "initial": -5}': "from 0 to 1,000,000",
        b'{"do": "wager", "seat": 1, "initial": 5.001}': "two decimals",
        b'{"do": "wager", "seat": 1, "initial": NaN}': "two decimals",
        b'{"do": "card", "card": "1X"}': "a card is a rank",
        b'{"do": "sign_in", "badge": "\\ud800"}': "badge",
        b'{"do": "void_round", "reason": "x", "approver": {"badge": "floor", "pin": "9999"}}': "do not match",
    }
    for line, cause in lines.items():
        [answer] = table.send(line)
        assert answer["type"] == "refused"
        assert cause in answer["reason"]
    table.do("load_shoe")


@pytest.mark.parametrize("stop", [lambda p: p.stdin.close(), lambda p: os.kill(p.pid, signal.SIGTERM)])
def test_it_exits_cleanly_at_the_end_of_its_input_and_on_sigterm(table, stop):
    stop(table.process)
    assert table.process.wait() == 0


def test_a_second_process_is_refused_and_the_first_goes_on(table):
    second = run("table", "--config", table.config, "--headless", input="")
    assert (second.returncode, second.stdout) == (1, "")
    assert "already running" in second.stderr
    assert "Traceback" not in second.stderr
    table.do("load_shoe")


def test_a_saved_table_toml_is_taken_up_or_its_mistake_is_shown(table):
    write_config(table.config.parent, rules={"tie_odds": 12})
    table.do("load_shoe")
    assert table.view["rules"]["tie_odds"] == 12
    for sections, cause in (
        ({"rules": {"tie_odds": 9}}, "tie_odds"),
        ({"table": {"id": "CW-002"}}, "restart"),
    ):
        write_config(table.config.parent, **sections)
        table.until(lambda line, cause=cause: any(cause in alert["text"] for alert in line["alerts"]))
    assert table.view["rules"]["tie_odds"] == 12


@pytest.mark.parametrize("command", [["verify"], ["export", "rounds"]])
def test_reading_a_table_that_never_ran_says_so_and_makes_nothing(tmp_path, command):
    done = run(*command, "--config", write_config(tmp_path))
    assert (done.returncode, "not been started" in done.stderr) == (1, True)
    assert not (tmp_path / "data").exists()
