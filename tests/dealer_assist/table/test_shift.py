import json
from datetime import UTC, date, datetime, timedelta

import pytest

from dealer_assist.game.notation import PLAIN
from dealer_assist.table.handlers.pins import MOST_TRIES, hash_pin
from dealer_assist.table.model.change import gaming_day
from tests.staged import APPROVED, FLOOR

MANAGER, SUPERVISOR = {"badge": "m", "pin": "731958"}, {"badge": "f", "pin": "620471"}
DEALER, EYE = {"badge": "d", "pin": "550913"}, {"badge": "s", "pin": "880235"}
TRAY = {"100": 50, "25": 100, "5": 200}


@pytest.fixture
def live(stage):
    table = stage(table={"practice": False, "limit_notice_minutes": 30})
    table.do("add_staff", name="Manager", role="manager", **MANAGER)
    for who, role in ((SUPERVISOR, "floor"), (DEALER, "dealer"), (EYE, "surveillance")):
        table.do("add_staff", name=role.title(), role=role, approver=MANAGER, **who)
    table.do("sign_in", **DEALER)
    table.do("open_table", chips=TRAY, approver=SUPERVISOR)
    table.do("register_cards", colours=["Green", "gold"], approver=SUPERVISOR)
    return table


def test_a_live_table_starts_closed_with_no_account_and_says_each_next_step(stage):
    table = stage(table={"practice": False})
    assert "do not match" in table.refusal("open_table", chips=TRAY, approver=FLOOR)
    assert "is a manager" in table.refusal("add_staff", name="D", role="dealer", **DEALER)
    steps = {
        "add_staff": {"name": "D", "role": "dealer", "badge": "d", "approver": MANAGER},
        "sign_in": DEALER | {"approver": MANAGER},
        "open_table": {"chips": TRAY, "approver": MANAGER},
        "register_cards": {"colours": ["green", "gold"], "approver": MANAGER},
    }
    table.do("add_staff", name="M", role="manager", **MANAGER)
    for verb, fields in steps.items():
        assert table.view.needs == verb
        table.refusal("load_shoe")
        table.do(verb, **fields)
    assert (table.start().view.batch, table.view.needs) == ("green", None)


APPROVALS = [
    ("add_staff", {"badge": "x", "name": "X", "role": "dealer"}, None),
    ("disable_staff", {"badge": "d2"}, ("add_staff", {"badge": "d2", "name": "X", "role": "dealer"})),
    ("open_table", {"chips": TRAY}, ("close_table", {"chips": TRAY})),
    ("count_tray", {"chips": TRAY}, None),
    ("close_table", {"chips": TRAY}, None),
    ("fill", {"chips": TRAY}, None),
    ("credit", {"chips": TRAY}, None),
    ("void_slip", {"slip": "fill", "number": 1, "reason": "r"}, ("fill", {"chips": TRAY})),
    ("enter_drop", {"amount": 100}, None),
    ("void_buy_in", {"seat": 1, "reason": "r"}, ("buy_in", {"seat": 1, "amount": 5})),
    ("acknowledge", {"code": "cash_logging"}, ("buy_in", {"seat": 1, "amount": 3_000})),
    ("set_limits", {"maximum": 900}, None),
    ("register_cards", {"colours": ["a", "b"]}, None),
    ("replace_card", {"card": "9H"}, ("damaged_card", {"card": "9H"})),
    ("check_batch", {}, ("cover_card", {})),
    ("pause", {"reason": "r"}, None),
    ("resume", {}, ("pause", {"reason": "r"})),
    (
        "answer_dealer",
        {"question": 1, "approve": True},
        ("ask_pit", {"command": {"do": "void_round", "reason": "r"}}),
    ),
    ("void_round", {"reason": "r"}, None),
    ("correct_wager", {"seat": 1, "initial": 50, "reason": "r"}, None),
]


