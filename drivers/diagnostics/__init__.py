"""A technician's checks on a table and its devices."""

__all__: list[str] = []
