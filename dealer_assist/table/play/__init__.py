"""Wagers, rounds and corrections."""

__all__: list[str] = []
