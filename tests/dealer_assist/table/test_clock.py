"""The real loop, on a computer whose clock jumps."""

import json
from contextlib import ExitStack
from datetime import UTC, date, datetime, timedelta
from itertools import count

import pytest
from pydantic import TypeAdapter

from dealer_assist.config import load_config
from dealer_assist.game.cards import Card
from dealer_assist.game.notation import PLAIN
from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day
from dealer_assist.table.api.commands import parse_command
from dealer_assist.table.api.inputs import PitRequest, Tick
from dealer_assist.table.api.signals import CardRead, LinkStatus
from dealer_assist.table.loop import Loop
from dealer_assist.table.model.state import State
from dealer_assist.table.table import open_table
from tests.dealer_assist.table.live import MANAGER, SUPERVISOR, lock, open_up
from tests.staged import replayed_whole, write_config

NOON, DAY = datetime(2030, 3, 1, 17, tzinfo=UTC), date(2030, 3, 1)
TEN_YEARS, HOUR, MINUTE = timedelta(days=3_653), timedelta(hours=1), timedelta(minutes=1)
AS_JSON = TypeAdapter(State)
JUMPS = pytest.mark.parametrize("by", [-TEN_YEARS, TEN_YEARS, -8 * HOUR, 30 * HOUR], ids=str)


class Computer(ExitStack):
    """Stands in for both of the loop's clocks. Time passes only in `wait`."""

    def __init__(self, config):
        super().__init__()
        self.config, self.clock, self.seconds, self._ids = config, NOON, 0.0, count()

    def now(self, _):
        return self.clock

    def restart(self, after=timedelta()):
        self.close()
        self.clock += after
        self.table = self.enter_context(open_table(self.config, self.clock, durable=False))
        self.loop = self.enter_context(Loop(self.table, lambda _: None))
        self.signal(LinkStatus("shoe", online=True))
        return self

    def wait(self, time):
        self.seconds += time.total_seconds()
        self.jump(time)

    def jump(self, by):
        self.clock += by
        self.signal(Tick())

    def signal(self, given):
        self.loop.report(given)
        # It changes nothing, and is answered only after the signal.
        self.ask("recall")

    def draw(self, cards):
        for card in cards.split():
            self.signal(CardRead(Card(card)))

    def ask(self, verb, **fields):
        return self.loop.submit(parse_command(json.dumps({"do": verb, **fields}))).result()

    def do(self, verb, **fields):
        assert self.ask(verb, **fields).refusal is None

    def from_pit(self, command, seconds):
        self.signal(
            PitRequest(str(next(self._ids)), "boss", command, self.clock + timedelta(seconds=seconds))
        )
        return self.entries("pit_request_answered")[-1].data.get("refusal")

    def buy_in(self, amount=6_000):
        """Whether the player's cash has now raised the notice."""
        self.do("buy_in", seat=1, amount=amount)
        return "cash_report" in self.alerts

    def lock_left(self):
        return self.ask("call_floor", on=False, approver=SUPERVISOR).refusal

    def entries(self, kind=None):
        return [entry for entry in self.table.record.entries() if kind in (None, entry.kind)]

    @property
    def alerts(self):
        return {alert.code: alert.text for alert in self.table.view.alerts}


@pytest.fixture
def switched_off(tmp_path, monkeypatch):
    settings = {"practice": False, "quiet_seconds": 3, "stall_seconds": 8, "limit_notice_minutes": 30}
    with Computer(load_config(write_config(tmp_path, table=settings))) as computer:
        monkeypatch.setattr("dealer_assist.table.loop.datetime", computer)
        monkeypatch.setattr("dealer_assist.table.loop.steady_seconds", lambda: computer.seconds)
        # The tests send their own ticks.
        monkeypatch.setattr("dealer_assist.table.loop.TICK_SECONDS", 3_600)
        yield computer
        state = computer.table.state
        assert replayed_whole(computer.table.record) == state
        assert AS_JSON.validate_json(AS_JSON.dump_json(state, exclude_none=True)) == state


