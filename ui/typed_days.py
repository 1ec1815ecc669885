"""A gaming day as people type it."""

from datetime import date, timedelta

from dealer_assist.mistakes import Mistake

_EARLIEST, _LATEST = date(1970, 1, 1), date(9000, 1, 1)


def parse_day(typed: str, what: str, today: date) -> date:
    """The year comes first, since 03/04 is not the same day everywhere."""
    named = {"today": today, "yesterday": today - timedelta(days=1)}
    try:
        day = named.get(text := typed.strip().lower()) or date.fromisoformat(text)
    except ValueError:
        day = date.min
    if not _EARLIEST <= day <= _LATEST:
        raise Mistake(f"{what} is a date, such as {today}.")
    return day
