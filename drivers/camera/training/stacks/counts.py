"""The sum over placings of chips that `Placings` makes, in PyTorch so that the reader can learn from it."""

from functools import cache

import torch
from torch import Tensor

from drivers.camera.chips.counting import GAPS, LOGIT_LIMITS, WIDEST_GAP
from drivers.camera.training.stacks.draws import (
    DEVICE,
    counting,
)

_EXTRA_COUNTS = 4
"""The counts above the truth that are weighed against it."""


@cache
def _gap_chances(rows: int) -> Tensor:
    """For each pitch, the chance that a chip on one row has the next chip on another."""
    gaps = counting(rows)[:, None] - counting(rows)
    chances = torch.tensor(GAPS, device=DEVICE)[:, (WIDEST_GAP - gaps).clamp(0, WIDEST_GAP - 1)]
    return chances * ((gaps > 0) & (gaps <= WIDEST_GAP))


def _weights(odds: Tensor) -> Tensor:
    """Of each count from one, as `Placings` sums them. `odds` holds separate odds for each chip."""
    lowest, *others = odds.unbind(1)
    ways = [lowest.expand(len(GAPS), -1, -1)]
    for chip in others:
        ways.append(ways[-1] @ _gap_chances(odds.shape[2]) * chip)
    return torch.stack(ways, 2).sum(3).mean(0)


def miscounting(logits: Tensor, near: Tensor, count: Tensor) -> list[Tensor]:
    """The negative log-likelihood of the true count, and of that with every chip `near` its own row."""
    odds = logits[:, None].clamp(*LOGIT_LIMITS).double().exp()
    weights = _weights(odds.expand(-1, near.shape[1] + _EXTRA_COUNTS, -1))
    every = 1 + weights.sum(1)
    return [
        -(each.gather(1, count[:, None] - 1)[:, 0] / every + 1e-200).log().float()
        for each in (weights, _weights(odds * (near + 1e-6)))
    ]
