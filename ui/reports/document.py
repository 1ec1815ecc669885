"""A report as people read it, before it is put on the terminal or on paper. All of its text is plain."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dealer_assist.settings.locales import Paper

PRACTICE = "PRACTICE TABLE: nothing here counts in the books"


class Figure(NamedTuple):
    label: str
    value: str
    strong: bool = False


@dataclass(frozen=True, slots=True)
class Headline:
    """The few figures that are read first."""

    figures: Sequence[Figure]


@dataclass(frozen=True, slots=True)
class Figures:
    """Two of these in a row stand side by side."""

    title: str
    figures: Sequence[Figure]


@dataclass(frozen=True, slots=True)
class Grid:
    title: str
    columns: Sequence[str]
    """A heading that begins with > is of numbers, which are set to the right and never broken."""
    rows: Sequence[Sequence[str]]
    total: Sequence[str] | None = None

    @property
    def headings(self) -> list[str]:
        return [column.removeprefix(">") for column in self.columns]

    @property
    def numeric(self) -> list[bool]:
        return [column.startswith(">") for column in self.columns]


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    warning: bool = False


Block = Headline | Figures | Grid | Note


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    subject: str
    blocks: Sequence[Block]
    footer: str = ""
    practice: bool = False
    stamp: str = ""
    """A word across every page, such as VOID."""
    signatures: Sequence[tuple[str, str]] = ()
    """Each signer's role, and their name if it is known."""
    house: str = ""
    currency: str = ""
    """The code that every amount in it is in. Empty if each amount says its own."""
    paper: Paper = "letter"
    locale: str = ""
    """The house's, which chooses among the Chinese, Japanese and Korean forms of a character."""

    @property
    def lines(self) -> list[Headline | Grid | Note | list[Figures]]:
        """The blocks from top to bottom, with Figures in pairs."""
        lines: list[Headline | Grid | Note | list[Figures]] = []
        for block in self.blocks:
            if not isinstance(block, Figures):
                lines.append(block)
            elif lines and isinstance(lines[-1], list) and len(lines[-1]) == 1:
                lines[-1].append(block)
            else:
                lines.append([block])
        return lines
