"""The table's state, by subject, and the events that change it."""

__all__: list[str] = []
