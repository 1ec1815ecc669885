"""Learns a house's colours from a folder of labelled photographs."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from dealer_assist.mistakes import Mistake
from drivers.camera.chips.colours import Layer, Palette
from drivers.camera.chips.labels import load_stack_labels
from drivers.camera.chips.reader import StackReader
from drivers.camera.photos import load_photo


def load_palette(folder: Path, reader: StackReader, warn: Callable[[str], None]) -> Palette[str]:
    """A stack of one colour serves even if it is miscounted. A mixed one must be counted as labelled."""
    labels = load_stack_labels(folder)
    examples: defaultdict[str, list[Layer]] = defaultdict(list)
    for label in labels:
        reading = reader.read(load_photo(label.photo))
        names = label.chips[:1] * len(reading.layers) if len(set(label.chips)) == 1 else label.chips
        if names and len(names) == len(reading.layers):
            for name, layer in zip(names, reading.layers, strict=True):
                examples[name].append(layer)
        elif label.chips:
            warn(f"{label.photo} is not used as an example, because its chips cannot be made out")
    # Without one of the colours, its chips could be given the name of the nearest other.
    if missing := sorted({name for label in labels for name in label.chips} - set(examples)):
        raise Mistake(f"no example of {', '.join(missing):.200} in {folder} can be read: add a clearer one")
    if not examples:
        raise Mistake(f"{folder / 'labels.csv'} names no chips: write them as red*2 green*1")
    palette = Palette(examples)
    for one, other in palette.look_alikes():
        warn(f"{one} and {other} look alike in {folder}, so their chips may go unnamed")
    return palette
