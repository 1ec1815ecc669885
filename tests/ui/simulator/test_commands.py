"""`demo` and `simulate` as a user runs them."""

import json
import os
import subprocess
import sys
from itertools import takewhile

import pytest

PROGRAM = [sys.executable, "-c", "from ui.cli import main; main()"]
NO_DISPLAY = {
    name: value for name, value in os.environ.items() if "DISPLAY" not in name and name != "QT_QPA_PLATFORM"
} | {"PYTHONUTF8": "1"}


def run(*words):
    return subprocess.run([*PROGRAM, *words], capture_output=True, encoding="utf-8", env=NO_DISPLAY, input="")


def start(*words):
    pipe = subprocess.PIPE
    return subprocess.Popen([*PROGRAM, *map(str, words)], stdin=pipe, stdout=pipe, text=True, bufsize=1)


def test_with_no_display_the_demo_says_so_and_deals_what_the_seed_always_deals():
    fallen_back = run("demo", "--rounds", "2", "--seed", "3")
    asked = run("demo", "--rounds", "2", "--seed", "3", "--headless")
    assert (fallen_back.returncode, asked.returncode, asked.stderr) == (0, 0, "")
    assert "there is no display" in fallen_back.stderr
    assert fallen_back.stdout == asked.stdout
    assert [line for line in asked.stdout.splitlines() if line.startswith("Round ")][-1] == "Round 2"
    assert "PAY " in asked.stdout


def test_the_demo_plays_in_a_currencys_usual_house_or_in_a_tables_own(tmp_path):
    (config := tmp_path / "table.toml").write_text(
        '[table]\nid = "T"\nminimum = 2500\nmaximum = 250000\n[rules]\npreset = "even-money"\n'
        '[shoe]\ndriver = "manual"\n[shuffler]\ndriver = "manual"\n'
        '[house]\ncurrency = "EUR"\nlocale = "de_DE"\ncash_report_level = 0\n'
        '[house.chips]\n500 = "red"\n1250 = "#7a1fa2"\n'
    )
    for option, currency, call in (
        (("--currency", "krw"), "KRW", "PAY 50,000"),
        (("--config", config), "EUR", "TAKE 12.500"),
    ):
        said = run("demo", "--headless", "--rounds", "1", "--seed", "3", *option).stdout
        assert f"Amounts are in {currency}." in said
        assert f"{call}\n" in said


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("demo --preset macao", "did you mean macau?"),
        ("demo --currency jpy", "init --currency JPY"),
        ("simulate --shoe angel", "did you mean angel-eye?"),
        ("simulate --socket --folder ports", "with --socket there are none"),
    ],
)
def test_a_wrong_option_names_its_cause(words, cause):
    result = run(*words.split())
    assert result.returncode == 1
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_table_can_be_pointed_at_the_ports_that_simulate_prints(tmp_path):
    with start(
        "simulate", "--headless", "--preset", "even-money", "--shoe", "angel-eye", "--socket"
    ) as simulator:
        try:
            settings = "".join(takewhile(lambda line: not line.startswith("# Type"), simulator.stdout))
            config = tmp_path / "table.toml"
            config.write_text(
                f'[table]\nid = "T"\npractice = true\n[rules]\npreset = "even-money"\n{settings}'
            )
            with start("table", "--headless", "--config", config) as table:
                lines = map(json.loads, table.stdout)
                next(line for line in lines if line["devices"]["shoe"] == "online")
                table.stdin.write('{"do": "load_shoe"}\n{"do": "wager", "seat": 1, "initial": 5}\n')
                for _ in range(2):
                    next(line for line in lines if line["type"] == "done")
                simulator.stdin.write("draw nine\ndraw 2\nquit\n")
                shown = next(line["round"] for line in lines if line["round"] and line["type"] == "view")
            said = [line.strip() for line in simulator.stdout if not line.startswith("#")]
            assert simulator.wait() == 0
        finally:
            simulator.kill()
    assert said == [
        "draw takes a number of cards from 1 to 1,000.",
        *(each["card"] for each in shown["draws"]),
    ]
