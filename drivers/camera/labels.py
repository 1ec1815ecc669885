"""A folder's labels.csv, which says what cards each photograph shows, and a reading's score against it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from dealer_assist.csv_files import CsvFormat, CsvRow
from dealer_assist.game.cards import Card
from dealer_assist.mistakes import Mistake

MOST_CHARACTERS = 4_000_000

_FORMAT = CsvFormat(("file", "cards"), MOST_CHARACTERS, optional=("source", "overlap"))
_SUIT_SIGNS = str.maketrans("♣♦♥♠", "CDHS", "\ufe0f")
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)

Row = TypeVar("Row")


@dataclass(frozen=True)
class Label:
    photo: Path
    cards: tuple[Card, ...]
    source: str
    overlap: bool | None


def load_labels(folder: Path) -> list[Label]:
    return read_labels(folder, _FORMAT, _label)


def read_labels(folder: Path, form: CsvFormat, label: Callable[[Path, dict[str, str]], Row]) -> list[Row]:
    """`form` requires `file` and then what each shows. `label` may raise ValueError with the cause."""
    path = folder / "labels.csv"
    try:
        labels = _labels(form.read(path), folder, form.required[1], label)
    except OSError as error:
        raise Mistake(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise Mistake(f"{path}: {error}") from None
    if not labels:
        raise Mistake(f"{path} lists no photographs")
    return labels


def _labels(
    rows: list[CsvRow], folder: Path, shown: str, label: Callable[[Path, dict[str, str]], Row]
) -> list[Row]:
    labels: dict[Path, Row] = {}
    for line, cells, overflows in rows:
        try:
            if overflows:
                raise ValueError(
                    f"more cells than headings: put spaces between the {shown} of one photograph"
                )
            photo = folder / cells["file"].replace("\\", "/")
            if not photo.is_file():
                raise ValueError(f"there is no photograph {cells['file']!r:.200} in {folder}")
            if photo in labels:
                raise ValueError(f"{photo} is listed twice: put all of its {shown} in one row")
            labels[photo] = label(photo, cells)
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from None
    return list(labels.values())


def _label(photo: Path, row: dict[str, str]) -> Label:
    overlap = row["overlap"].lower()
    if overlap and overlap not in _ANSWERS:
        raise ValueError(f"overlap is yes or no, not {overlap!r:.40}")
    cards = tuple(_card(word) for word in re.findall(r"[^\s,;]+", row["cards"]))
    return Label(photo, cards, row["source"], _ANSWERS.get(overlap))


def _card(word: str) -> Card:
    try:
        return Card(word.translate(_SUIT_SIGNS))
    except ValueError as error:
        raise ValueError(f"{word!r:.40} is no card: {error}") from None


@dataclass(frozen=True)
class Score:
    """Each card shown is in just one of `right`, `rank_only` and `missed`."""

    right: tuple[str, ...]
    rank_only: tuple[str, ...]
    missed: tuple[str, ...]
    wrong: tuple[str, ...]
    """What was read and is not there. A card that was read twice is wrong once."""


def score(shown: Iterable[str], read: Iterable[str]) -> Score:
    """`read` has a ? for each suit in doubt."""
    cards, reads = Counter(shown), Counter(read)
    right = cards & reads
    unmatched, rank_only, missed = reads - right, [], []
    for card in (cards - right).elements():
        if unmatched[f"{card[0]}?"]:
            unmatched[f"{card[0]}?"] -= 1
            rank_only.append(card)
        else:
            missed.append(card)
    return Score(tuple(right.elements()), tuple(rank_only), tuple(missed), tuple(unmatched.elements()))
