from datetime import datetime

import pytest

from ui.wording import request_text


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
    assert request_text({"do": "set_limits", **fields}) == f"Set the limits: {terms}."
