"""A live table's computer dies. The pit's books keep everything, and a restore brings it back."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from hashlib import sha256

import pytest

from dealer_assist.game.money import ZERO
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.staffing import Staffing, change_roster
from dealer_assist.reports.batches import read_batches
from dealer_assist.reports.day import read_day
from dealer_assist.reports.results import results
from dealer_assist.reports.slips import find_slip
from drivers.diagnostics.doctor import examine
from tests.dealer_assist.reports.books import (
    APPROVED,
    DAY,
    DEALERS_PIN,
    FLOAT,
    FLOOR,
    MANAGER,
    books,
    count,
    deal,
    live_table,
    set_up,
    written,
)
from tests.pit import Shipping, as_owner, login, sqlite_pit
from tests.process import Headless, wait_until
from tests.ui.cli.in_process import dealer_assist
from ui.reports.day_pages import day_pages

on_sqlite = pytest.mark.parametrize("url", ["sqlite"], indirect=True)
NEW_PIN = "905217"


@pytest.fixture
def table(stage, url):
    """Two rounds, each won by a player with 25, and a fill of 1,000. It has the table's own login."""
    own = url if url.startswith("sqlite") else login(url, f"t{url[-8:]}", table="CW-01")
    table = live_table(stage, pit={"url": own}).start(seat1=25)
    command(table, "backup", table.folder / "monday")
    deal(table, "KS 2D")
    table.do("fill", chips={"25": 40}, approver=FLOOR)
    deal(table, "QH 3C")
    return table


def command(table, *arguments):
    return dealer_assist(*arguments, "--config", table.config.path).stdout


def ship(table):
    with Shipping(table, table.config.pit.url) as shipping:
        shipping.ship()
        return shipping.shipper.only_in_pit


def restore(table, *arguments):
    """Loses the computer, restores it and starts the table. Gives what the command said."""
    ship(table)
    table.lose_computer()
    said = command(table, "restore", *arguments)
    table.restart()
    if code := re.search(r"restore code: (\d+)", said):
        table.do("change_pin", **MANAGER, approver=MANAGER | {"pin": code[1]})
        table.do("change_pin", **FLOOR, approver=MANAGER)
        table.do("sign_in", badge="ann", pin=DEALERS_PIN, approver=FLOOR)
    table.do("confirm_felt")
    return said


def start_empty(table):
    """The floor sets the new computer up as a new table, with the tray as it really is."""
    ship(table)
    table.lose_computer()
    table.restart()
    set_up(table, dealers=(("cy", "Cy Young"), ("ann", "Ann Lee")), tray=FLOAT + 950)
    table.start(seat2=10)


def nets(books):
    return [(result.round, str(result.seats[0].net)) for result in results(books)]


def test_a_new_computer_erases_nothing_and_its_numbers_clash_with_nothing(table, pit, watcher):
    table.do("buy_in", seat=1, amount=100)
    start_empty(table)
    deal(table, "2S 9D")
    table.do("correct_wager", round=1, seat=2, initial=40, **APPROVED)
    table.do("fill", chips={"5": 20}, approver=FLOOR)
    table.do("void_slip", slip="fill", number=1, dealer_pin=DEALERS_PIN, **APPROVED)
    table.do("buy_in", seat=1, amount=7)
    table.do("void_buy_in", seat=1, **APPROVED)
    count(table, FLOAT + 990, "close_table")

    assert ship(table) == pit.books("CW-01").stretches[0].last
    assert nets(pit.books("CW-01")) == [(1, "25.00"), (2, "25.00"), (1, "-40.00")]
    day = read_day(pit.books("CW-01"), DAY)
    assert written(day.tray, "fills", "buy_ins", "card_win") == ["1000.00", "100.00", "-10.00"]
    assert [written(shift, "win", "card_win") for shift in day.shifts] == [
        ["50.00", "-50.00"],
        ["40.00", "40.00"],
    ]
    assert [(each.round, str(each.moved)) for each in day.corrections] == [(1, "30.00")]
    assert len(read_batches(pit.books("CW-01"), DAY).lives) == 2 * len(table.view.batches)
    floor = watcher.look()
    assert "two_tables" in {alert.code for alert in floor.alerts}
    assert (floor.tiles["CW-01"].totals.rounds, str(floor.tiles["CW-01"].totals.win)) == (3, "-10.00")
    fills = [find_slip(pit.books("CW-01"), "fill", 1, older) for older in (0, 1)]
    assert [(str(fill.amount), bool(fill.voided)) for fill in fills] == [("100.00", True), ("1000.00", False)]
    page = str(day_pages("day", day, None, ZERO)[0].blocks)
    assert re.search(r"share a number.*Voided slips.*seen on video.*Cy Young.*Fay Ward", page)


