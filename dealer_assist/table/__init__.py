"""Commands and signals in; events, state and the view out."""

__all__: list[str] = []
