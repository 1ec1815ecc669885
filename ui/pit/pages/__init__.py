"""The pages of the pit screen."""

__all__: list[str] = []
