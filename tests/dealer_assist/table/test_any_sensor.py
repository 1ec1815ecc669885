"""A sensor that flickers, lags, goes quiet and says anything at all."""

from random import Random

import pytest

from dealer_assist.game.money import ZERO, Money
from dealer_assist.table.handlers import pins
from dealer_assist.table.handlers.seen_entries import MOST_ENTRIES
from tests.dealer_assist.table.sensor import cameras
from tests.dealer_assist.table.test_any_input import any_move, any_rules
from tests.staged import FLOOR

READINGS = (0, 0, 5, 25, 25, 50, "some", None)


def any_reading(rng, table, seat=None):
    spots = {spot: rng.choice(READINGS) for spot in ("initial", "tie", "war", "paid") if rng.random() < 0.6}
    seat = seat or rng.randint(1, 3)
    if rng.random() < 0.5:
        table.do("chips_seen", seat=seat, **spots)
    else:
        cameras(table, seat, rng.random() < 0.8, rng.sample(sorted(spots), min(len(spots), 1)), **spots)


def keyed_amounts(view):
    wagers = ((each.seat, each.wager) for each in view.seats if each.wager and not view.seats_only)
    return {(seat, wager.initial) for seat, wager in wagers if wager.initial_origin == "keyed"}


def stakes(seats):
    return {each.seat: (each.wager.initial, each.wager.tie) for each in seats if each.wager}


def check_reading(before, after):
    """Whatever was said, it is no way to change a round, to get past the dealer or to stop the game."""
    was, now = before.round, after.round
    if was and now.number == was.number:
        assert [hand.wager for hand in now.hands] == [hand.wager for hand in was.hands]
        for old, new in zip(was.hands, now.hands, strict=True):
            if old.decision != new.decision:
                assert new.decision.choice == (old.decision.choice if old.decision else "war")
                is_at_war = any(draw.place.face_up and draw.place.deal for draw in was.draws)
                assert new.decision.tie == ZERO or not is_at_war
    if before.phase != "decision":
        assert (after.phase, after.held, after.undoes) == (before.phase, before.held, before.undoes)
        assert keyed_amounts(before) == keyed_amounts(after)
        if before.held > 1:
            assert after.seats == before.seats
        if before.held and before.phase == "betting":
            assert stakes(after.seats) == stakes(before.seats)
    assert {each for each in after.alerts if each.blocking} <= set(
        before.alerts
    ) or before.phase == "decision"


@pytest.mark.parametrize("seed", range(2))
def test_no_reading_changes_a_round_or_overrules_the_dealer(stage, monkeypatch, seed):
    monkeypatch.setattr(pins, "_matches", lambda *_: True)
    rng = Random(seed)
    table = stage(rules=any_rules(rng), table={"quiet_seconds": rng.choice([0, 3]), "late_change_limit": 10})
    table.do("add_staff", badge="relief", name="Relief", role="dealer", approver=FLOOR)
    table.compared = 0
    for _ in range(150):
        any_move(rng, table)
        for _ in range(rng.choice([0, 0, 1, 3])):
            # Any reading that has lapsed does so here, and not at the one under test.
            table.wait(seconds=rng.choice([0] * 30 + [61]))
            before = table.view
            any_reading(rng, table)
            check_reading(before, table.view)
        number = table.view.round and table.view.round.number
        assert {alert.round for alert in table.table.state.chip_alerts.raised} <= {number}
    assert table.entries("wager_seen")
    assert table.entries("chips_alert_raised")


def test_each_round_is_played_on_what_was_shown_at_its_first_card_and_writes_little(stage):
    rng, table = Random(1), stage().start()
    for is_keyed in (False, False, True) * 2:
        if is_keyed:
            table.do("wager", seat=1, initial=35)
        start = table.table.record.journal.head.seq
        for _ in range(60):
            any_reading(rng, table, seat=1)
        assert table.table.record.journal.head.seq - start <= 2 * MOST_ENTRIES + 1
        table.do("chips_seen", seat=2, initial=10)
        table.wait(seconds=rng.choice([1, 1, 61]))
        table.do("chips_seen", seat=1, initial=rng.choice([5, 25, "some", None]), tie=None)
        shown = stakes(table.view.seats)
        assert ((1, Money(35_00)) in keyed_amounts(table.view)) == is_keyed
        for card in [*["KH"] * len(shown), "9D"]:
            table.draw(card)
            any_reading(rng, table, seat=1)
        assert table.view.round.settled
        assert stakes(table.view.round.hands) == shown
