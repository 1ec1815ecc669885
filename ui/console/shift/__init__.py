"""The shift's tasks: staff, the tray, players, limits and cards."""

__all__: list[str] = []
