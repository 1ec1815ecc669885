"""A serial line as the bytes feel it. It does no I/O: a cable or a test carries what comes out."""

from random import Random

# Bytes that begin or end no message in any of the protocols.
_STATIC = bytes([0x00, *range(0x80, 0x100)])


class Line:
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
