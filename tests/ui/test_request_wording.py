from datetime import UTC, datetime

import pytest

from dealer_assist.game.money import Money
from dealer_assist.game.notation import PLAIN, Notation
from dealer_assist.table.api.view import MarkerView
from ui.request_wording import request_text


@pytest.mark.parametrize(
    ("fields", "terms"),
    [
        ({"minimum": 10, "maximum": 500}, "10 to 500"),
        ({"minimum": 10, "maximum": 500, "tie_minimum": 1, "tie_maximum": 50}, "10 to 500, Tie 1 to 50"),
        ({"minimum": 10, "maximum": 500, "tie_maximum": 900}, "10 to 500, Tie up to 900"),
        ({"minimum": 25, "seated_keep_minimum": False}, "25 or more, for seated players too"),
        (
            {"maximum": 200, "at": datetime(2026, 3, 4, 21, 30).astimezone()},
            "up to 200, from 04 Mar 21:30:00",
        ),
        ({}, "as they are"),
    ],
)
def test_a_request_for_limits_says_all_that_it_would_change(fields, terms):
    assert request_text({"do": "set_limits", **fields}, PLAIN) == f"Set the limits: {terms}."


def test_its_amounts_and_dates_follow_the_locale():
    fields = {"do": "set_limits", "minimum": "2.50", "maximum": 2000, "at": datetime(2026, 3, 4).astimezone()}
    said = request_text(fields, Notation("EUR", "de_DE"))
    assert said == "Set the limits: 2,50 to 2.000, from 4. März 00:00:00."


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        (
            {"do": "repay_marker", "number": 3, "amount": 500},
            "Take $500 in chips against marker 3 (€1,200 owed).",
        ),
        ({"do": "pass_marker", "number": 3}, "Pass marker 3 (€1,200 owed) to the cage."),
        ({"do": "pass_marker", "number": 4}, "Pass marker 4 to the cage."),
    ],
)
def test_a_request_about_a_marker_says_what_is_owed_in_the_markers_own_currency(fields, said):
    at = datetime(2026, 3, 4, tzinfo=UTC)
    marker = MarkerView(
        3, at.date(), (), Money(2_000_00), Money(1_200_00), "EUR", issued_at=at, may_void=False
    )
    assert request_text(fields, PLAIN, markers=[marker]) == said
