"""The doctor's checks of the shoe and the shuffler. It gives no order, and keeps no card."""

import time
from collections.abc import Iterator

from dealer_assist.config import Config
from dealer_assist.table.api.signals import Device, LinkStatus, ShufflerLamps, ShufflerStatus, Signal
from drivers.devices import Devices, addresses
from drivers.diagnostics.finding import Finding, from_the_log
from drivers.diagnostics.ports import stable_path
from drivers.port import PortAddress

LISTEN_S = 1.0
"""Long enough to hear a line that babbles."""
LONGEST_S = 12.0
_FAULT_FIXES = {
    "JAM": "clear the jam",
    "DOOR": "close its door",
    "POWER": "check its power",
    "SORT_MODE": "switch it from sorting to shuffling",
}


def check_devices(config: Config, running: bool) -> Iterator[Finding]:
    ports = dict(zip(("shoe", "shuffler"), addresses(config), strict=True))
    probe = _Probe()
    if not running:
        probe.run(config, [address.device for address in ports.values() if address])
    for device, address in ports.items():
        if address is None:
            how = (
                "The camera stands in for it"
                if getattr(config, device).driver == "camera"
                else "Worked by hand"
            )
            yield Finding("ok", device, f"{how}: there is no port to check.")
            continue
        yield from_the_log(address.device, config.data, address.url) if running else probe.finding(address)
        if stable := stable_path(address.url):
            yield Finding("note", device, f'{address.url} can change when replugged: use port = "{stable}".')


class _Probe:
    def __init__(self) -> None:
        self._links: dict[Device, LinkStatus] = {}
        self._shuffler: ShufflerStatus | ShufflerLamps | None = None

    def run(self, config: Config, devices: list[Device]) -> None:
        with Devices(config, self._hear):
            deadline = time.monotonic() + LONGEST_S
            while len(self._links) < len(devices) and time.monotonic() < deadline:
                time.sleep(0.02)
            if any(link.online for link in list(self._links.values())):
                time.sleep(LISTEN_S)

    def finding(self, address: PortAddress) -> Finding:
        device, link = address.device, self._links.get(address.device)
        if link is None:
            return Finding("FAIL", device, f"Nothing steady came from {address.url}: check its wiring.")
        if link.trouble:
            return Finding("FAIL", device, link.trouble)
        match self._shuffler if device == "shuffler" else None:
            case ShufflerStatus("FAULT", fault=fault):
                fix = _FAULT_FIXES.get(fault or "", "see its own manual")
                text = f"It reports the fault {fault}: {fix}, and have the floor clear it at the table."
                return Finding("FAIL", device, text)
            case ShufflerStatus(state):
                return Finding("ok", device, f"It answers on {address.url}, and is {state.lower()}.")
            case ShufflerLamps(red=True):
                text = "Its red lamp is lit: clear the fault, or if there is none, check the wire on DSR."
                return Finding("FAIL", device, text)
            case ShufflerLamps(green):
                return Finding(
                    "ok", device, f"Its green lamp is {'lit' if green else 'dark'}, and its red dark."
                )
        proof = "A shoe is silent until a card is drawn: `dealer-assist shoe test` proves that it reads."
        return Finding("ok", device, f"{address.url} opens at {address.baud} baud. {proof}")

    def _hear(self, signal: Signal) -> None:
        if isinstance(signal, ShufflerStatus | ShufflerLamps):
            self._shuffler = signal
        elif isinstance(signal, LinkStatus):
            # A link that failed once has failed, though it may be up again when we stop listening.
            earlier = self._links.get(signal.device)
            self._links[signal.device] = earlier if earlier and earlier.trouble else signal
