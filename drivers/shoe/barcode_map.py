"""Barcode maps: CSV files, as a spreadsheet saves them, that say which code is which card."""

import re
from functools import cache
from pathlib import Path

from dealer_assist.csv_files import CsvFormat, CsvRow, Positions, as_typed
from dealer_assist.game.cards import DECK, Card
from dealer_assist.mistakes import Mistake
from drivers.shoe.barcode import NO_READ

LARGEST_MAP = 1_000_000
LONGEST_CODE = 64
SHIPPED = {path.stem: path for path in sorted(Path(__file__).with_name("maps").glob("*.csv"))}
_SYNONYMS = {"codes": "code", "barcode": "code", "bar code": "code", "cards": "card"}
_COVER_CARD = {"cover", "cover card", "cut", "cut card"}

BarcodeMap = dict[str, Card | None]
"""Upper-case codes, and None for the cover card."""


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
        return _parse(
            CsvFormat(("code", "card"), LARGEST_MAP, synonyms=_SYNONYMS, unheaded=_unheaded).read(path)
        )
    except FileNotFoundError:
        raise Mistake(
            f"There is no barcode map {path}. Name a CSV file, or {' or '.join(SHIPPED)}."
        ) from None
    except OSError as error:
        raise Mistake(f"Cannot read the barcode map {path}: {error.strerror}.") from None
    except ValueError as error:
        raise Mistake(f"The barcode map {path} cannot be used: {error}.") from None


def _parse(rows: list[CsvRow]) -> BarcodeMap:
    codes: BarcodeMap = {}
    for line, cells, _ in rows:
        code, name = as_typed(cells["code"]), as_typed(cells["card"])
        is_a_note = not name and (not code or " " in code or code.startswith("#"))
        if is_a_note:
            continue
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


def _unheaded(row: list[str]) -> Positions | None:
    """With no heading, only a row of just two cells shows which is the code."""
    cells = [as_typed(cell) for cell in row]
    filled = [column for column, cell in enumerate(cells) if cell]
    if len(filled) != 2:
        return None
    first, second = filled
    if _is_a_card(cells[second]) or cells[second].lower() in _COVER_CARD:
        return {"code": first, "card": second}
    return {"code": second, "card": first} if _is_a_card(cells[first]) else None


def _is_a_card(text: str) -> bool:
    try:
        Card(text)
    except ValueError:
        return False
    return True
