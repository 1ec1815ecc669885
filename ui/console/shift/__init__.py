"""The shift's tasks: staff, the tray, players, limits and cards."""
