"""The whole table on a fake clock, played by the simulator and held to its felt."""

__all__: list[str] = []
