import pytest

from tests.pit import sqlite_pit
from tests.ui.pit.sitting import Casino


@pytest.fixture
def casino(stage, qtbot, tmp_path):
    with Casino(stage, qtbot, sqlite_pit(tmp_path)) as made:
        yield made
