"""The pit database: a copy of every table's journal, and the supervisors' requests back to the tables."""

__all__: list[str] = []
