"""Reports as the JSON lines that other programs read."""

from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import from_json

from dealer_assist.table.api.identity_cache import identity_cache
from dealer_assist.table.api.view import Report, View

Line = dict[str, Any]

_STANDING = dict.fromkeys(
    (
        "batches", "house", "limits", "markers", "noted_chips", "quick_amounts",
        "recent", "round", "rules", "seats", "slips", "staff",
    ),
    True,
)  # fmt: skip
"""Most of a view's text, and mostly the same from one view to the next."""
_SHAPES = get_type_hints(View)


def texts_of(report: Report) -> list[bytes]:
    """Everything but a command's answer, which comes last."""
    texts = [_text("settled", settled) for settled in report.settled]
    if view := report.view:
        standing = b",".join([_field_text(name, getattr(view, name)) for name in _STANDING])
        moving = _adapter(View).dump_json(view, exclude=_STANDING)
        texts.append(b'{"type":"view",%b,%b}' % (moving[1:-1], standing))
    others = (("preview", report.preview), ("recall", report.recall), ("checked", report.checked))
    return texts + [_text(kind, value) for kind, value in others if value]


def lines_of(report: Report) -> list[Line]:
    return [from_json(text) for text in texts_of(report)]


def answer_to(report: Report) -> Line:
    return {"type": "done"} if report.refusal is None else {"type": "refused", "reason": report.refusal}


def line(kind: str, value: object) -> Line:
    said: Line = from_json(_text(kind, value))
    return said


def _text(kind: str, value: object) -> bytes:
    shape: type = type(value)
    return b'{"type":"%b",%b' % (kind.encode(), _adapter(shape).dump_json(value)[1:])


@identity_cache
def _field_text(name: str, value: object) -> bytes:
    return b'"%b":%b' % (name.encode(), _adapter(_SHAPES[name]).dump_json(value))


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
