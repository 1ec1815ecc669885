"""A checker that cannot fail proves nothing, so each kind of bug is planted and has to be caught."""

from dataclasses import replace

import pytest

from dealer_assist.game.presets import house_rules
from dealer_assist.table.record import Record
from dealer_assist.table.state import State
from hardware_sim.checker import Checker, Discrepancy
from hardware_sim.faults import Fault
from hardware_sim.rig import Rig
from hardware_sim.shoe import Shoe
from ui.soak import bench, run
from ui.soak.run import soak

RULES = house_rules("macau", burn_each_round=1)


def caught(folder, message, rounds=8, trouble=0):
    with pytest.raises(Discrepancy, match=f"^Seed 1, after .*{message}"):
        soak(folder, RULES, seed=1, rounds=rounds, trouble=trouble)


@pytest.fixture
def tamper(monkeypatch):
    """Changes the table's lines of one type on their way out, knowing every card that was drawn."""
    drawn, draw, lines_of = [], Shoe.draw, bench.lines_of
    monkeypatch.setattr(Shoe, "draw", lambda shoe: drawn.append(draw(shoe)) or drawn[-1])

    def plant(kind, change):
        def changed(report):
            lines = lines_of(report)
            for line in lines:
                if line["type"] == kind and line["round"]:
                    change(line, drawn)
            return lines

        monkeypatch.setattr(bench, "lines_of", changed)

    return plant


def calls(view):
    return [call for hand in view["round"]["hands"] for call in hand["calls"]]


def always(monkeypatch, fault):
    monkeypatch.setattr(Rig, "can_stage", lambda _, each: each is fault)


def test_a_table_that_pays_by_other_rules(tmp_path, monkeypatch):
    table = run.practice_table
    generous = house_rules("macau", burn_each_round=1, tie_odds=11)
    monkeypatch.setattr(run, "practice_table", lambda *given: replace(table(*given), rules=generous))
    caught(tmp_path, "the felt says", rounds=200)


def test_a_right_net_with_a_wrong_call(tmp_path, tamper):
    tamper("view", lambda view, _: [call.update(action="push") for call in calls(view)[:1]])
    caught(tmp_path, "calls come to")


def test_chips_that_do_not_make_the_payment(tmp_path, tamper):
    tamper("view", lambda view, _: [call.update(chips={"0.25": 1}) for call in calls(view)])
    caught(tmp_path, "do not make")


def test_a_correction_that_calls_no_difference(tmp_path, tamper, monkeypatch):
    always(monkeypatch, Fault.WRONG_AMOUNT)
    tamper("view", lambda view, _: [hand.update(difference="0.00") for hand in view["round"]["hands"]])
    caught(tmp_path, "calls come to", trouble=1)


def test_a_burn_named_in_a_line(tmp_path, tamper):
    tamper("view", lambda view, drawn: view.update(dealer=f"Burned the {drawn[0].card}."))
    caught(tmp_path, "is named in a view line")


def test_a_burn_shown_whose_value_is_also_face_up(tmp_path, tamper):
    def show_burn(view, _):
        for card in view["round"]["draws"]:
            if card["place"]["kind"] == "burn" and view["round"]["dealer"]:
                card["card"] = view["round"]["dealer"][0]["card"]

    tamper("view", show_burn)
    caught(tmp_path, "held or burned, and its value is shown")


def test_a_preview_that_turns_a_card_over(tmp_path, tamper, monkeypatch):
    always(monkeypatch, Fault.WRONG_AMOUNT)

    def turn_over(preview, _):
        burn, *_, up = preview["round"]["draws"]
        burn.update(up | {"draw": burn["draw"]})

    tamper("preview", turn_over)
    caught(tmp_path, "A preview of correct_wager turned over", trouble=1)


def test_a_burn_in_the_journal_whose_value_is_also_face_up(tmp_path, monkeypatch):
    ends = Checker.round_ends

    def leak(checker, felt):
        checker.read_entry(f'{{"data": {{"draw": {felt.drawn[0].draw}, "was": "{felt.dealer[0]}"}}}}')
        ends(checker, felt)

    monkeypatch.setattr(Checker, "round_ends", leak)
    caught(tmp_path, "which was face down")


def test_a_replay_that_gives_another_state(tmp_path, monkeypatch):
    monkeypatch.setattr(Record, "replay", lambda *_: State())
    caught(tmp_path, "full replay")


def test_a_round_missing_from_the_record(tmp_path, monkeypatch):
    rounds = Record.rounds
    monkeypatch.setattr(
        Record, "rounds", lambda record: (each for each in rounds(record) if each.number != 2)
    )
    caught(tmp_path, "The journal has round 2 as None")
