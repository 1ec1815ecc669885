"""A simulated serial line, and the real ports that carry it: a pty, or a socket."""

import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any, Protocol

from serial.rfc2217 import PortManager

from hardware_sim.protocols.shufflers import Lamps

# Bytes that begin or end no message in any of the protocols.
_STATIC = bytes([0x00, *range(0x80, 0x100)])


class SerialLine:
    def __init__(self, chance: Random) -> None:
        self.unplugged_for = 0.0
        self.wrong_baud_for = 0.0
        self.delayed_for = 0.0
        self._chance = chance
        self._waiting = b""

    @property
    def plugged(self) -> bool:
        return not self.unplugged_for

    def send(self, data: bytes) -> None:
        if self.plugged:
            self._waiting += self.static(len(data)) if self.wrong_baud_for else data

    def arrived(self) -> bytes:
        """Takes what has reached the table's end, which includes whatever left before a cut."""
        if self.delayed_for:
            return b""
        data, self._waiting = self._waiting, b""
        return data

    def static(self, count: int) -> bytes:
        return bytes(self._chance.choices(_STATIC, k=count))

    def corrupted(self, message: bytes) -> bytes:
        at = self._chance.randrange(len(message))
        return message[:at] + bytes([message[at] ^ 0x80]) + message[at + 1 :]

    def run(self, seconds: float) -> None:
        self.unplugged_for = max(self.unplugged_for - seconds, 0)
        self.wrong_baud_for = max(self.wrong_baud_for - seconds, 0)
        self.delayed_for = max(self.delayed_for - seconds, 0)


class Cable(Protocol):
    """The device's end. Nothing here ever waits: with nobody at the other end, bytes are lost."""

    port: str

    def exchange(self, outgoing: bytes) -> bytes:
        """Sends, and gives back whatever the table has sent."""

    def plug_in(self) -> None: ...
    def unplug(self) -> None: ...
    def close(self) -> None: ...


class SocketCable:
    """A serial-to-Ethernet server, which takes one connection at a time."""

    def __init__(self) -> None:
        self._number = 0
        self._server: socket.socket | None = None
        self._peer: socket.socket | None = None
        self.plug_in()
        self.port = f"socket://127.0.0.1:{self._number}"

    def plug_in(self) -> None:
        if self._server is None:
            self._server = socket.create_server(("127.0.0.1", self._number))
            self._server.setblocking(False)
            self._number = self._server.getsockname()[1]

    def exchange(self, outgoing: bytes) -> bytes:
        if self._server and not self._peer:
            with suppress(BlockingIOError, ConnectionError):
                self._peer = self._server.accept()[0]
                self._peer.setblocking(False)
                self._peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if not self._peer:
            return b""
        try:
            self._peer.sendall(outgoing)
            if incoming := self._peer.recv(4096):
                return incoming
        except BlockingIOError:
            return b""
        except ConnectionError:
            pass
        self._peer.close()
        self._peer = None
        return b""

    def unplug(self) -> None:
        for end in filter(None, (self._peer, self._server)):
            end.close()
        self._peer = self._server = None

    close = unplug


class LampCable(SocketCable):
    """A shuffler's lamps on CTS and DSR. A pty has no such lines, so they travel by RFC 2217."""

    def __init__(self, lamps: Callable[[], Lamps]) -> None:
        super().__init__()
        self.port = self.port.replace("socket", "rfc2217")
        self._lamps, self._unsent = lamps, bytearray()
        self._manager: PortManager | None = None
        self._uart: Any = SimpleNamespace(
            **dict.fromkeys(("cts", "dsr", "ri", "cd", "dtr", "rts", "xonxoff", "rtscts"), False),
            **dict.fromkeys(("reset_input_buffer", "reset_output_buffer"), lambda: None),
            baudrate=9600,
            bytesize=8,
            parity="N",
            stopbits=1,
        )

    def exchange(self, outgoing: bytes) -> bytes:
        incoming = super().exchange(bytes(self._unsent))
        self._unsent.clear()
        if self._peer is None:
            self._manager = None
            return b""
        self._uart.cts, self._uart.dsr = self._lamps()
        connection: Any = SimpleNamespace(write=self._unsent.extend)
        self._manager = self._manager or PortManager(self._uart, connection)
        data = b"".join(self._manager.filter(incoming))
        self._manager.check_modem_lines()
        return data


if sys.platform != "win32":
    import tty

    class PtyCable:
        """Like a USB adapter, it comes back under another number behind the same stable path."""

        def __init__(self, path: Path) -> None:
            self.port, self._path = str(path), path
            self._ends: tuple[int, int] | None = None
            if path.is_symlink():
                path.unlink()
            self.plug_in()

        def plug_in(self) -> None:
            if self._ends is None:
                device, table = self._ends = os.openpty()
                tty.setraw(table)
                os.set_blocking(device, False)
                self._path.symlink_to(os.ttyname(table))

        def exchange(self, outgoing: bytes) -> bytes:
            if self._ends:
                with suppress(BlockingIOError):
                    os.write(self._ends[0], outgoing)
                    return os.read(self._ends[0], 4096)
            return b""

        def unplug(self) -> None:
            if self._ends:
                self._path.unlink(missing_ok=True)
                for end in self._ends:
                    os.close(end)
                self._ends = None

        close = unplug


def lay_cable(path: Path | None) -> Cable:
    """A pty that appears at `path`; or a socket, if there is no path or this system has no ptys."""
    if sys.platform != "win32" and path:
        return PtyCable(path)
    return SocketCable()
