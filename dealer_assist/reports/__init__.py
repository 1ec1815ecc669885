"""The books: figures added up from journal entries, which are found by index. Nothing here writes."""

__all__: list[str] = []
