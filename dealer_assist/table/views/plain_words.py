"""What a technician is told, as the dealer is. Ports, paths and the system's errors stay in the log."""

import os

from dealer_assist.config import Config
from dealer_assist.table.api.signals import LinkStatus


def of_link(link: LinkStatus, config: Config) -> str:
    if link.device == "chip_cameras":
        return link.trouble or "A chip camera is not connected: check its cable and power."
    port = None if link.device == "camera" else getattr(config, link.device).port
    if link.trouble and not (port and port in link.trouble):
        return link.trouble
    return f"The {link.device} is not connected: check its cable and power."


def without_paths(text: str, config: Config) -> str:
    """A file keeps its name."""
    text = text.replace(f"{config.data}{os.sep}", "").replace(str(config.path), config.path.name)
    return text.replace(str(config.data), "the data folder") if config.data.is_absolute() else text
