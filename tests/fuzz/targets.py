"""Every target, by name."""

from tests.fuzz import files, pit_rows, readers, records, texts, wires
from tests.fuzz.target import Target

TARGETS = {
    name: value
    for module in (wires, readers, files, texts, records, pit_rows)
    for name, value in vars(module).items()
    if isinstance(value, Target)
}


def try_seeds(name):
    """Returns how many there were."""
    return len([TARGETS[name].check(seed) for seed in TARGETS[name].seeds()])
