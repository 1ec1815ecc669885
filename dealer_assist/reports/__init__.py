"""The books: pure folds over entries that are picked by index."""
