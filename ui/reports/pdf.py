"""Documents as a PDF. This hands their text to the typesetter, and paper.typ lays it out."""

from importlib.resources import files

from drivers.typesetter import THAI, families_for, has_family, typeset
from ui.reports.document import PRACTICE, Document, Figures, Grid, Headline, Note

_PAPERS = {"letter": "us-letter", "a4": "a4"}


def pdf_of(*documents: Document) -> bytes:
    """Each starts a page, under its own head. The pages are numbered through."""
    template = (files("ui.reports") / "paper.typ").read_bytes()
    title = ", ".join(filter(None, (documents[0].title, documents[0].subject)))
    contents = [_document(each) for each in documents]
    return typeset(template, {"title": title, "documents": contents, "has-noto-thai": has_family(THAI)})


def _document(document: Document) -> dict[str, object]:
    return {
        "paper": _PAPERS[document.paper],
        "families": families_for(document.locale),
        "house": document.house,
        "currency": f"Amounts in {document.currency}" if document.currency else "",
        "title": document.title,
        "subject": document.subject,
        "caution": PRACTICE if document.practice else "",
        "stamp": document.stamp or ("PRACTICE" if document.practice else ""),
        "lines": [_line(line) for line in document.lines],
        "signatures": document.signatures,
        "footer": document.footer,
    }


def _line(line: Headline | Grid | Note | list[Figures]) -> dict[str, object]:
    match line:
        case Note():
            return {"kind": "warning" if line.warning else "note", "text": line.text}
        case Headline():
            return {"kind": "headline", "figures": line.figures}
        case Grid():
            return {"kind": "listing", "title": line.title, **_listing(line)}
        case _:
            return {"kind": "pair", "halves": [(each.title, each.figures) for each in line]}


def _listing(grid: Grid) -> dict[str, object]:
    rows = [*grid.rows, *([grid.total] if grid.total else [])]
    columns = [
        {"heading": heading, "numeric": numeric, "distinct": list(dict.fromkeys(cells))}
        for numeric, heading, *cells in zip(grid.numeric, grid.headings, *rows, strict=True)
    ]
    return {"columns": columns, "rows": grid.rows, "total": grid.total or []}
