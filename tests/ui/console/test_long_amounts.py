"""Amounts as they are really painted on the smallest screen, with nine seats."""

import re
from dataclasses import dataclass

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from dealer_assist.game.money import LARGEST_AMOUNT
from tests.staged import IN_EUROS, IN_WON
from tests.ui.console.chip_scenes import chips_seen_in_won
from tests.ui.console.dealer import at_the_house
from tests.ui.console.screenshots import twenty_million_won
from ui.widgets import stamps
from ui.widgets.drawing import SMALLEST_SCREEN

MILLIONS = re.compile(r"\d+(?:[,\N{NARROW NO-BREAK SPACE}]\d{3}){2,}")


@dataclass
class Lettering:
    text: str
    pixels: float
    whole: bool


@pytest.fixture
def lettering(monkeypatch):
    """Paints a window, and gives every line of text that was put on it for the first time."""
    lines, draw_text = [], QPainter.drawText

    def measure(painter, at, text):
        scale, device = painter.worldTransform(), painter.device()
        ink = scale.mapRect(QFontMetricsF(painter.font()).tightBoundingRect(text).translated(at))
        whole = QRectF(-1, -1, device.width() + 2, device.height() + 2).contains(ink)
        lines.append(Lettering(text, painter.font().pixelSize() * scale.m22(), whole))
        draw_text(painter, at, text)

    def paint(window):
        window.resize(*SMALLEST_SCREEN)
        window.grab()
        painted, lines[:] = lines[:], []
        return painted

    monkeypatch.setattr(QPainter, "drawText", measure)
    monkeypatch.setattr(stamps, "_kept", stamps._Kept())
    return paint


def test_twenty_million_is_whole_and_legible_wherever_it_is_painted(table, lettering):
    dealer, seen = table(**at_the_house(IN_WON), sign=True), {}
    for window in (dealer.window, dealer.console.sign):
        window.resize(*SMALLEST_SCREEN)
    for state in twenty_million_won(dealer):
        for line in (*lettering(dealer.window), *lettering(dealer.console.sign)):
            if MILLIONS.search(line.text):
                assert line.whole, (state, line)
                assert line.pixels >= 10.5, (state, line)
                seen[line.text] = min(line.pixels, seen.get(line.text, line.pixels))
    for call in ("20,000,000", "20,000,000?", "200,000,000?", "40,000,000?", "TIE 20,000,000"):
        assert seen[call] >= 14, call


def test_a_mispay_and_a_late_bet_in_won_are_whole_and_legible(table, lettering):
    dealer, painted = table(**at_the_house(IN_WON)), set()
    dealer.window.resize(*SMALLEST_SCREEN)
    next(chips_seen_in_won(dealer))
    for line in lettering(dealer.window):
        if MILLIONS.search(line.text):
            assert (line.whole, line.pixels >= 10.5) == (True, True), line
            painted.add(line.text)
    assert {"220,000,000", "40,000,000", "21,000,000"} <= painted


def test_the_largest_amount_shrinks_and_is_never_cut_or_broken_over_lines(table, lettering):
    most = LARGEST_AMOUNT.cents // 100
    in_french = IN_EUROS | {"house": IN_EUROS["house"] | {"locale": "fr_FR"}}
    dealer = table(**at_the_house(in_french, maximum=most))
    dealer.window.resize(*SMALLEST_SCREEN)
    dealer.touch_seat(1)
    dealer.digits(most)
    dealer.touch("Done")
    assert dealer.view.seats[0].wager.initial == LARGEST_AMOUNT
    dealer.wagers(*[(most, most)] * 5)
    dealer.draw("KH KH KH KH KH 2S 9H 9C 9S 9D 9H 9S")
    assert dealer.strip.startswith("Tie Wager down?")
    lines = [line for line in lettering(dealer.window) if "000" in line.text]
    assert all(line.whole and not line.text.startswith("000") for line in lines)
    assert "1\u202f000\u202f000\u202f000\u202f000?" in {line.text for line in lines}
