"""The table's equipment and its cards. It has no I/O, thread or clock: time is passed to `run`."""

from random import Random

from dealer_assist.game.cards import DECK, Card
from hardware_sim.equipment import breaches
from hardware_sim.equipment.cables import SerialLine
from hardware_sim.equipment.shoe import OUTAGE_SECONDS, DrawnCard, SimulatedShoe
from hardware_sim.equipment.shuffler import Shuffler
from hardware_sim.faults import Fault, Staged
from hardware_sim.house import HouseRules
from hardware_sim.protocols.shoes import SHOES
from hardware_sim.protocols.shufflers import ShufflerPort
from hardware_sim.spots import RealSpots

_NEED_A_COUNT = (Fault.SHORT_BATCH, Fault.CARDS_LEFT_BEHIND, Fault.CARD_CROSSES)


class Rig:
    """Each card is in one place: the shoe, the shuffler, the discard rack, or out on the felt."""

    def __init__(self, house: HouseRules, seed: int, shoe: str = "beetek", shuffler: str = "serial") -> None:
        """`shoe` is one of SHOES, `camera` or `manual`; `shuffler` is `serial`, `lamp` or `manual`."""
        self.house, self.shoe_driver = house, shoe
        self.shuffler_driver = shuffler if house.shuffle == "batches" else None
        self.staged = Staged()
        # The cards have a stream of chance to themselves, so a fault never changes the next shuffle.
        self._cards_chance, self._chance = Random(f"cards {seed}"), Random(f"faults {seed}")
        self.shoe = SimulatedShoe(
            None if shoe in ("manual", "camera") else SHOES[shoe](), self._chance, self.staged
        )
        self.shuffler = Shuffler(self._cards_chance)
        self.shuffler_line = SerialLine(self._chance)
        self._port = ShufflerPort(self.shuffler)
        self.rack: list[Card] = []
        self.on_felt: list[Card] = []
        self.mislaid: list[Card] = []
        self.shoes_filled, self.seconds = 0, 0.0
        self.spots: RealSpots | None = None
        """Set this before a dealer comes, and the people move real chips. Otherwise they only count them."""
        self.open_new_cards()

    @property
    def colours(self) -> list[str]:
        """Of the batches' backs."""
        return ["red", "blue"] if self.shuffler_driver else ["red"]

    @property
    def is_read_by_camera(self) -> bool:
        return self.shoe_driver == "camera"

    def open_new_cards(self) -> None:
        """Any old ones leave the table. With two batches, the first to be played goes in the shuffler."""
        self._last_pass: list[Card] = []
        self.shoe.unload()
        self.rack, self.on_felt, self.mislaid = list(DECK * self.house.decks_per_shoe), [], []
        if self.shuffler_driver:
            self.shuffler.take_out()
            self._feed_shuffler(list(self.rack))

    def can_stage(self, fault: Fault) -> bool:
        if fault in (Fault.NO_COVER_CARD, Fault.UNREAD_COVER_CARD) and not self.house.has_cover_card:
            return False
        if fault.part == "chips":
            return self.spots is not None
        if fault in (Fault.JAM, Fault.DOOR_OPEN):
            return self.shuffler_driver in ("serial", "lamp")
        if fault.part == "shuffler" or fault in _NEED_A_COUNT:
            return self.shuffler_driver == "serial"
        if self.is_read_by_camera:
            return fault.part == "breach"
        return fault.part in ("dealer", "breach") or self.shoe.reads

    def draw(self) -> DrawnCard:
        drawn = self.shoe.draw()
        self.on_felt.append(drawn.card)
        return drawn

    def clear_felt(self) -> None:
        self.rack += self.on_felt
        self.on_felt = []
        if self.house.shuffle == "continuous":
            self.shuffle_discards()

    def shuffle_discards(self) -> None:
        """Everything but the cards on the felt goes back in the shoe, shuffled by hand."""
        cards, self.rack = self.rack + self.shoe.unload(), []
        self._cards_chance.shuffle(cards)
        self.shoe.cards.extend(cards)

    def change_shoe(self) -> None:
        """Fills the shoe from the shuffler, which gets the used batch; or else shuffles by hand."""
        cards, self.rack, self.on_felt = self.rack + self.on_felt + self.shoe.unload(), [], []
        if self.shuffler_driver:
            used, cards = cards, self.shuffler.take_out()
            last_pass, self._last_pass = self._last_pass, used[:] if self.shoes_filled else []
            if self.shuffler_driver == "serial":
                self._lose_cards(used, cards)
            self._feed_shuffler(used)
        else:
            last_pass = cards[:] if self.shoes_filled else []
            self._cards_chance.shuffle(cards)
        cards = breaches.tamper(self.staged, self._chance, cards, last_pass)
        self.shoes_filled += 1
        self.shoe.load(cards, self.house.has_cover_card and not self.staged.strikes(Fault.NO_COVER_CARD))

    def _lose_cards(self, used: list[Card], fresh: list[Card]) -> None:
        if self.staged.strikes(Fault.SHORT_BATCH):
            self.mislaid.append(used.pop())
        if self.staged.strikes(Fault.CARDS_LEFT_BEHIND):
            self.mislaid += [used.pop() for _ in range(breaches.CARDS_LEFT_BEHIND)]
        if self.staged.strikes(Fault.CARD_CROSSES):
            # The floor will find the short batch a spare of the same card.
            self.mislaid.append(used[-1])
            fresh.append(used.pop())

    def reload_shuffler(self) -> None:
        """Takes the batch out, makes it whole, and puts it in again."""
        cards, self.mislaid = self.shuffler.take_out() + self.mislaid, []
        self._feed_shuffler(cards)

    def _feed_shuffler(self, cards: list[Card]) -> None:
        self.shuffler.put_in(cards)
        if self.shuffler_driver != "serial":
            self.shuffler.reset()
            self.shuffler.start()

    def tell_shuffler(self, data: bytes) -> None:
        """Bytes from the table. Any answer goes on `shuffler_line`."""
        line = self.shuffler_line
        if line.plugged and (answer := self._port.receive(data)):
            if self.staged.strikes(Fault.LATE_ANSWER):
                line.delayed_for = self._chance.uniform(0.5, 3)
            line.send(line.corrupted(answer) if self.staged.strikes(Fault.CORRUPT_ANSWER) else answer)

    def run(self, seconds: float) -> None:
        self.seconds += seconds
        self.shoe.line.run(seconds)
        self.shuffler_line.run(seconds)
        shuffler, strikes = self.shuffler, self.staged.strikes
        if strikes(Fault.SHUFFLER_UNPLUGGED):
            self.shuffler_line.unplugged_for = OUTAGE_SECONDS
        if strikes(Fault.SHUFFLER_RESTART):
            self._port.restart()
        if shuffler.state != "SHUFFLING":
            return
        if shuffler.counted and strikes(Fault.JAM):
            shuffler.stop("JAM")
        elif shuffler.counted and strikes(Fault.DOOR_OPEN):
            shuffler.stop("DOOR")
        shuffler.run(seconds)
        if shuffler.shuffled and strikes(Fault.MISCOUNT):
            shuffler.counted -= self._chance.randint(1, 16)
