import gc

import pytest

from tests.pit import sqlite_pit
from tests.ui.pit.sitting import Casino


@pytest.fixture(autouse=True)
def _collect_only_on_this_thread():
    """As the pit screen does. A background thread that frees an earlier test's widgets can deadlock."""
    gc.disable()
    yield
    gc.collect()
    gc.enable()


@pytest.fixture
def casino(stage, qtbot, tmp_path):
    with Casino(stage, qtbot, sqlite_pit(tmp_path)) as made:
        yield made
