"""Currencies and locales as people write them, and the nearest right ones when they slip."""

import re
from datetime import date
from difflib import get_close_matches
from functools import cache
from typing import Literal

from babel import Locale
from babel.core import get_global, parse_locale
from babel.localedata import locale_identifiers
from babel.numbers import get_currency_name, get_territory_currencies

Paper = Literal["a4", "letter"]

_IN_USE_FROM = date(2025, 1, 1)
"""Fixed, so that a table does not stop starting on the day that its currency is replaced."""
_USE_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}
"""As in Unicode's locale data, whose paper sizes Babel leaves out."""
_LIKELY_CURRENCIES = {"USD", "EUR", "GBP", "HKD", "MOP", "KRW", "PHP", "SGD", "AUD", "CAD", "JPY"}


def known_currency(written: str) -> str:
    """The ISO 4217 code. Raises ValueError, naming the nearest."""
    code, names = written.strip().upper(), _currencies_in_use()
    if code in names:
        return code
    word = re.compile(rf"\b{re.escape(code.removesuffix('S'))}\b")
    named = [each for each, name in names.items() if code and word.search(name.upper())]
    mistyped = [
        each for each, name in names.items() if sorted(code) in map(sorted, [each, *name.upper().split()])
    ]
    mistyped += get_close_matches(code, names, n=len(names))
    # The currencies of large casino markets are likelier to be meant.
    meant = sorted(dict.fromkeys(named or mistyped), key=lambda each: each not in _LIKELY_CURRENCIES)
    raise ValueError(_not_known("currency", written, [f"{each} ({names[each]})" for each in meant], "EUR"))


@cache
def _currencies_in_use() -> dict[str, str]:
    lands = get_global("territory_currencies")
    codes = {code for land in lands for code in get_territory_currencies(land, _IN_USE_FROM, date.max)}
    return {code: get_currency_name(code, locale="en") for code in sorted(codes)}


def known_locale(written: str) -> str:
    """As in en_GB, whatever its letter case, dash or encoding. Raises ValueError, naming the nearest."""
    typed = written.strip().partition(".")[0].replace("-", "_").lower()
    if typed in (locales := _locales()):
        return locales[typed]
    countries = [name for name in locales if re.fullmatch("[a-z]{2}_[a-z]{2}", name)]
    language, _, country = typed.partition("_")
    spoken = {name.lower(): code for code, name in Locale("en").languages.items()}
    country = get_global("territory_aliases").get(country.upper(), [country])[0]
    guesses = (
        f"{language}_{country}",
        _likeliest(f"und_{(country or language).upper()}"),
        _likeliest(spoken.get(language, language)),
        *get_close_matches(typed, countries),
    )
    meant = dict.fromkeys(locales[each.lower()] for each in guesses if each.lower() in locales)
    raise ValueError(_not_known("locale", written, list(meant), "en_GB"))


@cache
def _locales() -> dict[str, str]:
    """By name in lower case. People leave out the script, as in zh_HK."""
    names = [name for name in locale_identifiers() if name != "root"]
    return {name.lower(): name for full in names for name in (full, _without_script(full))}


def _without_script(locale: str) -> str:
    return re.sub("_[A-Z][a-z]{3}(?=_)", "", locale)


def _likeliest(part: str) -> str:
    """The whole locale that a language or a country most often stands for."""
    return _without_script(get_global("likely_subtags").get(part, ""))


def _not_known(what: str, written: str, meant: list[str], example: str) -> str:
    advice = f"did you mean {' or '.join(meant[:3])}?" if meant else f'write a code such as "{example}"'
    return f"unknown {what} {written!r:.40}: {advice}"


def usual_paper(locale: str) -> Paper:
    language, country, *_ = parse_locale(locale)
    return "letter" if (country or _likeliest(language)[-2:]) in _USE_LETTER else "a4"
