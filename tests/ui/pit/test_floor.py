"""The tiles, their totals, and the list of alerts."""

from datetime import timedelta

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel

from dealer_assist.pit.alerts import PitAlert
from dealer_assist.table.api.signals import LinkStatus
from tests.dealer_assist.reports.books import FLOOR
from tests.ui.pit.sitting import deal
from ui.pit.ranking import ranked

ACKNOWLEDGE = QPoint(60, 30)


def test_a_tile_follows_its_table_and_practice_is_left_out_of_the_totals(casino):
    live, practice = casino.table(wagers={"seat1": 25, "seat4": 100}), casino.table("CW-02", practice=True)
    person = casino.sit()
    deal(live, "2H 3H KS")
    deal(practice, "2H KS")
    live.signal(LinkStatus("shoe", online=False))
    person.until(lambda: all(face.tile.totals.rounds for face in person.tiles.values()))
    assert person.tiles["CW-01"].words.startswith(
        "CW-01, Betting, Ann Lee, 2 of 7 seats, $5 to $500, win +125"
    )
    assert person.tiles["CW-01"].devices[0] == "Shoe offline"
    assert person.tiles["CW-01"].cards[0].startswith(("Red · 23 h", "Red · 24 h"))
    assert "practice" in person.tiles["CW-02"].words
    figures = [figure.text() for figure in person.main_screen.floor.figures.values()]
    assert figures == ["1 of 1", "2", "1"]
    (dollars,) = person.main_screen.floor.currencies.totals
    assert dollars.words == "USD: estimated win +125, Initial Wagers 125."
    assert person.reads("Left out: 1 practice table")
    person.type(Find_a_table="ann")
    assert list(person.tiles) == ["CW-01"]


def test_a_table_that_was_switched_off_gives_its_age_and_takes_no_orders(casino):
    table = casino.table()
    person = casino.sit()
    person.open_table()
    table.shipping.ship(stopped=True)
    person.until(lambda: person.reads("Off · "), shipping=False)
    assert "Pause…" not in person.offered


def test_alerts_are_ranked_once_each_and_acknowledged_by_name(casino):
    paused, faulty, calling = (casino.table(name) for name in ("CW-01", "CW-02", "CW-03"))
    paused.do("pause", reason="Spill", approver=FLOOR)
    faulty.signal(LinkStatus("shoe", online=False))
    calling.do("call_floor")
    person = casino.sit("Pat Ito")
    assert [alert.code for alert in person.alerts] == ["floor_called", "shoe_offline", "paused"]
    person.pick(person.main_screen.alerts.list, 0, ACKNOWLEDGE)
    person.until(lambda: person.alerts[-1].acknowledged)
    assert [(alert.table, alert.acknowledged and alert.acknowledged.who) for alert in person.alerts] == [
        ("CW-02", None),
        ("CW-01", None),
        ("CW-03", "Pat Ito"),
    ]
    assert person.reads("2 waiting")
    person.pick(person.main_screen.alerts.list, 2)
    person.click("Answer call")
    person.until(lambda: len(person.alerts) == 2)


def test_what_stops_play_comes_before_an_older_alert_and_a_long_text_gets_the_room(casino):
    casino.table()
    screen = casino.sit().main_screen
    floor, cards = screen.session.floor, screen.alerts.list
    old = PitAlert("a", "CW-01", "two_tables", "Two journals.", floor.now - timedelta(hours=1))
    new = PitAlert("b", "CW-01", "storage_failed", "Nothing can be recorded. " * 12, floor.now, True)
    cards.show_alerts(ranked(floor, [old, new], timedelta()))
    assert [each.alert for each in cards.items.rows] == [new, old]
    for _ in range(2):
        heights = {
            each.alert: cards.visualRect(cards.items.index(row, 0)).height()
            for row, each in enumerate(cards.items.rows)
        }
        assert heights[new] > heights[old] + 50
        cards.show_alerts(cards.items.rows[::-1])


def test_a_dealers_own_prompt_reaches_the_pit_only_once_it_has_stood(casino):
    fresh, old = casino.table("CW-01"), casino.table("CW-02", ago=timedelta(minutes=2))
    fresh.now += timedelta(minutes=10)
    for table in (fresh, old):
        deal(table, "?")
    assert [(alert.table, alert.code) for alert in casino.sit().alerts] == [("CW-02", "unread_card")]


def test_what_people_typed_is_never_markup(casino):
    casino.table(dealer="<b>Ann</b>")
    person = casino.sit("<i>Pat")
    person.open_table()
    assert person.reads("<b>Ann</b>")
    assert {label.textFormat() for label in person.sees(QLabel)} == {Qt.TextFormat.PlainText}
    assert "&lt;b&gt;Ann" in person.main_screen.floor.tiles.items.index(0, 0).data(
        Qt.ItemDataRole.ToolTipRole
    )
