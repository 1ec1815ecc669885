import pytest

from dealer_assist.table.api.codes import code_key
from dealer_assist.table.model.staff import Member, Staff


@pytest.mark.parametrize(("swiped", "stored"), [("EMP042", "E?Pà'é"), ("AB12", "QB&é"), ("MGR01", "?GRà&")])
def test_a_badge_stored_as_a_french_computer_typed_it_matches_its_own_swipe(swiped, stored):
    staff = Staff(dict.fromkeys([stored, "QA"], Member("Someone", "manager", has_pin=True)))
    assert (staff.as_stored(swiped), staff.as_stored("AQ")) == (stored, "AQ")


def test_two_cards_that_differ_after_the_equals_sign_are_one_only_if_that_is_a_date():
    assert code_key(";60123=000111?") != code_key(";60123=000222?")
    assert code_key(";60123=2512101?") == code_key(";60123=2801?") == "60123"