@pytest.fixture
def computer(switched_off):
    open_up(switched_off.restart()).do("rate_player", seats=[1], player="P-7")
    return switched_off


@JUMPS
@pytest.mark.parametrize("recovers", [False, True])
def test_a_jump_is_journaled_and_splits_no_cash_total_and_no_day(computer, by, recovers):
    assert not computer.buy_in()
    computer.jump(by)
    computer.buy_in(1)
    computer.restart(MINUTE)
    assert ("ahead" if by > timedelta() else "behind") in computer.alerts["clock_jumped"]
    if recovers:
        computer.jump(-by)
        assert computer.alerts["clock_jumped"] == "The computer's clock jumped, and was put right at 12:01."
    assert computer.buy_in()
    assert {entry.day for entry in computer.entries()} == {DAY}
    assert PLAIN.spoken(read_day(Books.of(computer.table.record.journal), DAY).ratings[0].cash) == "12,001"
    jumps = [
        datetime.fromisoformat(entry.data["computer"]) - entry.at
        for entry in computer.entries("clock_jumped")
    ]
    assert jumps == [by, timedelta()][: 1 + recovers]


@pytest.mark.parametrize("by", [-TEN_YEARS, TEN_YEARS, -8 * HOUR], ids=str)
def test_a_start_at_an_impossible_time_goes_on_from_the_last_entry(computer, by):
    computer.buy_in()
    computer.restart(by + HOUR)
    assert "goes on from its last entry" in computer.alerts["clock_jumped"]
    computer.buy_in(1)
    computer.restart(MINUTE)
    computer.jump(-by)
    assert computer.buy_in()
    assert (computer.entries()[-1].at, {entry.day for entry in computer.entries()}) == (computer.clock, {DAY})


@pytest.mark.parametrize("put_right", ["while running", "while stopped"])
@pytest.mark.parametrize("second_buy_in", ["before", "after"])
def test_a_start_with_a_clock_a_year_fast_is_undone_when_it_is_put_right(computer, put_right, second_buy_in):
    year = timedelta(days=365)
    computer.do("buy_in", seat=1, amount=6000)
    computer.restart(year + 5 * MINUTE)
    computer.do("buy_in", seat=1, amount=6000 if second_buy_in == "before" else 1)
    computer.jump(-year) if put_right == "while running" else computer.restart(-year)
    computer.wait(MINUTE)
    computer.do("buy_in", seat=1, amount=6000 if second_buy_in == "after" else 1)
    alerts = {alert.code for alert in computer.table.view.alerts}
    assert ("cash_report" in alerts, "cards_expired" in alerts, computer.table.view.day) == (True, False, DAY)


def test_a_clock_that_is_put_right_overnight_is_believed_in_the_morning(computer):
    computer.jump(3 * HOUR)
    computer.restart(MINUTE)
    assert computer.table.state.clock.ahead == 3 * HOUR
    computer.restart(6 * HOUR)
    assert not computer.table.state.clock.ahead


def test_a_dead_battery_overnight_still_starts_a_new_day_with_the_cash_taken_since(computer):
    computer.buy_in(9_000)
    computer.restart(20 * HOUR - TEN_YEARS)
    computer.buy_in(500)
    computer.jump(TEN_YEARS)
    assert (computer.table.view.day, computer.buy_in(9_500)) == (date(2030, 3, 2), False)
    assert computer.buy_in(1)
    computer.wait(4 * HOUR)
    assert {"cards_expired", "count_due"} <= computer.alerts.keys()


def test_a_journal_begun_on_an_unset_clock_follows_it_once_it_is_set(switched_off):
    open_up(switched_off.restart(-TEN_YEARS)).buy_in()
    switched_off.jump(TEN_YEARS)
    assert (switched_off.table.view.day, switched_off.buy_in()) == (DAY, True)
    assert "cards_expired" not in switched_off.alerts


