"""Hidden cards. The journal holds only a seal; the value and the salt that open it are kept apart."""

from dataclasses import dataclass, field
from hashlib import sha256
from secrets import token_hex


@dataclass(frozen=True, slots=True)
class Secret:
    draw: int
    card: str = field(repr=False)
    # There are only 52 values, so an unsalted seal would hide nothing.
    salt: str = field(repr=False, default_factory=lambda: token_hex(16))

    @property
    def seal(self) -> str:
        return seal(self.salt, self.card)


def seal(salt: str, card: str) -> str:
    return sha256(f"{salt}{card}".encode()).hexdigest()
