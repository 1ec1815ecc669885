"""Trains the recogniser's two networks on cards that it draws itself. Not part of the installed package."""

__all__: list[str] = []
