"""Shift after shift of the real table against the simulator. Only this package imports both."""

__all__: list[str] = []
