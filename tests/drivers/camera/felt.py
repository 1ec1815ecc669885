"""Pictures of cards on felt, in a typeface and suits that training never saw. Nothing here loads OpenCV."""

from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFilter, ImageFont
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from dealer_assist.game.cards import SUITS
from ui.widgets.suits import paint_suit

_GREEN = (22, 96, 62)


@cache
def _font(size):
    return ImageFont.truetype(files("font_source_sans_pro") / "files/SourceSansPro-Semibold.ttf", size)


def painted(paint, size, *arguments):
    """What one of the console's painters draws in a box of that size."""
    image = QImage(*size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        paint(painter, QRectF(image.rect()), *arguments)
    return Image.frombytes("RGBA", size, bytes(image.constBits()))


@cache
def _sign(text, width, height, ink):
    if text in SUITS:
        mask = painted(paint_suit, (180, 200), text).getchannel("A")
    else:
        mask = Image.new("L", (400, 300))
        ImageDraw.Draw(mask).text((20, 0), text, 255, _font(200))
    mask = mask.crop(mask.getbbox())
    size = (min(width, round(height * mask.width / mask.height)), height)
    return Image.merge("RGBA", [*Image.new("RGB", size, ink).split(), mask.resize(size)])


def face(card, corners=2, index=72, beside=False, narrow=False):
    """252 by 352 pixels. `index` is the height of rank and suit together: 72 is standard, 120 jumbo.

    With `beside` they stand side by side, and `index` is the height of each.
    """
    rank, suit = "10" if card[0] == "T" else card[0], card[1]
    ink = (196, 30, 44) if card[1] in "DH" else (24, 24, 28)
    half, inset = Image.new("RGBA", (252, 352)), 10 + index // 4

    def put(sign, x, top):
        half.alpha_composite(sign, (x - sign.width // 2, top))

    if beside:
        put(_sign(rank, index, index, ink), 16 + index // 2, 22)
        put(_sign(suit, index, index * 9 // 10, ink), 26 + index * 3 // 2, 26)
    for x in (inset, 252 - inset)[: corners // 2 * (not beside)]:
        put(
            _sign(rank, index // 4 if narrow and rank != "10" else index // 2, round(index * 0.55), ink),
            x,
            16,
        )
        put(_sign(suit, index // 3, round(index * 0.37), ink), x, 16 + round(index * 0.63))
    if index < 100 or not beside:
        put(_sign(suit, 52, 56, ink), 126, 70 + 30 * beside)
    paper = Image.new("RGBA", half.size)
    ImageDraw.Draw(paper).rounded_rectangle((0, 0, 251, 351), 14, (244, 242, 236), (170, 170, 165))
    return Image.alpha_composite(Image.alpha_composite(paper, half), half.rotate(180))


def felt(size, laid=(), card_height=176):
    """Printed felt with `laid` on it, each a face, its centre's x and y, and its turn in degrees."""
    table = Image.new("RGBA", size, _GREEN)
    printer = ImageDraw.Draw(table)
    for y in range(20, size[1], 150):
        printer.text((20, y), "CASINO WAR   TIE PAYS 10 TO 1   " * 5, (226, 200, 120), _font(30))
    for picture, x, y, turn in laid:
        turned, scale = (
            picture.rotate(turn, Image.Resampling.BICUBIC, expand=True),
            card_height / picture.height,
        )
        card = turned.resize((round(turned.width * scale), round(turned.height * scale)))
        table.alpha_composite(card, (x - card.width // 2, y - card.height // 2))
    return table.convert("RGB").filter(ImageFilter.GaussianBlur(0.5))
