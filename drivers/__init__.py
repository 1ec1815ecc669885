"""Bytes from the shoe and the shuffler in, the table's signals out."""

__all__: list[str] = []
