"""What lies behind the technician's commands: ports, doctor and shoe."""

__all__: list[str] = []
