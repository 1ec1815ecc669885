"""What every driver looks like to the link that runs it.

A driver has no port, thread or clock. It is told what happened and when, in seconds on any clock that
never steps back, and returns what the table should hear. So one seed can replay it on a fake clock.
"""

from typing import Protocol

from dealer_assist.table.api.signals import Device, LinkStatus, Signal


class Driver(Protocol):
    def connected(self, now: float) -> list[Signal]:
        """The port has opened."""

    def receive(self, data: bytes, now: float) -> list[Signal]:
        """Bytes arrived. How they were split into reads makes no difference."""

    def idle(self, now: float) -> list[Signal]:
        """A read found nothing. Only this counts as silence, not time lost on a busy computer."""

    def outgoing(self, now: float) -> bytes:
        """What to write to the port now, if anything."""

    def dropped(self, trouble: str | None) -> list[Signal]:
        """The port was lost or would not open. With no `trouble`, the last one given still holds."""


class LinkHealth:
    """A device's link status, which the table hears only when it changes."""

    def __init__(self, device: Device) -> None:
        self.status = LinkStatus(device, online=False)

    def up(self, trouble: str | None = None) -> list[Signal]:
        return self._become(LinkStatus(self.status.device, True, trouble))

    def down(self, trouble: str | None) -> list[Signal]:
        return self._become(LinkStatus(self.status.device, False, trouble or self.status.trouble))

    def _become(self, status: LinkStatus) -> list[Signal]:
        changed, self.status = status != self.status, status
        return [status] if changed else []
