"""Simulator, bytes, the drivers' codecs, the table and its journal, on a fake clock."""

import pytest

from dealer_assist.game.presets import PRESETS, house_rules
from hardware_sim.faults import Fault
from tests.ui.soak.random_rules import random_table
from ui.soak.run import soak


@pytest.mark.timeout(1200)
def test_two_thousand_rounds_with_every_fault_and_mistake(tmp_path):
    happened = soak(tmp_path, house_rules("pennsylvania"), seed=1, rounds=2000)
    assert happened["round"] == 2000
    faults = [fault.name.lower() for fault in Fault if fault.part != "breach"]
    expected = [*faults, "war", "void", "relief", "restart"]
    alerts = ["storage_failed", "check_felt", "unread_card", "decision_due", "batch_count", "shuffler_fault"]
    assert [each for each in expected + [f"alert {code}" for code in alerts] if not happened[each]] == []


def test_a_shift_with_no_trouble_never_doubts_the_felt(tmp_path):
    happened = soak(tmp_path, house_rules(), seed=2, rounds=50, trouble=0)
    assert happened["shoe"] > 1
    assert {each for each in happened if each.startswith("alert")} <= {"alert shuffler_waiting"}


def test_a_seed_replays_the_same_shift(tmp_path):
    first, again, other = (
        soak(tmp_path / str(run), house_rules(), seed, rounds=12, trouble=1)
        for run, seed in enumerate((5, 5, 6))
    )
    assert first == again != other


@pytest.mark.parametrize("preset", [preset for preset in PRESETS if preset != "pennsylvania"])
def test_every_other_preset(tmp_path, preset):
    shoe = "manual" if preset == "home" else "beetek"
    assert soak(tmp_path, house_rules(preset), seed=3, rounds=30, shoe=shoe, trouble=0.6)["war"]


@pytest.mark.parametrize(
    ("shoe", "shuffler"), [("angel-eye", "lamp"), ("barcode", "manual"), ("barcode-digits", "serial")]
)
def test_every_other_driver(tmp_path, shoe, shuffler):
    rules = house_rules(decks_per_shoe=2, enforce_regulation=False)
    assert soak(tmp_path, rules, seed=4, rounds=30, shoe=shoe, shuffler=shuffler, trouble=0.8)["shoe"] > 2


@pytest.mark.parametrize("seed", range(8))
def test_any_rule_set(tmp_path, seed):
    rules, devices = random_table(seed)
    assert soak(tmp_path, rules, seed, rounds=20, trouble=0.6, **devices)["round"] == 20


def test_a_kitchen_table_reshuffles_when_told_and_plays_session_after_session(tmp_path):
    rules = house_rules("home", session_rounds=10, second_tie="war_again", surrender=False)
    happened = soak(tmp_path, rules, seed=7, rounds=30, shoe="manual", trouble=0)
    assert happened["alert reshuffle_due"] > 2
    assert happened["alert session_over"] == 3


def test_the_dealer_brings_in_new_cards_when_the_old_ones_are_due_out(tmp_path):
    happened = soak(tmp_path, house_rules(card_hours=1), seed=8, rounds=45, trouble=0)
    assert happened["new_cards"]
