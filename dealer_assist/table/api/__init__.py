"""What goes into the table and what comes out: commands, signals, the view and its JSON lines."""

__all__: list[str] = []