def test_an_old_backup_takes_the_later_entries_from_the_pit(table, pit, watcher):
    table.do("disable_staff", badge="bo", approver=MANAGER)
    table.do("change_pin", badge="f", pin=NEW_PIN, approver=FLOOR)
    before = books(table)
    said = restore(table, table.folder / "monday")

    assert ("later ones from the pit" in said, "The PINs of Fay Ward." in said) == (True, True)
    assert books(table).rounds == before.rounds
    assert "do not match" in table.ask("fill", chips={"5": 20}, approver=FLOOR).refusal
    assert "disabled" in table.ask("sign_in", badge="bo", pin=DEALERS_PIN).refusal
    table.do("fill", chips={"5": 20}, approver=MANAGER)
    assert [slip.number for slip in table.view.slips] == [1, 2]
    assert ship(table) == 0
    assert read_day(pit.books("CW-01"), DAY) == books(table)
    assert {alert.code for alert in watcher.look().alerts} == {"restored", "pins_to_set"}


def test_the_pit_alone_gives_back_all_but_pins_and_hidden_cards(table, pit):
    table.do("deal")
    table.draw("7S 7D")
    table.do("all_to_war")
    table.draw("9C 4H 5D")
    table.do("damaged_card", card="4H")
    table.wait(seconds=1)
    before, head = books(table), table.table.record.journal.head
    said = restore(table, "--from-pit")

    assert ("Mia Chen, Fay Ward, Ann Lee, Bo Diaz" in said, "shoe 1's burns" in said) == (True, True)
    assert books(table).rounds == before.rounds
    assert "whole" in command(table, "verify", "--head", head.hash)
    held = table.view.held_cards[0].draw
    assert (table.table.record.secret(held), table.table.record.secret(held - 1).card) == (None, "4H")
    table.do("replace_card", card="4H", approver=FLOOR)
    table.draw("4H")
    table.do("deal")
    table.draw("2C")
    table.do("card", card="5D")
    assert table.nets(4) == {1: "25.00"}


