"""The simulated dealer, players and floor."""

__all__: list[str] = []
