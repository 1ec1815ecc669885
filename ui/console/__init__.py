"""The dealer's console. It draws the table's view and sends commands; it holds no rule of the game."""

from ui.console.console import Console, open_console, run_console

__all__ = ["Console", "open_console", "run_console"]
