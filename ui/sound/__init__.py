"""The console's sounds, for a dealer whose eyes are on the felt."""

__all__: list[str] = []
