"""How a house writes its amounts and dates."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.numbers import format_decimal, get_currency_precision, get_currency_symbol

from dealer_assist.game.money import Money

DEFAULT_CURRENCY, DEFAULT_LOCALE = "USD", "en_US"


@cache
def smallest_unit(currency: str) -> Money:
    """A hundredth, or 1 in a currency with no minor unit. No amount is kept to a thousandth."""
    return Money(1 if get_currency_precision(currency) else 100)


@dataclass(frozen=True, slots=True)
class Notation:
    currency: str = DEFAULT_CURRENCY
    locale: str = DEFAULT_LOCALE

    @property
    def has_minor_unit(self) -> bool:
        return smallest_unit(self.currency).cents == 1

    @property
    def symbol(self) -> str:
        return get_currency_symbol(self.currency, _locale(self.locale))

    @property
    def decimal_mark(self) -> str:
        return str(_locale(self.locale).number_symbols["latn"]["decimal"])

    def in_currency(self, currency: str) -> "Notation":
        return Notation(currency, self.locale)

    def count(self, number: int) -> str:
        """Grouped like the amounts beside it: 1,200 would be a little over one in German."""
        return _number(number * 100, self.locale, False)

    def spoken(self, amount: Money) -> str:
        """As a dealer would say it: 1,250 or 12.50."""
        return _number(amount.cents, self.locale, False)

    def priced(self, amount: Money) -> str:
        """With the currency's sign: $1,250 or 12,50 €."""
        before, after = _around(self)
        return f"{'−' * (amount.cents < 0)}{before}{self.spoken(abs(amount))}{after}"

    def booked(self, amount: Money) -> str:
        """For a column of a report, where the decimals line up: 1,250.00, or 1,250 in won."""
        return _number(amount.cents, self.locale, self.has_minor_unit)

    def day(self, day: date) -> str:
        """In American English it is year first, which no reader can take for another day."""
        return str(day) if self.locale == DEFAULT_LOCALE else format_date(day, locale=_locale(self.locale))

    def day_with_weekday(self, day: date) -> str:
        if self.locale == DEFAULT_LOCALE:
            return f"{day:%a} {day}"
        return format_skeleton("yMMMEd", day, locale=_locale(self.locale))


PLAIN = Notation()
"""For a table with no [house], and for a message about a file or a command, which spell numbers this way."""

_locale = cache(Locale.parse)


@lru_cache(maxsize=4096)
def _number(cents: int, locale: str, always_decimals: bool) -> str:
    """A fraction is never hidden, whatever the currency."""
    language = _locale(locale)
    whole = language.decimal_formats[None].pattern.partition(".")[0]
    pattern = f"{whole}.00" if always_decimals or cents % 100 else whole
    return format_decimal(Decimal(cents) / 100, pattern, language)


@cache
def _around(notation: Notation) -> tuple[str, str]:
    """What stands before and after a number. Babel's format_currency drops the Swiss thousands mark."""
    pattern, symbol = _locale(notation.locale).currency_formats["standard"], notation.symbol
    before, after = (side[0].replace("¤", symbol) for side in (pattern.prefix, pattern.suffix))
    return before + "\N{NO-BREAK SPACE}" * before[-1:].isalpha(), after
