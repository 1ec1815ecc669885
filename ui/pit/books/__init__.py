"""What is read and folded for the pit screen, away from its process. Nothing here uses Qt."""

__all__: list[str] = []
