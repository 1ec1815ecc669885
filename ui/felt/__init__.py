"""The painted felt, which the console and the pit screen share."""

__all__: list[str] = []
