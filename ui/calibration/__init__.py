"""The window in which a camera is calibrated."""

__all__: list[str] = []
