"""What lies behind the technician's commands: ports, doctor and shoe."""
