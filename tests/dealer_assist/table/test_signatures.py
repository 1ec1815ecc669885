"""Two signatures are two people."""

import json

import pytest

from dealer_assist.game.money import Money
from dealer_assist.journal.credentials import Credential
from dealer_assist.table.api.commands import read_command
from dealer_assist.table.handlers.guessable import why_guessable
from dealer_assist.table.handlers.pins import MOST_TRIES, hash_pin
from dealer_assist.table.loop import Loop
from dealer_assist.table.model.notices import MOST_NOTICES
from dealer_assist.table.model.players import BuyInTaken, PlayerSeated
from dealer_assist.table.model.staff import DealerSignedIn, PinsLost, StaffAdded
from tests.dealer_assist.table.live import (
    CHIPS,
    DEALER,
    MANAGER,
    SUPERVISOR,
    lock,
    open_up,
    write_in,
)
from tests.dealer_assist.table.test_supervision import from_pit
from tests.staged import FLOOR

NEW, CODE = {"badge": "D-8", "pin": "590318"}, "70415928"
VOID = {"slip": "fill", "number": 1, "reason": "keyed twice"}


@pytest.fixture
def live(stage):
    return open_up(stage(table={"practice": False}, pit={"url": "sqlite:///pit.sqlite"}))


def texts(table, code):
    return [alert.text for alert in table.view.alerts if alert.code == code]


def test_signing_in_takes_the_badges_own_pin_whoever_approves(live):
    live.do("sign_in", **SUPERVISOR)
    assert "takes that badge's PIN" in live.refusal("sign_in", badge="D-7", approver=MANAGER)
    assert "do not match" in live.refusal("sign_in", badge="D-7", pin=SUPERVISOR["pin"], approver=MANAGER)
    live.do("sign_in", **DEALER)
    assert (live.view.dealer, live.alerts) == ("Ann Lee", {})


def test_a_first_pin_is_chosen_with_an_approver_who_cannot_hide_that_from_the_pit(live):
    live.do("add_staff", badge="D-8", name="Bo Diaz", role="dealer", approver=SUPERVISOR)
    assert "no PIN yet" in live.refusal("sign_in", badge="D-8", approver=SUPERVISOR)
    assert "floor's badge and PIN" in live.refusal("sign_in", **NEW)
    assert "Only the floor" in live.refusal("sign_in", **NEW, approver=DEALER)
    live.do("sign_in", **NEW, approver=SUPERVISOR)
    assert texts(live, "pin_set") == ["Fay Ward approved a new PIN for Bo Diaz at 12:00."]
    assert "about you" in live.refusal("acknowledge", code="pin_set", approver=SUPERVISOR)
    assert "about you" in from_pit(live, {"do": "acknowledge", "code": "pin_set"}, sender="f-2")
    assert from_pit(live, {"do": "acknowledge", "code": "pin_set"}) is None
    live.do("sign_in", **NEW)


def test_the_floor_cannot_choose_a_managers_first_pin(live):
    live.do("add_staff", badge="D-8", name="Noor", role="manager", approver=MANAGER)
    assert "Only a manager" in live.refusal("sign_in", **NEW, approver=SUPERVISOR)


def test_a_supervisor_who_is_dealing_approves_a_pin_only_if_there_is_no_other(live):
    live.do("add_staff", badge="D-8", name="Bo Diaz", role="dealer", approver=MANAGER)
    live.do("sign_in", **MANAGER)
    assert "their own work" in live.refusal("sign_in", **NEW, approver=MANAGER)
    assert "their own work" in live.refusal("change_pin", approver=MANAGER, **SUPERVISOR)
    live.do("sign_in", **SUPERVISOR)
    live.do("disable_staff", badge="F-2", approver=MANAGER)
    live.do("sign_in", **MANAGER)
    live.do("sign_in", **NEW, approver=MANAGER)
    assert live.view.dealer == "Bo Diaz"


