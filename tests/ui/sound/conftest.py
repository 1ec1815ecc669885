from tests.ui.console.conftest import table  # noqa: F401