@on_sqlite
@pytest.mark.parametrize("source", ["--from-pit", "monday"])
def test_a_restore_after_a_stand_in_computer_brings_both_records_back(table, pit, source):
    table.do("disable_staff", badge="bo", approver=MANAGER)
    table.do("rate_player", seats=[1], player="7001")
    table.do("buy_in", seat=1, amount=4000)
    first_head = table.table.record.journal.head
    start_empty(table)
    table.do("rate_player", seats=[2], player="7001")
    table.do("buy_in", seat=2, amount=4000)
    for cards in ("2S 9D", "3S TD", "4S JD"):
        deal(table, cards)
    table.do("credit", chips={"5": 20}, dealer_pin=DEALERS_PIN, approver=FLOOR)
    second_head = table.table.record.journal.head

    for _ in range(2):
        restore(table, source if source.startswith("--") else table.folder / source)
        assert ship(table) == 0
        assert read_day(pit.books("CW-01"), DAY) == books(table)
    staff = table.table.state.staff.members
    assert (staff["bo"].enabled, staff["cy"].enabled) == (False, True)
    deal(table, "AS 5H")
    table.do("fill", chips={"5": 20}, approver=FLOOR)
    table.do("credit", chips={"5": 20}, dealer_pin=DEALERS_PIN, approver=FLOOR)
    table.do("rate_player", seats=[3], player="7001")
    table.do("buy_in", seat=3, amount=2500)
    assert "cash_report" in table.alerts
    assert [json.loads(line)["round"] for line in command(table, "export", "rounds").splitlines()] == [
        1,
        2,
        1,
        2,
        3,
        4,
    ]
    slips = [(slip.kind, slip.number) for slip in books(table).slips if slip.kind != "opener"]
    assert slips == [("fill", 1), ("credit", 1), ("fill", 2), ("credit", 2)]

    hashes, head = set(), "0" * 64
    for line in map(json.loads, command(table, "export", "journal").splitlines()):
        assert "entry" not in line or line["hash"] == sha256((head + line["entry"]).encode()).hexdigest()
        hashes.add(head := line["hash"])
    assert ({first_head.hash, second_head.hash} <= hashes, head) == (
        True,
        table.table.record.journal.head.hash,
    )
    for known in (first_head, second_head):
        command(table, "verify", "--head", known.hash)


@on_sqlite
def test_a_backup_carries_the_other_journals_and_verify_checks_them(table, tmp_path):
    start_empty(table)
    deal(table, "2S 9D")
    restore(table, "--from-pit")
    before = books(table)
    command(table, "backup", tmp_path / "tuesday")
    restore(table, tmp_path / "tuesday", "--without-pit")
    assert books(table).rounds == before.rounds

    edit = "UPDATE other_entries SET body = replace(body, '{}', '{}') WHERE kind = 'round_settled'"
    table.sql(edit.format("25.00", "95.25"))
    for line in ("verify", f"report day --day {DAY}", "export rounds"):
        with pytest.raises(Mistake, match="was changed"):
            command(table, *line.split())
    table.sql(edit.format("95.25", "25.00"))


@on_sqlite
def test_a_rewound_table_loses_nothing_in_the_pit_and_a_second_restore_joins_it_up(table, pit):
    restore(table, table.folder / "monday", "--without-pit")
    deal(table, "2S 9D")
    assert ship(table) > 0
    assert nets(pit.books("CW-01")) == [(1, "25.00"), (2, "25.00"), (1, "-25.00")]
    restore(table, table.folder / "monday")
    assert ship(table) == 0
    assert read_day(pit.books("CW-01"), DAY) == books(table)
    assert (books(table).play.rounds, table.table.state.tray.last_numbers["fill"]) == (3, 1)


@on_sqlite
def test_a_backup_that_is_ahead_of_the_pit_keeps_what_was_never_sent(table, pit, tmp_path):
    ship(table)
    deal(table, "JS 4D")
    command(table, "backup", tmp_path / "latest")
    table.lose_computer()
    command(table, "restore", tmp_path / "latest")
    table.restart()
    assert (ship(table), len(nets(pit.books("CW-01")))) == (0, 3)


def test_a_badge_disabled_from_the_pit_while_the_table_was_dead_is_disabled_after_the_restore(table, pit):
    ship(table)
    table.lose_computer()
    change_roster(pit, Staffing.read(pit).switching("bo", enabled=False))
    command(table, "restore", table.folder / "monday")
    table.restart()
    ship(table)
    assert not table.table.state.staff.members["bo"].enabled


@on_sqlite
def test_a_practice_computer_under_a_live_id_changes_nothing_in_the_books(table, stage, shipping, pit):
    ship(table)
    practice = stage().start(seat1=10)
    practice.draw("2S 9D")
    shipping(practice).ship()
    assert nets(pit.books("CW-01")) == [(1, "25.00"), (2, "25.00")]


