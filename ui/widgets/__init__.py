"""The theme and the painting that every window shares."""

__all__: list[str] = []
