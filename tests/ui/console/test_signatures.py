"""The dealer's own PIN, the restore code, and the alerts that are only for the floor."""

from datetime import UTC, datetime, timedelta

import pytest

from dealer_assist.journal.credentials import Credential
from dealer_assist.table.api.inputs import PitCompared
from dealer_assist.table.handlers.pins import MOST_TRIES, hash_pin
from dealer_assist.table.model.notices import NoticeRaised
from dealer_assist.table.model.staff import PinsLost
from tests.dealer_assist.table.live import DEALER, MANAGER, SUPERVISOR, open_up, write_in
from tests.released.stored import Kept
from tests.staged import write_config
from tests.ui.console.dealer import LIVE

CODE = "70415928"
RESTORED = (
    "This table was restored from the pit. The unfinished shoe's hidden cards are lost, "
    "so shuffle and load a new shoe before dealing."
)


@pytest.fixture
def live(table):
    return open_up(table(**LIVE))


def restore_without_pins(folder):
    write_config(folder, table={"practice": False})
    staged = Kept(folder, datetime.now(UTC))
    open_up(staged).sql("DELETE FROM credentials")
    lost = PinsLost(tuple(who["badge"] for who in (MANAGER, SUPERVISOR, DEALER)))
    write_in(
        staged, lost, NoticeRaised("restored", RESTORED), credentials=[Credential("M-1", hash_pin(CODE))]
    )
    staged.stop()


@pytest.mark.parametrize("keypad", [False, True])
def test_a_relief_shows_a_badge_and_keys_its_pin(live, keypad):
    live.swipe(";F-2?")
    live.press(*"9991", "Sign in", keypad=keypad)
    assert ("do not match" in live.strip, live.view.dealer) == (True, "Ann Lee")
    live.press(*SUPERVISOR["pin"], keypad=keypad)
    assert SUPERVISOR["pin"] not in live.everything
    live.press("Sign in", keypad=keypad)
    assert (live.view.dealer, live.offered("Relief")) == ("Fay Ward", True)


@pytest.mark.parametrize("keypad", [False, True])
def test_a_wrong_pin_on_a_credit_goes_back_to_its_owner(live, keypad):
    live.shift("Tray", "Credit", "Count 100", *"20")
    live.sign_for_the_floor("F-2", "9991")
    assert live.strip == "Credit of $2,000. Dealer: key your PIN."
    live.press(*DEALER["pin"], "Sign", keypad=keypad)
    assert live.strip.startswith("That badge and PIN")
    live.press(*SUPERVISOR["pin"], "Approve", *"9991", "Sign", keypad=keypad)
    assert live.strip.startswith("The dealer's badge and PIN")
    live.press(*DEALER["pin"], "Sign", keypad=keypad)
    assert live.strip.startswith("Credit 1 is recorded")
    live.touch("Done")
    live.shift("Tray", "Void a slip", "Credit 1", "Keyed twice")
    live.sign_for_the_floor(**SUPERVISOR)
    live.press(*DEALER["pin"], "Sign", keypad=keypad)
    assert live.view.slips[0].void


def test_the_floor_is_led_from_the_restore_code_to_the_first_deal(table, tmp_path):
    restore_without_pins(tmp_path)
    dealer = table(**LIVE)
    assert "PINs were lost" in dealer.strip
    dealer.pad("Enter")
    dealer.swipe("M-1")
    dealer.touch(*"70415929", "OK", *MANAGER["pin"], "OK", *MANAGER["pin"], "OK")
    assert dealer.strip.startswith("That badge and restore code do not match. Key the code again.")
    dealer.touch(*CODE, "OK")
    dealer.window.stack.say(None)
    assert dealer.strip.startswith("Fay Ward cannot approve yet.")
    assert dealer.sheet == "Without a PIN; Fay Ward, floor"
    dealer.touch("Set a PIN")
    dealer.swipe("F-2")
    dealer.touch(*SUPERVISOR["pin"], "OK", *SUPERVISOR["pin"], "OK")
    dealer.sign_for_the_floor(**MANAGER)
    dealer.swipe("D-7")
    dealer.touch(*DEALER["pin"], "OK", *DEALER["pin"], "OK")
    dealer.sign_for_the_floor(**SUPERVISOR)
    assert (dealer.view.dealer, dealer.strip) == ("Ann Lee", RESTORED)
    dealer.touch("Floor has seen it")
    dealer.sign_for_the_floor(**SUPERVISOR)
    assert {alert.code for alert in dealer.view.alerts} == {"pin_set"}


def test_the_floors_alerts_wait_until_the_dealer_has_no_prompt(dealer):
    dealer.wagers(25)
    dealer.signal(PitCompared(40))
    dealer.shift("Pause", "Spill")
    dealer.swipe("floor")
    dealer.pad("9 Enter " * MOST_TRIES + "- - - * -")
    assert "was locked at" in dealer.strip
    dealer.do("deal")
    assert (dealer.strip, "2 alerts" in dealer.corners) == ("Next card to seat 1.", True)
    dealer.draw("KH 2C")
    assert dealer.strip == "Settle seat 1."


def test_the_last_wrong_pin_says_that_the_badge_is_now_locked(live):
    live.swipe("F-2")
    for tries in range(1, MOST_TRIES + 1):
        live.touch(*"9991", "Sign in")
        assert ("is now locked" in live.strip) == (tries == MOST_TRIES)


def test_every_alert_can_be_reached_read_whole_and_acted_on(table, tmp_path):
    texts = [f"Notice {letter}. {RESTORED}" for letter in "ABCDEFGHIJKL"]
    write_config(tmp_path, table={"practice": False})
    staged = open_up(Kept(tmp_path, datetime.now(UTC)))
    write_in(staged, *(NoticeRaised("restored", text) for text in texts))
    staged.stop()
    dealer, read = table(**LIVE), []
    dealer.touch("Menu", "Alerts")
    for _ in range(2):
        for label in [key.key.label for key in dealer.keys if key.key.label.startswith("Notice")]:
            dealer.touch(label)
            read.append(dealer.strip)
            dealer.touch("Back")
        dealer.touch("More")
    assert sorted(read) == texts
    dealer.touch("More", label, "Floor has seen it")
    dealer.sign_for_the_floor(**SUPERVISOR)
    assert set(texts) - {alert.text for alert in dealer.view.alerts} == {read[-1]}


def test_a_new_computer_says_that_the_pit_has_its_record(table):
    dealer = table(**LIVE)
    dealer.signal(PitCompared(40))
    assert ("earlier record" in dealer.strip, dealer.offered("Add manager")) == (True, True)


def test_the_floor_says_which_time_is_right(dealer, monkeypatch):
    class Jumped(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=3)

    today = dealer.view.day
    for module in ("dealer_assist.table.loop", "ui.console.shift.clock"):
        monkeypatch.setattr(f"{module}.datetime", Jumped)
    dealer.wait(lambda: "it is 3 days ahead" in dealer.strip)
    dealer.pad("* 9 1 Enter 2")
    dealer.sign_for_the_floor()
    assert (dealer.view.day - today, dealer.view.alerts) == (timedelta(days=3), ())
