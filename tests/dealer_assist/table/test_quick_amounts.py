import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.game.chips import PENNSYLVANIA, ChipSet
from dealer_assist.game.money import Money
from dealer_assist.table.views.quick_amounts import quick_amounts, quick_side_amounts


def chips_of(*values):
    return ChipSet.of(dict.fromkeys(map(Money.parse, values), "red"))


@pytest.mark.parametrize(
    ("ladder", "chips", "least", "most", "amounts"),
    [
        (quick_amounts, chips_of(5_000, 10_000), 10_000, 10**7, "10000 15000 20000 30000 50000 100000"),
        (
            quick_amounts,
            chips_of(10**9),
            10**10,
            10**11,
            " ".join(f"{n}{0:09}" for n in (10, 15, 20, 30, 50, 100)),
        ),
        (quick_amounts, chips_of(10, 25), 10, 500, "10 25 50 100 150 200"),
        (quick_amounts, chips_of(7, 70), 7, 50, "7 14 21 28 35 42"),
        (quick_side_amounts, PENNSYLVANIA, 1, 500, "1 5 10 15 25 50"),
        (quick_side_amounts, PENNSYLVANIA, 25, 5_000, "25 50 100 200 500 1000"),
        (quick_side_amounts, chips_of(1_000), 0, 10**7, "1000 2000 5000 10000 20000 50000"),
    ],
)
def test_they_are_familiar_at_any_scale(ladder, chips, least, most, amounts):
    assert ladder(Money.parse(least), Money.parse(most), chips) == tuple(map(Money.parse, amounts.split()))


@given(
    st.sets(st.sampled_from([3, 10, 20, 25, 100, 500, 5_000]), min_size=1),
    st.lists(st.integers(0, 10_000).map(Money.parse), min_size=2, max_size=2).map(sorted),
)
def test_each_is_within_the_limits_and_can_be_made(values, limits):
    chips, (least, most) = chips_of(*values), limits
    for amount in (*quick_amounts(least, most, chips), *quick_side_amounts(least, most, chips)):
        assert least <= amount <= most
        assert chips.can_make(amount)
