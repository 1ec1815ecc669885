"""The cameras: one overhead for the cards, and low ones for the chips.

OpenCV brings a Qt of its own and rewrites Qt's plugin path, so nothing here may import it on behalf of a
process that has windows. Import the modules that use it by name, in a process of their own.
"""

from pathlib import Path

__all__: list[str] = []

MODELS = Path(__file__).with_name("models")
