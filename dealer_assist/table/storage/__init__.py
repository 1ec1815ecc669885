"""What the table keeps on disk: its record, its backups and its stills."""

__all__: list[str] = []
