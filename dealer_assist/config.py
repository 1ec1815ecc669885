"""table.toml: what the table is, whose rules it deals, and where its devices are."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import time
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, StrictBool, ValidationError, model_validator

from dealer_assist.game.money import ZERO, Amount, Money
from dealer_assist.game.presets import house_rules
from dealer_assist.game.rules import MOST_SEATS, Rules
from dealer_assist.mistakes import Form, Mistake, explain, unknown

LARGEST_FILE = 65_536
_SECTIONS = ("table", "rules", "shoe", "shuffler")


def _lower(word: Any) -> Any:
    return word.strip().lower() if isinstance(word, str) else word


class TableConfig(Form):
    id: Annotated[str, Field(pattern=r"^\w[\w .-]{0,31}$")]
    data: Path = Path("data")
    seats: Annotated[int, Field(strict=True, ge=1, le=MOST_SEATS)] = 7
    minimum: Amount = Money(5_00)
    maximum: Amount = Money(500_00)
    tie_minimum: Amount = Money(1_00)
    tie_maximum: Amount | None = None
    late_change_limit: Amount = ZERO
    quiet_seconds: Annotated[float, Field(strict=True, ge=0, le=60)] = 3
    stall_seconds: Annotated[float, Field(strict=True, gt=0, le=86_400)] = 8
    settle_from: Annotated[Literal["right", "left"], BeforeValidator(_lower)] = "right"
    timezone: ZoneInfo | None = None
    day_starts: time = time(6)
    practice: StrictBool = False

    @model_validator(mode="after")
    def _limits_in_order(self) -> Self:
        if self.minimum > self.maximum:
            raise ValueError("minimum is above maximum")
        if self.tie_minimum > (self.tie_maximum or self.maximum):
            raise ValueError("tie_minimum is above tie_maximum")
        return self


class _DeviceConfig(Form):
    driver: str
    port: Annotated[str, Field(min_length=1, max_length=300)] | None = None
    baud: Annotated[int, Field(strict=True, ge=300, le=921_600)] | None = None
    """None for the driver's own rate."""

    @model_validator(mode="after")
    def _has_a_port(self) -> Self:
        if self.driver != "manual" and self.port is None:
            raise ValueError(f'port is missing: the {self.driver} driver needs one, or set driver = "manual"')
        return self


class ShoeConfig(_DeviceConfig):
    driver: Annotated[Literal["beetek", "angel-eye", "barcode", "manual"], BeforeValidator(_lower)] = "beetek"
    map: str | None = None
    """For `barcode`: a numbering that ships with the product, or a CSV file beside table.toml."""


class ShufflerConfig(_DeviceConfig):
    driver: Annotated[Literal["serial", "lamp", "manual"], BeforeValidator(_lower)] = "serial"


@dataclass(frozen=True, slots=True)
class Config:
    path: Path
    table: TableConfig
    rules: Rules
    shoe: ShoeConfig
    shuffler: ShufflerConfig
    """`manual` unless the rules shuffle in batches."""

    @property
    def data(self) -> Path:
        return self.path.parent / self.table.data.expanduser()


def load_config(path: Path) -> Config:
    """Reads table.toml. Raises Mistake, naming the file, the section and the setting at fault."""
    sections, by_hand = _read(path), {"driver": "manual"}
    rules = _rules(path, sections)
    with _section(path, "shoe"):
        shoe = ShoeConfig(**sections.get("shoe", by_hand if rules.points else {}))
    with _section(path, "shuffler"):
        shuffler = ShufflerConfig(**sections.get("shuffler", {}) if rules.shuffle == "batches" else by_hand)
    defaults: dict[str, Any] = {"practice": rules.points}
    if shoe.driver == "manual":
        # These waits time a dealer's hands. Someone keying cards keeps no such rhythm.
        defaults |= {"quiet_seconds": 0, "stall_seconds": 300}
    with _section(path, "table"):
        table = TableConfig(**defaults | sections.get("table", {}))
    return Config(path.absolute(), table, rules, shoe, shuffler)


def load_rules(path: Path) -> Rules:
    """Reads only [rules], for commands that need no table."""
    return _rules(path, _read(path))


def _rules(path: Path, sections: dict[str, dict[str, Any]]) -> Rules:
    with _section(path, "rules"):
        return house_rules(**{key: _lower(value) for key, value in sections.get("rules", {}).items()})


def _read(path: Path) -> dict[str, dict[str, Any]]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Mistake(f"{path} is over {LARGEST_FILE:,} bytes, which is too large for a table.toml.")
        written = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise Mistake(f"There is no {path}. `dealer-assist init` writes one.") from None
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Mistake(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Mistake(f"{path} is not valid TOML: {error}") from None

    sections = _lower_keys(path, written)
    for name, settings in sections.items():
        if not isinstance(settings, dict):
            raise Mistake(f"{path}: {name} must stand under a section, such as [table] or [rules].")
        if name not in _SECTIONS:
            raise Mistake(f"{path}: {unknown('section', name, _SECTIONS)}")
    return {name: _lower_keys(path, settings) for name, settings in sections.items()}


def _lower_keys(path: Path, written: dict[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in written.items():
        if key.lower() in lowered:
            raise Mistake(f"{path}: {key} is set twice, in different letter case.")
        lowered[key.lower()] = value
    return lowered


@contextmanager
def _section(path: Path, name: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Mistake(f"{path}: [{name}] {explain(error)}") from None
    except Mistake as mistake:
        raise Mistake(f"{path}: [{name}] {mistake}") from None
