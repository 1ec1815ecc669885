import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from dealer_assist.journal.database import is_running
from dealer_assist.table.storage.record import read_record
from tests.process import Headless, run, wait_until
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
        b'{"do": "wager", "seat": 1, "initial": -5}': "from 0 to 100,000,000,000",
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


def rounds_recorded(table):
    with read_record(table.config.parent / "data") as record:
        return sum(row.kind == "round_settled" for row in record.journal.rows())


def deal_unread(table, rounds):
    """Megabytes of views, which nobody reads."""
    start(table)
    for seat in range(2, 10):
        table.do("wager", seat=seat, initial=25)
    for number in range(1, rounds + 1):
        table.send_cards("AH KH QH JH TH 9H 8H 7H 6H 2C")
        wait_until(lambda number=number: rounds_recorded(table) == number)


def test_cards_and_commands_go_on_with_no_reader_and_one_that_comes_back_is_told_it_all(table):
    deal_unread(table, 25)
    table.process.stdin.write(b"nonsense\n" * 3_000 + b'{"do": "wager", "seat": 1, "initial": 77}\n')
    table.process.stdin.close()
    wait_until(lambda: not is_running(table.config.parent / "data"))
    lines = [json.loads(line) for line in table.lines]
    assert [line["round"] for line in lines if line["type"] == "settled"] == list(range(1, 26))
    kinds = [line["type"] for line in lines]
    assert (kinds.count("refused"), kinds[-2:], table.process.wait()) == (3_000, ["view", "done"], 0)
    assert (lines[-2]["cards_drawn"], "77.00" in json.dumps(lines[-2]["seats"])) == (251, True)
    assert kinds.count("view") < 250


def test_sigterm_ends_a_table_whose_output_and_errors_are_both_blocked(tmp_path):
    with Headless(tmp_path, popen={"stderr": subprocess.STDOUT}) as table:
        deal_unread(table, 4)
        # The pipe's last page may have room for a short line.
        with Path(f"/proc/{table.process.pid}/fd/2").open("wb", buffering=0) as errors:
            os.set_blocking(errors.fileno(), False)
            while errors.write(b" "):
                pass
        table.process.terminate()
        assert table.process.wait() == 0
        table.lines.close()


def test_a_reader_that_has_gone_for_good_stops_no_card_and_no_exit(table):
    start(table)
    table.lines.close()
    table.process.stdout.close()
    table.send_cards("AH 2C")
    wait_until(lambda: rounds_recorded(table) == 1)
    table.send_cards("KH 3C")
    wait_until(lambda: rounds_recorded(table) == 2)
    table.process.stdin.close()
    assert table.process.wait() == 0
