"""The devices' side of every protocol, written apart from the drivers so that each checks the other."""

__all__: list[str] = []
