"""[house]: its name, its money, its chips and its paper."""

import unicodedata
from pathlib import PureWindowsPath
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from dealer_assist.game.chips import ChipSet, default_chips
from dealer_assist.game.money import Amount, Money
from dealer_assist.game.notation import DEFAULT_CURRENCY, DEFAULT_LOCALE, Notation
from dealer_assist.mistakes import Form
from dealer_assist.settings.chips import read_chips
from dealer_assist.settings.file import lower, plain_path
from dealer_assist.settings.locales import Paper, known_currency, known_locale, usual_paper

US_REPORT_LEVEL, US_LOGGING_LEVEL = Money(10_000_00), Money(3_000_00)
US_TRAY_DIFFERENCE_LEVEL = Money(100_00)


class HouseConfig(Form):
    name: Annotated[str, Field(max_length=60)] = ""
    logo: Annotated[str, Field(max_length=300), BeforeValidator(plain_path)] | None = None
    """Only the sign opens it, so a lost picture keeps nobody from the books."""
    currency: str = DEFAULT_CURRENCY
    locale: str = DEFAULT_LOCALE
    paper: Annotated[Paper, BeforeValidator(lower)] = Field(
        default_factory=lambda given: usual_paper(given["locale"])
    )
    cash_report_level: Amount = US_REPORT_LEVEL
    """A player's cash in one gaming day, above which the house reports it. 0 for none."""
    tray_difference_level: Amount = Field(
        default_factory=lambda given: Money(given["cash_report_level"].cents // 100)
    )
    """A tray that is short or over by more than this raises an alert in the pit."""
    chips: ChipSet = Field(default_factory=lambda given: default_chips(given["currency"]))

    @property
    def notation(self) -> Notation:
        return Notation(self.currency, self.locale)

    @property
    def usual_logging_level(self) -> Money:
        """3,000 would be small change in won, so another currency logs at the same share of its own level."""
        if self.currency == DEFAULT_CURRENCY:
            return US_LOGGING_LEVEL
        return Money(
            self.cash_report_level.cents * US_LOGGING_LEVEL.cents // US_REPORT_LEVEL.cents // 100 * 100
        )

    @field_validator("name")
    @classmethod
    def _one_line(cls, name: str) -> str:
        if any(unicodedata.category(character) in ("Cc", "Zl", "Zp") for character in name):
            raise ValueError("is one line of plain text, with no control character")
        return name.strip()

    @field_validator("logo")
    @classmethod
    def _where_a_backup_finds_it(cls, logo: str) -> str:
        # A Windows path knows both kinds of slash.
        path = PureWindowsPath(logo)
        if path.anchor or ".." in path.parts or ":" in logo or logo.startswith("~"):
            raise ValueError('is a picture in the folder of table.toml, such as "logo.png"')
        return logo

    @field_validator("currency")
    @classmethod
    def _known_currency(cls, written: str) -> str:
        return known_currency(written)

    @field_validator("locale")
    @classmethod
    def _known_locale(cls, written: str) -> str:
        return known_locale(written)

    @field_validator("chips", mode="before")
    @classmethod
    def _listed_chips(cls, listed: Any, info: ValidationInfo) -> ChipSet:
        currency = info.data.get("currency", DEFAULT_CURRENCY)
        if not isinstance(listed, dict):
            raise ValueError('is a section of its own, [house.chips], with lines such as 5 = "red"')
        return read_chips(listed, currency) if listed else default_chips(currency)

    @model_validator(mode="after")
    def _states_its_cash_level(self) -> Self:
        if self.currency != DEFAULT_CURRENCY and "cash_report_level" not in self.model_fields_set:
            raise ValueError(
                f"cash_report_level is missing: give the {self.currency} above which a player's cash "
                "in one day is reported, or 0 for none"
            )
        return self
