"""Shoes that read their cards. Each protocol is a decoder, and one driver serves them all."""

__all__: list[str] = []
