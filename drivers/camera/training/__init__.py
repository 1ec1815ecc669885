"""Trains the networks on cards and chips that it draws itself. Not part of the installed package."""

__all__: list[str] = []
