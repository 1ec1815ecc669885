"""Finds and reads the stacks of chips on the felt."""

__all__: list[str] = []
