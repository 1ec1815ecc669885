"""The felt: seats, cards and calls."""

__all__: list[str] = []
