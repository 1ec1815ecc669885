"""Typst, with the product's typeface and this computer's fonts. It shapes text, and needs no display."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path

import typst

FAMILIES = (
    "Source Sans Pro",
    "Noto Sans",
    "Noto Sans CJK TC",
    "Noto Sans Thai",
    # It draws lam-alef as two glyphs. Readers such as Poppler turn a single glyph's letters round.
    "Noto Naskh Arabic",
)
"""Tried in turn for each character. After these, Typst takes any font on the computer that has it."""

_SPECIMEN = b"#let (families, text: words) = json(bytes(sys.inputs.data)); #text(font: families, words)"


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(
        include_embedded_fonts=False, font_paths=[str(files("font_source_sans_pro") / "files")]
    )


def typeset(template: bytes, data: dict[str, object], standard: "typst.PDFStandard" = "1.7") -> bytes:
    """The template reads the data as JSON, so nothing in it is ever taken for markup."""
    # Typst's root is otherwise the current folder, which may be gone. No template reads a file.
    compiler = typst.Compiler(template, root=Path(__file__).parent, font_paths=_fonts())
    inputs = {"data": json.dumps({"families": FAMILIES, **data})}
    pdf = compiler.compile(sys_inputs=inputs, pdf_standards=standard, pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def has_font(text: str) -> bool:
    """A character with no font prints as a box. PDF/A forbids that, which is how Typst is made to tell."""
    try:
        typeset(_SPECIMEN, {"text": text}, "a-2b")
    except typst.TypstError as error:
        return "could not be displayed" not in error.diagnostic
    return True
