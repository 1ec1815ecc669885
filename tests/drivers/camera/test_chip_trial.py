from collections import Counter
from datetime import UTC, datetime
from random import Random

import pytest

from dealer_assist.game.money import ZERO, Money
from drivers.camera.chips.readings import Reading
from drivers.camera.chips.setup import SPOT_KINDS, ChipSpot
from drivers.camera.chips.trial import MOST_SLIPS, STACKS, Scope, Trial

NOW = datetime(2030, 1, 1, tzinfo=UTC)
VALUES = tuple(map(Money.parse, (1, 2, "2.50", 5, 20, 25, 100, 500, 1_000, 5_000)))
UNSURE, ONE = Reading("some", "count"), Money(1_00)


def begun(seats=7, values=VALUES, last=None):
    spots = tuple(ChipSpot(seat, kind) for seat in range(1, seats + 1) for kind in SPOT_KINDS)
    return Trial.begun(
        Scope(digests={}, cameras=(1, 2), spots=spots, values=values), last, NOW, Random(seats)
    )


def as_built(trial, layout=None):
    lying = dict.fromkeys(trial.scope.spots, Reading(ZERO))
    lying |= {asked.place: Reading(asked.worth) for asked in (trial.asked if layout is None else layout)}
    return {1: dict(lying), 2: dict(lying)}


def to_the_end(trial, spoil=lambda asked, camera: False):
    chance = Random(1)
    while not trial.verdict:
        readings = as_built(trial)
        for camera, own in readings.items():
            own |= {asked.place: UNSURE for asked in trial.asked if spoil(asked, camera)}
        trial = trial.judged(readings, NOW, chance)
    return trial


def with_one_more(trial, cameras=(1, 2)):
    asked, readings = trial.asked[0], as_built(trial)
    for camera in cameras:
        readings[camera][asked.place] = Reading(asked.worth + ONE)
    return asked, trial.judged(readings, NOW, Random(1))


@pytest.mark.parametrize(("seats", "values"), [(1, VALUES[:2]), (7, VALUES), (9, VALUES[3:6])])
def test_it_asks_for_300_stacks_of_every_shape_spot_and_denomination(seats, values):
    trial = to_the_end(begun(seats, values))
    asked = [result.asked for result in trial.results]
    stacks = [stack for each in asked for stack in each.stacks]
    assert (trial.verdict, len(stacks), trial.asked) == ("passed", 300, ())
    times = Counter(each.place for each in asked)
    assert min(times[spot] for spot in trial.scope.spots) > 0.6 * len(asked) / len(times)
    assert all(sum(value in stack for stack in stacks) >= 30 for value in values)
    assert max(map(len, stacks)) <= 20
    for is_of_shape in (lambda s: len(s) == 1, lambda s: len(s) >= 10, lambda s: len(set(s)) > 1):
        assert sum(map(is_of_shape, stacks)) >= 10
    assert sum(len(each.stacks) == 2 for each in asked) >= 10


@pytest.mark.parametrize(
    ("spoil", "verdict"),
    [
        (lambda asked, camera: True, "unsure"),
        (lambda asked, camera: asked.seat <= 2, "unsure"),
        (lambda asked, camera: len(asked.stacks[0]) >= 10, "passed"),
        (lambda asked, camera: asked.place == (3, "war"), "unproved"),
        (lambda asked, camera: camera == 2, "unproved"),
        (lambda asked, camera: any(VALUES[-1] in stack for stack in asked.stacks), "unproved"),
    ],
)
def test_unsure_is_not_wrong_but_proves_nothing(spoil, verdict):
    trial = to_the_end(begun(), spoil)
    assert (trial.verdict, trial.differences) == (verdict, ())


def test_a_test_that_cannot_pass_ends_early():
    assert to_the_end(begun(), lambda asked, camera: True).stacks < STACKS / 3


def test_a_count_that_equals_the_hidden_reading_is_a_slip_and_counts_for_nothing():
    first = begun()
    asked, trial = with_one_more(first)
    assert (trial.verdict, trial.to_count.spot, trial.asked) == (None, asked.place, first.asked)
    trial = trial.counted(asked.worth + ONE, Random(1))
    assert (trial.slips, trial.stacks) == (1, 8 - len(asked.stacks))
    passed = to_the_end(trial)
    assert (passed.verdict, passed.stacks, len(passed.differences)) == ("passed", 300, 1)


@pytest.mark.parametrize("more", [ZERO, ONE * 2])
def test_any_other_count_fails_it_and_stays_on_record(more):
    asked, trial = with_one_more(begun())
    failed = trial.counted(asked.worth + more, Random(1))
    assert failed.verdict == "misread"
    (attempt,) = begun(last=begun(last=failed)).earlier
    assert (attempt.verdict, attempt.differences) == ("misread", failed.differences)


@pytest.mark.parametrize("more", [ZERO, ONE])
def test_one_camera_is_wrong_even_if_the_other_would_have_made_it_unsure(more):
    asked, trial = with_one_more(begun(), cameras=[2])
    assert trial.counted(asked.worth + more, Random(1)).verdict == "misread"


def test_an_amount_on_a_bare_spot_is_a_difference():
    trial = begun()
    readings = as_built(trial)
    bare = next(spot for spot, reading in readings[1].items() if not reading.lies)
    readings[1][bare] = readings[2][bare] = Reading(ONE)
    assert trial.judged(readings, NOW, Random(1)).counted(ZERO, Random(1)).misreading.spot == bare


def test_slips_are_not_endless():
    trial = begun()
    while not trial.verdict:
        asked, trial = with_one_more(trial)
        trial = trial.counted(asked.worth + ONE, Random(trial.stacks))
    assert (trial.verdict, trial.slips) == ("slips", MOST_SLIPS + 1)


def test_a_bare_or_unchanged_felt_is_not_judged_but_a_wrong_stack_is():
    first = begun()
    trial = first.judged(as_built(first), NOW, Random(1))
    felts = (), first.asked, trial.asked, trial.asked[1:]
    assert [trial.is_unbuilt(as_built(trial, felt)) for felt in felts] == [True, True, False, False]
    glaring = {1: as_built(trial, ())[1] | {trial.asked[0].place: UNSURE}}
    assert trial.is_unbuilt(glaring)
