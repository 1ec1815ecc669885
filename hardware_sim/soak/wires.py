"""Carries the simulator's bytes to the real drivers and back, with no port, thread or clock."""

from random import Random

from dealer_assist.config import Config
from dealer_assist.table.api.signals import Order, Signal
from drivers.devices import shoe_driver, shuffler_driver
from drivers.driver import Driver
from drivers.shuffler.lamp import CTS, DSR, LampShuffler
from drivers.shuffler.serial import SerialShuffler
from hardware_sim.equipment.cables import SerialLine
from hardware_sim.equipment.rig import Rig
from hardware_sim.protocols.shufflers import lamps


class Wires:
    """One run of the table's process: its drivers start with no memory."""

    def __init__(self, config: Config, rig: Rig, chance: Random) -> None:
        self._rig, self._chance = rig, chance
        self._shoe, self._shuffler = shoe_driver(config), shuffler_driver(config)
        self._open: set[SerialLine] = set()

    def carry(self, order: Order | None, now: float) -> list[Signal]:
        rig, shuffler = self._rig, self._shuffler
        signals = self._hear(self._shoe, rig.shoe.line, now) if self._shoe else []
        if isinstance(shuffler, SerialShuffler):
            shuffler.order = order
            # Twice, since an order goes out only straight after a status.
            for _ in range(2):
                if rig.shuffler_line in self._open:
                    rig.tell_shuffler(shuffler.outgoing(now))
                signals += self._hear(shuffler, rig.shuffler_line, now)
        elif isinstance(shuffler, LampShuffler):
            green, red = lamps(rig.shuffler)
            rig.shuffler_line.send(bytes([CTS * green | DSR * red]))
            signals += self._hear(shuffler, rig.shuffler_line, now)
        return signals

    def _hear(self, driver: Driver, line: SerialLine, now: float) -> list[Signal]:
        signals: list[Signal] = []
        if line.plugged and line not in self._open:
            self._open.add(line)
            signals += driver.connected(now)
        data = line.arrived()
        if line not in self._open:
            return signals
        if not data:
            signals += driver.idle(now)
        while data:
            cut = self._chance.randint(1, 64)
            signals += driver.receive(data[:cut], now)
            data = data[cut:]
        if not line.plugged:
            self._open.remove(line)
            signals += driver.dropped("The cable is out.")
        return signals
