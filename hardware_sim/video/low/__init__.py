"""The simulated table as the two low cameras at the tray's corners see it."""

__all__: list[str] = []
