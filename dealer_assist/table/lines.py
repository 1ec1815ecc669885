"""Reports as the JSON lines that other programs read."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from dealer_assist.table.view import Report

Line = dict[str, Any]


def lines_of(report: Report) -> list[Line]:
    """Everything but a command's answer, which comes last."""
    others = (
        ("view", report.view),
        ("preview", report.preview),
        ("recall", report.recall),
        ("checked", report.checked),
    )
    said = (*(("settled", settled) for settled in report.settled), *others)
    return [line(kind, value) for kind, value in said if value]


def answer_to(report: Report) -> Line:
    return {"type": "done"} if report.refusal is None else {"type": "refused", "reason": report.refusal}


def line(kind: str, value: object) -> Line:
    shape: type = type(value)
    return {"type": kind, **_adapter(shape).dump_python(value, mode="json")}


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