@pytest.mark.parametrize(("verb", "fields", "first"), APPROVALS, ids=[row[0] for row in APPROVALS])
def test_every_approval_is_refused_to_the_wrong_person(live, verb, fields, first):
    live.start(seat1=10).draw("AH 2C")
    if first:
        live.do(first[0], approver=MANAGER, **first[1])
    live.do("sign_in", **MANAGER)
    if verb in ("credit", "void_slip"):
        fields = fields | {"dealer_pin": MANAGER["pin"]}
    assert "badge and PIN" in live.refusal(verb, **fields)
    assert "their own work" in live.refusal(verb, approver=MANAGER, **fields)
    for wrong in (DEALER, EYE):
        assert "Only the floor" in live.refusal(verb, approver=wrong, **fields)
    live.do(verb, approver=SUPERVISOR, **fields)


def test_only_a_manager_looks_after_supervisors_and_the_last_one_stays(live):
    assert "a manager" in live.refusal("add_staff", badge="x", name="X", role="floor", approver=SUPERVISOR)
    assert "a manager" in live.refusal("disable_staff", badge="s", approver=SUPERVISOR)
    assert "a manager" in live.refusal("change_pin", badge="m", pin="406172", approver=SUPERVISOR)
    assert "last manager" in live.refusal("disable_staff", badge="m", approver=MANAGER)
    live.do("disable_staff", badge="f", approver=MANAGER)
    assert "disabled" in live.refusal("fill", chips=TRAY, approver=SUPERVISOR)
    assert "disabled" in live.refusal("enable_staff", badge="d", approver=SUPERVISOR)
    live.do("enable_staff", badge="f", approver=MANAGER)
    live.do("fill", chips=TRAY, approver=SUPERVISOR)


def test_a_dealer_who_is_disabled_finishes_the_round_and_deals_no_other(live):
    live.start(seat1=10).do("deal")
    live.do("disable_staff", badge="d", approver=SUPERVISOR)
    live.draw("AH 2C")
    assert (live.nets(1), live.refusal("deal")) == ({1: "10.00"}, "No dealer is signed in.")
    assert "disabled" in live.refusal("sign_in", **DEALER)


def test_wrong_pins_lock_a_badge_through_a_restart_until_time_or_a_manager_frees_it(live):
    for free in (
        lambda: live.wait(minutes=15),
        lambda: live.do("change_pin", approver=MANAGER, **SUPERVISOR),
    ):
        for _ in range(MOST_TRIES):
            assert (
                "do not match" in live.ask("fill", chips=TRAY, approver={"badge": "f", "pin": "0000"}).refusal
            )
        live.restart()
        assert "locked" in live.refusal("fill", chips=TRAY, approver=SUPERVISOR)
        free()
        live.do("fill", chips=TRAY, approver=SUPERVISOR)


def test_a_pin_is_hashed_at_owasps_cost(monkeypatch):
    monkeypatch.undo()
    assert hash_pin("90817263").startswith("$argon2id$v=19$m=19456,t=2,p=1$")


def test_a_pin_is_changed_with_the_old_one_and_reaches_no_record(live):
    live.do("change_pin", badge="f", pin="90817263", approver=SUPERVISOR)
    assert "do not match" in live.refusal("fill", chips=TRAY, approver=SUPERVISOR)
    live.do("fill", chips=TRAY, approver={"badge": "f", "pin": "90817263"})
    published = json.dumps([live.said, [entry.data for entry in live.table.record.entries()]])
    assert not [secret for secret in ('90817263"', '620471"', "argon2") if secret in published]


def test_relief_keeps_the_wagers_and_takes_a_held_card_as_its_burn(live):
    live.start(seat1=10).draw("JH")
    live.do("sign_in", **SUPERVISOR)
    assert (live.view.phase, live.view.held, live.view.dealer) == ("betting", 0, "Floor")
    live.do("sign_in", **DEALER)
    assert live.view.phase == "burn"
    live.draw("KS AH 2C")
    assert live.nets(1) == {1: "10.00"}


