"""Whether the low cameras' amounts are trusted: only for the very set-up that passed `chips test`."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from hashlib import sha256
from pathlib import Path

from pydantic_core import to_json

from dealer_assist.config import OVERHEAD, CameraConfig, camera_name
from dealer_assist.game.chips import ChipSet
from drivers.camera import MODELS
from drivers.camera.chips.setup import CameraSetup, ChipSetup, Trust

UNTESTED = "The chip cameras have not passed dealer-assist chips test."

_CHANGES = {
    "sources": "The chip cameras in table.toml have changed since chips test.",
    "chips": "The house's chips have changed since chips test.",
    "marks": "The spots have been marked again, or the bare felt shown again, since chips test.",
    "examples": "The chips have been shown again since chips test.",
    "models": "An upgrade has changed the networks that read chips since chips test.",
}

Cameras = Mapping[int, CameraConfig]


def digests(setup: ChipSetup, cameras: Cameras, chips: ChipSet, currency: str) -> dict[str, str]:
    """All that a test depends on. The overhead camera is no part of it, since it reads no amount."""
    low = _low(setup, cameras)
    parts = {
        "sources": [_without_login(each.source) for number, each in cameras.items() if number != OVERHEAD],
        "chips": [currency, chips.cents, list(chips.colours.values())],
        "marks": [(each.number, each.width, each.height, each.spots, each.felt) for each in low],
        "examples": [each.examples for each in low],
        "models": _networks(MODELS),
    }
    return {name: sha256(to_json(part)).hexdigest() for name, part in parts.items()}


def with_trust(setup: ChipSetup, cameras: Cameras, chips: ChipSet, currency: str, now: datetime) -> ChipSetup:
    """For a set-up that has just passed its test."""
    trust = Trust(passed_at=now, digests=digests(setup, cameras, chips, currency))
    return setup.model_copy(update={"trust": trust})


def why_untrusted(setup: ChipSetup, cameras: Cameras, chips: ChipSet, currency: str) -> str | None:
    if setup.trust is None:
        return UNTESTED
    if setup.trust.ended:
        return setup.trust.ended
    if moved := next((camera for camera in _low(setup, cameras) if camera.moved), None):
        return f"{camera_name(moved.number)} has moved since chips test."
    now = digests(setup, cameras, chips, currency)
    return next((why for name, why in _CHANGES.items() if now[name] != setup.trust.digests.get(name)), None)


def with_trust_ended(setup: ChipSetup, why: str | None) -> ChipSetup:
    """Once this is saved, undoing the change does not bring the trust back. The first reason is kept."""
    if why is None or setup.trust is None or setup.trust.ended:
        return setup
    return setup.model_copy(update={"trust": setup.trust.model_copy(update={"ended": why})})


@cache
def _networks(folder: Path) -> list[str]:
    return [sha256(model.read_bytes()).hexdigest() for model in sorted(folder.glob("stack-*.onnx"))]


def _low(setup: ChipSetup, cameras: Cameras) -> list[CameraSetup]:
    return [camera for camera in setup.cameras if camera.number != OVERHEAD and camera.number in cameras]


def _without_login(source: int | str) -> str:
    """A new password is not a new camera."""
    return re.sub(r"://[^/]*@", "://", str(source))
