import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from dealer_assist.game.chips import PENNSYLVANIA, worth
from dealer_assist.game.money import Amount, Money
from dealer_assist.game.notation import PLAIN


@pytest.mark.parametrize(
    ("written", "cents"),
    [(25, 2500), (25.0, 2500), ("25.00", 2500), (" 12.5 ", 1250), (0.29, 29), (1.15, 115), ("-0.05", -5)],
)
def test_amounts_are_read_as_whole_units(written, cents):
    assert Money.parse(written) == Money(cents)


@pytest.mark.parametrize(
    "written", ["", "1,000", "2,50", "$5", "1.005", "1e3", 0.1 + 0.2, float("nan"), True, None, [5], "9" * 21]
)
def test_nothing_doubtful_is_read_as_an_amount(written):
    with pytest.raises(ValueError, match="at most two decimals"):
        Money.parse(written)


@pytest.mark.parametrize(
    ("cents", "written", "spoken"),
    [(0, "0.00", "0"), (-5, "-0.05", "-0.05"), (-1250, "-12.50", "-12.50"), (1_250_00, "1250.00", "1,250")],
)
def test_how_amounts_are_written_and_spoken(cents, written, spoken):
    assert (str(Money(cents)), PLAIN.spoken(Money(cents))) == (written, spoken)


@given(st.integers(-(10**16), 10**16))
def test_an_amount_survives_json(cents):
    adapter = TypeAdapter(Money)
    assert adapter.validate_json(adapter.dump_json(Money(cents))) == Money(cents)


def test_a_keyed_amount_runs_from_nothing_to_a_hundred_billion():
    keyed = TypeAdapter(Amount).validate_python
    assert (keyed(0), keyed(1e11)) == (Money(0), Money(100_000_000_000_00))
    for written in ("-0.01", "100000000000.01"):
        with pytest.raises(ValueError, match="from 0 to 100,000,000,000"):
            keyed(written)


@pytest.mark.parametrize(
    ("amount", "chips"),
    [
        (0, {}),
        (3, {"1": 3}),
        (50, {"25": 2}),
        ("12.50", {"5": 2, "2.50": 1}),
        ("4.50", {"2.50": 1, "1": 2}),
        ("1.75", {"1": 1, "0.50": 1, "0.25": 1}),
        (6_630, {"5,000": 1, "1,000": 1, "500": 1, "100": 1, "25": 1, "5": 1}),
    ],
)
def test_chips_are_cut_as_a_dealer_would(amount, chips):
    assert {
        PLAIN.spoken(chip): count for chip, count in PENNSYLVANIA.cut(Money.parse(amount)).items()
    } == chips


@given(st.integers(0, 100_000_000_00))
def test_the_chips_cut_make_the_amount_largest_first(cents):
    chips = PENNSYLVANIA.cut(Money(cents))
    assert worth(chips) == Money(cents)
    assert list(chips) == sorted(chips, reverse=True)
    assert 0 not in chips.values()
