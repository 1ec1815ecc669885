"""A table's shoe and shuffler, running."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

from dealer_assist.config import Config
from dealer_assist.table.api.signals import Order, Signal
from drivers.catalog import addresses, shoe_driver, shuffler_driver
from drivers.link import Link
from drivers.shuffler.serial import SerialShuffler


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
