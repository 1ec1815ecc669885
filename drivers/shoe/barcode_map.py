"""Barcode maps: CSV files, as a spreadsheet saves them, that say which code is which card."""

import csv
import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from dealer_assist.game.cards import DECK, Card
from dealer_assist.mistakes import Mistake
from drivers.shoe.barcode import NO_READ

LARGEST_MAP = 1_000_000
LONGEST_CODE = 64
SHIPPED = {path.stem: path for path in sorted(Path(__file__).with_name("maps").glob("*.csv"))}
_CODE_HEADINGS = {"code", "codes", "barcode", "bar code"}
_CARD_HEADINGS = {"card", "cards"}
_COVER_CARD = {"cover", "cover card", "cut", "cut card"}

BarcodeMap = dict[str, Card | None]
"""Upper-case codes, and None for the cover card."""
_Row = tuple[int, list[str]]


def load_map(name: str | None, folder: Path) -> BarcodeMap:
    """A shipped numbering by name, or a file in `folder`. With no name, all that ship: they share no code."""
    if name is None:
        return {code: card for each in SHIPPED for code, card in _shipped(each).items()}
    if (shipped := name.strip().lower()) in SHIPPED:
        return dict(_shipped(shipped))
    return _read(folder / (Path(name).expanduser() if name.startswith("~/") else name))


@cache
def _shipped(name: str) -> BarcodeMap:
    return _read(SHIPPED[name])


def _read(path: Path) -> BarcodeMap:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            text = file.read(LARGEST_MAP + 1)
    except FileNotFoundError:
        raise Mistake(
            f"There is no barcode map {path}. Name a CSV file, or {' or '.join(SHIPPED)}."
        ) from None
    except OSError as error:
        raise Mistake(f"Cannot read the barcode map {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Mistake(f'The barcode map {path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    try:
        if len(text) > LARGEST_MAP:
            raise ValueError(f"it is over {LARGEST_MAP:,} characters long")
        return _parse(text)
    except (ValueError, csv.Error) as error:
        raise Mistake(f"The barcode map {path} cannot be used: {error}.") from None


def _parse(text: str) -> BarcodeMap:
    codes: BarcodeMap = {}
    for line, code, name in _entries(text):
        try:
            card = None if name.lower() in _COVER_CARD else Card(name)
            if codes.setdefault(_checked(code), card) != card:
                raise ValueError("an earlier line gives that code to another card")
        except ValueError as error:
            raise ValueError(
                f"line {line} has code {code!r:.70} and card {name!r:.30}, but {error}"
            ) from None
    if missing := [card for card in DECK if card not in codes.values()]:
        more = f" and {len(missing) - 6} more" if len(missing) > 6 else ""
        raise ValueError(f"it has no code for {', '.join(missing[:6])}{more}")
    return codes


def _checked(code: str) -> str:
    if re.fullmatch(r"\d[.,]\d+E\+\d+|\d+[.,]0+|\d{1,3}(,\d{3})+", code, re.IGNORECASE):
        raise ValueError("a spreadsheet has rewritten that code as a number: format the column as text")
    if not re.fullmatch(rf"[!-~]{{1,{LONGEST_CODE}}}", code):
        raise ValueError(f"a code is 1 to {LONGEST_CODE} ASCII characters with no spaces")
    if code.upper() == NO_READ:
        raise ValueError("that is what a scanner sends for a card that it could not read")
    return code.upper()


def _entries(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line's number, code and card. Titles, notes, empty rows and other columns are passed over."""
    # Whichever separator the file uses is the one that sets the most cards apart.
    rows = max((_rows(text, separator) for separator in ",;\t|"), key=_cards_in)
    columns = None
    for line, cells in rows:
        if headed := _headed(cells):
            columns = headed
        elif columns := columns or _unheaded(cells):
            code, name = (cells[column] if column < len(cells) else "" for column in columns)
            is_a_note = not name and (" " in code or code.startswith("#"))
            if (code or name) and not is_a_note:
                yield line, code, name
    if columns is None:
        raise ValueError("it needs two columns, headed code and card, with rows such as 1010,AS")


def _rows(text: str, separator: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    # ="0101" and '0101 are how people make a spreadsheet keep a leading zero.
    return [
        (reader.line_num, [re.sub(r'^="(.*)"$|^\'', r"\1", cell.strip()) for cell in row]) for row in reader
    ]


def _cards_in(rows: list[_Row]) -> int:
    return sum(any(map(_is_a_card, cells)) for _, cells in rows if len(cells) > 1)


def _headed(cells: list[str]) -> tuple[int, int] | None:
    code = [column for column, cell in enumerate(cells) if cell.lower() in _CODE_HEADINGS]
    card = [column for column, cell in enumerate(cells) if cell.lower() in _CARD_HEADINGS]
    if not (code and card):
        return None
    for what, columns in (("code", code), ("card", card)):
        if len(columns) > 1:
            raise ValueError(f"two columns are headed as the {what}: rename or remove one")
    return code[0], card[0]


def _unheaded(cells: list[str]) -> tuple[int, int] | None:
    """With no heading, only a row of just two cells shows which is the code."""
    filled = [column for column, cell in enumerate(cells) if cell]
    if len(filled) != 2:
        return None
    first, second = filled
    if _is_a_card(cells[second]) or cells[second].lower() in _COVER_CARD:
        return first, second
    return (second, first) if _is_a_card(cells[first]) else None


def _is_a_card(text: str) -> bool:
    try:
        Card(text)
    except ValueError:
        return False
    return True
