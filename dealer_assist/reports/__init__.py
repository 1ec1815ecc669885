"""The books: pure folds over entries that are picked by index."""

__all__: list[str] = []
