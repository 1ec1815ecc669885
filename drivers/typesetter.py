"""Typst, with the product's typeface and this computer's fonts. It shapes text, and needs no display."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path

import typst

THAI = "Noto Sans Thai"
_HAN_FORMS = {"ja": "JP", "ko": "KR", "zh_CN": "SC", "zh_SG": "SC", "zh_Hans": "SC", "zh_TW": "TC"}
_SPECIMEN = b"#let (families, text: words) = json(bytes(sys.inputs.data)); #text(font: families, words)"


def families_for(locale: str) -> list[str]:
    """They are tried in turn for each character. After them, Typst takes any font that has it."""
    # Each country has its own way to write some of the characters that they share.
    han = next((forms for start, forms in _HAN_FORMS.items() if locale.startswith(start)), "HK")
    # Naskh draws lam-alef as two glyphs. Readers such as Poppler turn a single glyph's letters round.
    return ["Source Sans Pro", "Noto Sans", f"Noto Sans CJK {han}", THAI, "Noto Naskh Arabic"]


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(
        include_embedded_fonts=False, font_paths=[str(files("font_source_sans_pro") / "files")]
    )


def has_family(name: str) -> bool:
    return name in _fonts().families()


def typeset(template: bytes, data: dict[str, object], standard: "typst.PDFStandard" = "1.7") -> bytes:
    """The template reads the data as JSON, so nothing in it is ever taken for markup."""
    # Typst's root is otherwise the current folder, which may be gone. No template reads a file.
    compiler = typst.Compiler(template, root=Path(__file__).parent, font_paths=_fonts())
    inputs = {"data": json.dumps(data)}
    pdf = compiler.compile(sys_inputs=inputs, pdf_standards=standard, pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def has_font(text: str) -> bool:
    """A character with no font prints as a box. PDF/A forbids that, which is how Typst is made to tell."""
    try:
        typeset(_SPECIMEN, {"families": families_for(""), "text": text}, "a-2b")
    except typst.TypstError as error:
        return "could not be displayed" not in error.diagnostic
    return True
