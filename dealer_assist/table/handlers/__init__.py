"""What each command and signal does, one file a subject."""

__all__: list[str] = []