def test_slips_are_numbered_without_gaps_and_a_void_keeps_its_number(live):
    live.do("fill", chips={"25": 20}, approver=SUPERVISOR)
    live.refusal("fill", chips={"25": 0}, approver=SUPERVISOR)
    live.do(
        "void_slip",
        slip="fill",
        number=1,
        reason="wrong table",
        dealer_pin=DEALER["pin"],
        approver=SUPERVISOR,
    )
    live.restart()
    live.do("credit", chips={"2.50": 3}, dealer_pin=DEALER["pin"], approver=SUPERVISOR)
    live.do("fill", chips={"100": 5}, approver=SUPERVISOR)
    assert [(slip.slip, slip.number, PLAIN.spoken(slip.amount), slip.void) for slip in live.view.slips] == [
        ("fill", 1, "500", True),
        ("credit", 1, "7.50", False),
        ("fill", 2, "500", False),
    ]


def test_an_opener_that_differs_from_the_closer_is_an_incident(live):
    live.do("close_table", chips=TRAY, approver=SUPERVISOR)
    assert live.view.phase == "closed"
    live.do("open_table", chips=TRAY | {"100": 48}, approver=SUPERVISOR)
    assert "-2 of 100" in live.alerts["opener_differs"].text
    assert live.entries("table_opened")[-1].data["differences"] == {"100.00": -2}


def test_cash_adds_up_for_a_player_across_seats_and_starts_again_each_day(live):
    live.start(seat1=10).do("deal")
    live.do("buy_in", seat=1, amount=2_000)
    live.do("rate_player", seats=[1, 2], player="P-7")
    assert live.alerts == {}
    live.do("buy_in", seat=2, amount=8_000)
    assert list(live.alerts) == ["cash_logging"]
    live.do("buy_in", seat=1, amount="0.01")
    assert list(live.alerts) == ["cash_logging", "cash_report"]
    assert "P-7" not in json.dumps(live.said)

    live.do("acknowledge", code="cash_logging", approver=SUPERVISOR)
    live.now += timedelta(hours=20)
    live.do("buy_in", seat=1, amount=2_999)
    assert "cash_logging" not in live.alerts


def test_an_unrated_seat_starts_again_when_its_player_leaves(live):
    live.do("buy_in", seat=1, amount=2_000)
    live.do("rate_player", seats=[1])
    live.do("buy_in", seat=1, amount=2_000)
    assert live.alerts == {}
    live.do("buy_in", seat=1, amount=1_000)
    assert "seat 1" in live.alerts["cash_logging"].text


def test_a_higher_minimum_waits_for_its_notice_and_spares_who_is_seated(live):
    live.start(seat1=10)
    assert "30 minutes" in live.refusal(
        "set_limits", minimum=25, at=live.now.isoformat(), approver=SUPERVISOR
    )
    live.do("set_limits", minimum=25, approver=SUPERVISOR)
    assert "12:30" in live.alerts["limits_changing"].text
    live.do("deal")
    live.wait(minutes=30)
    assert PLAIN.spoken(live.view.limits.minimum) == "5"
    live.draw("AH 2C")
    live.restart()
    live.do("wager", seat=2, initial=10)
    assert (PLAIN.spoken(live.view.limits.minimum), [seat.out_of_limits for seat in live.view.seats[:2]]) == (
        "25",
        [False, True],
    )


def test_cards_get_an_hours_warning_and_then_no_new_round(live):
    live.start(seat1=10)
    live.wait(hours=23)
    assert not live.alerts["cards_expiring"].blocking
    live.do("deal")
    live.wait(hours=1)
    live.draw("AH 2C")
    assert (live.nets(1), "24 hours" in live.refusal("deal")) == ({1: "10.00"}, True)
    live.do("register_cards", colours=["red", "blue"], approver=SUPERVISOR)
    live.start().do("deal")


def test_a_round_belongs_to_the_day_it_began_in(live):
    live.now = datetime(2030, 3, 2, 10, 59, 59, tzinfo=UTC)
    live.start(seat1=10).do("deal")
    live.wait(seconds=2)
    live.draw("AH 2C")
    live.do("void_round", reason="r", approver=SUPERVISOR)
    assert [entry.day for entry in live.entries("round_settled")] == [date(2030, 3, 1)] * 2
    assert "count_due" in live.alerts
    live.do("count_tray", chips=TRAY, approver=SUPERVISOR)
    assert (live.entries("tray_counted")[0].day, live.alerts) == (date(2030, 3, 2), {})


