"""Everything that can be made to go wrong, and the list of what is about to."""

from collections import Counter, deque
from enum import Enum


class Fault(Enum):
    """Each has the part that it strikes, a label, and what happens."""

    UNREAD_CARD = "shoe", "Unread card", "The shoe could not read a card."
    MISSED_CARD = "shoe", "Missed card", "A card left the shoe unnoticed."
    MISREAD_CARD = "shoe", "Misread card", "The shoe read a card as another."
    STUCK_CARDS = "shoe", "Stuck cards", "A card came out stuck behind the last, unread."
    PHANTOM_CARD = "shoe", "Phantom card", "The shoe reported an unread card, and there was none."
    UNREAD_COVER_CARD = "shoe", "Unread cover", "The shoe took the cover card for an unread card."
    SHOE_WARNING = "shoe", "Warning", "The shoe sent a warning."

    NOISE = "cable", "Noise", "There was a burst of noise on the shoe's cable."
    CABLE_PULLED = "cable", "Pulled mid-frame", "The shoe's cable came out in the middle of a message."
    WRONG_BAUD = "cable", "Wrong baud rate", "The shoe is sending at the wrong baud rate for a while."
    REPEATED_FRAME = "cable", "Repeated frame", "The shoe sent a message twice."
    CORRUPT_FRAME = "cable", "Corrupt frame", "A bit flipped in a message from the shoe."

    JAM = "shuffler", "Jam", "The shuffler jammed."
    DOOR_OPEN = "shuffler", "Door open", "The shuffler's door was opened in mid-shuffle."
    MISCOUNT = "shuffler", "Miscount", "The shuffler lost count of its cards."
    SHUFFLER_RESTART = "shuffler", "Power cut", "The shuffler lost power and started again."
    LATE_ANSWER = "shuffler", "Late answer", "The shuffler is slow to answer."
    CORRUPT_ANSWER = "shuffler", "Corrupt answer", "A bit flipped in an answer from the shuffler."
    SHUFFLER_UNPLUGGED = "shuffler", "Unplugged", "The shuffler's cable is out for a while."

    EARLY_CARD = "dealer", "Early card", "The dealer drew a card out of turn, face down."
    EXPOSED_CARD = "dealer", "Exposed card", "A card was exposed out of turn, and is burned."
    CARDS_FACE_UP = "dealer", "Cards face up", "Several cards lay face up in the shoe."
    SKIPPED_SEAT = "dealer", "Seat skipped", "The dealer skipped a seat that had a wager."
    CARD_TO_EMPTY_SEAT = "dealer", "Empty seat dealt", "The dealer gave a card to a seat with no wager."
    SEAT_NOT_KEYED = "dealer", "Seat not keyed", "A player joined, and the dealer did not key it."
    SEAT_NOT_CLEARED = "dealer", "Seat not cleared", "A player left, and the dealer did not key it."
    PLAYER_MOVED = "dealer", "Player moved", "A player changed seats, and the dealer did not key it."
    WRONG_AMOUNT = "dealer", "Wrong amount", "The dealer keyed the wrong amount."
    STALE_AMOUNT = "dealer", "Stale amount", "A player changed a wager, and the console carried the old one."
    WRONG_DECISION = "dealer", "Wrong decision", "The dealer keyed the wrong decision."
    CHANGE_OF_MIND = "dealer", "Change of mind", "A tied player chose one way, and then the other."
    TOO_FEW_BURNS = "dealer", "Too few burns", "The dealer burned one card too few."
    TOO_MANY_BURNS = "dealer", "Too many burns", "The dealer burned one card too many."
    NO_COVER_CARD = "dealer", "No cover card", "The dealer left the cover card out, so the shoe will run dry."
    DAMAGED_CARD = "dealer", "Damaged card", "A card was damaged."
    SHORT_BATCH = (
        "dealer",
        "Short batch",
        "A card stayed in the discard rack as its batch went to be shuffled.",
    )
    LOAD_FORGOTTEN = "dealer", "Load forgotten", "The dealer dealt from a new shoe without touching Load."
    STRAY_TOUCH = "dealer", "Stray touch", "The dealer touched Deal, Cover card or Load, and took it back."
    LATE_CHANGE = "dealer", "Late change", "The dealer tried to change a wager after the cards, alone."
    LATE_WAR_TIE = "dealer", "Late war tie", "The dealer tried to add a Tie Wager after the war cards, alone."
    MALFUNCTION = "dealer", "Malfunction", "The floor ruled a malfunction."

    OVERPAYMENT = "chips", "Overpayment", "The dealer paid a winner a chip too many."
    LATE_BET = "chips", "Late bet", "A player saw a high card, and added to the wager."
    UNDERPAYMENT = "chips", "Underpayment", "The dealer paid a winner a chip short."
    PINCHED_BET = "chips", "Pinched bet", "A player saw a low card, and took a chip back."

    CARDS_LEFT_BEHIND = "breach", "16 cards short", "16 cards of a batch stayed behind, uncounted."
    CARD_CROSSES = "breach", "Card crosses", "A card moved from one batch to the other."
    SORT_MODE = "breach", "Sorted cards", "The cards went into the shoe sorted."
    NEW_DECKS = "breach", "New decks", "Decks sold as shuffled went into the shoe in factory order."
    FALSE_SHUFFLE = "breach", "False shuffle", "A run of cards kept its order through the shuffle."
    EXTRA_CARD = "breach", "Extra card", "One card too many went into the shoe."
    WRONG_REPLACEMENT = "breach", "Wrong replacement", "A damaged card was replaced by another rank."
    LATE_RAISE = "breach", "Late raise", "A winning wager was raised after the cards were seen."

    def __init__(self, part: str, label: str, story: str) -> None:
        self.part, self.label, self.story = part, label, story

    @property
    def needs_a_dealer(self) -> bool:
        return self.part in ("dealer", "chips") or self in (Fault.WRONG_REPLACEMENT, Fault.LATE_RAISE)


class Staged:
    """Faults wait here for their moment: a wrong burn needs a war, and a jam needs a shuffle."""

    def __init__(self) -> None:
        self.waiting: dict[Fault, int] = {}
        self.happened: Counter[Fault] = Counter()
        self.latest: deque[Fault] = deque(maxlen=3)

    def add(self, fault: Fault, after: int = 0) -> None:
        """It lets `after` of its chances go by first."""
        self.waiting.setdefault(fault, after)

    def strikes(self, fault: Fault) -> bool:
        """Asked at each moment when the fault could happen. True once for each time it was staged."""
        if fault not in self.waiting:
            return False
        if self.waiting[fault]:
            self.waiting[fault] -= 1
            return False
        del self.waiting[fault]
        self.happened[fault] += 1
        self.latest.append(fault)
        return True
