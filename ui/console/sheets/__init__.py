"""Sheets laid over the felt, for counts and lists."""

__all__: list[str] = []
