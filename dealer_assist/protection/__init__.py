"""Checks on the cards as they are drawn, and on the rounds once they are settled. No I/O and no clock."""

__all__: list[str] = []
