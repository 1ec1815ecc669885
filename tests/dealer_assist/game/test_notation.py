from datetime import date

import pytest

from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation


@pytest.mark.parametrize(
    ("currency", "locale", "amount", "spoken", "priced", "booked"),
    [
        ("USD", "en_US", 1250, "1,250", "$1,250", "1,250.00"),
        ("USD", "en_US", "-12.5", "-12.50", "−$12.50", "-12.50"),
        ("EUR", "de_DE", "1250.5", "1.250,50", "1.250,50\xa0€", "1.250,50"),
        ("KRW", "ko_KR", 100_000_000_000, "100,000,000,000", "₩100,000,000,000", "100,000,000,000"),
        ("KRW", "ko_KR", "12.5", "12.50", "₩12.50", "12.50"),
        ("INR", "en_IN", 1_234_567, "12,34,567", "₹12,34,567", "12,34,567.00"),
        ("CHF", "de_CH", 1250, "1'250", "CHF\xa01'250", "1'250.00"),
        ("MOP", "en_US", 100, "100", "MOP\xa0100", "100.00"),
        ("HKD", "zh_HK", 100, "100", "HK$100", "100.00"),
    ],
)
def test_amounts(currency, locale, amount, spoken, priced, booked):
    notation, money = Notation(currency, locale), Money.parse(amount)
    assert (notation.spoken(money), notation.priced(money), notation.booked(money)) == (
        spoken,
        priced,
        booked,
    )


@pytest.mark.parametrize(
    ("locale", "short", "long"),
    [
        ("en_US", "2030-03-01", "Fri 2030-03-01"),
        ("en_GB", "1 Mar 2030", "Fri, 1 Mar 2030"),
        ("de_DE", "01.03.2030", "Fr., 1. März 2030"),
    ],
)
def test_dates(locale, short, long):
    notation, day = Notation(locale=locale), date(2030, 3, 1)
    assert (notation.day(day), notation.day_with_weekday(day)) == (short, long)
