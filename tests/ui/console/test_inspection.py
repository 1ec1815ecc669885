"""New cards, a batch check, and a replacement passed through the shoe."""

from dealer_assist.game.cards import DECK
from dealer_assist.table.api.view import Alert
from tests.ui.console.dealer import UNREAD
from ui.console.panels.alerts import alert_key


def start_check(dealer, colour):
    dealer.shift("Cards", "Check a batch", colour)
    dealer.sign_for_the_floor()


def run_through(dealer, cards):
    counted = dealer.view.check.counted + len(cards)
    dealer.pass_through(*cards)
    dealer.wait(lambda: dealer.view.check.counted == counted)


def test_a_whole_batch_passes_its_check_with_an_unread_card_keyed(table):
    dealer = table(loaded=False)
    start_check(dealer, "Blue")
    others = list(DECK * 6)
    others.remove("QH")
    run_through(dealer, [*others[:100], UNREAD])
    assert dealer.sheet == "Checking the blue batch; 101 of 312; Key 1 unread card"
    dealer.pad("Enter")
    assert "was no card. Floor" in dealer.strip
    dealer.touch("Back")
    dealer.pad(". 3")
    run_through(dealer, others[100:])
    dealer.pad("Enter")
    assert (dealer.strip, dealer.sheet) == ("The blue batch is whole.", "The blue batch; Whole")


def test_a_check_shows_every_card_that_is_missing_or_extra_and_the_floor_clears_the_batch(table):
    dealer = table(loaded=False)
    start_check(dealer, "Red")
    gone = [f"{rank}S" for rank in "23456789"]
    run_through(dealer, [*DECK * 5, *(card for card in DECK if card not in gone), "AH"])
    dealer.touch("Finish check")
    assert "8 missing, 1 extra" in dealer.strip
    assert all(f"{rank} of spades" in dealer.sheet for rank in "23456789")
    assert dealer.sheet.endswith("extra: ace of hearts")
    dealer.touch("Done", "Clear batch", "Cards counted and complete")
    dealer.sign_for_the_floor()
    assert not dealer.view.alerts


def test_a_check_is_keyed_with_no_shoe_and_can_be_abandoned(table):
    dealer = table(shoe='driver = "manual"', loaded=False)
    start_check(dealer, "Red")
    dealer.pad("1 4 + 2")
    assert "2 of 312" in dealer.sheet
    dealer.pad("* 0 5 2 1")
    assert (dealer.view.check, dealer.sheet, dealer.view.cards_drawn) == (None, None, 0)


def test_a_replacement_must_read_as_the_damaged_card(dealer):
    dealer.shift("Cards", "Card damaged", "4", "Clubs", "Stop for it")
    for passed, then in (("5C", "not read as the same card"), ("4C", "Touch a seat")):
        dealer.touch("Replace card", "4", "Clubs")
        dealer.sign_for_the_floor()
        assert dealer.strip == "Pass the replacement card through the shoe."
        dealer.pass_through(passed)
        dealer.wait(lambda then=then: then in dealer.strip)


def test_new_cards_can_have_any_colour(dealer):
    dealer.shift("Cards", "Register cards", "Another colour", *"teal", "OK", "Black")
    assert dealer.strip.startswith("Teal, then black. It ends this shoe.")
    dealer.sign_for_the_floor()
    dealer.touch("Load teal")
    assert dealer.view.batch == "teal"


def test_the_alerts_that_come_with_the_clock_have_their_keys(dealer):
    stack = dealer.window.stack
    for code, remedy, asks in (
        ("count_due", "count_tray", "Shift count: $0"),
        ("cards_expiring", "register_cards", "Floor: inspect the batch"),
    ):
        alert_key(stack, Alert(code, "", remedy=remedy)).press()
        assert stack.panels[-1].page().prompt.startswith(asks)


def test_the_floor_finishes_a_check_whose_unread_draw_was_no_card(table):
    dealer = table(rules='preset = "macau"\ndecks_per_shoe = 1', loaded=False)
    start_check(dealer, "Red")
    dealer.pass_through(*DECK, UNREAD)
    dealer.wait(lambda: dealer.view.check.unread)
    dealer.touch("No card: finish")
    dealer.sign_for_the_floor()
    assert dealer.strip == "The red batch is whole."
