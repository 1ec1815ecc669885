"""Shufflers: one that answers questions, and one that only shows two lamps."""

__all__: list[str] = []