@pytest.mark.parametrize(("verb", "fields"), [("credit", {"chips": CHIPS}), ("void_slip", VOID)])
def test_a_credit_and_a_void_take_the_dealers_pin_and_wrong_ones_lock_it(live, verb, fields):
    live.do("fill", chips=CHIPS, approver=SUPERVISOR)
    signed = fields | {"approver": SUPERVISOR}
    assert "their own PIN" in live.refusal(verb, **signed)
    assert "floor's badge" in live.refusal(verb, **fields, dealer_pin=DEALER["pin"])
    for _ in range(MOST_TRIES):
        assert "dealer's badge and PIN" in live.ask(verb, **signed, dealer_pin=SUPERVISOR["pin"]).refusal
    assert "locked" in live.refusal(verb, **signed, dealer_pin=DEALER["pin"])
    assert "locked" in live.refusal("sign_in", **DEALER)
    live.wait(minutes=15)
    live.do(verb, **signed, dealer_pin=DEALER["pin"])
    assert list(live.alerts) == ["badge_locked"]
    assert not [who for who in (DEALER, SUPERVISOR, MANAGER) if f'"{who["pin"]}' in live.published()]


def test_a_slip_is_not_voided_with_no_dealer(live):
    live.do("fill", chips=CHIPS, approver=SUPERVISOR)
    live.do("disable_staff", badge="D-7", approver=SUPERVISOR)
    assert "sign in first" in live.refusal("void_slip", **VOID, approver=SUPERVISOR, dealer_pin=DEALER["pin"])


def test_the_pit_hears_of_the_first_credit_signed_by_someone_who_may_know_both_pins(live):
    live.do("change_pin", badge="D-7", pin=NEW["pin"], approver=DEALER)
    for _ in range(2):
        live.do("credit", chips=CHIPS, approver=MANAGER, dealer_pin=NEW["pin"])
    assert texts(live, "pin_set") == ["Mia Chen signed credit 1 with Ann Lee, whose PIN they had approved."]
    live.do("change_pin", approver=MANAGER, **DEALER)
    live.do("void_slip", slip="credit", number=2, reason="r", approver=MANAGER, dealer_pin=DEALER["pin"])
    assert texts(live, "pin_set")[1:] == [
        "Mia Chen approved a new PIN for Ann Lee at 12:00.",
        "Mia Chen signed the void of credit 2 with Ann Lee, whose PIN they had approved.",
    ]


def test_a_dealer_from_before_pins_deals_on_and_chooses_one_for_a_credit(live):
    write_in(live, StaffAdded("D-8", "Bo Diaz", "dealer", False), DealerSignedIn("D-8"))
    live.start(seat1=10).draw("AH 2C")
    credit = {"chips": CHIPS, "approver": MANAGER, "dealer_pin": NEW["pin"]}
    assert live.refusal("credit", **credit) == live.view.refusals["credit"]
    live.do("sign_in", **NEW, approver=SUPERVISOR)
    assert live.view.burns_due == 0
    live.do("credit", **credit)


def test_the_pit_signs_no_credit_and_keeps_no_pin(live):
    credit = {"do": "credit", "chips": CHIPS, "dealer_pin": DEALER["pin"]}
    assert "at the table" in from_pit(live, credit)
    assert "at the table" in from_pit(live, {"do": "sign_in", **DEALER})
    assert "at the table" in live.refusal("ask_pit", command=credit)
    assert DEALER["pin"] not in f"{live.published()}{read_command(credit).described()}{read_command(credit)}"


@pytest.mark.parametrize("sender", ["F-2", "f-2"])
def test_a_badge_disabled_at_the_table_sends_nothing_from_the_pit(live, sender):
    live.start(seat1=10).draw("AH 2C")
    live.do("ask_pit", command={"do": "void_round", "reason": "misdeal"})
    live.do("disable_staff", badge="F-2", approver=MANAGER)
    for command in (
        {"do": "answer_dealer", "question": 1, "approve": True},
        {"do": "enable_staff", "badge": "F-2"},
        {"do": "call_floor"},
    ):
        assert "disabled at this table" in from_pit(live, command, sender=sender)
    live.do("enable_staff", badge="F-2", approver=MANAGER)
    assert from_pit(live, {"do": "call_floor"}, sender=sender) is None


