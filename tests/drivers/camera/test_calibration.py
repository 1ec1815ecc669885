import json

import pytest

from dealer_assist.config import CALIBRATION, load_config
from dealer_assist.mistakes import Mistake
from drivers.camera.calibration import (
    Calibration,
    Spot,
    calibrating,
    is_being_calibrated,
    load_calibration,
    save_calibration,
)
from tests.staged import write_config

AREA = {"seat": 1, "war": False, "left": 0, "top": 0, "width": 200, "height": 200}
WHOLE = {"width": 640, "height": 480, "card_height": 120, "areas": [AREA, AREA | {"seat": None, "left": 100}]}


def test_it_comes_back_as_saved_and_gives_a_card_to_the_nearest_area(tmp_path):
    assert load_calibration(tmp_path / "data") is None
    save_calibration(Calibration(**WHOLE), tmp_path / "data")
    assert (tmp_path / "data").stat().st_mode & 0o077 == 0
    loaded = load_calibration(tmp_path / "data")
    assert loaded == Calibration(**WHOLE)
    assert [loaded.spot_at(x, 100) for x in (140, 160, 400)] == [Spot(1), Spot(None), None]


def test_it_may_be_saved_again_by_an_editor_that_adds_a_byte_order_mark(tmp_path):
    (tmp_path / CALIBRATION).write_text(json.dumps(WHOLE), encoding="utf-8-sig")
    assert load_calibration(tmp_path) == Calibration(**WHOLE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "damaged"),
        (" " * 70_000, "over 65,536 bytes"),
        (json.dumps(WHOLE | {"areas": [AREA, AREA]}), "seat 1's card has two areas"),
        (json.dumps(WHOLE | {"areas": [AREA | {"left": 500}]}), "leaves the picture"),
        (json.dumps(WHOLE | {"card_height": 0}), "card_height"),
    ],
    ids=["cut short", "huge", "twice", "outside", "no card"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / CALIBRATION).write_text(text)
    with pytest.raises(Mistake, match=cause):
        load_calibration(tmp_path)


def test_one_window_calibrates_at_a_time(tmp_path):
    with calibrating(tmp_path):
        assert is_being_calibrated(tmp_path)
        with pytest.raises(Mistake, match="another window"), calibrating(tmp_path):
            pass
    assert not is_being_calibrated(tmp_path)


@pytest.mark.parametrize(("given", "source"), [(0, 0), ("2", 2), ("felt.mp4", "felt.mp4")])
def test_a_source_is_a_number_or_a_file(tmp_path, given, source):
    assert load_config(write_config(tmp_path, camera={"source": given})).camera.source == source


@pytest.mark.parametrize("source", [-1, 100, 1.5, True, "", "rstp://cam:hunter2@127.0.0.1/"])
def test_a_bad_source_is_refused_without_repeating_it(tmp_path, source):
    with pytest.raises(Mistake, match=r"\[camera\] source") as refused:
        load_config(write_config(tmp_path, camera={"source": source}))
    assert "hunter2" not in str(refused.value)
