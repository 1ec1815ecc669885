"""The host's side of the serial shuffler protocol.

A frame is `$17,STATUS,READY,42,312,-*42E05DC3`, and CR LF.

One request is out at a time, and is repeated under its number until it is answered. A conversation
opens with ID, which changes nothing, so it does no harm if the shuffler takes it for a repeat of what
the last process asked. After that we poll STATUS, and give an order only straight after a status that
it fits. An order is never repeated across a break: a new status shows whether it was carried out.
"""

import re
import zlib
from dataclasses import dataclass, replace
from typing import Any

from dealer_assist.table.api.signals import (
    CardRead,
    CardWithheld,
    MessagesLost,
    Order,
    ResetShuffler,
    ShufflerStatus,
    Signal,
    StartShuffle,
)
from drivers.driver import LinkHealth
from drivers.shoe.driver import Decoder

LONGEST_BODY = 200
_FRAME = re.compile(rb"\$([ -#%%-)+-~]{1,%d})\*([0-9A-F]{8})" % LONGEST_BODY)
_LONGEST_FRAME = LONGEST_BODY + len(b"$*00000000")
_STATUS = re.compile(r"STATUS,(EMPTY|LOADED|SHUFFLING|READY|FAULT),(\d{1,18}),(\d{1,6}),(?:-|(\w{1,24}))")


@dataclass(frozen=True, slots=True)
class Identity:
    most_cards: int


@dataclass(frozen=True, slots=True)
class Verdict:
    accepted: bool


@dataclass(frozen=True, slots=True)
class Reply:
    number: int
    says: Identity | ShufflerStatus | Verdict


def encode(number: int, request: str) -> bytes:
    body = f"{number},{request}".encode()
    return b"$%s*%08X\r\n" % (body, zlib.crc32(body))


class ReplyReader:
    """Picks replies out of a stream. A frame is whole at the end of its CRC, whatever line end follows."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[Reply]:
        stream, replies, end = self._unfinished + data, [], 0
        for frame in _FRAME.finditer(stream):
            end = frame.end()
            if int(frame[2], 16) == zlib.crc32(frame[1]) and (reply := _parse(frame[1].decode())):
                replies.append(reply)
        self._unfinished = stream[end:][-_LONGEST_FRAME:]
        return replies


def _parse(body: str) -> Reply | None:
    number, _, text = body.partition(",")
    if not re.fullmatch(r"\d{1,4}", number):
        return None
    if status := _STATUS.fullmatch(text):
        state: Any = status[1]
        return Reply(int(number), ShufflerStatus(state, int(status[2]), int(status[3]), status[4]))
    if identity := re.fullmatch(r"ID,.*,.*,(\d{1,6})", text):
        return Reply(int(number), Identity(int(identity[1])))
    if text == "OK" or text.startswith("ERR,"):
        return Reply(int(number), Verdict(text == "OK"))
    return None


POLL_S = 0.1
REPEAT_S = 0.2
MOST_TRIES = 15
"""Unanswered tries before the shuffler is offline.