@on_sqlite
def test_a_restore_that_cannot_be_whole_is_refused_and_leaves_no_journal(table, pit, url):
    ship(table)
    table.lose_computer()
    monday, file = table.folder / "monday", pit.database.address.file

    def refused(why, *arguments):
        with pytest.raises(Mistake, match=why):
            command(table, "restore", *arguments)
        assert not list(table.config.data.glob("*.sqlite*"))

    refused("Name a backup")
    refused("Name a backup", monday, "--from-pit")
    refused("does not go with", "--from-pit", "--without-pit")
    findings = [each for each in examine(table.config.path) if "dealer-assist restore" in each.text]
    assert [each.verdict for each in findings] == ["FAIL"]
    file.rename(away := file.with_name("away"))
    refused("no pit at .* --without-pit", monday)
    away.rename(file)
    table.reconfigure_stopped(table={"id": "CW-02", "practice": False}, pit={"url": url})
    refused("no live record of table CW-02", "--from-pit")
    refused("table CW-01's journal", monday)
    table.reconfigure_stopped(table={"practice": False})
    refused(r"no \[pit\]", "--from-pit")
    table.reconfigure_stopped(table={"practice": False}, pit={"url": url})
    as_owner(pit, "DROP TRIGGER entries_no_update")
    as_owner(pit, "UPDATE entries SET body = replace(body, '25.00', '95.00') WHERE kind = 'round_settled'")
    refused("pit's copy has been altered", monday)
    command(table, "restore", monday, "--without-pit")
    table.restart()


@on_sqlite
def test_a_new_computer_with_its_clock_unset_files_the_restore_under_the_tables_own_day(table):
    last = table.now
    restore(table, "--from-pit")
    [restored] = table.entries("journal_restored")
    assert (restored.day, abs(restored.at - last) < timedelta(hours=1)) == (DAY, True)


def test_both_screens_of_a_real_new_computer_say_that_the_pit_has_its_record(tmp_path):
    url = sqlite_pit(tmp_path)

    def said(alerts):
        return [alert for alert in alerts if "earlier record" in alert and "restore" in alert]

    with Headless(tmp_path, pit={"url": url}) as table, open_pit(url) as pit, closing(pit.watch()) as watcher:
        wait_until(pit.tables)
        table.kill()
        (tmp_path / "data").rename(tmp_path / "dead")
        table.start()
        if not said(alert["text"] for alert in table.view["alerts"]):
            table.until(lambda line: said(alert["text"] for alert in line.get("alerts", ())))
        assert wait_until(lambda: said(alert.text for alert in watcher.look().alerts))


@on_sqlite
def test_an_edited_backup_is_refused_and_the_pit_gives_back_what_was_sent_first(table, pit, tmp_path):
    ship(table)
    table.stop()
    with closing(sqlite3.connect(table.config.data / "journal.sqlite")) as file, file:
        file.execute("DROP TRIGGER entries_no_update")
        last = "0" * 64
        for seq, body in file.execute("SELECT seq, body FROM entries").fetchall():
            body = body.replace('"25":40', '"25":4').replace('"25.00":40', '"25.00":4')
            last = sha256((last + body).encode()).hexdigest()
            file.execute("UPDATE entries SET body = ?, hash = ? WHERE seq = ?", (body, last, seq))
    table.now += timedelta(minutes=1)
    table.restart()
    deal(table, "2S 9D")
    ship(table)
    command(table, "backup", tmp_path / "edited")
    assert str(books(table).tray.fills) == "100.00"
    table.lose_computer()
    with pytest.raises(Mistake, match="not what the table sent"):
        command(table, "restore", tmp_path / "edited")
    command(table, "restore", "--from-pit")
    table.restart()
    assert (ship(table), str(books(table).tray.fills), books(table).play.rounds) == (0, "1000.00", 3)
    assert read_day(pit.books("CW-01"), DAY) == books(table)
