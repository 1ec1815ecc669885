"""The console at a house with its own currency, locale and chips."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from dealer_assist.game.money import Money
from tests.staged import IN_EUROS, IN_WON
from tests.ui.console.dealer import FLOOR, KEYPAD, at_the_house
from ui.situation import has_alert

SIXTEEN = {2**power: f"#{power * 16:02x}4080" for power in range(15)} | {50_000: "coin"}


def wager(dealer, seat):
    return dealer.view.seats[seat - 1].wager.initial.cents / 100


def test_won_are_keyed_with_000_and_the_table_hears_only_of_what_the_chips_can_make(table):
    dealer, refusals = table(**at_the_house(IN_WON)), []
    dealer.console.reported.connect(lambda report: refusals.append(report.refusal))
    dealer.pad("1 . 2 5 .")
    assert not dealer.offered("Point")
    dealer.pad("Enter 2 . 3")
    QTest.keyClick(dealer.window, Qt.Key.Key_Comma, KEYPAD)
    # A keypad with a 000 key of its own sends three noughts at a reader's pace.
    dealer.settle()
    QTest.keyClicks(dealer.window, "000", KEYPAD)
    dealer.settle()
    assert (wager(dealer, 1), wager(dealer, 2)) == (25_000, 3_000_000)

    dealer.touch_seat(1)
    assert dealer.button("Halve").key.refusal == "The chips cannot make half of 25,000."
    dealer.digits(12500)
    assert "The chips cannot make 12,500" in dealer.strip
    dealer.touch("Chips", "Add 100,000")
    assert wager(dealer, 1) == 125_000
    dealer.touch("For the dealer", "1,000", "Tie Wager", "2,000", "Done")
    dealer.draw("KH 2S 9D")
    pay = next(line for line in dealer.window.felt.seats[1].lines.picture.lines if line.chips)
    assert [(chip.colour, chip.mark, count) for chip, count in pay.chips] == [
        ("black", "100K", 1),
        ("yellow", "10K", 2),
        ("red", "5K", 1),
    ]
    assert not any(refusals)


def test_the_first_digits_of_a_wager_in_won_are_not_dealt_to(table):
    dealer = table(**at_the_house(IN_WON))
    dealer.pad("1 . 5 . Enter")
    assert wager(dealer, 1) == 5_000
    dealer.wagers(500_000)
    dealer.pad("1 . 1 .")
    dealer.draw("KH 2S")
    assert dealer.calls(1) == ["PAY 1:1, 500,000?"]
    assert "before seat 1’s amount was in" in dealer.strip


def test_buy_ins_go_by_the_chips_whatever_the_limits(table):
    dealer = table(**at_the_house(IN_WON, minimum=1_000_000))
    dealer.touch("Buy-in")
    dealer.touch_seat(1)
    dealer.pad("2 5 Enter")
    assert "That buys no chip. The smallest is ₩1,000." in dealer.strip
    dealer.touch("20,000")
    assert dealer.strip == "Seat 1 bought in for ₩20,000."


def test_a_count_that_new_chips_drop_is_spoken_of(table, tmp_path):
    euros, won = at_the_house(IN_EUROS), at_the_house(IN_WON)
    dealer = table(**euros)
    dealer.do("close_table", chips={Money(25_00): 4}, approver=FLOOR)
    dealer.shift("Tray", "Opener", "4")
    text = (settings := tmp_path / "table.toml").read_text()
    settings.write_text(text.replace(euros["table"], won["table"]).replace(euros["more"], won["more"]))
    dealer.wait(lambda: "the unsigned count is dropped" in dealer.strip)


def test_the_point_key_is_the_locales_decimal_mark(table):
    dealer = table(**at_the_house(IN_EUROS))
    dealer.pad("1 . 1 2 . 5")
    assert dealer.button("Point").key.art.text == ","
    assert dealer.strip == "Seat 1. Wager: 12,50 12,5"
    dealer.touch_seat(2)
    dealer.type("1.000")
    dealer.touch("Done")
    dealer.draw("KH 2S 9D")
    assert (dealer.calls(1), dealer.calls(2)) == (["PAY 12,50"], ["TAKE 1.000"])
    assert dealer.corners.startswith("5\xa0€ to 2.000\xa0€")


def test_each_of_sixteen_values_can_be_counted(table):
    sections = {"table": {"minimum": 2}, "house": IN_WON["house"] | {"chips": SIXTEEN}}
    dealer = table(**at_the_house(sections))
    dealer.shift("Tray", "Fill", "Other chips", "Count 1", "7", "Coin", "2")
    assert "₩100,007 so far. How many coins of 50,000?" in dealer.strip
    dealer.touch("Chips", "1", "Floor signs")
    dealer.sign_for_the_floor()
    assert dealer.sheet == "Fill 1; ₩116,391; 1 of 16,384; 7 of 1; 2 of 50,000"


def test_the_screens_follow_a_change_of_money_and_an_old_round_keeps_its_own(table, tmp_path):
    euros, won = at_the_house(IN_EUROS), at_the_house(IN_WON)
    dealer = table(**euros, sign=True)
    assert dealer.notice == "Spielbank Süd"
    dealer.wagers(25)
    dealer.draw("KH 2S")
    text = (settings := tmp_path / "table.toml").read_text()
    settings.write_text(text.replace(euros["table"], won["table"]).replace(euros["more"], won["more"]))
    dealer.wait(lambda: has_alert(dealer.view, "chips_pending"))
    assert dealer.sign.startswith("Spielbank Süd; 5\xa0€ to")

    dealer.shift("Tray", "Fill", "4", "Next", "Back")
    dealer.shift("Tray", "Closer", "Count 25", "4", "Floor signs")
    dealer.sign_for_the_floor()
    dealer.wait(lambda: dealer.sign.startswith("강변 카지노; ₩10,000 to ₩20,000,000"))
    assert dealer.strip == "The closer is recorded."
    assert dealer.corners.startswith("₩10,000 to")
    assert not dealer.window.stack.counts
    dealer.do("open_table", chips={Money(1_000_00): 100}, approver=FLOOR)
    dealer.touch("Recall")
    assert dealer.notice == "RECALL Round 1, in EUR"
    assert dealer.strip.endswith("It was played in EUR.")
    why = "Round 1 was played in EUR, so it cannot be corrected."
    dealer.touch("Correct this round")
    assert dealer.strip == why
    dealer.touch("Close")
    dealer.touch_seat(1)
    assert dealer.button("Last round").key.refusal == why
    dealer.touch("Done", "Correct")
    dealer.touch_seat(1)
    assert dealer.strip == why
    assert dealer.offered("Shoe or shuffler")
