"""Copies a table's journal to the pit, in a process of its own."""

__all__: list[str] = []
