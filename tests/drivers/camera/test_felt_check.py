"""What the card check makes of a camera that is knocked, blurred, covered or mirrored."""

import pytest

from tests.drivers.camera import apart, studio


@pytest.fixture(scope="module")
def process():
    with apart.camera_process() as pool:
        yield pool


@pytest.mark.parametrize(
    ("upset", "said"),
    [
        ("knocked one seat along", "has moved"),
        ("knocked a little further than it follows", "has moved"),
        ("a little out of focus", "out of focus"),
        ("far out of focus", "out of focus"),
        ("under a cloth", "is covered"),
    ],
)
def test_it_says_which_disputes_nothing_and_recovers(process, tmp_path, upset, said):
    trouble, marks, afterwards = process.submit(studio.check_through, upset, tmp_path).result()
    assert said in trouble
    assert "mismatch" not in marks
    assert afterwards is None


@pytest.mark.parametrize("upset", ["nudged", "dimmed", "half hidden"])
def test_it_reads_on_through_what_does_not_matter(process, tmp_path, upset):
    assert process.submit(studio.check_through, upset, tmp_path).result() == (None, {"confirmed"}, None)


def test_a_mirrored_camera_is_found_and_read_the_right_way_round(process):
    assert process.submit(studio.read_in_a_mirror, "1=2H 2=5S 3=JD 0=9C").result() == (
        True,
        ["2H", "5S", "JD", "9C"],
    )


def test_a_box_printed_on_the_felt_is_no_card(process):
    assert list(process.map(studio.finds_paper, (-1, 3, 6))) == [True, False, False]
