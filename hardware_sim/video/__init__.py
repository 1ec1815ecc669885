"""The simulated table as a camera sees it."""

__all__: list[str] = []
