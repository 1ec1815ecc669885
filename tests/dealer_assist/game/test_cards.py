import subprocess
import sys

import pytest

from dealer_assist.game.cards import DECK, Card


@pytest.mark.parametrize(("text", "card"), [("AS", "AS"), ("9h", "9H"), ("10d", "TD"), (" tc ", "TC")])
def test_a_card_is_rank_then_suit(text, card):
    assert Card(text) == card


@pytest.mark.parametrize("text", ["", "A", "1S", "SA", "S10", "AX", "ASS", "11H", "100H"])
def test_anything_else_is_no_card(text):
    with pytest.raises(ValueError, match="a card is a rank"):
        Card(text)


def test_a_deck_has_four_of_each_strength_with_aces_high():
    assert len(set(DECK)) == 52
    assert sorted(card.strength for card in DECK) == sorted([*range(2, 15)] * 4)
    assert [Card(code).strength for code in ("2C", "TD", "JH", "QS", "KC", "AD")] == [2, 10, 11, 12, 13, 14]


def test_importing_the_cards_loads_no_more_of_the_game():
    listing = "import sys, dealer_assist.game.cards; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    assert [name for name in loaded if name.startswith("dealer_assist.game.")] == ["dealer_assist.game.cards"]
    assert "pydantic" not in loaded
