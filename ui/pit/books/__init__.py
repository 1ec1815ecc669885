"""What the report worker reads and adds up for the pit screen. Nothing here uses Qt."""

__all__: list[str] = []
