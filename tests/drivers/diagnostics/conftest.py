from tests.drivers.fixtures import cable, kind, lay, run, stack, start_table

__all__ = ["cable", "kind", "lay", "run", "stack", "start_table"]
