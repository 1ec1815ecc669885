"""A floor with dollars, won and euros, one player at every table, and a table that changes currency."""

from datetime import timedelta
from io import BytesIO
from unittest.mock import Mock
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pit import open_pit
from tests.dealer_assist.reports.books import FLOOR
from tests.staged import IN_EUROS, IN_WON
from tests.ui.pit.sitting import deal, opener, report, surveyed
from ui.pit.books.packet import save_packet
from ui.reports.document import Grid


def seated(table, cash):
    table.do("rate_player", seats=[1], player="77")
    table.do("buy_in", seat=1, amount=cash)
    deal(table, "2H KS")
    return table


@pytest.fixture
def tables(casino):
    """The player loses one wager at each. CW-04 deals in euros, and then in won."""
    tables = {
        "CW-01": seated(casino.table("CW-01"), 9_000),
        "CW-02": seated(casino.table("CW-02", wagers={"seat1": 20_000_000}, **IN_WON), 6_000_000),
        "CW-03": seated(casino.table("CW-03", wagers={"seat1": 1_500}, **IN_EUROS), 500),
        "CW-04": seated(casino.table("CW-04", wagers={"seat1": "12.50"}, **IN_EUROS), 1_000),
    }
    changing = tables["CW-04"]
    changing.do("close_table", chips=opener(changing), approver=FLOOR)
    settings = {"id": "CW-04", "practice": False, "seats": 7} | IN_WON["table"]
    changing.reconfigure(house=IN_WON["house"] | {"cash_report_level": 0}, table=settings)
    changing.do("sign_in", badge="ann", pin="550913")
    changing.do("open_table", chips=opener(changing), approver=FLOOR)
    changing.do("register_cards", colours=["red", "blue"], approver=FLOOR)
    seated(changing.start(seat1=10_000), 5_000_000)
    casino.ship()
    return tables


def grid(document, title):
    return next(block for block in document.blocks if isinstance(block, Grid) and block.title == title)


def test_the_floors_books_and_alerts_keep_each_currency_apart(casino, tables, tmp_path):
    won = tables["CW-02"]
    won.do("marker", seat=1, amount=30_000_000, approver=FLOOR)
    won.do("repay_marker", number=1, amount=4_000_000, approver=FLOOR)
    for table, left_with in ((won, 12_000_000), (tables["CW-04"], 4_990_000)):
        table.do("rate_player", seats=[1], player=None, chips_out=left_with)
    won.do("close_table", chips={"1000000": 88}, approver=FLOOR)
    casino.ship()
    day = won.view.day
    with open_pit(casino.url, "Pat") as pit:
        summary, *pages = report(pit, "Day", None, day)
        players = report(pit, "Players", None, day)
        changed = report(pit, "Day", "CW-04", day)
        alerts = surveyed(pit)
        packet = ZipFile(save_packet("CW-04", 1, None, tmp_path / "packet.zip", pit))

    wins = [["EUR", "2", "1.512,50"], ["KRW", "2", "20,010,000"], ["USD", "1", "25.00"]]
    assert [[*row[:2], row[5]] for row in grid(summary, "Each currency").rows] == wins
    assert [(page.house, page.currency) for page in pages] == [
        ("Spielbank Süd", "EUR"),
        ("강변 카지노", "KRW"),
        ("", "USD"),
    ]
    assert grid(pages[1], "Markers").total == ["All", "30,000,000", "4,000,000", "26,000,000"]
    assert grid(pages[1], "From the trays").rows[0][-3:-1] == ["20,000,000", "62.5%"]
    assert [page.currency for page in changed] == ["EUR", "KRW"]

    assert [grid(page, "Ratings and cash").rows[0][-2:] for page in players] == [
        ["1.500,00", "Log"],
        ["11,000,000", "Report"],
        ["9,000.00", "Log"],
    ]
    assert grid(players[1], "Markers and chips").rows == [
        ["77", "30,000,000", "4,000,000", "0", "16,990,000", "20,010,000", "20,010,000"]
    ]
    assert sorted(alert.text for alert in alerts if alert.code.startswith("cash_")) == [
        "Player 77 has bought in for 1.500 EUR: 500 at CW-03, 1.000 at CW-04. It is to be logged.",
        "Player 77 has bought in for 11,000,000 KRW: 6,000,000 at CW-02, 5,000,000 at CW-04. "
        "It is above the reporting level.",
        "Player 77 has bought in for 9,000 at CW-01. It is to be logged.",
    ]

    sheets = PdfReader(BytesIO(packet.read("round.pdf"))).pages
    for sheet in sheets:
        assert round(sheet.mediabox.width) == 595
        assert all(words in " ".join(sheet.extract_text().split()) for words in ("Spielbank Süd", "EUR"))
    assert "12,50" in sheets[0].extract_text()


