"""Whether a spot may hold chips that a low camera has not counted. It loads OpenCV."""

from collections.abc import Iterable, Mapping
from math import dist

import numpy as np

from drivers.camera.chips.bare_felt import Comparison
from drivers.camera.chips.finder import Stack
from drivers.camera.chips.layout import ON_A_WAGER, SpotLayout, radius
from drivers.camera.chips.perspective import CIRCLE, THICKNESS, Point
from drivers.camera.chips.setup import ChipSpot
from drivers.camera.poses import Floats

# Shares of an area that differ from the bare felt.
_BARE = 0.015
_UNDER_A_STACK = 0.1
"""Even green chips on green felt change more than this share of their spot's middle."""
_UNEXPLAINED = 0.04
"""The share of a spot that may be neither felt nor a known stack. One missed chip is about twice this."""
_SHOWING = 0.35
"""If more than this has changed of what would be in sight of a chip, a chip may lie there."""

# Shares of a chip.
_MOST_HIDDEN, _MOST_HIDDEN_PAYOUT = 0.55, 0.8
"""Of a chip that lies behind other stacks, above which the rest of it could be overlooked."""
_LEAST_IN_SIGHT = 0.2
"""Less of a chip's face than this counts as this much, since a sliver may be only an error of outline."""

# In chip widths.
_TOUCHING, _NEARLY_TOUCHING = 0.9, 0.83
_OUTLINE_ERROR, _SHADOW = 0.05, 0.12


class SpotOutlines:
    """Of one spot, in one camera's picture."""

    def __init__(self, spot: ChipSpot, layout: SpotLayout) -> None:
        lens, middle, places = layout.perspective, layout.middles[spot], layout.places(spot)
        self._is_payout = spot.kind == "paid"
        self._whole, self._wider = (lens.outline(middle, radius(spot) + more) for more in (0, 0.1))
        # Some of any wager lies here, even one that is nearly hidden by a stack in front.
        self._middle = lens.outline(middle, 0.42)
        # Where on the felt a chip could lie, and points of its rim and its face in the picture.
        self._places = np.array(places)
        self._is_central = np.array([dist(place, middle) < ON_A_WAGER for place in places])
        self._rims = np.array([lens.outline(place, 0.42, THICKNESS / 2) for place in places])
        self._faces = np.array(
            [np.vstack([lens.outline(place, r, THICKNESS) for r in (0.15, 0.3, 0.42)]) for place in places]
        )

    def is_bare(self, seen: Comparison) -> bool:
        return seen.share_changed(self._whole) < _BARE

    def is_bare_in_the_middle(self, seen: Comparison) -> bool:
        return seen.share_changed(self._middle) < _UNDER_A_STACK

    def may_hide_chips(self, own: list[Stack], feet: Mapping[Stack, Point], seen: Comparison) -> bool:
        """Whether something there is not accounted for.

        `own` are the stacks on this spot, and `feet` says where every stack that was found stands.
        """
        if not own:
            is_bare = seen.share_changed(self._middle) < 2 * _BARE
            if not is_bare or not self._is_payout:
                return not is_bare
        near = self._near(feet)
        if seen.share_changed(self._wider, but_for=seen.within(*map(_with_shadow, near))) > _UNEXPLAINED:
            return True
        if not near:
            return False
        shows_a_chip = self._show_a_chip(near, seen) & (self._room(near, feet) > _NEARLY_TOUCHING)
        return any(_has_its_foot_hidden(stack, near) for stack in own) or bool(shows_a_chip.any())

    def has_room_behind(self, own: list[Stack], feet: Mapping[Stack, Point]) -> bool:
        """Whether a chip could lie on it out of sight, behind a stack."""
        if not (near := self._near(feet)) or not (own or self._is_payout):
            return False
        return bool((self._are_hidden(near) & (self._room(near, feet) > _TOUCHING)).any())

    def _near(self, stacks: Iterable[Stack]) -> list[Stack]:
        left, right = self._wider[:, 0].min(), self._wider[:, 0].max()
        return [stack for stack in stacks if left - stack.width < stack.foot[0] < right + stack.width]

    def _room(self, stacks: list[Stack], feet: Mapping[Stack, Point]) -> Floats:
        """From each place to the nearest of them."""
        apart = np.linalg.norm(self._places[:, None] - [feet[stack] for stack in stacks], axis=2)
        return np.asarray(apart.min(axis=1))

    def _are_hidden(self, stacks: list[Stack]) -> Floats:
        """For each place, whether a chip there would be almost out of sight."""
        behind = _behind(stacks, self._rims).mean(axis=1)
        return np.asarray(behind > (_MOST_HIDDEN_PAYOUT if self._is_payout else _MOST_HIDDEN))

    def _show_a_chip(self, stacks: list[Stack], seen: Comparison) -> Floats:
        """For each place, whether a chip shows there from behind the stacks, where the finder may miss it."""
        in_sight = ~_behind(stacks, self._faces, _OUTLINE_ERROR)
        changed = (seen.changed_at(self._faces) & in_sight).mean(axis=1)
        shows = changed > _SHOWING * in_sight.mean(axis=1).clip(_LEAST_IN_SIGHT)
        # A payout's outer places often show something that is no chip. `_UNEXPLAINED` covers them.
        return np.asarray(self._is_central & shows)


def _behind(stacks: Iterable[Stack], points: Floats, slack: float = 0) -> Floats:
    return np.asarray(np.any([each.hides(points[..., 0], points[..., 1], slack) for each in stacks], axis=0))


def _has_its_foot_hidden(stack: Stack, others: Iterable[Stack]) -> bool:
    """Whether a nearer stack hides the felt just in front of it, where its lowest chips might be."""
    x = stack.foot[0] + np.array([-0.2, 0, 0.2]) * stack.width
    y = stack.foot[1] + stack.depth + stack.pitch / 2
    return any(other.foot[1] > stack.foot[1] and other.hides(x, y).any() for other in others)


def _with_shadow(stack: Stack) -> Floats:
    rim = CIRCLE * (np.array([stack.width / 2, stack.depth]) + _SHADOW * stack.width)
    return np.vstack([rim + stack.foot, rim + stack.top])
