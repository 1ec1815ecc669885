"""The books on the terminal, on paper, and as CSV and JSON."""

__all__: list[str] = []
