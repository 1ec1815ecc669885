"""Builds the view from the state."""
