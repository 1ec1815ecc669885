"""Events are facts. Each is stored under a name and a version that outlive any class."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any, ClassVar, TypeVar, dataclass_transform

from pydantic import TypeAdapter

KINDS: dict[str, type["Event"]] = {}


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
        data: dict[str, Any] = adapter(self.kind).dump_python(self, mode="json", exclude_none=True)
        return data


_E = TypeVar("_E", bound=Event)


@dataclass_transform(frozen_default=True)
def event(kind: str, version: int = 1) -> Callable[[type[_E]], type[_E]]:
    """None is not stored, so a field that can be None must default to it."""

    def name(cls: type[_E]) -> type[_E]:
        cls.kind, cls.version = kind, version
        KINDS[kind] = dataclass(frozen=True)(cls)
        return cls

    return name


@cache
def adapter(kind: str) -> TypeAdapter[Event]:
    return TypeAdapter(KINDS[kind])