Counting seconds would blame the shuffler when this computer had stalled and asked nothing.
"""
ORDER_AGAIN_S = 1.0
_NUMBERS = 10_000
_MOST_REFUSALS = 3

SILENT = (
    "The shuffler does not answer: check its power, its cable and its baud rate, "
    "and that the shoe's and the shuffler's cables are not swapped."
)
GARBLED = (
    "Bytes arrive from the shuffler but make no sense: check the baud rate under [shuffler], "
    "and that this cable is the shuffler's."
)
SWAPPED = "The shoe is talking on the shuffler's port: the two cables are swapped, so change them over."
REFUSES = "The shuffler is loaded but refuses to start: take the cards out and load them again."


@dataclass(slots=True)
class _Request:
    text: str
    order: Order | None = None
    tries: int = 0


class SerialShuffler:
    def __init__(self, batch_size: int, shoe: Decoder | None = None) -> None:
        """`shoe` is a decoder of its own for the table's shoe, to recognise it on the wrong cable."""
        self.order: Order | None = None
        """The table's standing order. Any thread may set it."""
        self._batch_size, self._shoe = batch_size, shoe
        self._health = LinkHealth("shuffler")
        self._reader = ReplyReader()
        self._number = 0
        self._request: _Request | None = None
        self._sent_at = self._ordered_at = float("-inf")
        self._most_cards: int | None = None
        self._status: ShufflerStatus | None = None
        self._status_is_fresh = False
        self._refusals = 0
        self._unanswered_as = SILENT
        """What the bytes since the last answer suggest, should no other come."""

    def connected(self, now: float) -> list[Signal]:
        self._sent_at = float("-inf")
        return []

    def receive(self, data: bytes, now: float) -> list[Signal]:
        signals: list[Signal] = []
        replies = self._reader.feed(data)
        for reply in replies:
            if self._request and reply.number == self._number:
                signals += self._answered(self._request, reply)
        overheard = self._shoe.feed(data) if self._shoe else []
        if replies:
            self._unanswered_as = SILENT
        elif any(isinstance(item, CardRead | CardWithheld) for item in overheard):
            signals += self._swapped()
        elif data.strip() and self._unanswered_as == SILENT:
            self._unanswered_as = GARBLED
        return signals + self.idle(now)

    def idle(self, now: float) -> list[Signal]:
        if self._request is None or self._request.tries < MOST_TRIES:
            return []
        return self._lose_touch(self._unanswered_as)

    def outgoing(self, now: float) -> bytes:
        order = self.order
        if isinstance(order, StartShuffle):
            # The number of decks can change under a running table.
            self._batch_size = order.cards
        if self._request and self._request.order not in (None, order):
            self._request = None
        if self._request is None:
            self._request = self._next_request(order, now)
            if self._request is None:
                return b""
            self._number = (self._number + 1) % _NUMBERS
        elif now - self._sent_at < REPEAT_S:
            return b""
        self._request.tries += 1
        self._sent_at, self._status_is_fresh = now, False
        return encode(self._number, self._request.text)

    def dropped(self, trouble: str | None) -> list[Signal]:
        self._reader = ReplyReader()
        if trouble:
            self._unanswered_as = SILENT
        return self._lose_touch(trouble or self._unanswered_as)

    def _next_request(self, order: Order | None, now: float) -> _Request | None:
        if self._most_cards is not None and self._status_is_fresh:
            text = _request_for(order, self._status, self._most_cards)
            if text and now - self._ordered_at >= ORDER_AGAIN_S:
                self._ordered_at = now
                return _Request(text, order)
        if now - self._sent_at < POLL_S:
            return None
        return _Request("ID" if self._most_cards is None else "STATUS")

    def _answered(self, request: _Request, reply: Reply) -> list[Signal]:
        # An answer of the wrong kind is the shuffler repeating its last answer to an earlier process. A new
        # request gets a fresh one.
        self._request = None
        match reply.says:
            case ShufflerStatus() as status if request.text == "STATUS":
                return self._heard(status)
            case Identity(most_cards) if request.text == "ID":
                self._most_cards = most_cards
            case Verdict(accepted=False) if isinstance(request.order, StartShuffle):
                self._refusals += 1
        return []

    def _heard(self, status: ShufflerStatus) -> list[Signal]:
        before, self._status, self._status_is_fresh = self._status, status, True
        if before and status.state == "SHUFFLING":
            before = replace(before, counted=status.counted)
        if status == before:
            return self._health.up(self._trouble())
        self._refusals, self._ordered_at = 0, float("-inf")
        return [*self._health.up(self._trouble()), status]

    def _trouble(self) -> str | None:
        if self._most_cards is not None and self._most_cards < self._batch_size:
            return (
                f"The shuffler holds {self._most_cards} cards and a batch has {self._batch_size}: "
                "use a larger shuffler, or lower decks_per_shoe."
            )
        return REFUSES if self._refusals >= _MOST_REFUSALS else None

    def _swapped(self) -> list[Signal]:
        if self._unanswered_as == SWAPPED:
            return []
        self._unanswered_as = SWAPPED
        return [MessagesLost(), *self._lose_touch(SWAPPED)]

    def _lose_touch(self, trouble: str) -> list[Signal]:
        self._most_cards, self._status, self._status_is_fresh = None, None, False
        # An ID or STATUS request is kept under its number. The shuffler repeats the answer that was lost,
        # which may be the only one that says that a shuffle finished.
        self._request = _Request(self._request.text) if self._request and not self._request.order else None
        return self._health.down(trouble)


def _request_for(order: Order | None, status: ShufflerStatus | None, most_cards: int) -> str | None:
    """The request that carries out the order, if the shuffler is in the state that it was meant for."""
    match order, status:
        case StartShuffle(cards, cycle), ShufflerStatus("LOADED", on) if on == cycle and cards <= most_cards:
            return f"START,{cards}"
        case ResetShuffler(), ShufflerStatus("FAULT"):
            return "RESET"
    return None