@pytest.mark.parametrize("passes", ["running", "stopped", "during a jump"])
def test_a_real_roll_starts_a_new_total(computer, passes):
    computer.buy_in()
    if passes == "during a jump":
        computer.jump(-TEN_YEARS)
    computer.restart(19 * HOUR) if passes == "stopped" else computer.wait(19 * HOUR)
    assert (computer.buy_in(), "count_due" in computer.alerts) == (False, True)
    assert len(computer.entries("clock_jumped")) == (passes == "during a jump")


@JUMPS
@pytest.mark.parametrize("taken", [False, True], ids=["kept", "taken"])
def test_a_lock_and_every_timer_run_their_real_time(computer, by, taken):
    computer.buy_in()
    lock(computer)
    computer.do("set_limits", minimum=25, approver=MANAGER)
    computer.jump(by)
    if taken:
        assert "badge and PIN" in computer.ask("set_clock").refusal
        computer.do("set_clock", approver=MANAGER)
        computer.restart()
        assert (computer.entries()[-1].at, "clock_jumped" in computer.alerts) == (computer.clock, False)
    assert computer.buy_in()
    assert ("count_due" in computer.alerts) == (taken and by > timedelta())
    computer.wait(14 * MINUTE)
    assert "in 1 min" in computer.lock_left()
    computer.wait(MINUTE)
    assert (computer.lock_left(), PLAIN.spoken(computer.table.view.limits.minimum)) == (None, "5")
    computer.wait(15 * MINUTE)
    assert PLAIN.spoken(computer.table.view.limits.minimum) == "25"
    computer.wait(23 * HOUR)
    assert "cards_expired" not in computer.alerts
    computer.wait(30 * MINUTE)
    assert {"cards_expired", "count_due"} <= computer.alerts.keys()


@JUMPS
def test_a_lock_made_during_a_jump_ends_on_time_after_it(computer, by):
    computer.jump(by)
    lock(computer)
    computer.jump(-by)
    assert "in 15 min" in computer.lock_left()
    computer.wait(15 * MINUTE)
    assert computer.lock_left() is None


@pytest.mark.parametrize("by", [-TEN_YEARS, 30 * HOUR, timedelta(seconds=20)], ids=str)
def test_a_jump_in_a_round_makes_no_stall_and_hides_no_extra_card(computer, by):
    computer.do("load_shoe")
    computer.do("wager", seat=1, initial=10)
    computer.draw("QS")
    computer.do("deal")
    computer.draw("AH")
    computer.jump(by)
    assert "check_felt" not in computer.alerts
    computer.draw("2C")
    computer.jump(by)
    computer.draw("9D")
    assert "straight after the result" in computer.alerts["check_felt"]


@JUMPS
def test_a_request_from_the_pit_keeps_the_time_it_has_left(computer, by):
    computer.jump(by)
    assert "expired" in computer.from_pit({"do": "call_floor"}, seconds=-1)
    assert computer.from_pit({"do": "call_floor"}, seconds=1) is None


@pytest.mark.parametrize("seconds", [-30, 30])
def test_a_small_correction_is_caught_up_with_and_raises_nothing(computer, seconds):
    computer.jump(timedelta(seconds=seconds))
    computer.wait(HOUR)
    computer.buy_in(1)
    assert (computer.entries()[-1].at, computer.alerts) == (computer.clock, {})


def test_a_count_closes_the_rounds_before_it_though_the_clock_was_set_back(computer):
    computer.do("load_shoe")
    computer.draw("9C")
    computer.do("wager", seat=1, initial=100)
    for _ in ("keyed", "and then carried"):
        computer.wait(MINUTE)
        computer.do("deal")
        computer.draw("2D KS")
    computer.jump(-3 * HOUR)
    computer.do("set_clock", approver=MANAGER)
    lowered = {"seat": 1, "initial": 10, "preview": True}
    assert not computer.ask("correct_wager", **lowered).preview.needs_floor
    computer.do("count_tray", chips={}, approver=MANAGER)
    assert computer.ask("correct_wager", **lowered).preview.needs_floor
