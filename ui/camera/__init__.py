"""The camera as the table and the technician meet it. Only `process` and `preview` load OpenCV."""

__all__: list[str] = []
