"""Casino War itself: cards, money, rules, the round and its odds. No I/O, no clock and no state."""

__all__: list[str] = []
