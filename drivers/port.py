"""A serial port, local or across a network. This file alone opens one, and knows pyserial's ways."""

import errno
import os
import select
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, cast
from urllib.parse import parse_qs, urlsplit

import serial

from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.signals import Device
from drivers.shuffler.lamp import CTS, DSR

READ_TIMEOUT_S = 0.05
"""How long a read waits on a quiet line. It returns at once when a byte arrives."""
_WRITE_TIMEOUT_S = 2.0
_READ_SIZE = 4096
_MOST_BACKLOG = 65_536
_PTY_MAJORS = (3, *range(136, 144))
"""The device numbers that Linux gives to pseudo-terminals."""
# pyserial has other schemes and options, some of which would write every card to a log.
_URL_OPTIONS = {"socket": set(), "rfc2217": {"ign_set_control", "poll_modem", "timeout"}}
# A shoe never has to speak, so only TCP can tell an idle one from a dead server: in about five seconds.
# macOS calls the first of these TCP_KEEPALIVE, and only Linux has the last.
_KEEPALIVE = {
    "TCP_KEEPIDLE": 2,
    "TCP_KEEPALIVE": 2,
    "TCP_KEEPINTVL": 1,
    "TCP_KEEPCNT": 3,
    "TCP_USER_TIMEOUT": 5_000,
}


class PortTrouble(Mistake):
    """A port would not open, or failed. The message is one sentence with the cause and the fix."""


@dataclass(frozen=True, slots=True)
class PortAddress:
    """Where a device is. Raises Mistake if no port could ever have this name."""

    device: Device
    url: str
    baud: int
    modem_lines: bool = False
    """Read CTS and DSR in place of data."""

    def __post_init__(self) -> None:
        if fault := self._fault():
            raise Mistake(f"The {self.device}'s port {self.url!r} {fault}.")

    @property
    def scheme(self) -> str | None:
        """None for a port on this computer."""
        scheme, separator, _ = self.url.partition("://")
        return scheme.lower() if separator else None

    def _fault(self) -> str | None:
        if not self.url.isprintable() or self.url != self.url.strip():
            return "has a space at one end or a control character in it"
        if self.scheme is None:
            return None
        if self.scheme not in _URL_OPTIONS:
            return "is not a device path, a COM port, socket://host:port or rfc2217://host:port"
        try:
            parts = urlsplit(self.url)
            complete = parts.hostname and parts.port
        except ValueError:
            complete = None
        if not complete:
            return f"needs a host and a port number from 1 to 65535, as in {self.scheme}://10.0.0.5:4001"
        if unknown := parse_qs(parts.query, keep_blank_values=True).keys() - _URL_OPTIONS[self.scheme]:
            return f"cannot take the option {min(unknown)}"
        if self.modem_lines and self.scheme == "socket":
            return "cannot carry the lamps' CTS and DSR lines: use rfc2217:// or a port on this computer"
        return None


