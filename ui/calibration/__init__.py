"""The windows in which a table's cameras are calibrated, and its chip cameras are tested."""

__all__: list[str] = []
