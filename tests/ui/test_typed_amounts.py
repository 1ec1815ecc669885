import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.game.money import LARGEST_AMOUNT, Money
from dealer_assist.mistakes import Mistake
from ui.typed_amounts import read_amount


@pytest.mark.parametrize(
    ("amount", "spellings"),
    [
        ("10.50", ["10.50", "10,50", "10.5", "10,5", " 010.50 "]),
        ("0.50", [".50", ",5", "0.5"]),
        ("25.00", ["25", "25.", "25,", "25.00"]),
        ("1000.00", ["1000", "1,000", "1 000", "1\u202f000", "1'000", "1,000.00", "1.000,00"]),
        ("1000000.00", ["1,000,000", "1.000.000"]),
    ],
)
def test_each_spelling_gives_the_amount_meant(amount, spellings):
    assert {str(read_amount(typed)) for typed in spellings} == {amount}


@pytest.mark.parametrize(
    ("why", "texts"),
    [
        ("could be 1,000 or 1. ", ["1.000"]),
        ("could be 12,500 or 12. ", ["12.500"]),
        ("at most", ["1000000.01", "2,000,000"]),
        (
            "not an amount",
            ["", ".", "-5", "1e3", "2 5", "1,00,0", "1,0000", "0,500", "1..5", "1.2.3", "1,000,50"],
        ),
        ("not an amount", ["1234,567", "1,000.000", "$5", "٢٥", "9" * 5000]),
    ],
)
def test_a_doubt_is_refused_with_its_reason(why, texts):
    for typed in texts:
        with pytest.raises(Mistake, match=why):
            read_amount(typed)


@given(st.integers(0, LARGEST_AMOUNT.cents).map(Money))
def test_whatever_the_screen_writes_can_be_typed_back(amount):
    continental = f"{amount.cents / 100:,.2f}".translate(str.maketrans(",.", ".,"))
    assert read_amount(amount.spoken) == read_amount(str(amount)) == read_amount(continental) == amount
