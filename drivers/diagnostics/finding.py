"""One line of the doctor's report."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    text: str
    """For a failure, the cause and the fix."""

    def __str__(self) -> str:
        return f"{self.verdict:<5} {self.subject:<13} {self.text}"
