"""What the console's keys do at each moment."""

__all__: list[str] = []
