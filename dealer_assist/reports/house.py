"""The house as its journal had it at each entry: its name, its money, its chips and its cash levels."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple, TypeVar

from dealer_assist.game.chips import ChipSet
from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import DEFAULT_CURRENCY, Notation
from dealer_assist.game.rules import Rules
from dealer_assist.mistakes import Mistake
from dealer_assist.reports.books import BookEntry, Books
from dealer_assist.settings.house import US_LOGGING_LEVEL, US_REPORT_LEVEL, HouseConfig
from dealer_assist.settings.locales import Paper
from dealer_assist.table.api.view import HouseView
from dealer_assist.table.model.house import HouseSet, RulesAdopted

_T = TypeVar("_T")

CashNotice = Literal["log", "report"]
Letterhead = HouseConfig | HouseView
POINTS = "points"


class CashLevels(NamedTuple):
    """A level of 0 flags nothing."""

    logging: Money | None = None
    """None where the journal states none, and so leaves it to table.toml."""
    report: Money = US_REPORT_LEVEL

    def with_logging(self, unstated: Money) -> "CashLevels":
        return self._replace(logging=unstated) if self.logging is None else self

    def notice(self, cash: Money) -> CashNotice | None:
        if ZERO < self.report < cash:
            return "report"
        return "log" if self.logging and self.logging <= cash else None

    def stricter(self, other: "CashLevels") -> "CashLevels":
        stated = [level for level in (self.logging, other.logging) if level is not None]
        return CashLevels(_lowest(stated) if stated else None, _lowest([self.report, other.report]))


def unstated_logging_level(level_now: Money, currency_now: str) -> Money:
    """For an old journal that states none. Such a journal is in dollars, whatever the table is now."""
    return level_now if currency_now == DEFAULT_CURRENCY else US_LOGGING_LEVEL


def _lowest(levels: Iterable[Money]) -> Money:
    return min(filter(None, levels), default=ZERO)


@dataclass(frozen=True, slots=True)
class HouseTerms:
    name: str
    locale: str
    paper: Paper
    currency: str
    chips: ChipSet
    points: bool
    levels: CashLevels

    @property
    def notation(self) -> Notation:
        return Notation(self.currency, self.locale)

    @property
    def unit(self) -> str:
        """The currency's code, or "points", as a report names it."""
        return POINTS if self.points else self.currency


class HouseHistory:
    """With a `letterhead`, the name, locale and paper are its own. The money is always the journal's."""

    def __init__(self, books: Books, letterhead: Letterhead | None = None) -> None:
        self._rules = [(entry, adopted.rules) for entry, adopted in books.events(RulesAdopted)]
        self._settings = list(books.events(HouseSet))
        self._letterhead = letterhead
        self.currencies = {rules.currency for _, rules in self._rules}

    def currency_of(self, entry: BookEntry) -> str:
        return self._rules_at(entry).currency

    def at(self, entry: BookEntry) -> HouseTerms:
        rules, stated = self._rules_at(entry), _in_force(self._settings, entry)
        levels = CashLevels(stated.cash_logging_level, stated.cash_report_level) if stated else CashLevels()
        head = self._letterhead or stated or HouseSet()
        return HouseTerms(
            head.name,
            head.locale,
            head.paper,
            rules.currency,
            rules.chips,
            rules.points,
            CashLevels(ZERO, ZERO) if rules.points else levels,
        )

    def on(self, day: date, currency: str | None = None) -> HouseTerms:
        """At that day's end, or else when the table last had that currency in it."""
        changes = [entry for entry, _ in (*self._adoptions, *self._settings)]
        changes = [entry for entry in changes if currency in (None, self.currency_of(entry))]
        reach = max(day, changes[0].day)
        return self.at(max((entry for entry in changes if entry.day <= reach), key=lambda at: at.position))

    @property
    def _adoptions(self) -> list[tuple[BookEntry, Rules]]:
        if not self._rules:
            raise Mistake("The journal has no rules in it. Check it with dealer-assist verify.")
        return self._rules

    def _rules_at(self, entry: BookEntry) -> Rules:
        """A practice table's opener comes before its first rules, and is in their chips."""
        return _in_force(self._adoptions, entry) or next(
            (rules for adoption, rules in self._rules if adoption.follows(entry)), self._rules[0][1]
        )


def _in_force(changes: list[tuple[BookEntry, _T]], entry: BookEntry) -> _T | None:
    known = (
        what for made, what in reversed(changes) if entry.position == made.position or entry.follows(made)
    )
    return next(known, None)
