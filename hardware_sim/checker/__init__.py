"""Compares what the table says with what really happened on the felt."""

__all__: list[str] = []
