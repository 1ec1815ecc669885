import os

import pytest
from hypothesis import settings

from dealer_assist.table.storage.verify import verify
from tests.postgres import postgres  # noqa: F401
from tests.staged import Staged

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def stage(tmp_path):
    """Makes staged tables. Whatever a test does to one, its journal must verify and replay to its state."""
    tables = []

    def make(**sections):
        folder = tmp_path / f"table-{len(tables)}"
        folder.mkdir()
        tables.append(Staged(folder, **sections))
        return tables[-1]

    yield make
    for staged in tables:
        verify(staged.table.record)
        assert staged.table.record.replay() == staged.table.state
        staged.stop()


@pytest.fixture(autouse=True)
def _no_real_pit(monkeypatch):
    monkeypatch.delenv("PIT_URL", raising=False)
