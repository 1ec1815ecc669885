"""Bad input, and how to put it in one sentence."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator


class Mistake(Exception):
    """Something the user can put right. The message names the cause and is safe to show."""


class Form(BaseModel):
    """Input that a person or another program wrote, where a misspelt key must not pass for a default."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_key(cls, given: Any) -> Any:
        if isinstance(given, dict):
            fields = cls.model_fields
            for key in given:
                if key not in fields:
                    raise ValueError(unknown("key", key, fields))
        return given


def nearest(word: object, known: Iterable[str]) -> str | None:
    """The known name that `word` misspells or cuts short, if there is one. Letter case does not count."""
    typed, names = str(word).lower(), {name.lower(): name for name in sorted(known)}
    begun = [name for name in names if typed and name.startswith(typed)]
    return next((names[name] for name in begun + get_close_matches(typed, names, n=1)), None)


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """Says that `word` is no known `what`, and offers the nearest that is."""
    names = sorted(known)
    meant = nearest(word, names)
    advice = f"did you mean {meant}?" if meant else f"choose from {', '.join(names)}"
    return f"unknown {what} {word!r:.40}: {advice}"


def explain(error: ValidationError) -> str:
    """The first fault and where it is. The value is left out, since it could be a PIN."""
    fault = error.errors()[0]
    message = "is missing" if fault["type"] == "missing" else fault["msg"].removeprefix("Value error, ")
    if fault["type"] in ("int_type", "float_type", "bool_type") and isinstance(fault["input"], str):
        message += ", with no quotes"
    where = ".".join(f"{part!s:.40}" if str(part).isprintable() else f"{part!r:.40}" for part in fault["loc"])
    if not where:
        return message
    return f"{where} {message}" if fault["type"] == "missing" else f"{where}: {message.replace('Input ', '')}"
