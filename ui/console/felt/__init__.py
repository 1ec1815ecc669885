"""The felt: seats, cards and calls."""
