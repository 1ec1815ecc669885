"""What a shuffler tells its host: in frames on a serial line, or by two lamps."""

import re
from typing import NamedTuple
from zlib import crc32

from hardware_sim.equipment.shuffler import Shuffler

_LONGEST_FRAME = 128
_REQUEST = re.compile(rb"\$(\d{1,4}),([A-Z]+)(?:,\d+)?\*[0-9A-F]{8}\r$")


def frame(body: str) -> bytes:
    text = body.encode("ascii")
    return b"$%b*%08X\r\n" % (text, crc32(text))


class ShufflerPort:
    """The shuffler's serial port. It speaks only when asked, and ignores a frame that is damaged."""

    def __init__(self, shuffler: Shuffler) -> None:
        self._shuffler = shuffler
        self._unfinished = b""
        self._last_request = self._last_reply = b""

    def receive(self, data: bytes) -> bytes:
        """Takes bytes from the host, cut anywhere, and gives the replies that they earn."""
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[-_LONGEST_FRAME:]
        return b"".join(map(self._reply, lines))

    def restart(self) -> None:
        self._unfinished = self._last_request = self._last_reply = b""
        self._shuffler.restart()

    def _reply(self, line: bytes) -> bytes:
        request = _REQUEST.search(line)
        if not request or frame(request[0][1:-10].decode("ascii")) != request[0] + b"\n":
            return b""
        if request[0] != self._last_request:
            answer = self._act(request[2].decode("ascii"))
            self._last_request = request[0]
            self._last_reply = frame(f"{request[1].decode('ascii')},{answer}") if answer else b""
        return self._last_reply

    def _act(self, verb: str) -> str | None:
        shuffler = self._shuffler
        match verb:
            case "ID":
                return "ID,Simulated shuffler,SIM-0001,832"
            case "STATUS":
                return f"STATUS,{shuffler.state},{shuffler.cycle},{shuffler.counted},{shuffler.fault or '-'}"
            case "START" if shuffler.state == "LOADED":
                shuffler.start()
                return "OK"
            case "START":
                return "ERR,EMPTY" if shuffler.state == "EMPTY" else "ERR,BUSY"
            case "RESET":
                shuffler.reset()
                return "OK"
        return None


class Lamps(NamedTuple):
    """Green is wired to CTS, and red to DSR."""

    green: bool
    red: bool


def lamps(shuffler: Shuffler) -> Lamps:
    return Lamps(green=shuffler.state == "READY", red=shuffler.state == "FAULT")
