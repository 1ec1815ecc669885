"""The Bee-Tek shoe: `[Game]<Card:4S>`, with no checksum, sequence number or line end to lean on.

The four brackets cut the stream into stretches, and each stretch is judged when it ends. A whole body
means what it says. A broken one is an unread card if enough arrived to be sure of that, a lost message
if it only might have been one, and otherwise noise. Any bracket starts afresh, so damage never reaches
the next message.
"""

import re

from dealer_assist.game.cards import Card
from dealer_assist.table.api.signals import CardRead, CardUnread, MessagesLost, ShoeSignal, ShoeWarning
from drivers.shoe.driver import Decoded, Decoder, Noise

LONGEST_STRETCH = 80
_SHORTEST_DRAW = len(b"[Game]<Game>")
_HEADERS = (b"[Manual Burn Cards]", b"[Game]", b"[GameAlarm]")
_BRACKET = re.compile(rb"[][<>]")
_VALUE = rb"(?:10|[2-9TJQKA])[CDHS]"
_CARD = re.compile(rb"<Card:(%s)>" % _VALUE)
_UNREAD = re.compile(rb"<Card:|<Game>|<Alarm:E3[ >]")
_WARNING = re.compile(rb"<(W0x[0-9A-Fa-f]{2})>")
_ALARM = re.compile(rb"<Alarm:(E\d{1,2}\b)?([ -~]*)>")
_PART_OF_A_DRAW = re.compile(rb"Card:|Not Read|:%s>|^<Alarm:" % _VALUE)
_NAMES_A_CARD = re.compile(
    r"(ace|king|queen|jack|knave|deuce|two|three|four|five|six|seven|eight|nine|ten|club|diamond|heart|spade)"
    r"(e?s)?",
    re.IGNORECASE,
)


class BeeTek(Decoder):
    def __init__(self) -> None:
        self._stretch = b""
        self._body_due = False
        self._unexplained = 0
        """Bytes of noise since the shoe last made sense."""

    def feed(self, data: bytes) -> list[Decoded]:
        decoded: list[Decoded] = []
        start = 0
        for bracket in _BRACKET.finditer(data):
            if bracket[0] in b"[<":
                decoded += self._extend(data[start : bracket.start()])
                start = bracket.start()
            else:
                decoded += self._extend(data[start : bracket.end()])
                start = bracket.end()
            decoded += self._judge()
        return decoded + self._extend(data[start:])

    def interrupt(self) -> list[Decoded]:
        decoded = self._judge()
        if self._body_due:
            decoded += self._announce(MessagesLost())
        self._unexplained = 0
        return decoded

    def _extend(self, text: bytes) -> list[Decoded]:
        decoded: list[Decoded] = []
        text = self._stretch + text
        while len(text) > LONGEST_STRETCH:
            self._stretch, text = text[:LONGEST_STRETCH], text[LONGEST_STRETCH:]
            decoded += self._judge()
        self._stretch = text
        return decoded

    def _judge(self) -> list[Decoded]:
        stretch, self._stretch = self._stretch, b""
        if not stretch.strip():
            return []
        if stretch in _HEADERS:
            lost = self._announce(MessagesLost()) if self._body_due else []
            self._body_due = True
            return lost
        if meaning := _meaning(stretch):
            return self._announce(meaning)
        noise = Noise(len(stretch.strip()))
        self._unexplained += noise.size
        # Nothing counts the messages, so noise as long as a draw may be a draw that was wholly garbled.
        could_hide_a_draw = self._unexplained >= _SHORTEST_DRAW
        broken_body = self._body_due and (stretch.startswith(b"<") or stretch.endswith(b">"))
        if broken_body or could_hide_a_draw or _is_a_fragment(stretch):
            return [noise, *self._announce(MessagesLost())]
        return [noise]

    def _announce(self, signal: ShoeSignal) -> list[Decoded]:
        self._body_due, self._unexplained = False, 0
        return [signal]


def _meaning(body: bytes) -> ShoeSignal | None:
    if card := _CARD.fullmatch(body):
        return CardRead(Card(card[1].decode()))
    if _UNREAD.match(body):
        return CardUnread()
    if warning := _WARNING.fullmatch(body):
        # A dropout could splice the end of a card onto the start of a warning.
        code = "" if re.fullmatch(_VALUE, warning[1][-2:].upper()) else f" {warning[1].decode()}"
        return ShoeWarning(f"Shoe warning{code}")
    if (alarm := _ALARM.fullmatch(body)) and not _PART_OF_A_DRAW.search(alarm[2] + b">"):
        code = f" {alarm[1].decode()}" if alarm[1] else ""
        return ShoeWarning(f"Shoe alarm{code}: {_plain_words(alarm[2].decode())}".removesuffix(": "))
    return None


def _is_a_fragment(stretch: bytes) -> bool:
    begins_a_header = len(stretch) > 2 and any(header.startswith(stretch) for header in _HEADERS)
    return begins_a_header or _PART_OF_A_DRAW.search(stretch) is not None


def _plain_words(text: str) -> str:
    """An alarm's text is the shoe's own and goes in the journal, so all that could spell a card is cut."""
    words = re.findall(r"\b[A-Za-z][a-z]{2,}\b", text)
    return " ".join(word for word in words if not _NAMES_A_CARD.fullmatch(word))
