import subprocess
import sys
from math import dist
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageOps

import drivers.camera
from dealer_assist.game.cards import DECK, RANKS
from tests.drivers.camera import apart
from tests.drivers.camera.felt import face, felt, painted
from ui.widgets.cards import paint_back

STYLES = {
    "standard": {},
    "jumbo": {"index": 120},
    "four corners": {"corners": 4, "index": 60},
    "narrow": {"narrow": True},
    "side by side": {"beside": True, "index": 44},
    "barcode": {"beside": True, "index": 104},
}
every_style = pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)


@pytest.fixture(scope="module")
def process():
    with apart.camera_process() as pool:
        yield pool


@pytest.fixture
def read(process):
    return lambda image: [card.code for card in process.submit(apart.read, image).result()]


@pytest.fixture
def read_areas(process):
    return lambda *arguments: process.submit(apart.read_areas, *arguments).result()[0]


def codes(areas):
    return [[card.code for card in cards] for cards in areas]


def spread(faces):
    """Each at a turn of its own, in an area of its own."""
    rng, boxes = Random(1), [(n % 13 * 230, n // 13 * 230, 230, 230) for n in range(len(faces))]
    laid = [
        (one, x + 115, y + 115, rng.uniform(0, 360)) for one, (x, y, _, _) in zip(faces, boxes, strict=True)
    ]
    return felt((13 * 230, 4 * 230), laid), boxes, 176


@every_style
def test_a_whole_deck_is_read_at_any_turn(read_areas, style):
    assert codes(read_areas(*spread([face(card, **style) for card in DECK]))) == [[card] for card in DECK]


@every_style
def test_a_mirrored_card_is_never_read_as_another(read_areas, style):
    cards = [card for card in DECK if card.suit in "HC"]
    areas = codes(read_areas(*spread([ImageOps.mirror(face(card, **style)) for card in cards])))
    assert [found for card, found in zip(cards, areas, strict=True) if found not in ([], [card])] == []


def test_a_mirrored_photograph_is_read_the_right_way_round(read):
    table = felt((620, 320), [(face("2H"), 160, 160, 35), (face("5C"), 450, 160, 170)], 240)
    assert read(ImageOps.mirror(table)) == ["5C", "2H"]


def test_a_face_down_card_is_not_read(read_areas, qapp):
    backs = [painted(paint_back, (250, 350), colour) for colour in ("red", "blue")]
    assert codes(read_areas(*spread(backs))) == [[], []]


@every_style
@pytest.mark.parametrize(
    "places",
    [
        [(130, 200), (258, 200)],
        [(200, 110), (200, 290)],
        [(170, 170), (225, 215)],
        [(70, 200), (200, 200), (330, 200)],
    ],
    ids=["side by side", "end to end", "overlapping", "three in a row"],
)
def test_identical_cards_are_each_counted(read, style, places):
    found = read(felt((400, 400), [(face("8D", **style), x, y, 0) for x, y in places]))
    if style is STYLES["barcode"] and places[1] == (225, 215):
        # Overlapping hides half of a suit that large, and the card beneath has no other index in sight.
        places = places[1:]
    assert found == ["8D"] * len(places)


@pytest.mark.parametrize("card_height", [90, 300, 900])
def test_a_card_of_any_size_is_one_card(read, card_height):
    side = round(card_height * 1.4)
    assert read(felt((side, side), [(face("QS"), side // 2, side // 2, 20)], card_height)) == ["QS"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda image: image.resize((image.width, round(image.height * 0.55))),
        lambda image: ImageEnhance.Brightness(image).enhance(0.25),
        lambda image: Image.blend(image, Image.new("RGB", image.size, "white"), 0.65),
        lambda image: image.filter(ImageFilter.GaussianBlur(1.5)),
    ],
    ids=["oblique", "dim", "glare", "blurred"],
)
def test_a_poor_picture_is_still_read(read, spoil):
    table = felt((620, 320), [(face("6H"), 160, 160, 35), (face("9C"), 450, 160, 170)], 240)
    assert read(spoil(table)) == ["6H", "9C"]


def test_what_is_blurred_past_reading_is_never_read_wrongly(read_areas):
    table, boxes, card_height = spread([face(card) for card in DECK])
    for radius in (2.5, 4):
        areas = codes(read_areas(table.filter(ImageFilter.GaussianBlur(radius)), boxes, card_height))
        for card, found in zip(DECK, areas, strict=True):
            assert found in ([], [card], [f"{card.rank}?"])


@pytest.mark.parametrize("size", [(600, 400), (1, 1), (3000, 2)])
def test_bare_felt_shows_no_card(read, size):
    assert read(felt(size)) == []


def test_a_rank_with_neither_a_suit_nor_a_partner_is_not_a_card(read):
    slips = [Image.new("RGBA", (252, 352), "white") for _ in RANKS]
    for slip, rank in zip(slips, RANKS, strict=True):
        slip.paste(face(f"{rank}S").crop((0, 0, 70, 100)))
        ImageDraw.Draw(slip).rectangle((0, 60, 70, 100), "white")
        ImageDraw.Draw(slip).line((14, 66, 44, 72, 18, 80, 42, 88), "black", 4)
    assert read(spread(slips)[0]) == []


def test_a_card_is_placed_by_its_centre_even_when_half_covered(read_areas):
    table = felt((400, 400), [(face("4C"), 170, 170, 0), (face("KH"), 222, 222, 0)])
    [[under, over]] = read_areas(table, [(0, 0, 400, 400)], 176)
    assert [(card.code, len(card.indices)) for card in (under, over)] == [("4C", 1), ("KH", 2)]
    assert dist(under.centre, (170, 170)) < 20
    assert dist(over.centre, (222, 222)) < 5


def test_a_card_in_two_areas_counts_once(read_areas):
    table = felt((600, 300), [(face("5S"), 280, 150, 0)])
    assert codes(read_areas(table, [(200, 0, 400, 300), (100, 0, 300, 300)], 176))[0] == ["5S"]


@pytest.mark.parametrize(
    "pair", [("detector", "reader"), ("stack-finder", "stack-reader")], ids=["cards", "chips"]
)
def test_each_pair_of_models_is_under_two_megabytes(pair):
    assert sum((drivers.camera.MODELS / f"{name}.onnx").stat().st_size for name in pair) < 2_000_000


def test_the_command_line_and_the_package_load_without_opencv():
    script = "import sys, drivers.camera, ui.cli; ui.cli.build(); sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
