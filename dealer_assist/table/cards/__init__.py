"""The shoe, the batches and the shuffler."""

__all__: list[str] = []
