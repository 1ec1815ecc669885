"""Stages a floor and writes the manual's pictures of the pit: `pytest tests/ui/pit/screenshots.py`."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from dealer_assist.game.cards import DECK
from dealer_assist.table.api.signals import ChipStill, ChipTrust
from dealer_assist.table.storage.stills import Stills
from tests.dealer_assist.reports.books import FLOOR
from tests.ui.pit.sitting import deal
from ui.widgets.theme import apply_theme

DEALERS = "Ann Lee, Bo Diaz, Cy Park, Di Shah, Ed Ross, Flo Kerr, Gus Tan, Hal Kim, Ida Cole, Jo Vega, Kit Wu"
FILMED_MISPAY = Path(__file__).with_name("mispay.jpg")


def a_war_with_a_misread(table):
    for seat, wager in ((3, {"initial": 50, "tie": 5}), (4, {"initial": 100}), (6, {"initial": 25})):
        table.do("wager", seat=seat, **wager)
    deal(table, "9H 7D KS 2C 7S")
    table.do("all_to_war")
    table.draw("3C 4D 5S AD 6C")
    table.wait(seconds=20)
    table.do("change_card", draw=table.draw_of("9H"), card="6H", approver=FLOOR, reason="Card misread")


def play(table, chance, *, seen):
    seats = sorted({1, 3, 4, 6, *chance.sample(range(1, 8), chance.randint(0, 5))})
    cards = iter(chance.sample([*DECK] * 4, 4 * len(DECK)))
    for _ in range(chance.randint(8, 12)):
        table.wait(seconds=40)
        for seat in seats:
            if chance.random() < (0.9 if seen else 0.5):
                amount = chance.choice((10, 25, 25, 50, 100))
                table.do("chips_seen" if seen else "wager", seat=seat, initial=amount)
        settled = len(table.settled)
        table.do("deal")
        while len(table.settled) == settled:
            if table.view.phase == "decision":
                table.do("all_to_war")
            table.draw(next(cards))


def a_mispay(table):
    table.do("clear_wagers")
    table.do("chips_seen", seat=3, initial=50)
    deal(table, "KH 2C")
    table.do("chips_seen", seat=3, paid=75)
    round = table.view.round.number
    still = Stills(table.config.data, days=1).keep(FILMED_MISPAY.read_bytes(), round, datetime.now(UTC))
    table.signal(ChipStill(round, 3, still))


def test_take_the_pictures(casino, qapp, qtbot):
    apply_theme(qapp)
    chance, tables = Random(4), []
    for number, dealer in enumerate(DEALERS.split(", "), 1):
        table = casino.table(
            f"CW-{number:02}", dealer, ago=timedelta(minutes=10), house={"name": "Riverside"}
        )
        if number == 1:
            a_war_with_a_misread(table)
        if seen := number % 3 != 1:
            table.signal(ChipTrust(trusted=True))
        play(table, chance, seen=seen)
        tables.append(table)
    a_mispay(tables[2])
    tables[7].do("pause", approver=FLOOR, reason="Drink spilled on the felt")
    fix = {"do": "correct_wager", "seat": 1, "initial": 150, "reason": "A chip was hidden"}
    tables[0].do("ask_pit", command=fix)
    person = casino.sit("Pat Ito")
    person.window.resize(1600, 1040)

    def take(name):
        casino.ship()
        qtbot.wait(1_200)
        assert person.window.grab().save(f"docs/images/{name}.webp", quality=82)

    person.until(lambda: any(map(person.main_screen.session.thumbnails.of, person.alerts)))
    take("pit")
    person.open_table("CW-01")
    take("pit-table")
    person.click("Rounds")
    person.pick(person.main_screen.search.results, person.find(Round="1").index(("CW-01", 1)))
    person.until(lambda: person.main_screen.replay)
    take("pit-replay")
