"""The serial shuffler's frames: `$17,STATUS,READY,42,312,-*42E05DC3`, and CR LF."""

import re
import zlib
from dataclasses import dataclass
from typing import Any

from dealer_assist.table.api.signals import ShufflerStatus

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