def test_a_practice_table_asks_for_no_dealers_pin_and_takes_any(stage):
    table = stage()
    table.do("credit", chips=CHIPS, approver=FLOOR)
    table.do("add_staff", badge="a", name="A", role="dealer", pin="1111", approver=FLOOR)
    table.do("sign_in", badge="a")
    table.do("void_slip", slip="credit", number=1, reason="r", approver=FLOOR)
    assert table.alerts == {}


def test_a_lock_is_journaled_and_outlasts_a_restart_at_any_hour(live):
    lock(live)
    assert [entry.data["badge"] for entry in live.entries("badge_locked")] == ["F-2"]
    assert texts(live, "badge_locked") == ["Fay Ward's badge was locked at 12:00, after 5 wrong PINs."]
    live.stop()
    live.now = live.now.replace(hour=22)
    live.restart()
    assert "15 min" in live.refusal("call_floor", approver=SUPERVISOR)
    live.wait(minutes=15)
    live.restart()
    live.do("acknowledge", code="badge_locked", approver=SUPERVISOR)


def test_guesses_sent_all_at_once_are_five_and_no_more(live):
    guesses = [*(f"90{number:04}" for number in range(20)), SUPERVISOR["pin"]]
    commands = [read_command({"do": "sign_in", "badge": "F-2", "pin": pin}) for pin in guesses]
    with Loop(live.table, lambda _: None) as loop:
        answers = [loop.submit(command) for command in commands]
    assert ["Try again in" in answer.result().refusal for answer in answers] == [False] * 5 + [True] * 16


def test_wrong_pins_cannot_push_a_cash_notice_off_the_list(live):
    live.do("buy_in", seat=1, amount=3_000)
    for _ in range(MOST_TRIES + MOST_NOTICES + 2):
        live.wait(minutes=15)
        live.ask("sign_in", badge="F-2", pin="999173")
    assert [alert.code for alert in live.view.alerts] == ["cash_logging", *["badge_locked"] * MOST_NOTICES]


@pytest.mark.parametrize(
    "pin",
    [
        *(
            "0000",
            "111111",
            "1112",
            "1212",
            "1122",
            "1221",
            "1234",
            "4321",
            "7890",
            "123456",
            "987654",
            "2468",
        ),
        *(
            "123450",
            "123123",
            "112233",
            "123321",
            "147258",
            "159753",
            "2580",
            "1984",
            "102030",
            "7001",
            "4321007",
        ),
        "700123499",
    ],
)
def test_a_guessable_pin_is_known(pin):
    assert why_guessable(pin, "7001234")


def test_most_pins_are_not_guessable():
    assert sum(bool(why_guessable(f"{pin:04}", "D-7")) for pin in range(10_000)) < 900
    assert sum(bool(why_guessable(f"{pin:06}", "D-7")) for pin in range(0, 1_000_000, 97)) < 100


def test_a_guessable_pin_is_refused_wherever_it_is_set_and_an_old_one_works(live):
    live.do("add_staff", badge="D-8", name="Bo Diaz", role="dealer", approver=MANAGER)
    for verb, fields in (
        ("add_staff", {"badge": "x", "name": "X", "role": "floor"}),
        ("change_pin", {"badge": "F-2"}),
        ("sign_in", {"badge": "D-8"}),
    ):
        assert "too easy to guess" in live.refusal(verb, **fields, pin="0000", approver=MANAGER)
    write_in(live, credentials=[Credential(badge, hash_pin("0000")) for badge in ("F-2", "D-7")])
    live.do("sign_in", badge="D-7", pin="0000")
    live.do("credit", chips=CHIPS, approver={"badge": "F-2", "pin": "0000"}, dealer_pin="0000")


