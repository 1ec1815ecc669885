from contextlib import ExitStack, closing

import pytest

from dealer_assist.pit.pit import open_pit
from tests.pit import Shipping, postgres_pit, sqlite_pit


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    """A new pit of each kind, as its owner."""
    if request.param == "sqlite":
        return sqlite_pit(tmp_path)
    return postgres_pit(request.getfixturevalue("postgres"))


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def pit(url, opened):
    return opened(open_pit(url))


@pytest.fixture
def watcher(pit, opened):
    return opened(closing(pit.watch()))


@pytest.fixture
def shipping(url, opened):
    """Makes a staged table's shipper."""
    return lambda staged, to=url: opened(Shipping(staged, to))
