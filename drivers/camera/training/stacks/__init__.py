"""Trains the networks that find and read stacks of chips, on scenes that it ray-casts as it goes.

Lengths are in chip widths, with z up. A tensor has a row for each scene, and a vector or a colour has its
three parts next, so that one value for a scene spreads over all of its pixels. Colours are linear RGB.
"""

__all__: list[str] = []
