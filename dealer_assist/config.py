"""table.toml: what the table is, whose rules it deals, and where its devices are."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import time
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BeforeValidator, Field, StrictBool, ValidationError, field_validator, model_validator

from dealer_assist.game.money import ZERO, Amount, Money
from dealer_assist.game.presets import house_rules
from dealer_assist.game.rules import MOST_SEATS, Rules, RuleSettings
from dealer_assist.mistakes import Form, Mistake, explain, nearest
from dealer_assist.settings.chips import check_minimum
from dealer_assist.settings.file import lower, plain_path, read_sections
from dealer_assist.settings.house import US_LOGGING_LEVEL, HouseConfig

KEYED_WAITS = {"quiet_seconds": 0, "stall_seconds": 300}
"""Defaults for a manual shoe. The usual waits assume a steady deal, and keying cards is not steady."""


class TableConfig(Form):
    id: str
    data: Annotated[Path, BeforeValidator(plain_path)] = Path("data")
    seats: Annotated[int, Field(strict=True, ge=1, le=MOST_SEATS)] = 7
    minimum: Amount = Money(5_00)
    maximum: Amount = Money(500_00)
    tie_minimum: Amount = Money(1_00)
    tie_maximum: Amount | None = None
    late_change_limit: Amount = ZERO
    quiet_seconds: Annotated[float, Field(strict=True, ge=0, le=60)] = 3
    stall_seconds: Annotated[float, Field(strict=True, gt=0, le=86_400)] = 8
    settle_from: Annotated[Literal["right", "left"], BeforeValidator(lower)] = "right"
    timezone: ZoneInfo | None = None
    day_starts: time = time(6)
    cash_logging_level: Amount = US_LOGGING_LEVEL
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

    @property
    def has_port(self) -> bool:
        return self.driver not in ("manual", "camera")

    @model_validator(mode="after")
    def _names_its_port(self) -> Self:
        if self.has_port and self.port is None:
            raise ValueError(f'port is missing: the {self.driver} driver needs one, or set driver = "manual"')
        return self


class ShoeConfig(_DeviceConfig):
    driver: Annotated[
        Literal["beetek", "angel-eye", "barcode", "camera", "manual"], BeforeValidator(lower)
    ] = "beetek"
    map: Annotated[str, Field(max_length=300), BeforeValidator(plain_path)] | None = None
    """For `barcode`: a numbering that ships with the product, or a CSV file beside table.toml."""


class ShufflerConfig(_DeviceConfig):
    driver: Annotated[Literal["serial", "lamp", "manual"], BeforeValidator(lower)] = "serial"


class PitConfig(Form):
    url: Annotated[str, Field(max_length=2_000, repr=False)]
    """Any text: the shipper checks it, so that a wrong URL cannot keep the table from starting."""


CALIBRATION, REMEMBERED_FELT, CHIP_SETUP = "camera.json", "camera-felt.json", "chips.json"
"""In the data folder."""
OVERHEAD = 0
"""The number of [camera]. The [[chip_cameras]] count from 1, in the order written."""
MOST_CHIP_CAMERAS = 4


def camera_name(number: int) -> str:
    """Capitalised, so that it can begin a sentence."""
    return "The camera" if number == OVERHEAD else f"Chip camera {number}"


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
        return plain_path(given)


class SoundConfig(Form):
    enabled: StrictBool = True
    volume: Annotated[int, Field(strict=True, ge=0, le=100)] = 70


_SECTIONS: dict[str, type[Form]] = {
    "table": TableConfig,
    "rules": RuleSettings,
    "shoe": ShoeConfig,
    "shuffler": ShufflerConfig,
    "pit": PitConfig,
    "camera": CameraConfig,
    "chip_cameras": CameraConfig,
    "house": HouseConfig,
    "sound": SoundConfig,
}
_REPEATED = ("chip_cameras",)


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
    chip_cameras: tuple[CameraConfig, ...] = ()

    @property
    def cameras(self) -> dict[int, CameraConfig]:
        """All of them, by number."""
        numbered = enumerate((self.camera, *self.chip_cameras), OVERHEAD)
        return {number: camera for number, camera in numbered if camera}

    @property
    def data(self) -> Path:
        return self.path.parent / self.table.data.expanduser()


def load_config(path: Path) -> Config:
    """Reads table.toml. Raises Mistake, naming the file, the section and the setting at fault."""
    sections, by_hand = read_sections(path, _SECTIONS, _REPEATED), {"driver": "manual"}
    if not sections:
        raise Mistake(f"{path} has no settings in it. `dealer-assist init` writes a new one.")
    house, rules = _house_and_rules(path, sections)
    unnamed = by_hand if rules.points else {}
    with _section(path, "shoe"):
        shoe = ShoeConfig(**sections.get("shoe") or unnamed)
    with _section(path, "shuffler"):
        in_batches = rules.shuffle == "batches"
        shuffler = ShufflerConfig(**(sections.get("shuffler") or unnamed) if in_batches else by_hand)
    defaults: dict[str, Any] = {"practice": rules.points, "cash_logging_level": house.usual_logging_level}
    if not house.chips.can_make(TableConfig.model_fields["tie_minimum"].default):
        defaults["tie_minimum"] = house.chips.smallest
    if shoe.driver == "manual":
        defaults |= KEYED_WAITS
    with _section(path, "table"):
        table = TableConfig(**defaults | sections.get("table", {}))
    if sections.get("house", {}).get("chips"):
        with _section(path, "house.chips"):
            check_minimum(rules, table.minimum, rounding_is_set="smallest_chip" in sections.get("rules", {}))
    with _section(path, "pit"):
        pit = PitConfig(**sections["pit"]) if sections.get("pit") else None
    with _section(path, "camera"):
        camera = CameraConfig(**sections["camera"]) if sections.get("camera") else None
    if shoe.driver == "camera" and not camera:
        raise Mistake(f'{path}: [shoe] driver is "camera", so the table needs a [camera] with its source.')
    with _section(path, "sound"):
        sound = SoundConfig(**sections.get("sound", {}))
    chip_cameras = _chip_cameras(path, sections.get("chip_cameras", []), camera)
    return Config(path.absolute(), table, rules, shoe, shuffler, pit, camera, house, sound, chip_cameras)


def load_rules(path: Path) -> Rules:
    """Reads only [rules] and the [house] whose chips pay them, for commands that need no table."""
    return _house_and_rules(path, read_sections(path, _SECTIONS, _REPEATED))[1]


def _house_and_rules(path: Path, sections: dict[str, dict[str, Any]]) -> tuple[HouseConfig, Rules]:
    with _section(path, "house"):
        house = HouseConfig(**sections.get("house", {}))
    settings = {key: lower(value) for key, value in sections.get("rules", {}).items()}
    with _section(path, "rules"):
        return house, house_rules(**settings, currency=house.currency, chips=house.chips)


def _chip_cameras(
    path: Path, written: list[dict[str, Any]], overhead: CameraConfig | None
) -> tuple[CameraConfig, ...]:
    # As with [camera], a heading with nothing under it is no camera.
    written, cameras = [settings for settings in written if settings], list[CameraConfig]()
    if len(written) > MOST_CHIP_CAMERAS:
        raise Mistake(f"{path}: a table has at most {MOST_CHIP_CAMERAS} [[chip_cameras]].")
    defaults = {"still_days": overhead.still_days} if overhead else {}
    for number, settings in enumerate(written, 1):
        with _section(path, "[chip_cameras]", f"number {number}: "):
            camera = CameraConfig(**defaults | settings)
            in_use = [other.source for other in (overhead, *cameras) if other]
            if isinstance(camera.source, int) and camera.source in in_use:
                raise Mistake(f"source: USB camera {camera.source} is listed twice.")
        cameras.append(camera)
    return tuple(cameras)


@contextmanager
def _section(path: Path, name: str, which: str = "") -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Mistake(f"{path}: [{name}] {which}{explain(error)}") from None
    except Mistake as mistake:
        raise Mistake(f"{path}: [{name}] {which}{mistake}") from None
