"""Badges and player numbers, in every form that a reader gives or an earlier version stored."""

import json

import pytest

from dealer_assist.game.money import Money
from dealer_assist.journal.credentials import Credential
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.codes import code_in
from dealer_assist.table.handlers.pins import hash_pin
from dealer_assist.table.model.players import BuyInTaken, PlayerSeated
from dealer_assist.table.model.staff import StaffAdded
from tests.dealer_assist.table.live import open_up, write_in

TRACK_1 = f"%B7001234^{'DOE/JANE Q':26}^2512101{'0' * 34}?"
FORMS = [
    ";7001234?",
    ";7001234=2512101?",
    "7001234=2512101",
    TRACK_1,
    TRACK_1[:40],
    "B7001234^DOE/JANE^25",
    f"{TRACK_1};7001234=2512?",
    f"{TRACK_1}\r\n;7001234?",
    ";7001234?+99?",
    "%E?;7001234?",
    "èàà&é\"'",
    "ÈÀÀ&É\"'",
    "mèàà&é\"'§",
    "MÈÀÀ&É\"'§",
    "5Bèàà&é\"'6DOE!JQNE6é(&é§",
    "mèàà&é\"'+",
    "ůýéé+ěšč_",
    "ö7001234_",
    "%B7001234&DOE-JANE&2512_",
]
PIN = "590318"


@pytest.fixture
def live(stage):
    return open_up(stage(table={"practice": False}))


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_the_one_number(form):
    assert code_in(form) == "7001234"


@pytest.mark.parametrize(
    "code",
    ["floor", "D-7", "a_b_c_d", "josé", "Jean-Frédéric", "o'neil", "1000=0042", "B1234", "0042", "(7)"],
)
def test_any_other_code_stays_as_it_is(code):
    assert code_in(code) == code


def test_a_command_keeps_only_the_number(live):
    for form in FORMS:
        live.do("rate_player", seats=[1], player=form)
        assert live.table.state.players.seated == {1: "7001234"}
    with pytest.raises(Mistake, match=r"found no number on the stripe$"):
        live.do("rate_player", seats=[1], player="%B^DOE/JANE^2512?")
    assert "DOE" not in json.dumps([entry.data for entry in live.table.record.entries()])


@pytest.mark.parametrize(
    ("stored", "given"),
    [
        ("B7001234^DOE/JANE^25", "7001234"),
        ("&à'èéç", "104729"),
        ("à'éCèD&Q", "042C7D1A"),
        ("042c7d1f", "042C7D1F"),
        ("042C7D1F", "042c7d1f"),
    ],
)
def test_what_was_stored_in_another_form_still_matches(live, stored, given):
    cash = [PlayerSeated((1,), stored, ()), BuyInTaken(1, live.view.day, 1, Money(6_000_00), stored)]
    old = StaffAdded(stored, "Old", "dealer", True)
    write_in(live, old, *cash, credentials=[Credential(stored, hash_pin(PIN))])
    live.do("sign_in", badge=given, pin=PIN)
    live.do("rate_player", seats=[2], player=given)
    live.do("buy_in", seat=2, amount=6_000)
    assert (live.view.dealer, "cash_report" in live.alerts) == ("Old", True)


def test_two_stored_badges_that_differ_in_case_stay_two_people(live):
    old = [StaffAdded(badge, badge, "dealer", True) for badge in ("ab12", "AB12")]
    write_in(live, *old, credentials=[Credential(each.badge, hash_pin(PIN)) for each in old])
    for each in old:
        live.do("sign_in", badge=each.badge, pin=PIN)
        assert live.view.dealer == each.name
