"""This computer's serial ports, and the names for them that survive replugging."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from serial.tools.list_ports_common import ListPortInfo

STABLE_NAMES = Path("/dev/serial")


def describe(ports: Iterable[ListPortInfo], names: Path = STABLE_NAMES) -> Iterator[str]:
    for port in sorted(ports):
        details = [port.description, port.manufacturer, port.serial_number and f"serial {port.serial_number}"]
        yield "  ".join([port.device, ", ".join(text for text in details if text and text != "n/a")]).strip()
        for link in _links_to(port.device, names / "by-path"):
            yield f"  stable path: {link}"
        for link in _links_to(port.device, names / "by-id"):
            yield f"  by identity: {link} (identical adapters may share it)"


def stable_path(device: str, names: Path = STABLE_NAMES) -> Path | None:
    """The name that follows the socket on the computer, for a port that is named by its number."""
    return next(iter(_links_to(device, names / "by-path")), None)


def _links_to(device: str, folder: Path) -> list[Path]:
    return sorted(link for link in folder.glob("*") if link.resolve() == Path(device))
