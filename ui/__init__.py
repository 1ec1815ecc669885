"""The command line and the windows."""

__all__: list[str] = []
