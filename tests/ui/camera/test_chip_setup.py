"""Set-up and `chips test` as the files have them. tests/trials has the windows."""

from random import Random

import pytest
from PySide6.QtGui import QImage

from dealer_assist.game.money import ZERO, Money
from dealer_assist.mistakes import Mistake
from drivers.camera.calibration import Calibration, load_calibration
from drivers.camera.chips.findings import obstacles, warnings
from drivers.camera.chips.readings import Reading, SeenStack
from drivers.camera.chips.setup import CameraSetup, ChipSetup, ChipSpot, load_setup, save_setup
from hardware_sim.video.marks import marks
from tests.ui.camera.technician import write_cameras
from tests.ui.cli.in_process import dealer_assist
from ui.calibration.chip_test import ChipTest
from ui.calibration.learning import learnt
from ui.calibration.spot_canvas import only_round
from ui.calibration.work import Work

RED, GREEN = Money(5_00), Money(25_00)
LOOKS = {RED: (45, 55, 35, 90, 0, 0, 3), GREEN: (50, -45, 20, 90, 0, 0, 3)}
CHIPS = {5: "red", 25: "green"}


def configured(folder, chips=CHIPS, seats=7):
    sections = {"table": {"seats": seats}, "house": {"chips": chips}, "rules": {"smallest_chip": 5}}
    return write_cameras(folder, {0: 0, 1: "left.mp4", 2: "right.mp4"}, **sections)


def marked(number, scale=1, seats=range(10)):
    seen = marks(7)["low"][number - 1]
    spots = [spot | {key: spot[key] * scale for key in ("x", "y", "chip_width")} for spot in seen["spots"]]
    spots = [spot for spot in spots if spot["seat"] in seats]
    return CameraSetup(number=number, width=3840 * scale, height=2160 * scale, spots=spots, felt="felt")


def stacks_of(*stacks):
    seen = tuple(SeenStack((0, 0), (0, 0), 100, len(layers), tuple(layers), None) for layers in stacks)
    return dict.fromkeys((1, 2), {ChipSpot(4, "initial"): Reading("some", "colour", seen)})  # noqa: RUF024


@pytest.fixture
def config(tmp_path):
    config, setup = configured(tmp_path), ChipSetup(cameras=(marked(1), marked(2)))
    for value, look in LOOKS.items():
        setup = learnt(setup, value, stacks_of([look] * 5), config)
    save_setup(setup, config.data)
    return config


def read_rightly(config, layouts=99, test=None):
    if test is None:
        test = ChipTest(config, Random(1))
        test.start()
    for _ in range(layouts):
        if not test.trial.verdict:
            lying = {asked.place: Reading(asked.worth) for asked in test.trial.asked}
            test.judge(dict.fromkeys((1, 2), lying))
    return test


def status(config):
    return dealer_assist("chips", "test", "--status", "--config", config.path).output


def with_a_mark_moved(work):
    camera = work.draft.chips.camera(1)
    spots = (camera.spots[0].model_copy(update={"x": 500}), *camera.spots[1:])
    work.change(work.draft.with_camera(camera.model_copy(update={"spots": spots})), lambda: None)
    return work


def test_too_few_pixels_and_seats_that_no_camera_covers_are_named(config):
    assert list(warnings(load_setup(config.data), config)) == []
    pixels, seats = warnings(ChipSetup(cameras=(marked(1, 0.5, [1, 2]), marked(2, 1, [4, 5, 6]))), config)
    assert all(part in pixels for part in ("Chip camera 1", "pixels a chip at seat", "needs 8", "nearer"))
    assert "No chip camera covers seats 3 and 7" in seats


@pytest.mark.parametrize(("others", "stops_the_test"), [([4, 5, 6, 7], False), ([5, 6, 7], True)])
def test_a_payout_beside_an_unmarked_seat_stops_a_test_that_would_miss_it(config, others, stops_the_test):
    setup = ChipSetup(cameras=(marked(1, seats=[1, 2, 3]), marked(2, seats=others)))
    fault = "Chip camera 1 could take seat 4's chips for seat 3's payout"
    said = [fault in " ".join(findings(setup, config)) for findings in (obstacles, warnings)]
    assert said == [stops_the_test, not stops_the_test]


