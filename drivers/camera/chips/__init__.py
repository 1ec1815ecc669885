"""Finds and reads the stacks of chips on the felt."""

__all__: list[str] = []

LAYER_NUMBERS = 7
"""How many numbers describe one chip's colour: see `colours.Layer`."""
