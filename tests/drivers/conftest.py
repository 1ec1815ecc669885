from tests.drivers.fixtures import cable, kind, lay, run, stack

__all__ = ["cable", "kind", "lay", "run", "stack"]