def test_the_screen_shows_each_table_and_round_in_its_own_money(casino, tables):
    person = casino.sit()
    screen = person.main_screen
    assert person.reads("강변 카지노")
    assert [total.words for total in screen.floor.currencies.totals] == [
        "EUR: estimated win +1.512,50, Initial Wagers 1.512,50.",
        "KRW: estimated win +20,010,000, Initial Wagers 20,010,000.",
        "USD: estimated win +25, Initial Wagers 25.",
    ]
    assert "win +10,000 KRW and +12.50 EUR" in person.tiles["CW-04"].words

    person.open_table("CW-04")
    line = screen.table.charts.lines["win"]
    person.until(lambda: len(line.getData()[1]))
    assert list(line.getData()[1]) == [10_000]

    person.click("Floor")
    person.open_table("CW-03")
    person.click("Limits…")
    person.type(Minimum="12,50", Maximum="1.500")
    person.click("Set limits")
    person.awaits("CW-03: Set the limits: 12,50 to 1.500")

    person.click("Rounds")
    screen.search.currency.setCurrentText("EUR")
    assert person.find(Table="", At_least="12,50", At_most="25") == [("CW-04", 1)]
    person.pick(screen.search.results, 0)
    person.until(lambda: screen.replay)
    assert screen.replay.amounts.cells.rows[0][1] == "Initial 12,50"


def test_a_marker_is_approved_from_the_pit_listed_across_days_and_passed_to_the_cage(casino, monkeypatch):
    table = casino.table(ago=timedelta(days=2), wagers={"seat1": 10_000}, **IN_WON)
    table.do("rate_player", seats=[1], player="77")
    table.do("marker", seat=1, amount=5_000_000, approver=FLOOR)
    table.do("repay_marker", number=1, amount=1_000_000, approver=FLOOR)
    first_day = table.view.house.notation.day(table.view.day)
    table.wait(days=2)
    table.do("ask_pit", command={"do": "marker", "seat": 1, "amount": 2_000_000})
    person = casino.sit()
    person.open_table()
    assert person.reads("Issue a marker of ₩2,000,000 to the player at seat 1.")
    assert person.reads("The player owes ₩4,000,000 at this table so far.")

    person.click("Approve")
    person.until(lambda: len(person.main_screen.session.floor.tiles["CW-01"].status.view.markers) == 2)
    with monkeypatch.context() as patch:
        patch.setattr(person.main_screen.session.report_worker, "ask", Mock(side_effect=Mistake("Busy.")))
        person.click("Markers")
        person.awaits("This list is out of date.")
    person.awaits("6,000,000\N{NO-BREAK SPACE}KRW")
    listed = person.main_screen.markers.markers
    assert listed.cells.rows[0] == ["CW-01", "1", "77", first_day, "5,000,000", "4,000,000", "KRW"]
    assert "Pass to the cage…" not in person.offered
    person.pick(listed, 0)
    person.click("Pass to the cage…")
    person.click("Pass to the cage")
    person.until(lambda: [cells[1] for cells in listed.cells.rows] == ["2"])
    assert table.entries("marker_passed")[0].data["approver"] == "pit:Pat"
    assert "Pass to the cage…" not in person.offered
