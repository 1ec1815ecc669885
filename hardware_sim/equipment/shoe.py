"""A dealing shoe with real cards in it, and a reader at its mouth that is not always right."""

from collections import deque
from dataclasses import dataclass
from random import Random

from dealer_assist.game.cards import DECK, Card
from hardware_sim.equipment.cables import SerialLine
from hardware_sim.faults import Fault, Staged
from hardware_sim.protocols.shoes import ShoeEncoder

_READING_FAULTS: list[Fault] = [
    fault for fault in Fault if fault.part in ("shoe", "cable") and fault is not Fault.UNREAD_COVER_CARD
]
_HARMLESS = (None, Fault.SHOE_WARNING)
OUTAGE_SECONDS = 6


@dataclass(eq=False, slots=True)
class DrawnCard:
    """One card that left the shoe."""

    card: Card
    read_as: Card
    clean: bool
    """The table was told of it, truly and once, and nothing got in the way."""
    face_up: bool = False
    lies: tuple[int, int] | None = None
    """At which seat (0 for the dealer) and in which deal. None for a burn, or a card not yet dealt."""
    draw: int | None = None
    """The table's number for it, once it has been seen on the screen."""


class SimulatedShoe:
    def __init__(self, encoder: ShoeEncoder | None, chance: Random, staged: Staged) -> None:
        """With no encoder it is a plain shoe, which reads nothing."""
        self.line = SerialLine(chance)
        self.cards: deque[Card] = deque()
        self.drawn: deque[DrawnCard] = deque(maxlen=128)
        self.behind_cover: int | None = None
        """How many cards lie behind the cover card, while that is still in the shoe."""
        self.misreported = False
        """It has named a card that did not come out, since these cards went in."""
        self._encoder, self._chance, self._staged = encoder, chance, staged
        self._unsettled = False

    @property
    def reads(self) -> bool:
        return self._encoder is not None

    @property
    def cover_card_next(self) -> bool:
        return self.behind_cover == len(self.cards)

    def switch_on(self) -> None:
        if self._encoder:
            self.line.send(self._encoder.start_up())

    def load(self, cards: list[Card], cover_card: bool) -> None:
        """Cuts the stack, and puts any cover card in about a quarter from the back."""
        self.cards, self.misreported = deque(cards), False
        self.cards.rotate(self._chance.randrange(len(cards)))
        self.behind_cover = int(len(cards) * self._chance.uniform(0.22, 0.28)) if cover_card else None

    def unload(self) -> list[Card]:
        cards, self.cards, self.behind_cover = list(self.cards), deque(), None
        return cards

    def draw_cover_card(self) -> bool:
        """True if the reader took it for a card."""
        self.behind_cover = None
        if self._encoder is None:
            return False
        mistaken = self._staged.strikes(Fault.UNREAD_COVER_CARD)
        self.line.send(self._encoder.unread() if mistaken else self._encoder.cover_card())
        return mistaken

    def pass_through(self, card: Card) -> None:
        """Shows the reader a card from outside the shoe."""
        if self._encoder:
            self.line.send(self._encoder.card(card))

    def draw(self) -> DrawnCard:
        card = self.cards.popleft()
        drawn = DrawnCard(card, read_as=card, clean=False)
        self.drawn.append(drawn)
        if self._encoder:
            clear = self.line.plugged and not self.line.wrong_baud_for
            fault = next(filter(self._staged.strikes, _READING_FAULTS), None) if clear else None
            self._report(self._encoder, drawn, fault)
            self.misreported |= fault in (Fault.MISREAD_CARD, Fault.REPEATED_FRAME)
            # What is left of a damaged message can spoil the one that follows it.
            drawn.clean = clear and fault in _HARMLESS and not self._unsettled
            self._unsettled = not clear or (fault is not None and fault.part == "cable")
        return drawn

    def _report(self, encoder: ShoeEncoder, drawn: DrawnCard, fault: Fault | None) -> None:
        line = self.line
        match fault:
            case Fault.MISSED_CARD | Fault.STUCK_CARDS:
                return
            case Fault.UNREAD_CARD:
                line.send(encoder.unread())
                return
            case Fault.MISREAD_CARD:
                drawn.read_as = self._chance.choice([card for card in DECK if card != drawn.card])
            case Fault.PHANTOM_CARD:
                line.send(encoder.unread())
            case Fault.SHOE_WARNING:
                line.send(encoder.warning())
        self._transmit(encoder.card(drawn.read_as), fault)

    def _transmit(self, message: bytes, fault: Fault | None) -> None:
        line = self.line
        match fault:
            case Fault.NOISE:
                message = line.static(self._chance.randint(1, 40)) + message
            case Fault.CABLE_PULLED:
                line.send(message[: self._chance.randrange(1, len(message))])
                line.unplugged_for = OUTAGE_SECONDS
            case Fault.WRONG_BAUD:
                line.wrong_baud_for = OUTAGE_SECONDS / 2
            case Fault.REPEATED_FRAME:
                message *= 2
            case Fault.CORRUPT_FRAME:
                message = line.corrupted(message)
        line.send(message)
