import gc
import logging
import os

import pytest
from argon2 import PasswordHasher
from hypothesis import settings

from dealer_assist.table.model.balance import BalanceCarried
from dealer_assist.table.model.event import adapter
from dealer_assist.table.storage.verify import verify
from tests.postgres import postgres  # noqa: F401
from tests.staged import Staged, replayed_whole

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# No test plays through the speakers of the computer that runs it.
os.environ.update(PULSE_SERVER=f"unix:{os.devnull}", ALSA_CONFIG_PATH=os.devnull)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Thousands of tests and their modules would otherwise be walked by every full garbage collection."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def stage(tmp_path):
    """Makes staged tables.

    Whatever a test does to one, its journal must verify and replay to its state, which a balance must carry.
    """
    tables = []

    def make(**sections):
        folder = tmp_path / f"table-{len(tables)}"
        folder.mkdir()
        tables.append(Staged(folder, **sections))
        return tables[-1]

    yield make
    for staged in tables:
        verify(staged.table.record)
        assert replayed_whole(staged.table.record) == staged.table.state
        balance = BalanceCarried(staged.table.state)
        assert adapter(balance.kind).validate_python(balance.data()) == balance
        staged.stop()


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    """The tests key thousands of PINs. A table in a process of its own still hashes them at full cost."""
    cheap = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
    monkeypatch.setattr("dealer_assist.table.handlers.pins._HASHER", cheap)


@pytest.fixture(autouse=True)
def _no_real_pit(monkeypatch):
    monkeypatch.delenv("PIT_URL", raising=False)


@pytest.fixture(autouse=True)
def _usual_log_level():
    """A running table lowers it for its process, and tests share one."""
    logging.getLogger().setLevel(logging.WARNING)
