import json

import numpy as np
import pytest
from PIL import Image

from hardware_sim.stacks import ChipStack
from tests.drivers.camera.apart import camera_process
from tests.drivers.camera.chips import stacks_apart as apart
from tests.drivers.camera.chips.stacks_apart import BLACK, GREEN, RED, WHITE
from tests.process import run

SEAT = 3
SHOWN = {
    "red": [RED] * 5,
    "green": [GREEN] * 4,
    "black": [BLACK] * 6,
    "mixed": [BLACK, GREEN, GREEN, RED, RED, RED],
    "stranger": [RED, RED, WHITE],
}


@pytest.fixture(scope="module")
def ask():
    with camera_process() as process:
        yield lambda function, *arguments, **options: process.submit(function, *arguments, **options).result()


@pytest.fixture(scope="module")
def photos(ask):
    return dict(zip(SHOWN, ask(apart.photographs, SEAT, *SHOWN.values()), strict=True))


@pytest.fixture
def folder(photos, tmp_path):
    (tmp_path / "examples").mkdir()
    for name, pixels in photos.items():
        Image.fromarray(pixels).save(tmp_path / f"{name}.png")
    (tmp_path / "examples/labels.csv").write_text(
        "file,chips\n../red.png,red*5\n../green.png,green*4\n../black.png,black*6\n"
    )
    return tmp_path


@pytest.mark.parametrize("hint", [0.8, 1.25])
def test_a_stack_is_found_measured_and_counted_from_a_rough_width(ask, hint):
    (stack,) = ask(apart.look, SEAT, [ChipStack(SEAT, "initial", (RED,) * 7)], hint=hint)
    x, y, width = apart.spot(SEAT)
    assert stack[:3] == pytest.approx((x, y, width), abs=0.18 * width)
    assert stack[3] == 7


def test_two_stacks_on_a_spot_are_counted_apart(ask):
    pair = [
        ChipStack(SEAT, "initial", (RED,) * 3, along=-20),
        ChipStack(SEAT, "initial", (GREEN,) * 6, along=20),
    ]
    stacks = ask(apart.look, SEAT, pair)
    assert sorted(stack[3] for stack in stacks) == [3, 6]


def test_a_stack_is_never_given_the_chips_of_one_behind_it(ask):
    pair = [ChipStack(SEAT, "initial", (GREEN,) * 2), ChipStack(SEAT, "own", (BLACK, RED, RED, RED))]
    assert ask(apart.counts_when_misfound, SEAT, pair) == [2, 4, None, None]


def test_a_bare_spot_has_no_stack(ask):
    assert ask(apart.look, SEAT, []) == []


def test_a_stack_is_not_counted_with_its_foot_or_its_top_out_of_sight(ask, photos):
    whole = photos["black"]
    middle = len(whole) * 3 // 5
    blocked = whole.copy()
    blocked[middle:] = (220, 170, 140)
    assert ask(apart.counts, whole, blocked, whole[:middle], whole[len(whole) // 2 :]) == [
        6,
        None,
        None,
        None,
    ]


def test_a_photograph_is_counted_though_it_is_askew_mirrored_or_stretched(ask, photos):
    whole = Image.fromarray(np.pad(photos["mixed"], ((12, 12), (0, 0), (0, 0)), "edge"))
    felt, (width, height) = whole.getpixel((0, whole.height - 1)), whole.size
    changed = [
        *(whole.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=felt) for degrees in (-9, 9)),
        whole.transpose(Image.Transpose.FLIP_LEFT_RIGHT),
        whole.resize((width, height * 7 // 5)),
        whole.resize((width * 8, height * 8)),
    ]
    assert ask(apart.counts, *map(np.asarray, changed)) == [6] * 5


def test_a_picture_of_no_stack_has_no_count_whatever_its_shape(ask):
    noise = np.random.default_rng(1).integers(0, 256, (200, 200, 3), np.uint8)
    assert ask(apart.counts, noise, noise * 0, noise[:1, :1], noise[:2], noise[:, :2]) == [None] * 5


def test_read_names_the_colours_that_were_shown_and_goes_on_past_a_bad_file(folder):
    (folder / "words.jpg").write_text("five red")
    images = "mixed.png", "words.jpg", "stranger.png"

    done = run("chips", "read", *images, "--examples", "examples", "--annotate", "marked", cwd=folder)

    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"file": "mixed.png", "count": 6, "chips": ["black", "green", "green", "red", "red", "red"]},
        {"file": "stranger.png", "count": 3, "chips": None},
    ]
    assert done.returncode == 1
    assert done.stderr == "dealer-assist: words.jpg is not a JPEG, PNG, WebP, BMP or TIFF image\n"
    assert {path.name for path in (folder / "marked").iterdir()} == {"mixed.read.jpg", "stranger.read.jpg"}


def test_score_tells_right_from_unsure_and_wrong(folder):
    (folder / "labels.csv").write_text(
        "file,chips,view\nmixed.png,black green*2 red*3,side\nred.png,red*4,side\nstranger.png,red*2 white,\n"
    )

    done = run("chips", "score", ".", "--examples", "examples", cwd=folder)

    assert [" ".join(line.split()) for line in done.stdout.splitlines()] == [
        "red.png: WRONG red*5, not red*4",
        "stranger.png: unsure of the colours",
        "",
        "Stacks Count right Unsure Wrong Colours right Unsure Wrong",
        "view side 2 1 50.0% 0 1 1 50.0% 0 1",
        "All 3 2 66.7% 0 1 1 33.3% 1 1",
    ]


def test_a_colour_with_no_readable_example_is_refused(folder):
    Image.new("RGB", (90, 90), "green").save(folder / "examples/bare.png")
    (folder / "examples/labels.csv").write_text("file,chips\n../red.png,red*5\nbare.png,blue*2\n")

    done = run("chips", "read", "red.png", "--examples", "examples", cwd=folder)

    assert (done.returncode, done.stdout) == (1, "")
    assert "no example of blue in examples can be read" in done.stderr
