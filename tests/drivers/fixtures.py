from contextlib import ExitStack, closing
from itertools import count

import pytest

from drivers.devices import Devices
from tests.drivers.bench import Heard, configure
from tests.drivers.cables import Pty, Rfc2217Server, Server
from tests.drivers.headless import HeadlessTable


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def lay(stack, tmp_path):
    """Lays a cable of the kind named."""
    numbers = count()
    kinds = {
        "pty": lambda: Pty(tmp_path / f"port{next(numbers)}"),
        "socket": Server,
        "rfc2217": Rfc2217Server,
    }
    return lambda kind: stack.enter_context(closing(kinds[kind]()))


@pytest.fixture(params=["pty", "socket"])
def kind(request):
    return request.param


@pytest.fixture
def cable(lay, kind):
    return lay(kind)


@pytest.fixture
def run(stack, tmp_path):
    """Starts the devices. What they report collects in the list returned, which also holds `devices`."""

    def run(**sections):
        heard = Heard()
        heard.devices = stack.enter_context(Devices(configure(tmp_path, **sections), heard.append))
        return heard

    return run


@pytest.fixture
def start_table(stack):
    """Starts a headless table, and waits for its shoe."""

    def start_table(config):
        table = stack.enter_context(closing(HeadlessTable(config)))
        table.until_device("shoe", "online")
        return table

    return start_table