class Port:
    """An open port, for one thread: closing it under another's read is an error in pyserial."""

    def __init__(self, address: PortAddress) -> None:
        self._address = address
        try:
            opened = serial.serial_for_url(
                address.url,
                address.baud,
                # socket:// loses the bytes of a waiting read when the peer closes, so we wait ourselves.
                timeout=0 if address.scheme == "socket" else READ_TIMEOUT_S,
                write_timeout=None if address.scheme == "rfc2217" else _WRITE_TIMEOUT_S,
                exclusive=True,
            )
        except Exception as error:
            raise PortTrouble(_why_not_open(address, error)) from None
        # Each scheme's class has members of its own, which the common type leaves out.
        self._serial = cast(Any, opened)
        if address.scheme:
            with self._failing():
                _keep_alive(self._serial._socket)
        elif sys.platform == "linux":
            with self._failing():
                _shut_others_out(self._serial.fileno())
            # FTDI adapters otherwise sit on a card for 16 ms. Other ports have no such setting.
            with suppress(ValueError):
                self._serial.set_low_latency_mode(True)

    def read(self) -> bytes:
        """What has arrived, as soon as anything has. For modem lines, one byte that holds CTS and DSR."""
        with self._failing():
            data = self._read()
        if not self._address.modem_lines:
            return data
        try:
            return bytes([CTS * self._serial.cts | DSR * self._serial.dsr])
        except OSError:
            raise PortTrouble(
                f"The shuffler's port {self._address.url} does not report CTS and DSR: "
                "wire the lamps to a port that has modem lines."
            ) from None

    def write(self, data: bytes) -> None:
        with self._failing():
            self._serial.write(data)

    def close(self) -> None:
        # pyserial's own close leaves a socket open if the peer has reset it, and then sleeps for 0.3 s.
        connection = self._serial._socket if self._address.scheme else None
        if self._address.scheme == "socket":
            self._serial.is_open = False
        with suppress(OSError):
            self._serial.close()
        if connection:
            connection.close()

    def _read(self) -> bytes:
        if self._address.scheme == "socket":
            select.select([self._serial], [], [], READ_TIMEOUT_S)
            return bytes(self._serial.read(_READ_SIZE))
        waiting = self._serial.in_waiting
        if waiting > _MOST_BACKLOG:
            # rfc2217:// queues all that arrives, without limit.
            raise PortTrouble(
                f"The {self._address.device}'s port {self._address.url} sends more than a serial line can "
                "carry: check that it is the right address."
            )
        return bytes(self._serial.read(min(waiting, _READ_SIZE) or 1))

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except OSError:
            fix = "its serial server and the network" if self._address.scheme else "its cable and adapter"
            raise PortTrouble(
                f"The link to the {self._address.device} on {self._address.url} was lost: check {fix}."
            ) from None


def _shut_others_out(descriptor: int) -> None:
    """pyserial's lock binds only programs that ask for it. This binds all but root's, until the port closes.

    A pseudo-terminal would keep the flag after the table was killed, and shut the next start out.
    """
    if sys.platform == "linux" and os.major(os.fstat(descriptor).st_rdev) not in _PTY_MAJORS:
        import fcntl
        import termios

        fcntl.ioctl(descriptor, termios.TIOCEXCL)


def _keep_alive(connection: socket.socket) -> None:
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _KEEPALIVE.items():
        if hasattr(socket, name):
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def _why_not_open(address: PortAddress, error: Exception) -> str:
    """pyserial raises many types here, and hides the system's own error behind them."""
    cause = error.__context__ or error
    number = getattr(cause, "errno", None)
    if address.scheme:
        if isinstance(cause, socket.gaierror):
            why = "names an unknown host: check its spelling"
        elif number == errno.ECONNREFUSED:
            why = "refuses the connection: check the port number, and that no other program is connected"
        elif "option 'control'" in str(error):
            why = "does not confirm its control lines: add the option ign_set_control, after a ?, to the port"
        elif error.__context__:
            why = "cannot be reached: check the serial server's power and network cable"
        else:
            why = "does not accept the line's settings: check the serial server's mode and the baud rate"
    # Windows gives its error only as text, and denies access to a port that is in use.
    elif number in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        why = "does not exist: plug the cable in, or find its name with `dealer-assist ports`"
    elif number in (errno.EBUSY, errno.EWOULDBLOCK) or "PermissionError" in str(error):
        why = "is held by another program: close that program"
    elif number in (errno.EACCES, errno.EPERM):
        why = "is closed to this user: add the user to the port's group, usually dialout"
    elif isinstance(error, ValueError):
        why = f"cannot run at {address.baud} baud: change baud under [{address.device}]"
    elif number and number != errno.EISDIR:
        why = f"will not open ({os.strerror(number)}): unplug its adapter and plug it in again"
    else:
        why = "is not a serial port: find the right name with `dealer-assist ports`"
    return f"The {address.device}'s port {address.url} {why}."
