"""Random values, a tensor at a time, on the GPU if there is one."""

from collections.abc import Callable, Sequence
from math import log
from typing import Any, TypeVar, cast

import torch
from torch import Tensor

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

Shape = tuple[int, ...]
Function = TypeVar("Function", bound=Callable[..., Any])


def fused(function: Function) -> Function:
    """Compiled, since sums over every pixel would otherwise spend their time on memory."""
    return cast(Function, torch.compile(function, dynamic=False))


def constant(values: Any) -> Tensor:
    return torch.tensor(values, dtype=torch.float32, device=DEVICE)


def counting(count: int) -> Tensor:
    return torch.arange(count, device=DEVICE)


def even(shape: Shape, low: float = 0, high: float = 1) -> Tensor:
    return torch.empty(shape, device=DEVICE).uniform_(low, high)


def by_ratio(shape: Shape, low: float, high: float) -> Tensor:
    return even(shape, log(low), log(high)).exp()


def normal(shape: Shape, spread: float = 1) -> Tensor:
    return torch.empty(shape, device=DEVICE).normal_(0, spread)


def happens(shape: Shape, chance: float) -> Tensor:
    return even(shape) < chance


def either(chance: float, this: Tensor, otherwise: Tensor | float = 0) -> Tensor:
    """Each value is from `this` by that chance."""
    return torch.where(happens(this.shape, chance), this, otherwise)


def one_of(shape: Shape, values: Sequence[Any]) -> Tensor:
    return constant(values)[torch.randint(len(values), shape, device=DEVICE)]


def any_colour(count: int, each: int = 1, dullest: float = 0, strongest: float = 1) -> Tensor:
    hue, strength = even((count, 1, each), 0, 6), even((count, 1, each), dullest, strongest)
    turned = (hue + constant([5, 3, 1])[:, None]) % 6
    pure = 1 - strength * torch.minimum(turned, 4 - turned).clamp(0, 1)
    return (pure * even((count, 1, each), 0.15, 0.95)) ** 2.2 + 0.004


def near_one_of(count: int, each: int, colours: Sequence[tuple[int, int, int]], spread: float) -> Tensor:
    """`colours` are in 8-bit sRGB."""
    chosen = one_of((count, each), colours).transpose(1, 2) / 255
    varied = (
        chosen * (1 + normal((count, 1, each), spread)) + normal((count, 3, each), spread / 3) * chosen.sqrt()
    )
    return varied.clamp(0.04, 0.97) ** 2.2
