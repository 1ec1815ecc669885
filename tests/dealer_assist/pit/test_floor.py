"""Tiles and alerts, on both databases."""

from datetime import timedelta
from threading import Thread

import pytest

from dealer_assist.game.money import Money
from dealer_assist.mistakes import Mistake
from dealer_assist.pit import floor
from dealer_assist.pit.round_search import Search
from dealer_assist.pit.status import Totals
from dealer_assist.reports.day import read_day
from tests.pit import as_owner, as_shipped
from tests.staged import APPROVED
from tests.waiting import until
from ui.pit.cash_alerts import cash_alerts


def calls(watcher):
    return [alert for alert in watcher.look().alerts if alert.code in ("floor_called", "pit_asked")]


def test_a_look_renews_only_the_tiles_that_changed(stage, shipping, watcher):
    assert watcher.look().tiles == {}
    one, two = (shipping(stage(table={"id": name}).start(seat1=25)) for name in ("CW-01", "CW-02"))
    one.ship()
    two.ship()
    first = watcher.look()
    assert first.tiles.keys() == {"CW-01", "CW-02"}
    two.staged.draw("7S 7D")
    one.ship()
    two.ship()
    second = watcher.look()
    assert second.tiles["CW-01"] is first.tiles["CW-01"]
    assert second.tiles["CW-02"].status.view == as_shipped(two.staged.view)
    assert second.heard_at["CW-01"] > first.heard_at["CW-01"]
    assert second.tiles["CW-01"].status.cards_change_by == one.staged.now + timedelta(hours=24)
    assert watcher.look().tiles["CW-02"] is second.tiles["CW-02"]


def test_a_heartbeat_that_was_slow_to_commit_is_still_seen(stage, shipping, watcher, monkeypatch):
    monkeypatch.setattr(floor, "_TO_COMMIT", timedelta(hours=-1))
    assert watcher.look().tiles == {}
    shipping(stage()).ship()
    assert list(until(lambda: watcher.look().tiles)) == ["CW-01"]


def test_a_waiting_reader_is_woken(stage, shipping, watcher, monkeypatch):
    monkeypatch.setattr(floor, "_ALL_EVERY_SECONDS", 3600)
    monkeypatch.setattr(floor, "_TO_COMMIT", timedelta(hours=1))
    watcher.wait(0)
    ships = Thread(target=shipping(stage()).ship)
    ships.start()
    while not watcher.look().tiles:
        watcher.wait(3600)
    ships.join()
    assert list(watcher.look().tiles) == ["CW-01"]


def test_totals_follow_corrections_a_restart_and_the_gaming_day(stage, shipping, watcher):
    table = stage().start(seat1=(25, 5), seat2="12.50")
    ships = shipping(table)

    def totals():
        ships.ship()
        return watcher.look().tiles["CW-01"].totals

    table.draw("2S 2C KD   AS AC 3D   2S AC KD")
    assert totals() == Totals(3, Money(112_50), Money(42_50 - 32_50 + 17_50), pace=12)
    table.do("void_round", round=1, **APPROVED)
    table.do("correct_wager", round=2, seat=2, initial=100, **APPROVED)
    corrected = Totals(2, Money(162_50), Money(-120_00 + 17_50), pace=8)
    assert totals() == corrected
    ships = shipping(table)
    assert totals() == corrected
    table.wait(minutes=16)
    assert totals().pace == 0
    table.wait(hours=20)
    table.do("void_round", round=2, **APPROVED)
    assert totals() == Totals()


def test_the_houses_win_counts_wagers_for_the_dealer_as_the_books_do(stage, shipping, pit, watcher):
    table = stage().start()
    table.do("wager", seat=1, initial=25, for_dealer=5)
    table.draw("KS 2D")
    shipping(table).ship()
    [found], tile = pit.search(Search()), watcher.look().tiles["CW-01"]
    assert (
        tile.totals.win
        == found.win
        == read_day(pit.books("CW-01"), tile.status.day).play.win
        == Money(-30_00)
    )
    assert found.hands[0].net == Money(25_00)


