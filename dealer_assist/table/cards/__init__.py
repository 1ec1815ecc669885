"""The shoe, the batches and the shuffler."""
