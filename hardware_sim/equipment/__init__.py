"""The simulated shoe, shuffler, tray and cables."""

__all__: list[str] = []
