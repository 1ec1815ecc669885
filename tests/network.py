"""A loopback link to a server that can be dropped without a word to either end."""

import selectors
import socket
import threading
from contextlib import ExitStack, suppress


class Link(ExitStack):
    """Once dropped, what was open stays dead for good, as after a router forgets its connections."""

    def __init__(self, port):
        super().__init__()
        self._to, self._peers, self._ended = ("127.0.0.1", port), {}, False
        self._selector = self.enter_context(selectors.DefaultSelector())
        self._door = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        self._selector.register(self._door, selectors.EVENT_READ)
        self.port, self.up, self.swallowed = self._door.getsockname()[1], True, threading.Event()
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()

    def __exit__(self, *exception):
        self._ended = True
        self._thread.join()
        return super().__exit__(*exception)

    def drop(self):
        self.up, self._peers = False, {}

    def _carry(self):
        while not self._ended:
            for key, _ in self._selector.select(0.05):
                with suppress(OSError):
                    self._accept() if key.fileobj is self._door else self._forward(key.fileobj)

    def _accept(self):
        ends = [self.enter_context(self._door.accept()[0])]
        if self.up:
            ends.append(self.enter_context(socket.create_connection(self._to)))
            self._peers |= dict([ends, ends[::-1]])
        for end in ends:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            self._selector.register(end, selectors.EVENT_READ)

    def _forward(self, end):
        data, peer = b"", self._peers.get(end)
        with suppress(ConnectionError):
            data = end.recv(65_536)
        if not data:
            self._selector.unregister(end)
        if peer is None:
            self.swallowed.set()
        elif data:
            peer.sendall(data)
        else:
            peer.shutdown(socket.SHUT_WR)