@pytest.mark.parametrize(
    ("stacks", "refusal"),
    [
        ([[(46, 53, 36, 88, 0, 0, 3)] * 5], "The green 25 and the red 5 look alike to chip camera 1"),
        ([[LOOKS[GREEN]] * 5] * 2 + [[LOOKS[RED]] * 2], "One stack looks like the red 5"),
        ([[LOOKS[GREEN]] * 5 + [(20, 0, -50, 90, 0, 0, 3)]], "more than one colour"),
        ([[LOOKS[GREEN]] * 2], "can count 2 chips"),
        ([], "sees no stack"),
    ],
)
def test_a_denomination_is_refused_with_the_reason(config, stacks, refusal):
    with pytest.raises(Mistake, match=refusal):
        learnt(load_setup(config.data), GREEN, stacks_of(*stacks), config)


def test_unfinished_work_outlives_the_window_and_stays_out_of_the_table_s_files(config):
    saved, work = load_setup(config.data), Work(config)
    cards = Calibration(width=1920, height=1080, card_height=120, areas=())
    overhead = marked(1).model_copy(update={"number": 0, "felt": ""})
    work.change(work.draft.with_cards(cards).with_camera(overhead), lambda: None)
    assert not work.can_save

    again = with_a_mark_moved(Work(config))
    assert (again.draft.cards, again.draft.chips.camera(0)) == (cards, overhead)
    assert len(again.save()) == 2
    now = load_setup(config.data)
    assert (load_calibration(config.data), now.camera(0), now.camera(2)) == (None, None, saved.camera(2))
    assert now.camera(1).spots[0].x == 500

    (last := Work(config)).undo()
    assert (last.is_saved, Work(config).notes) == (True, [])


def test_a_test_is_resumed_passed_and_its_trust_ended_only_by_a_save_that_said_so(config):
    assert "No test has been started" in status(config)
    asked = read_rightly(config, 2).trial.asked
    assert all(part in status(config) for part in ("Not trusted", "Paused at 16 of 300 stacks"))
    work = with_a_mark_moved(Work(config))
    assert "starts chips test again" in work.cost_of_saving
    work.undo()

    resumed = ChipTest(config, Random(2))
    assert (resumed.is_current, resumed.trial.asked) == (True, asked)
    read_rightly(config, test=resumed)
    assert status(config).startswith("Trusted")

    work = Work(config)
    work.change(work.draft.with_camera(marked(1).model_copy(update={"number": 0})), lambda: None)
    assert (work.cost_of_saving, work.save(), work.is_trusted) == (None, [], True)
    assert "Saving ends this table's trust" in with_a_mark_moved(work).cost_of_saving
    work.save()
    work.undo()
    work.save()
    assert (status(config).startswith("Not trusted"), ChipTest(config).is_current) == (True, False)


def test_a_misreading_ends_trust_and_is_kept_from_the_technician_until_it_is_counted(config):
    (test := read_rightly(config)).start()
    asked = test.trial.asked[0]
    test.judge(
        {1: {each.place: Reading(each.worth) for each in test.trial.asked} | {asked.place: Reading(ZERO)}}
    )
    before = status(config)
    assert [part in before for part in ("Not trusted", "waiting to be counted", "read 0")] == [
        True,
        True,
        False,
    ]
    ChipTest(config).count(asked.worth)
    ChipTest(config).start()
    said = status(config)
    assert all(part in said for part in ("Not trusted", "of which 1 failed", f"read 0 on {asked.place}"))


def test_a_marked_seat_is_tested_even_while_it_is_turned_off(config, tmp_path):
    test = read_rightly(configured(tmp_path, seats=5))
    assert {result.asked.place.seat for result in test.trial.results} == set(range(1, 8))
    assert status(configured(tmp_path)).startswith("Trusted")


def test_other_chips_or_a_moved_camera_stop_a_test(config, tmp_path):
    test = read_rightly(config, 1)
    other = configured(tmp_path, CHIPS | {25: "blue"})
    assert not ChipTest(other).is_current
    with pytest.raises(Mistake, match="Not shown yet: the blue 25"):
        dealer_assist("chips", "test", "--config", other.path)
    test.note_moved(2)
    assert list(obstacles(load_setup(config.data), config)) == [
        "Chip camera 2 has moved: mark its spots again."
    ]


def test_the_picture_kept_of_a_difference_shows_its_spot_and_no_other_seat():
    camera = marked(1)
    (picture := QImage(camera.width, camera.height, QImage.Format.Format_RGB32)).fill("white")
    kept = only_round(ChipSpot(2, "initial"), camera, picture)
    shown = {mark.spot for mark in camera.spots if kept.pixelColor(int(mark.x), int(mark.y)) == "white"}
    assert {spot for spot in shown if spot.kind == "initial"} == {ChipSpot(2, "initial")}
    assert kept.pixelColor(camera.width // 2, 0) == "black"
