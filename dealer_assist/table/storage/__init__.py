"""What the table keeps on disk: its record, backups, PINs and stills."""

__all__: list[str] = []