def test_age_is_by_the_databases_clock_and_silence_is_an_alert(stage, shipping, watcher, monkeypatch):
    # The staged tables' own clocks are years out.
    ships, closed = shipping(stage()), shipping(stage(table={"id": "CW-02"}))
    ships.ship()
    closed.ship(stopped=True)
    monkeypatch.setattr(floor, "_SILENCE", timedelta(hours=1))
    seen = watcher.look()
    assert (timedelta(0) <= seen.age("CW-01") < timedelta(hours=1), seen.alerts) == (True, ())
    monkeypatch.setattr(floor, "_SILENCE", timedelta(seconds=-1))
    seen = watcher.look()
    [alert] = seen.alerts
    assert (alert.table, alert.code) == ("CW-01", "table_silent")
    assert (seen.tiles["CW-01"].silent, seen.tiles["CW-02"].silent) == (True, False)
    assert watcher.look().alerts == (alert,)
    ships.ship()
    assert watcher.look().alerts[0].key != alert.key


def test_an_acknowledged_alert_stays_so_through_a_restart_and_a_new_one_does_not(
    stage, shipping, pit, watcher
):
    table = stage()
    ships = shipping(table)
    ships.ship()
    table.wait(seconds=1)
    table.do("call_floor")
    ships.ship()
    [call] = calls(watcher)
    assert call.acknowledged is None
    pit.acknowledge(call.key)
    table.wait(seconds=1)
    table.restart()
    ships = shipping(table)
    ships.ship()
    [same] = calls(watcher)
    assert (same.key, same.acknowledged.who) == (call.key, pit.me.name)
    for on in (False, True):
        table.wait(seconds=1)
        table.do("call_floor", on=on)
        ships.ship()
    assert [alert.acknowledged for alert in calls(watcher)] == [None]


def test_a_question_that_replaces_another_is_a_new_call(stage, shipping, watcher):
    table = stage().start(seat1=25)
    table.draw("KS 2D")
    ships, keys = shipping(table), set()
    for reason in ("one", "another"):
        table.do("ask_pit", command={"do": "void_round", "reason": reason})
        ships.ship()
        keys |= {alert.key for alert in calls(watcher)}
    assert len(keys) == 2


def test_the_first_acknowledgement_stands(pit):
    pit.acknowledge("table_win:CW-01")
    first = pit.acknowledged(["table_win:CW-01", "other"])
    pit.acknowledge("table_win:CW-01")
    assert (list(first), pit.acknowledged(first)) == (["table_win:CW-01"], first)
    with pytest.raises(Mistake, match="one line"):
        pit.acknowledge("a\0")


def test_a_name_or_a_note_may_hold_any_space_or_joiner_that_a_table_takes(pit):
    key, note = "CW-01:not_on_roster:山田\N{IDEOGRAPHIC SPACE}太郎 (77)", "a\N{ZERO WIDTH NON-JOINER}b"
    pit.acknowledge(key, note)
    assert pit.acknowledged([key])[key].note == note


def test_one_unreadable_status_spoils_no_other_tile(stage, shipping, pit, watcher):
    for name in ("CW-01", "CW-02"):
        shipping(stage(table={"id": name})).ship()
    as_owner(pit, "UPDATE beats SET status = '{}', digest = 'x' WHERE table_id = 'CW-01'")
    seen = watcher.look()
    assert (list(seen.tiles), [alert.code for alert in seen.alerts]) == (["CW-02"], ["status_unreadable"])


def test_a_cash_notice_outlasts_the_tables_program_and_a_call_does_not(stage, shipping, watcher):
    table = stage()
    table.do("buy_in", seat=1, amount=3_000)
    table.do("call_floor")
    shipping(table).ship(stopped=True)
    floor = watcher.look()
    assert [alert.code for alert in (*floor.alerts, *cash_alerts(floor, {}))] == ["cash_logging"]
