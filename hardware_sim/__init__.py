"""One physical table: cards, shoe, shuffler, camera, dealer, players and faults."""

__all__: list[str] = []
