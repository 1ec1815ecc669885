"""A table's shoe and shuffler: from their names in table.toml to drivers, addresses and running links."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from dealer_assist.config import Config, ShoeConfig, ShufflerConfig
from dealer_assist.game.cards import DECK
from dealer_assist.mistakes import Mistake, unknown
from dealer_assist.table.api.signals import Device, Order, Signal
from drivers.link import Link
from drivers.port import PortAddress
from drivers.shoe.angel_eye import AngelEye
from drivers.shoe.barcode import Barcode
from drivers.shoe.barcode_map import load_map
from drivers.shoe.beetek import BeeTek
from drivers.shoe.driver import Decoder, ShoeDriver
from drivers.shuffler.lamp import LampShuffler
from drivers.shuffler.serial import SerialShuffler

_DECODERS: dict[str, Callable[[str | None, Path], Decoder]] = {
    "beetek": lambda *_: BeeTek(),
    "angel-eye": lambda *_: AngelEye(),
    "barcode": lambda name, folder: Barcode(load_map(name, folder)),
}
_USUAL_BAUD = 9600
_OTHER_BAUDS = {"angel-eye": 4800}


def shoe_decoder(driver: str, barcode_map: str | None = None, folder: Path = Path()) -> Decoder:
    if driver not in _DECODERS:
        raise Mistake(unknown("shoe driver", driver, _DECODERS))
    if barcode_map is not None and driver != "barcode":
        raise Mistake(f"A map is for the barcode driver, and this shoe's driver is {driver}.")
    return _DECODERS[driver](barcode_map, folder)


def shoe_driver(config: Config) -> ShoeDriver | None:
    """None for `manual` and `camera`."""
    decoder = _configured_decoder(config)
    return ShoeDriver(decoder) if decoder else None


def shuffler_driver(config: Config) -> SerialShuffler | LampShuffler | None:
    """None for `manual`."""
    if config.shuffler.driver == "serial":
        return SerialShuffler(config.rules.decks_per_shoe * len(DECK), _configured_decoder(config))
    return LampShuffler() if config.shuffler.driver == "lamp" else None


def addresses(config: Config) -> tuple[PortAddress | None, PortAddress | None]:
    """The shoe's and the shuffler's, with None for `manual`."""
    shoe, shuffler = _address("shoe", config.shoe), _address("shuffler", config.shuffler)
    if shoe and shuffler and os.path.realpath(shoe.url) == os.path.realpath(shuffler.url):
        raise Mistake(f"The shoe and the shuffler are both on {shoe.url}: give each its own port.")
    return shoe, shuffler


def _address(name: Device, device: ShoeConfig | ShufflerConfig) -> PortAddress | None:
    if not device.has_port or device.port is None:
        return None
    baud = device.baud or _OTHER_BAUDS.get(device.driver, _USUAL_BAUD)
    return PortAddress(name, device.port, baud, modem_lines=device.driver == "lamp")


def _configured_decoder(config: Config) -> Decoder | None:
    if not config.shoe.has_port:
        return None
    return shoe_decoder(config.shoe.driver, config.shoe.map, config.path.parent)


class Devices:
    """Reads the devices for the length of a `with` block. A `manual` device opens and reports nothing.

    `report` is called on a reader's thread, and may block. A port that is missing is reported and tried
    again; one that could never work, or a bad barcode map, raises Mistake here.
    """

    def __init__(self, config: Config, report: Callable[[Signal], None]) -> None:
        self._shuffler = shuffler_driver(config)
        drivers = zip(addresses(config), (shoe_driver(config), self._shuffler), strict=True)
        self._links = [Link(address, driver, report) for address, driver in drivers if address and driver]
        self._running = ExitStack()

    def __enter__(self) -> Self:
        for link in self._links:
            self._running.enter_context(link)
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def order(self, order: Order | None) -> None:
        """Sets the shuffler's standing order, from any thread. Only a `serial` shuffler can be told."""
        if isinstance(self._shuffler, SerialShuffler):
            self._shuffler.order = order