@pytest.mark.parametrize(
    ("day", "hours"), [(date(2030, 3, 9), 23), (date(2030, 6, 1), 24), (date(2030, 11, 2), 25)]
)
def test_the_gaming_day_follows_the_wall_clock_through_its_changes(stage, day, hours):
    table, midnight = stage().config.table, datetime(day.year, day.month, day.day, tzinfo=UTC)
    days = [gaming_day(midnight + timedelta(hours=hour), table) for hour in range(48)]
    assert (days.count(day), days) == (hours, sorted(days))


@pytest.mark.parametrize(("leaves", "how"), [("rate_player", {"seats": [1]}), ("close_table", {"chips": {}})])
def test_a_seats_last_buy_in_is_the_one_voided_though_its_player_has_left(stage, leaves, how):
    table = stage()
    table.do("rate_player", seats=[1], player="A")
    table.do("buy_in", seat=1, amount=9000)
    table.do("rate_player", seats=[1])
    table.do("buy_in", seat=1, amount=500)
    table.do(leaves, **how, approver=FLOOR)
    table.do("void_buy_in", seat=1, **APPROVED)
    assert [entry.data["number"] for entry in table.entries("buy_in_voided")] == [2]


def test_the_gaming_day_rolls_once_in_an_hour_that_the_clocks_repeat(stage):
    table, days = stage(table={"day_starts": "01:30", "timezone": "America/New_York"}), []
    table.now = datetime(2030, 11, 3, 4, 40, tzinfo=UTC)
    for _ in range(4):
        table.wait(minutes=30)
        days.append(table.view.day.day)
    assert days == [2, 3, 3, 3]


def test_a_kept_minimum_ends_with_the_closer(stage):
    table = stage().start(seat1=5)
    table.do("set_limits", minimum=25, approver=FLOOR)
    table.do("close_table", chips={}, approver=FLOOR)
    table.do("open_table", chips={}, approver=FLOOR)
    table.do("wager", seat=1, initial=5)
    assert table.view.seats[0].out_of_limits


def test_a_recalled_round_is_not_held_to_later_limits(stage):
    table = stage().start(seat1=400)
    table.draw("KS 9C")
    table.do("set_limits", maximum=100, approver=FLOOR)
    assert not table.do("recall", round=1).recall.hands[0].out_of_limits


def test_the_first_manager_cannot_deal_until_someone_else_could(stage):
    table = stage(table={"practice": False})
    table.do("add_staff", name="Mia Chen", role="manager", **MANAGER)
    assert "Add more staff first" in table.refusal("sign_in", **MANAGER)
    table.do("add_staff", badge="d", name="Di", role="dealer", approver=MANAGER)
    table.do("sign_in", **MANAGER)


def test_the_last_manager_who_has_a_pin_is_kept(stage):
    table = stage(table={"practice": False})
    table.do("add_staff", name="Mia Chen", role="manager", **MANAGER)
    table.do("add_staff", badge="n", name="Noor", role="manager", approver=MANAGER)
    assert "last manager with a PIN" in table.refusal("disable_staff", badge="m", approver=MANAGER)
    table.do("change_pin", badge="n", pin="406172", approver=MANAGER)
    table.do("disable_staff", badge="m", approver=MANAGER)


def test_nothing_is_left_to_pay_after_the_closer_or_the_opener(stage):
    table = stage().start(seat1=25)
    table.draw("KH 2C")
    table.do("close_table", chips={}, approver=FLOOR)
    assert table.calls() == {}
    table.do("correct_wager", seat=1, initial=30, **APPROVED)
    assert table.calls() == {1: "give 5"}
    table.do("open_table", chips={}, approver=FLOOR)
    assert table.calls() == {}
