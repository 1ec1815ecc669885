from random import Random

import pytest

from drivers.camera.chips.colours import Palette

WHITE, BLACK, RED, GREEN = (90, 0, 3), (14, 0, -1), (42, 58, 36), (45, -40, 20)
BLUE, YELLOW = (33, 22, -52), (82, -2, 72)


def chip(body, spots=WHITE):
    return (*body, *spots, body[0])


def shown(body, spots=WHITE, seed=0):
    rng = Random(seed)
    return [tuple(part + rng.gauss(0, 2) for part in chip(body, spots)) for _ in range(10)]


@pytest.fixture
def palette():
    return Palette({"red": shown(RED), "green": shown(GREEN), "black": shown(BLACK)})


def test_chips_are_named_in_their_order(palette):
    assert palette.name([chip(GREEN), chip(RED), chip(RED), chip(BLACK)]) == ["green", "red", "red", "black"]
    assert palette.look_alikes() == []


def test_a_chip_that_is_somewhat_darker_and_duller_keeps_its_name(palette):
    assert palette.name([chip((33, 48, 29), (75, 0, 3))]) == ["red"]


@pytest.mark.parametrize("stranger", [chip(BLUE), chip(YELLOW), chip(WHITE, BLUE)])
def test_one_chip_of_a_colour_never_shown_leaves_the_stack_unnamed(palette, stranger):
    assert palette.name([chip(RED), stranger, chip(GREEN)]) is None


def test_a_single_colour_does_not_name_everything():
    palette = Palette({"red": shown(RED)})
    assert (palette.name([chip(RED)]), palette.name([chip(GREEN)])) == (["red"], None)


def test_nothing_is_named_without_examples_or_without_chips(palette):
    assert Palette({"red": []}).name([chip(RED)]) is None
    assert palette.name([]) is None


def test_chips_that_differ_only_in_their_spots_are_told_apart():
    palette = Palette({100: shown(BLACK, WHITE), 500: shown(BLACK, RED)})
    assert palette.name([chip(BLACK, RED), chip(BLACK, WHITE)]) == [500, 100]
    assert palette.look_alikes() == []


def test_two_colours_that_look_alike_are_reported_and_neither_is_named():
    palette = Palette({"red": shown(RED), "green": shown(GREEN), "rust": shown((43, 56, 38), seed=1)})
    assert palette.look_alikes() == [("red", "rust")]
    assert palette.name([chip(RED)]) is None
    assert palette.name([chip(GREEN)]) == ["green"]


def test_a_stray_chip_among_the_examples_lends_its_colour_no_name():
    palette = Palette({"red": [*shown(RED), chip(BLUE)], "green": shown(GREEN)})
    assert palette.name([chip(BLUE)]) is None
