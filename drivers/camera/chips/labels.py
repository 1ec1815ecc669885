"""A folder's labels.csv for stacks, which gives each photograph's chips from the bottom up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from dealer_assist.csv_files import CsvFormat
from drivers.camera.labels import MOST_CHARACTERS, read_labels

MOST_CHIPS = 100

_GROUPS = ("source", "set", "view")
_FORMAT = CsvFormat(("file", "chips"), MOST_CHARACTERS, optional=_GROUPS)
# A bare number is refused, since "red 5" could be five chips or two.
_RUN = re.compile(r"(?!x?[0-9]+$)([^*]{1,40})(?:\*([0-9]{1,9}))?")


@dataclass(frozen=True)
class StackLabel:
    photo: Path
    chips: tuple[str, ...]
    """In lower case, bottom first."""
    groups: tuple[str, ...]
    """Such as "view side", which only group the results."""


def load_stack_labels(folder: Path) -> list[StackLabel]:
    return read_labels(folder, _FORMAT, _label)


def written(chips: Sequence[str]) -> str:
    """As labels.csv has them."""
    return " ".join(f"{name}*{len(list(run))}" for name, run in groupby(chips))


def _label(photo: Path, row: dict[str, str]) -> StackLabel:
    chips: list[str] = []
    # A comma between digits is part of a name, as in 1,000*2.
    words = re.sub(
        r"(\*[0-9]+),|,(?![0-9])|;", r"\1 ", "*".join(map(str.strip, re.split("[*×]", row["chips"])))
    )
    for word in words.lower().split():
        if not (run := _RUN.fullmatch(word)) or not (number := int(run[2] or 1)):
            raise ValueError(f"{word!r:.40} is not a colour and a number of chips, such as red*2")
        if len(chips) + number > MOST_CHIPS:
            raise ValueError(f"a stack has at most {MOST_CHIPS} chips")
        chips += [run[1]] * number
    return StackLabel(photo, tuple(chips), tuple(f"{group} {row[group]}" for group in _GROUPS if row[group]))
