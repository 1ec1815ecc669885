"""For readers that pick entries by kind, and so cannot fold an Undo as the table does."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from dealer_assist.journal.entries import Entry
from dealer_assist.table.model.undo import StepTaken, StepTakenBack

STEP_KINDS = [StepTaken.kind, StepTakenBack.kind]

_E = TypeVar("_E", bound=Entry)


def still_standing(entries: Sequence[_E]) -> list[_E]:
    """Leaves out each step that was taken back. Give the entries in order, with those of `STEP_KINDS`."""
    steps: dict[str, list[Entry]] = defaultdict(list)
    gone: set[tuple[str, int]] = set()
    for entry in entries:
        if entry.kind == StepTaken.kind:
            steps[entry.journal].append(entry)
        elif entry.kind == StepTakenBack.kind and steps[entry.journal]:
            step = steps[entry.journal].pop()
            gone.update((step.journal, step.seq + 1 + at) for at in range(step.data["entries"]))
    return [each for each in entries if each.kind not in STEP_KINDS and (each.journal, each.seq) not in gone]
