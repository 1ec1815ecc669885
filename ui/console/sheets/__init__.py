"""Sheets laid over the felt, for counts and lists."""
