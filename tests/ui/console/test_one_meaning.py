"""A key means one thing: whatever the seat, its history, the alert that has just come or the key before."""

import pytest

from tests.ui.console.dealer import FLOOR

ALERTS = {
    "a call for the floor": lambda dealer: dealer.do("call_floor"),
    "a damaged card": lambda dealer: dealer.do("damaged_card", card="9H"),
    "a pause": lambda dealer: dealer.do("pause", reason="Spill", approver=FLOOR),
}
TURNS = {"Leaves": "None", "Other amount": "Point"}
"""Keys that are worded for the spot, or for the amount being typed."""


def on_the_screen(dealer):
    """What a touch would press at each place in the two rows."""
    rows = dealer.button("Menu").y()
    return {
        key.geometry().getRect(): TURNS.get(key.accessibleName(), key.accessibleName())
        for key in dealer.keys
        if key.y() >= rows and key.key.cap not in ("Enter", "-")
    }


def on_the_keypad(dealer, caps="0123456789./*+"):
    return {cap: key.label for cap, key in dealer.window.input._by_cap.items() if cap in caps}


@pytest.fixture
def dealer(table):
    """Each seat has another history, or none."""
    dealer = table()
    for amounts in ((35, (65, 7), 110), (40, (10, 3), 500)):
        dealer.wagers(*amounts)
        dealer.draw("KH 2C 3C 9S")
    return dealer


@pytest.mark.parametrize("first", [None, "Correct"])
@pytest.mark.parametrize("spot", [None, "Tie Wager", "For the dealer"])
def test_the_pad_is_the_same_at_every_seat(dealer, first, spot):
    dealer.touch(*filter(None, [first]))
    pads = []
    for seat in range(1, 8):
        dealer.touch_seat(seat)
        dealer.touch(*filter(None, [spot]))
        pads.append((on_the_screen(dealer), on_the_keypad(dealer)))
    assert pads == [pads[0]] * 7


@pytest.mark.parametrize("first", [None, "Correct"])
def test_no_amount_key_closes_the_pad_or_moves_another_key(dealer, first):
    dealer.touch(*filter(None, [first]))
    dealer.touch_seat(2)
    places, caps = on_the_screen(dealer), on_the_keypad(dealer, "0./*+")
    elsewhere = {"Menu", "Chips", "Tie Wager", "For the dealer", "Last round", "Fix more", "Cover card"}
    for name in set(places.values()) - elsewhere - {"Point"}:
        dealer.touch_seat(2)
        dealer.touch("10", "Leaves" if name == "None" else name)
        assert on_the_screen(dealer) == places, name
        if not name.startswith("Digit"):
            assert on_the_keypad(dealer, "0./*+") == caps, name


def test_the_signs_mean_on_the_pad_what_they_mean_without_it(dealer):
    without = on_the_keypad(dealer, "./*+")
    dealer.pad("2")
    assert on_the_keypad(dealer, "./*+") == without
    assert without == {".": "Other amount", "/": "Tie Wager", "*": "Menu", "+": "Cover card"}


@pytest.mark.parametrize("alert", ALERTS)
@pytest.mark.parametrize("keyed", ["", "2", "2 . 3"])
def test_an_alert_changes_no_key(dealer, alert, keyed):
    dealer.pad(keyed)
    before = list(on_the_screen(dealer)), on_the_keypad(dealer)
    ALERTS[alert](dealer)
    assert (list(on_the_screen(dealer)), on_the_keypad(dealer)) == before


def test_an_alert_is_not_hidden_by_the_pad_and_the_menu_has_its_action(dealer):
    dealer.pad("2 4")
    ALERTS["a damaged card"](dealer)
    assert "damaged" in dealer.strip
    dealer.pad("* /")
    assert "read the new card" in dealer.strip
