"""The device's end of a real port: a pseudo-terminal, or a serial server on the loopback."""

import ctypes
import fcntl
import os
import select
import socket
import struct
import threading
import time
import tty
from contextlib import suppress

import serial
from serial import rfc2217

PATIENCE_S = 30
SO_ATTACH_FILTER = 26
TIOCGEXCL = 0x80045440


def wait_until(holds, what=lambda: ""):
    deadline = time.monotonic() + PATIENCE_S
    while not holds():
        assert time.monotonic() < deadline, f"gave up waiting: {what()}"
        time.sleep(0.005)


class Cable:
    """`answer`, if set, is given what the host writes and returns the device's reply."""

    def __init__(self):
        self.answer = None
        self.written = b""
        self._end = None
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self.plug()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def send(self, data):
        wait_until(lambda: self._end is not None)
        end = self._end
        while data:
            data = data[os.write(end, data) :]

    def write_back(self, data):
        """For `answer` to use, on the cable's own thread."""
        os.write(self._end, data)

    def close(self):
        self._closing.set()
        self._thread.join()
        self.pull()

    def _serve(self):
        while not self._closing.wait(0.003):
            with self._lock, suppress(ConnectionError):
                self._attend()

    def _attend(self):
        if self._end is not None and select.select([self._end], [], [], 0)[0]:
            self._heard(os.read(self._end, 4096))

    def _heard(self, data):
        self.written += data
        if self.answer:
            self.write_back(self.answer(data))


class Pty(Cable):
    """`url` is a link that keeps its name while the terminal behind it changes, as under /dev/serial."""

    def __init__(self, path):
        self._path, self.url = path, str(path)
        super().__init__()

    def plug(self):
        near, self._far = os.openpty()
        tty.setraw(self._far)
        self._path.symlink_to(os.ttyname(self._far))
        self._end = near

    def pull(self):
        with self._lock:
            if self._end is not None:
                self._path.unlink()
                os.close(self._end)
                os.close(self._far)
                self._end = None

    def occupy(self):
        """Another program takes the port. Returns what makes it let go."""
        return serial.Serial(self.url, exclusive=True).close

    def refuses_others(self):
        """The flag is read, since root may open the port whatever it says."""
        return any(fcntl.ioctl(self._far, TIOCGEXCL, bytes(4)))

    def wait_until_read(self):
        """A terminal that hangs up forgets what its reader has not yet taken."""
        wait_until(lambda: not select.select([self._far], [], [], 0)[0])


class Server(Cable):
    """A raw serial-to-Ethernet server. A new connection takes the line from the old one."""

    scheme = "socket"

    def __init__(self):
        self.connections = 0
        self._port, self._listener, self._connection = 0, None, None
        # Bound for as long as the cable exists, so that no other test is given the number.
        self._claim = self._bound()
        self._port = self._claim.getsockname()[1]
        self.url = f"{self.scheme}://127.0.0.1:{self._port}"
        super().__init__()

    def plug(self):
        listener = self._bound()
        listener.listen()
        self._listener = listener

    def pull(self):
        with self._lock:
            if self._listener:
                self._listener.close()
            self._listener = None
            self._hang_up()

    def close(self):
        super().close()
        self._claim.close()

    def occupy(self):
        """A server that has a client turns others away."""
        self.pull()
        return self.plug

    def wait_until_read(self):
        """TCP delivers what was sent before a close."""

    def go_silent(self):
        """The connection stays open, but a filter on it drops every packet, as if the power had gone."""
        wait_until(lambda: self._end is not None)
        drop_all = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))
        program = struct.pack("HP", 1, ctypes.addressof(drop_all))
        self._connection.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)

    def send(self, data):
        # The host thinks itself connected a moment before we have accepted it.
        with self._lock:
            self._accept()
        super().send(data)

    def _bound(self):
        bound = socket.socket()
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind(("127.0.0.1", self._port))
        return bound

    def _accept(self):
        if self._listener and select.select([self._listener], [], [], 0)[0]:
            self._hang_up()
            self._connection, _ = self._listener.accept()
            self._connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._end = self._connection.fileno()
            self.connections += 1

    def _attend(self):
        self._accept()
        super()._attend()

    def _heard(self, data):
        if data:
            super()._heard(data)
        else:
            self._hang_up()

    def _hang_up(self):
        if self._connection:
            self._connection.close()
        self._connection = self._end = None


class Rfc2217Server(Server):
    """pyserial's own server, in front of a port whose modem lines the test sets."""

    scheme = "rfc2217"

    def __init__(self):
        self.line = _ModemLines("loop://")
        self._manager, self._telnet = None, b""
        super().__init__()

    def write(self, data):
        self._connection.sendall(data)

    def send(self, data):
        super().send(data.replace(rfc2217.IAC, rfc2217.IAC_DOUBLED))

    def wait_until_read(self):
        """The host refuses an unknown Telnet option only when it has taken in all that came before."""
        super().send(rfc2217.IAC + rfc2217.DO + b"c")
        wait_until(lambda: rfc2217.IAC + rfc2217.WONT + b"c" in self._telnet)

    def _attend(self):
        before = self.connections
        self._accept()
        if self.connections != before:
            self._manager = rfc2217.PortManager(self.line, self)
        if self._connection:
            self._manager.check_modem_lines()
            Cable._attend(self)

    def _heard(self, data):
        self._telnet += data
        if not data:
            self._hang_up()
        elif payload := b"".join(self._manager.filter(data)):
            super()._heard(payload)


class _ModemLines(type(serial.serial_for_url("loop://", do_not_open=True))):
    cts = dsr = False


def is_locked(pty):
    with os.fdopen(os.open(pty.url, os.O_RDWR | os.O_NOCTTY), "rb") as port:
        try:
            fcntl.flock(port, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