def test_a_stripes_sentinels_are_no_part_of_a_number(live):
    live.do("add_staff", badge=";7001234?", name="Bo", role="dealer", pin=NEW["pin"], approver=MANAGER)
    live.do("sign_in", badge="7001234", pin=NEW["pin"])
    for seat, player in ((1, ";55?"), (2, "55")):
        live.do("rate_player", seats=[seat], player=player)
        live.do("buy_in", seat=seat, amount=6_000)
    live.do("acknowledge", code="cash_report", approver=SUPERVISOR | {"badge": "%F-2?"})
    assert "?" not in json.dumps([entry.data for entry in live.table.record.entries()])


def test_numbers_stored_with_sentinels_still_match(live):
    old = [StaffAdded(";81?", "Old", "floor", True), StaffAdded(";D-7?", "Ann again", "floor", True)]
    cash = [PlayerSeated((1,), ";55?", ()), BuyInTaken(1, live.view.day, 1, Money(6_000_00), ";55?")]
    write_in(live, *old, *cash, credentials=[Credential(each.badge, hash_pin(NEW["pin"])) for each in old])
    for badge in (";81?", "81"):
        live.do("fill", chips=CHIPS, approver=NEW | {"badge": badge})
        assert "already" in live.refusal("add_staff", badge=badge, name="X", role="dealer", approver=MANAGER)
    live.do("rate_player", seats=[2], player=";55?")
    live.do("buy_in", seat=2, amount=6_000)
    assert ("cash_report" in live.alerts, set(live.table.state.players.seated.values())) == (True, {";55?"})
    live.do("sign_in", badge="81", pin=NEW["pin"])
    assert "their own work" in from_pit(live, {"do": "pause", "reason": "r"}, sender="81")


@pytest.fixture
def restored(live):
    live.do("add_staff", badge="M-2", name="Noor", role="manager", pin=NEW["pin"], approver=MANAGER)
    live.sql("DELETE FROM credentials")
    codes = [Credential(badge, hash_pin(CODE)) for badge in ("M-1", "M-2")]
    write_in(live, PinsLost(("M-1", "M-2", "F-2", "D-7")), credentials=codes)
    return live


def test_the_restore_code_sets_one_managers_pin_and_does_nothing_else(restored):
    code, others = ({"badge": badge, "pin": CODE} for badge in ("M-1", "M-2"))
    assert list(restored.alerts) == ["no_dealer", "pins_lost"]
    assert "has no PIN" in restored.refusal("pause", reason="r", approver=code)
    assert "has no PIN" in restored.refusal("change_pin", approver=code, **SUPERVISOR)
    assert "has no PIN" in restored.refusal("sign_in", approver=code, **MANAGER)
    assert "badge and PIN" in restored.refusal("sign_in", **code)
    assert "other than the restore code" in restored.refusal("change_pin", approver=code, **code)
    restored.do("change_pin", approver=code, **MANAGER)
    assert "has no PIN" in restored.refusal("change_pin", badge="M-2", pin=NEW["pin"], approver=others)
    assert "do not match" in restored.refusal("change_pin", badge="M-1", pin=NEW["pin"], approver=code)
    restored.do("sign_in", approver=MANAGER, **DEALER)


def test_lost_pins_are_listed_until_they_are_set_or_left(restored):
    restored.do("change_pin", approver={"badge": "M-1", "pin": CODE}, **MANAGER)
    assert texts(restored, "pins_to_set") == ["Fay Ward and 1 more need a new PIN since the restore."]
    restored.do("change_pin", approver=MANAGER, **SUPERVISOR)
    assert texts(restored, "pins_to_set") == ["Noor needs a new PIN since the restore."]
    restored.do("acknowledge", code="pins_to_set", approver=SUPERVISOR)
    assert texts(restored, "pins_to_set") == []
