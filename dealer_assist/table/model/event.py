"""Events are facts. Each is stored under a name and a version that outlive any class."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any, ClassVar, TypeVar, dataclass_transform

from pydantic import TypeAdapter, ValidationError

from dealer_assist.journal.entries import Broken, Entry
from dealer_assist.mistakes import Mistake

_KINDS: dict[str, type["Event"]] = {}


class Event:
    kind: ClassVar[str]
    version: ClassVar[int]

    @property
    def of_round(self) -> int | None:
        """The round that its entry is filed under."""
        return getattr(self, "round", None)

    @property
    def of_day(self) -> date | None:
        """The gaming day that its entry is filed under, if that may not be today."""
        return None

    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = _adapter(self.kind).dump_python(self, mode="json", exclude_none=True)
        return data


_E = TypeVar("_E", bound=Event)


@dataclass_transform(frozen_default=True)
def event(kind: str, version: int = 1) -> Callable[[type[_E]], type[_E]]:
    """None is not stored, so a field that can be None must default to it."""

    def name(cls: type[_E]) -> type[_E]:
        cls.kind, cls.version = kind, version
        _KINDS[kind] = dataclass(frozen=True)(cls)
        return cls

    return name


def read_event(entry: Entry) -> Event:
    if entry.kind not in _KINDS or entry.version > _KINDS[entry.kind].version:
        raise Mistake(f"Entry {entry.seq} was written by a later version of dealer-assist. Upgrade this one.")
    try:
        return _adapter(entry.kind).validate_python(entry.data)
    except ValidationError:
        raise Broken(entry.seq, f"it does not hold a {entry.kind}") from None


@cache
def _adapter(kind: str) -> TypeAdapter[Event]:
    return TypeAdapter(_KINDS[kind])
