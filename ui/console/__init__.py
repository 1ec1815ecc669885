"""The dealer's console. It draws the table's view and sends commands; it holds no rule of the game."""

__all__: list[str] = []
