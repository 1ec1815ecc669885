"""Widgets that the pit screen is made of."""
