"""The parts of table.toml that take more than a form to read."""

__all__: list[str] = []
