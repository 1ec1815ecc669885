"""What the felt shows during a correction, a preview or a recall."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api.view import RoundView


@dataclass(frozen=True, slots=True)
class Scene:
    """A round to put on the felt in place of the live one."""

    round: RoundView | None
    kind: Literal["correcting", "draft", "preview", "recall", "due"]
    held: int = 0
    marked: frozenset[int] = frozenset()
    """Draws to ring."""
    changes: Mapping[int, tuple[Wager | None, Wager | None]] = field(default_factory=dict)
    """In a draft, each changed seat's wager before and after. None is an empty seat."""
    decisions: Mapping[int, Decision] = field(default_factory=dict)
    """In a draft, each changed choice."""
    answers: Mapping[int, str | None] = field(default_factory=dict)
    """In a preview, what to say at a seat about whether its chips have moved. None until that is known."""
