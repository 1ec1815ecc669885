"""What the drivers' tests share: configurations, the simulator's devices, and a table that only listens."""

from random import Random

from dealer_assist.config import load_config
from dealer_assist.game.cards import DECK
from dealer_assist.table.api.signals import CardRead, CardUnread, LinkStatus, MessagesLost, ShufflerStatus
from drivers.devices import shoe_decoder
from drivers.shoe.driver import SILENCE_S, ShoeDriver
from hardware_sim.equipment.shuffler import Shuffler
from hardware_sim.protocols import shufflers
from hardware_sim.protocols.shoes import SHOES
from tests.drivers.cables import wait_until
from tests.staged import write_config

SHOE_DRIVERS = ["beetek", "angel-eye", "barcode"]
MANUAL = {"driver": "manual"}
BATCH = 6 * len(DECK)


def configure(folder, shoe=MANUAL, shuffler=MANUAL, **table):
    table = {"seats": 7, "stall_seconds": 600, **table}
    return load_config(write_config(folder, table=table, shoe=shoe, shuffler={"driver": "serial"} | shuffler))


def on(cable, driver, **more):
    return {"driver": driver, "port": cable.url, **more}


def spoken(driver, cards):
    encoder = SHOES[driver]()
    return b"".join(encoder.card(card) for card in cards)


def decode(driver, *chunks):
    """All that a shoe's driver makes of these reads and the silence after them."""
    shoe = ShoeDriver(shoe_decoder(driver))
    shoe.connected(0)
    return [signal for chunk in chunks for signal in shoe.receive(chunk, 0)] + shoe.idle(SILENCE_S)


def byte_by_byte(data):
    return [data[at : at + 1] for at in range(len(data))]


def cards_in(signals):
    return [signal.card for signal in signals if isinstance(signal, CardRead)]


def announces_a_loss(signals):
    return any(isinstance(signal, CardUnread | MessagesLost) for signal in signals)


def loaded_shuffler():
    """The simulator's machine with a batch in it, and its serial port."""
    machine = Shuffler(Random(1))
    machine.put_in(list(DECK) * 6)
    return machine, shufflers.ShufflerPort(machine)


class Heard(list):
    """The signals reported so far."""

    @property
    def cards(self):
        return cards_in(self)

    @property
    def states(self):
        return [signal.state for signal in self if isinstance(signal, ShufflerStatus)]

    def links(self, device):
        return [signal for signal in self if isinstance(signal, LinkStatus) and signal.device == device]

    def until(self, holds):
        wait_until(holds, lambda: self[-20:])

    def until_cards(self, cards):
        self.until(lambda: len(self.cards) >= len(cards))
        assert self.cards == list(cards)

    def until_online(self, device, online=True):
        self.until(lambda: [link.online for link in self.links(device)[-1:]] == [online])

    def until_trouble(self, device, words):
        self.until(lambda: any(words in (link.trouble or "") for link in self.links(device)))
