"""The append-only, hash-chained record of one table, in one SQLite file."""

__all__: list[str] = []
