"""Builds the view from the state."""

__all__: list[str] = []
