"""A folder's labels.csv: which cards each photograph shows."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from dealer_assist.game.cards import Card
from dealer_assist.mistakes import Mistake

MOST_MEGABYTES = 4

_SEPARATORS = ",;\t|"
_SUIT_SIGNS = str.maketrans("♣♦♥♠", "CDHS", "\ufe0f")
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)


@dataclass(frozen=True)
class Label:
    photo: Path
    cards: tuple[Card, ...]
    source: str
    overlap: bool | None


def load_labels(folder: Path) -> list[Label]:
    path = folder / "labels.csv"
    try:
        if path.stat().st_size > MOST_MEGABYTES * 10**6:
            raise Mistake(f"{path} is larger than {MOST_MEGABYTES} MB: split the photographs between folders")
        labels = _labels(path.read_text(encoding="utf-8-sig"), folder)
    except OSError as error:
        raise Mistake(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Mistake(f"{path} is not UTF-8 text: save it as CSV UTF-8") from None
    except (ValueError, csv.Error) as error:
        raise Mistake(f"{path}: {error}") from None
    if not labels:
        raise Mistake(f"{path} lists no photographs")
    return labels


def _table(text: str) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The headings, and the numbered rows below them. The separator is the one that shows the headings."""
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for row in reader:
            headings = [cell.strip().lower() for cell in row]
            if "file" in headings and "cards" in headings:
                return headings, [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    raise ValueError("no row has the headings file and cards")


def _labels(text: str, folder: Path) -> list[Label]:
    headings, rows = _table(text)
    if twice := [name for name in ("file", "cards", "source", "overlap") if headings.count(name) > 1]:
        raise ValueError(f"two columns are headed {twice[0]}")
    labels: dict[Path, Label] = {}
    for line, cells in rows:
        if not any(cells) or [cell.lower() for cell in cells] == headings:
            continue
        try:
            if any(cells[len(headings) :]):
                raise ValueError("more cells than headings: put spaces between the cards of one photograph")
            label = _label(dict(zip(headings, cells, strict=False)), folder)
            if labels.setdefault(label.photo, label) is not label:
                raise ValueError(f"{label.photo} is listed twice: put all of its cards in one row")
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from None
    return list(labels.values())


def _label(row: dict[str, str], folder: Path) -> Label:
    name, overlap = row.get("file", ""), row.get("overlap", "").lower()
    photo = folder / name.replace("\\", "/")
    if not photo.is_file():
        raise ValueError(f"there is no photograph {name!r:.200} in {folder}")
    if overlap and overlap not in _ANSWERS:
        raise ValueError(f"overlap is yes or no, not {overlap!r:.40}")
    cards = tuple(_card(word) for word in re.findall(r"[^\s,;]+", row.get("cards", "")))
    return Label(photo, cards, row.get("source", ""), _ANSWERS.get(overlap))


def _card(word: str) -> Card:
    try:
        return Card(word.translate(_SUIT_SIGNS))
    except ValueError as error:
        raise ValueError(f"{word!r:.40} is no card: {error}") from None
