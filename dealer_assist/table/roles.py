"""What staff can be."""

from typing import Literal

Role = Literal["dealer", "floor", "manager", "surveillance"]

SUPERVISORS: tuple[Role, ...] = ("floor", "manager")
