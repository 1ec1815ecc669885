"""One line of the doctor's report."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from dealer_assist.table.api.signals import Device
from drivers.link_log import LOG_NAME, last_logged


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    text: str
    """For a failure, the cause and the fix."""

    def __str__(self) -> str:
        return f"{self.verdict:<5} {self.subject:<13} {self.text}"


def from_the_log(device: Device, data: Path, port: str | None = None) -> Finding:
    """Of a running table's device. Opening it here could restart it, or take a card meant for the table."""
    log = data / LOG_NAME
    try:
        link = last_logged(device, log.read_text(encoding="utf-8", errors="replace"))
    except OSError as error:
        return Finding("note", device, f"Cannot read {log} ({error.strerror}): look at the console.")
    if link is None:
        return Finding("note", device, f"{log} says nothing of it yet: look at the console.")
    if link.trouble:
        return Finding("FAIL", device, link.trouble)
    return Finding("ok", device, f"The running table has it online{f', on {port}' if port else ''}.")
