"""table.toml: what the table is, whose rules it deals, and where its devices are.

The text is read as people save it, and what is wrong with it is said in their terms.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import time
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BeforeValidator, Field, StrictBool, ValidationError, field_validator, model_validator

from dealer_assist.game.money import ZERO, Amount, Money
from dealer_assist.game.presets import house_rules
from dealer_assist.game.rules import MOST_SEATS, Rules
from dealer_assist.mistakes import Form, Mistake, explain, nearest, unknown

LARGEST_FILE = 65_536
BACKSLASHES = "Put a path with backslashes in single quotes."

Forms = Mapping[str, type[Form]]


def read_sections(path: Path, forms: Forms) -> dict[str, dict[str, Any]]:
    """Each section's settings, in lower case, once every name is known to its form."""
    sections = {}
    for name, settings in _lower_keys(path, _toml(path)).items():
        if not isinstance(settings, dict):
            if name in forms:
                raise Mistake(f"{path}: {name} is a section, so write it as [{name}].")
            raise Mistake(f"{path}: {_stray(name, None, forms)}")
        if name not in forms:
            raise Mistake(f"{path}: {unknown('section', name, forms)}")
        sections[name] = _lower_keys(path, settings)
        for key in sections[name]:
            if key not in forms[name].model_fields:
                raise Mistake(f"{path}: [{name}] {_stray(key, name, forms)}")
    return sections


