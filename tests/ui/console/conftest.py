from contextlib import ExitStack

import pytest

from tests.ui.console.dealer import at_the_table


@pytest.fixture
def table(qapp, qtbot, tmp_path):
    """Opens a table with the settings given, and returns its dealer."""
    with ExitStack() as closing:
        yield lambda **settings: closing.enter_context(at_the_table(tmp_path, **settings))


@pytest.fixture
def dealer(table):
    return table()
