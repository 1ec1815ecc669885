import re

import pytest
from babel.localedata import locale_identifiers
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.game.money import LARGEST_AMOUNT, Money
from dealer_assist.game.notation import PLAIN, Notation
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
    assert {str(read_amount(typed, PLAIN)) for typed in spellings} == {amount}


@pytest.mark.parametrize(
    ("why", "texts"),
    [
        ("could be 1,000 or 1. ", ["1.000"]),
        ("could be 12,500 or 12. ", ["12.500"]),
        ("at most", ["100000000000.01", "200,000,000,000"]),
        (
            "not an amount",
            ["", ".", "-5", "1e3", "2 5", "1,00,0", "1,0000", "0,500", "1..5", "1.2.3", "1,000,50"],
        ),
        ("not an amount", ["1234,567", "1,000.000", "€5", "1,00,000", "٢٥", "9" * 5000]),
    ],
)
def test_a_doubt_is_refused_with_its_reason(why, texts):
    for typed in texts:
        with pytest.raises(Mistake, match=why):
            read_amount(typed, PLAIN)


@given(st.integers(0, LARGEST_AMOUNT.cents).map(Money))
def test_whatever_the_screen_writes_can_be_typed_back(amount):
    continental = f"{amount.cents / 100:,.2f}".translate(str.maketrans(",.", ".,"))
    assert {read_amount(text, PLAIN) for text in (PLAIN.spoken(amount), str(amount), continental)} == {amount}


@pytest.mark.parametrize("currency", ["EUR", "KRW"])
def test_each_locales_own_spelling_reads(currency):
    amounts = [1_000_00, 123_456_00, LARGEST_AMOUNT.cents, *([50, 1_234_567_89] if currency == "EUR" else [])]
    for locale in {*sorted(locale_identifiers())[::20], "en_IN", "de_CH", "fr_FR", "ar_EG", "he_IL", "ko_KR"}:
        notation = Notation(currency, locale)
        for amount in map(Money, amounts):
            written = notation.spoken(amount), notation.priced(amount), notation.booked(amount)
            assert {read_amount(text, notation) for text in written} == {amount}, locale


@pytest.mark.parametrize(
    ("currency", "locale", "typed", "read"),
    [
        ("EUR", "de_DE", "1.000", "1000.00"),
        ("EUR", "de_DE", "12.50", "12.50"),
        ("EUR", "de_DE", "1,000", "1,000 could be 1.000 or 1. Key it with no comma."),
        ("CHF", "de_CH", "CHF 1'250.50", "1250.50"),
        ("CHF", "de_CH", "1,000", "could be"),
        ("KRW", "ko_KR", "1.000", "1000.00"),
        ("KRW", "ko_KR", "25000.00", "25000.00"),
        ("KRW", "ko_KR", "25.00", "An amount in KRW is a whole number."),
        ("KRW", "ko_KR", "25000.5", "An amount in KRW is a whole number."),
        ("KRW", "ko_KR", "$5", "not an amount"),
        ("JPY", "ja_JP", "¥5,000", "5000.00"),
    ],
)
def test_the_house_decides_what_is_in_doubt(currency, locale, typed, read):
    if re.fullmatch(r"[0-9.]+", read):
        assert str(read_amount(typed, Notation(currency, locale))) == read
    else:
        with pytest.raises(Mistake, match=read):
            read_amount(typed, Notation(currency, locale))
