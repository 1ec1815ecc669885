"""Widgets that the pit screen is made of."""

__all__: list[str] = []
