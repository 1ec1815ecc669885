"""Wagers, rounds and corrections."""
