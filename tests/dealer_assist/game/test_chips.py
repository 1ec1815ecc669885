from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.game.chips import ChipSet, worth
from dealer_assist.game.money import LARGEST_AMOUNT, Money
from dealer_assist.game.payouts import surrender_refund
from dealer_assist.game.presets import house_rules


def chips_of(*values):
    return ChipSet.of({Money.parse(value): f"#{at:06x}" for at, value in enumerate(values)})


def fewest_by_counting_up(values, most):
    """For every amount to `most` that they can make, the number of chips."""
    fewest = {0: 0}
    for amount in range(1, most + 1):
        if ways := [fewest[amount - value] + 1 for value in values if amount - value in fewest]:
            fewest[amount] = min(ways)
    return fewest


@pytest.mark.parametrize(
    ("values", "amount", "paid"),
    [
        ((10, 25), 30, {10: 3}),
        ((1, 3, 4), 6, {3: 2}),
        ((5, 20, 25, 100), 140, {100: 1, 20: 2}),
        ((1, 2.5, 5), 3, {1: 3}),
        ((1, 2.5, 5), 8.5, {5: 1, 2.5: 1, 1: 1}),
        ((100, 888, 1000), 1776, {888: 2}),
        ((10, 25), 15, {}),
        ((1000, 5000), 1500, {}),
    ],
)
def test_a_payment_is_in_the_fewest_chips(values, amount, paid):
    cut = chips_of(*values).cut(Money.parse(amount))
    assert list(cut.items()) == [(Money.parse(value), number) for value, number in paid.items()]


@given(
    st.sets(st.integers(1, 60), min_size=1, max_size=6), st.lists(st.integers(0, 400), min_size=1, max_size=5)
)
def test_no_way_of_paying_takes_fewer(values, amounts):
    chips, fewest = chips_of(*values), fewest_by_counting_up(values, 400)
    for amount in amounts:
        cut = chips.cut(Money.parse(amount))
        assert chips.can_make(Money.parse(amount)) == (amount in fewest)
        assert (worth(cut), sum(cut.values())) == (
            Money.parse(amount * (amount in fewest)),
            fewest.get(amount, 0),
        )


def test_the_largest_payment_is_cut_from_small_chips_too():
    amount = LARGEST_AMOUNT * 100 + Money(15_00)
    assert chips_of(10, 25).cut(amount) == {Money(25_00): 399_999_999_999, Money(10_00): 4}


@given(st.sets(st.integers(1, 30), min_size=1, max_size=4), st.data())
def test_a_surrender_returns_the_least_that_the_chips_can_make_from_half(values, data):
    payable = fewest_by_counting_up(values, 200)
    stake = data.draw(st.sampled_from(sorted(payable)))
    due = next(amount for amount in count() if amount in payable and 2 * amount >= stake)
    assert surrender_refund(house_rules(chips=chips_of(*values)), Money.parse(stake)) == Money.parse(due)


def test_the_house_can_round_a_surrender_further():
    rules = house_rules(chips=chips_of(1000, 5000), smallest_chip=5000)
    assert surrender_refund(rules, Money.parse(12_000)) == Money.parse(10_000)
