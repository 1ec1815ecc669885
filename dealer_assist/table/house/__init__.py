"""The table itself: its rules and limits, its staff and its tray."""

__all__: list[str] = []
