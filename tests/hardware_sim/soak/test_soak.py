"""Simulator, bytes, the drivers' codecs, the table, its journal and the pit, on a fake clock."""

import json
import os
import pty
import subprocess
from collections import Counter

import pytest

from dealer_assist.game.presets import PRESETS, house_rules
from dealer_assist.mistakes import Mistake
from hardware_sim.faults import Fault
from hardware_sim.soak import run as soaking
from hardware_sim.soak.games import Game
from hardware_sim.soak.houses import odd_house, usual_house
from hardware_sim.soak.run import soak
from tests.process import PROGRAM, run
from ui.cli.soak import soak as soak_command


def test_full_tables_in_won_with_every_fault_and_mistake(tmp_path):
    game = Game(house_rules("pennsylvania"), seats=7, late_change_limit=25, house=usual_house("KRW"))
    happened = soak(tmp_path, 1, 220, game=game, trouble=1)
    assert (happened["round"], happened["hand"] > 5 * 220) == (220, True)
    faults = [fault.name.lower() for fault in Fault if fault.part not in ("breach", "chips")]
    expected = [*faults, "war", "void", "relief", "review", "restart", "pit_outage", "correction"]
    expected += ["3 faults in a round", "carried amount put right later", "alert load_due"]
    markers = ["issued", "repaid in part", "repaid in full", "void", "passed", "refused", "in mid-round"]
    expected += [f"marker {what}" for what in markers]
    expected += [f"pit question {how}" for how in ("approved", "denied", "left to lapse")]
    expected += ["pit pause done", "pit resume done", "pit set_limits done", "pit answer_dealer refused"]
    alerts = ["storage_failed", "check_felt", "unread_card", "decision_due", "batch_count", "shuffler_fault"]
    assert [each for each in expected + [f"alert {code}" for code in alerts] if not happened[each]] == []


def test_one_journal_through_many_rule_sets_devices_and_currencies(tmp_path, monkeypatch):
    monkeypatch.setattr(soaking, "LONGEST_SHIFT", 7)
    monkeypatch.setattr(soaking, "_MARKERS", 1)
    happened = soak(tmp_path, 2, 65, trouble=0.7)
    assert happened["shift"] > 12
    expected = (
        "seats_only",
        "new chips",
        "new currency",
        "alert chips_pending",
        "marker repaid after its shift",
        "leaver disabled",
    )
    assert [each for each in expected if not happened[each]] == []


def test_computers_are_lost_and_the_pits_books_still_equal_the_felts(tmp_path, monkeypatch):
    for name, often in {
        "LONGEST_SHIFT": 15,
        "_BACKUPS": 0.4,
        "_LOST_COMPUTERS": 0.4,
        "_EMPTY_STARTS": 1,
        "_MARKERS": 1,
    }.items():
        monkeypatch.setattr(soaking, name, often)
    happened = soak(tmp_path, 4, 50)
    assert all(
        happened[each]
        for each in ("restore from a backup", "restore from the pit", "new computer with no restore")
    )


def test_a_shift_with_no_trouble_never_doubts_the_felt_even_in_awkward_chips(tmp_path):
    house = odd_house("EUR", "de_DE", (10, 25, 100, 250, 1000), unit=25)
    happened = soak(tmp_path, 2, 40, game=Game(house_rules(), house=house), trouble=0)
    assert happened["shoe"] > 1
    assert {each for each in happened if each.startswith("alert")} <= {"alert shuffler_waiting"}


@pytest.mark.parametrize("preset", [preset for preset in PRESETS if preset != "pennsylvania"])
def test_every_other_preset(tmp_path, preset):
    game = Game(house_rules(preset), shoe="manual" if preset == "home" else "beetek")
    assert soak(tmp_path, 3, 15, game=game, trouble=0.6)["war"]


def test_a_table_with_a_chip_sensor(tmp_path):
    happened = soak(tmp_path, 1, 12, game=Game(house_rules(), seats=5, chip_sensor=True))
    assert all(happened[each] for each in ("war with no key", "alert late_bet", "alert mispay"))


def test_a_kitchen_table_reshuffles_when_told_and_plays_session_after_session(tmp_path):
    rules = house_rules("home", session_rounds=10, second_tie="war_again", surrender=False)
    happened = soak(tmp_path, 7, 30, game=Game(rules, shoe="manual"), trouble=0)
    assert happened["alert reshuffle_due"] > 2
    assert happened["alert session_over"] == 3


def test_the_dealer_brings_in_new_cards_when_the_old_ones_are_due_out(tmp_path):
    assert soak(tmp_path, 8, 45, game=Game(house_rules(card_hours=1)), trouble=0)["alert cards_expiring"]


def test_a_seed_replays_in_another_process_and_leaves_nothing_behind(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    asked = run(
        "soak", "--seed", 5, "--seeds", 2, "--rounds", 20, "--json", env=os.environ | {"TMPDIR": scratch}
    )
    first, second = map(json.loads, asked.stdout.splitlines())
    assert (asked.returncode, asked.stderr, first["seed"], second["seed"]) == (0, "", 5, 6)
    assert Counter(first["happened"]) != Counter(second["happened"]) == soak(tmp_path, 6, 20)
    assert list(first["happened"]) == sorted(first["happened"])
    assert list(scratch.iterdir()) == []


def test_a_run_goes_on_from_its_results(tmp_path, capsys):
    results = tmp_path / "results.jsonl"
    long_enough, too_short = (json.dumps({"seed": n, "happened": {"round": 3 - n}}) for n in (1, 2))
    results.write_text(f'{long_enough}\n{too_short}\n{{"seed": 2, "happ')
    for _ in range(2):
        soak_command(rounds=2, seeds=2, as_json=True, results=results)
    (said,) = capsys.readouterr().out.splitlines()
    assert json.loads(said)["seed"] == 2
    assert results.read_text().splitlines()[3:] == [said]


def test_results_go_in_no_other_file(tmp_path):
    (other := tmp_path / "table.toml").write_text("[table]")
    for wrong, message in ((other, "something other"), (tmp_path, "Cannot keep")):
        with pytest.raises(Mistake, match=message):
            soak_command(results=wrong)
    assert other.read_text() == "[table]"


def test_a_terminal_gets_a_progress_bar():
    screen, far_end = pty.openpty()
    command = [PROGRAM, "soak", "--seed", "5", "--rounds", "3"]
    said = subprocess.check_output(command, stderr=far_end, env=os.environ | {"TERM": "xterm"}, text=True)
    assert said.startswith("Seed 5 passed. Rounds 3, hands a round ")
    assert b"0/3" in os.read(screen, 65_536)
    os.close(screen)
    os.close(far_end)
