import pytest
from PIL.ImageColor import colormap
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontInfo, QImage, QPainter, qGray

from dealer_assist.game.cards import DECK
from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.table.api.view import HouseView
from ui.widgets import theme
from ui.widgets.cards import paint_back, paint_card
from ui.widgets.chips import Chip, chip_of, paint_chip, short_mark
from ui.widgets.painting import write, write_prose
from ui.widgets.stamps import MOST_BYTES, image_of

pytestmark = pytest.mark.usefixtures("qapp")

BOX, DISC = QRectF(20, 20, 100, 140), QRectF(0, 0, 100, 100)


def painted(draw, *details, box=BOX, ratio=1):
    image = QImage(140 * ratio, 180 * ratio, QImage.Format.Format_ARGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        draw(painter, box, *details)
    return image


def inked(image):
    return [(x, y) for x in range(image.width()) for y in range(image.height()) if image.pixel(x, y) >> 24]


def test_no_two_cards_look_alike_even_with_only_their_left_edges_showing():
    assert len({bytes(painted(paint_card, card).copy(20, 20, 44, 140).constBits()) for card in DECK}) == 52


def test_a_card_is_drawn_afresh_for_a_finer_screen():
    fine, coarse = painted(paint_card, DECK[0], ratio=2), painted(paint_card, DECK[0])
    assert max(inked(fine))[0] == 2 * max(inked(coarse))[0] + 1
    assert any(fine.pixel(x, 70) != fine.pixel(x + 1, 70) for x in range(40, 240, 2)), "it was only enlarged"


def test_kept_pictures_have_a_limit_and_the_least_recently_used_go_first():
    drawn = []

    def put_down(name):
        image_of(name, lambda *_: drawn.append(name), BOX, 512, 512, 1)

    for megabyte in range(MOST_BYTES // 2**20 + 1):
        put_down(f"prompt {megabyte}")
        put_down("cloth")
    put_down("prompt 0")
    assert (drawn.count("cloth"), drawn.count("prompt 0")) == (1, 2)


def test_a_back_takes_any_word_for_its_colour():
    backs = {
        bytes(painted(paint_back, word).copy().constBits()) for word in ("red", "Dark Orange", "paisley")
    }
    assert len(backs) == 3


@pytest.mark.parametrize(("chip", "hue"), [(5, "red"), (25, "green"), (500, "purple"), (1000, "orange")])
def test_chips_have_their_real_colours(chip, hue):
    clay = painted(paint_chip, chip_of(HouseView(), Money.parse(chip)), box=DISC).pixelColor(93, 50)
    assert abs((clay.hue() - QColor(hue).hue() + 180) % 360 - 180) < 35


def test_every_colour_that_a_house_may_give_is_painted_with_spots_that_show():
    for colour in (*colormap, "#7a1fa2", "#fafaf0"):
        image = painted(paint_chip, Chip(colour), box=DISC)
        clay, spot = image.pixelColor(93, 50), image.pixelColor(50, 7)
        assert Chip(colour).clay.isValid(), colour
        assert clay.rgb() == Chip(colour).clay.rgb(), colour
        assert abs(qGray(clay.rgb()) - qGray(spot.rgb())) > 35, colour


@pytest.mark.parametrize(
    ("locale", "marks"),
    [
        (
            "en_US",
            {"0.25": ".25", "2.50": "2.50", "500": "500", "5000": "5K", "2500": "2.5K", "1250": "1.25K"},
        ),
        ("en_US", {"1125": "1,125", "100000": "100K", "10000000": "10M", "1000000000": "1B"}),
        ("de_DE", {"2.50": "2,50", "2500": "2,5K"}),
    ],
)
def test_a_chips_mark_is_short_and_never_rounded(locale, marks):
    assert {value: short_mark(Money.parse(value), Notation("EUR", locale)) for value in marks} == marks


@pytest.mark.parametrize("draw", [write, write_prose])
@pytest.mark.parametrize("text", ["PAY 1,000,000.50?", "A sentence that is far too long for its box " * 3])
def test_text_is_made_to_fit_its_box(draw, text):
    marks = inked(painted(draw, text, 40))
    assert marks
    assert all(BOX.adjusted(-2, -2, 2, 2).contains(x, y) for x, y in marks)


def test_a_line_runs_from_the_left_even_if_it_begins_in_arabic():
    limits = " to ".join(Notation("EGP", "ar_EG").priced(Money.parse(each)) for each in (5, 500))
    wide = QRectF(0, 0, 140, 40)
    assert painted(write, limits, 14, box=wide) == painted(write, f"\u200e{limits}", 14, box=wide)


def test_the_typeface_is_our_own_and_not_the_machines():
    assert QFontInfo(theme.font(20)).family() == theme.FAMILY


@pytest.mark.parametrize(
    "ink", [theme.TEXT, theme.MUTED, theme.GOLD, theme.GREEN, theme.RED, theme.AMBER, theme.BLUE]
)
def test_lettering_has_contrast_enough_on_a_key(ink):
    def luminance(colour):
        linear = [((part + 0.055) / 1.055) ** 2.4 for part in colour.getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    assert (luminance(ink) + 0.05) / (luminance(theme.KEY) + 0.05) >= 4.5
