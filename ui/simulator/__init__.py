"""The simulator's panel, and the demo that puts it beside a real console."""

__all__: list[str] = []