def _toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Mistake(f"{path} is over {LARGEST_FILE:,} bytes, which is too large for a table.toml.")
        text = path.read_text(encoding="utf-8-sig")
        return tomllib.loads(text)
    except FileNotFoundError:
        raise Mistake(f"There is no {path}. `dealer-assist init` writes one.") from None
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Mistake(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Mistake(f"{path} is not valid TOML: {error}. {_toml_advice(text, error)}".strip()) from None
    except (ValueError, RecursionError):
        raise Mistake(f"{path} holds a number too long, or brackets nested too deep, to be read.") from None


def _toml_advice(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The usual cause, judged from the line at fault, since tomllib says little more than where."""
    at = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1 if at else -1].partition("#")[0]
    causes = {
        r"^```": "Remove the ``` lines.",
        r"\xa0": "That line has a no-break space, as pasted text often does. Type it again.",
        r"[“”]": 'Use straight quotes ("), not curly ones.',
        r'".*\\': BACKSLASHES,
        r"=\s*[0-9]+,[0-9]": "Write a number with no comma: 1000, or 2.50.",
        r"=\s*(?!(true|false)\s*$)[A-Za-z/]": "Words go in quotes, and true and false in lower case.",
    }
    return next((advice for sign, advice in causes.items() if re.search(sign, line)), "")


def _stray(key: str, section: str | None, forms: Forms) -> str:
    """Names the setting that `key` was meant for, and its section if that is another."""
    meant = nearest(key, {name for form in forms.values() for name in form.model_fields})
    homes = [name for name, form in forms.items() if meant in form.model_fields]
    if section and (not meant or section in homes):
        return unknown("key", key, forms[section].model_fields)
    where = " or ".join(f"[{name}]" for name in homes) or "a section, such as [table] or [rules]"
    if meant and meant != key:
        return f"unknown key {key!r:.40}: did you mean {meant}, under {where}?"
    return f"{key:.40} belongs under {where}."


def _lower_keys(path: Path, written: dict[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in written.items():
        if key.lower() in lowered:
            raise Mistake(f"{path}: {key} is set twice, in different letter case.")
        lowered[key.lower()] = value
    return lowered


KEYED_WAITS = {"quiet_seconds": 0, "stall_seconds": 300}
"""Defaults for a manual shoe. The usual waits assume a steady deal, and keying cards is not steady."""


def _lower(word: Any) -> Any:
    return word.strip().lower() if isinstance(word, str) else word


def _path(path: Any) -> Any:
    if path == "":
        raise ValueError("is empty: give a name, or take the line out")
    if re.match(r"~[^/\\]", str(path)):
        raise ValueError('begins with ~, which is the home folder only as "~/"')
    # In double quotes, the \t of "C:\tables" is a tab.
    if isinstance(path, str) and not path.isprintable():
        raise ValueError(f"holds a control character. {BACKSLASHES}")
    return path


class TableConfig(Form):
    id: str
    data: Annotated[Path, BeforeValidator(_path)] = Path("data")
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
    cash_logging_level: Amount = Money(3_000_00)
    limit_notice_minutes: Annotated[int, Field(strict=True, ge=0, le=1_440)] = 0
    practice: StrictBool = False
    card_checks: StrictBool = True

    @field_validator("id")
    @classmethod
    def _short_and_plain(cls, name: str) -> str:
        if not re.fullmatch(r"\w[\w .-]{0,31}", name):
            raise ValueError('is up to 32 letters, digits, spaces, dots and dashes, such as "CW-01"')
        return name

    @field_validator("timezone", mode="before")
    @classmethod
    def _known_zone(cls, zone: Any) -> Any:
        if isinstance(zone, str) and zone not in (zones := available_timezones()):
            raise ValueError(f"is a name such as {nearest(zone, zones) or 'America/New_York'}")
        return zone

    @field_validator("day_starts", mode="before")
    @classmethod
    def _time_of_day(cls, given: Any) -> Any:
        # Left to itself, pydantic reads 6 as six seconds past midnight.
        if not (clock := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(:00)?", str(given))):
            raise ValueError('is a time on the 24-hour clock, such as "06:00"')
        return time(int(clock[1]), int(clock[2]))

    @model_validator(mode="after")
    def _live_cards_are_checked(self) -> Self:
        if not (self.card_checks or self.practice):
            raise ValueError("card_checks can be switched off only at a practice table")
        return self

    @model_validator(mode="after")
    def _limits_in_order(self) -> Self:
        if self.minimum > self.maximum:
            raise ValueError("minimum is above maximum")
        if self.tie_maximum is None and self.tie_minimum > self.maximum:
            raise ValueError("tie_minimum is above maximum")
        if self.tie_maximum is not None and self.tie_minimum > self.tie_maximum:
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
    map: Annotated[str, Field(max_length=300), BeforeValidator(_path)] | None = None
    """For `barcode`: a numbering that ships with the product, or a CSV file beside table.toml."""


class ShufflerConfig(_DeviceConfig):
    driver: Annotated[Literal["serial", "lamp", "manual"], BeforeValidator(_lower)] = "serial"


class PitConfig(Form):
    url: Annotated[str, Field(max_length=2_000, repr=False)]
    """Any text: the shipper checks it, so that a wrong URL cannot keep the table from starting."""


CALIBRATION = "camera.json"
"""In the data folder."""


class CameraConfig(Form):
    source: Annotated[int | str, Field(repr=False)]
    """A USB camera's number, a network camera's URL, or a video file beside table.toml."""
    still_days: Annotated[int, Field(strict=True, ge=1, le=365)] = 30

    @field_validator("source", mode="before")
    @classmethod
    def _number_url_or_file(cls, given: Any) -> Any:
        if re.fullmatch(r"[0-9]{1,2}", str(given)):
            return int(given)
        if not (isinstance(given, str) and 0 < len(given) <= 2_000):
            raise ValueError("is a USB camera's number (0 to 99), an rtsp:// or http:// URL, or a video file")
        if "://" in given and not re.match(r"(rtsp|http)s?://", given):
            raise ValueError("is a URL that does not begin with rtsp://, rtsps://, http:// or https://")
        return _path(given)


class HouseConfig(Form):
    name: Annotated[str, Field(max_length=60)] = ""
    logo: Annotated[str, Field(max_length=300), BeforeValidator(_path)] | None = None
    """Only the sign opens it, so a lost picture keeps nobody from the books."""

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


class SoundConfig(Form):
    enabled: StrictBool = True
    volume: Annotated[int, Field(strict=True, ge=0, le=100)] = 70


_SECTIONS: dict[str, type[Form]] = {
    "table": TableConfig,
    "rules": Rules,
    "shoe": ShoeConfig,
    "shuffler": ShufflerConfig,
    "pit": PitConfig,
    "camera": CameraConfig,
    "house": HouseConfig,
    "sound": SoundConfig,
}


@dataclass(frozen=True, slots=True)
class Config:
    path: Path
    table: TableConfig
    rules: Rules
    shoe: ShoeConfig
    shuffler: ShufflerConfig
    """`manual` unless the rules shuffle in batches."""
    pit: PitConfig | None = None
    camera: CameraConfig | None = None
    house: HouseConfig = field(default_factory=HouseConfig)
    sound: SoundConfig = field(default_factory=SoundConfig)

    @property
    def data(self) -> Path:
        return self.path.parent / self.table.data.expanduser()


def load_config(path: Path) -> Config:
    """Reads table.toml. Raises Mistake, naming the file, the section and the setting at fault."""
    sections, by_hand = read_sections(path, _SECTIONS), {"driver": "manual"}
    if not sections:
        raise Mistake(f"{path} has no settings in it. `dealer-assist init` writes a new one.")
    rules = _rules(path, sections)
    unnamed = by_hand if rules.points else {}
    with _section(path, "shoe"):
        shoe = ShoeConfig(**sections.get("shoe") or unnamed)
    with _section(path, "shuffler"):
        in_batches = rules.shuffle == "batches"
        shuffler = ShufflerConfig(**(sections.get("shuffler") or unnamed) if in_batches else by_hand)
    defaults: dict[str, Any] = {"practice": rules.points}
    if shoe.driver == "manual":
        defaults |= KEYED_WAITS
    with _section(path, "table"):
        table = TableConfig(**defaults | sections.get("table", {}))
    with _section(path, "pit"):
        pit = PitConfig(**sections["pit"]) if sections.get("pit") else None
    with _section(path, "camera"):
        camera = CameraConfig(**sections["camera"]) if sections.get("camera") else None
    with _section(path, "house"):
        house = HouseConfig(**sections.get("house", {}))
    with _section(path, "sound"):
        sound = SoundConfig(**sections.get("sound", {}))
    return Config(path.absolute(), table, rules, shoe, shuffler, pit, camera, house, sound)


def load_rules(path: Path) -> Rules:
    """Reads only [rules], for commands that need no table."""
    return _rules(path, read_sections(path, _SECTIONS))


def _rules(path: Path, sections: dict[str, dict[str, Any]]) -> Rules:
    with _section(path, "rules"):
        return house_rules(**{key: _lower(value) for key, value in sections.get("rules", {}).items()})


@contextmanager
def _section(path: Path, name: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Mistake(f"{path}: [{name}] {explain(error)}") from None
    except Mistake as mistake:
        raise Mistake(f"{path}: [{name}] {mistake}") from None
