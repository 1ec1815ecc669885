"""The finder's network and the reader's, each sized for its share of one core."""

from typing import Any

import torch
from torch import Tensor, nn

from drivers.camera.chips.finder import FOOT, SHAPE
from drivers.camera.chips.framing import CROP_WIDTH
from drivers.camera.chips.looks import ANSWERS, HIDDEN, ROWS_AT_ONCE


def _layer(before: int, after: int, stride: Any = 1, kernel: Any = 3, **options: Any) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, bias=False, **({"padding": 1} | options))
    # Batches differ in height, so the statistics are averaged over many.
    return nn.Sequential(convolution, nn.BatchNorm2d(after, momentum=0.01), nn.ReLU(inplace=True))


class _Added(nn.Sequential):  # type: ignore[misc]
    """Adds its answer to its input."""

    def forward(self, planes: Tensor) -> Tensor:
        return planes + super().forward(planes)


class _WithSeams(nn.Module):  # type: ignore[misc]
    """Adds how each pixel differs from those above and below, so that faint seams show like bold ones."""

    def forward(self, planes: Tensor) -> Tensor:
        around = nn.functional.avg_pool2d(planes, (5, 1), 1, (2, 0), count_include_pad=False)
        return torch.cat([planes, torch.tanh((planes - around) * 8)], 1)


def _coarser(outer: int, inner: int, *layers: nn.Module) -> _Added:
    """Works at half the size, to see further."""
    back = _layer(inner, outer, kernel=1, padding=0)
    return _Added(_layer(outer, inner, 2), *layers, back, nn.Upsample(scale_factor=2))


def _head(before: int, biases: Tensor) -> nn.Conv2d:
    head = nn.Conv2d(before, len(biases), 1)
    nn.init.zeros_(head.weight)
    head.bias = nn.Parameter(biases)
    return head


def finder_network() -> nn.Sequential:
    biases = torch.zeros(SHAPE.stop)
    biases[FOOT] = -4
    coarsest = _coarser(48, 64, _Added(_layer(64, 64)), _Added(_layer(64, 64)))
    return nn.Sequential(
        _layer(3, 16, 2),
        _layer(16, 32, 2),
        _coarser(32, 48, _Added(_layer(48, 48)), coarsest, _Added(_layer(48, 48))),
        _layer(32, 32),
        _head(32, biases),
    )


def reader_network() -> nn.Sequential:
    """It narrows the crop to one column, and then looks up and down that."""
    biases = torch.zeros(ANSWERS, ROWS_AT_ONCE)
    biases[HIDDEN] = -6
    along = [
        _Added(_layer(96, 96, 1, (3, 1), padding=(gap, 0), dilation=(gap, 1))) for gap in (1, 2, 4, 8, 1)
    ]
    return nn.Sequential(
        _WithSeams(),
        _layer(6, 32, (2, 4), (4, 6)),
        _Added(_layer(32, 32)),
        _Added(_layer(32, 32)),
        _layer(32, 64, 2),
        _Added(_layer(64, 64)),
        _Added(_layer(64, 64)),
        _layer(64, 96, 1, (1, CROP_WIDTH // 8), padding=0),
        *along,
        _head(96, biases.flatten()),
    )


def ask(network: nn.Sequential, pixels: Tensor) -> Tensor:
    """`pixels` have had the grey beyond a picture's edge taken off."""
    with torch.autocast("cuda", torch.bfloat16, enabled=pixels.is_cuda):
        features = network[:-1]((pixels / 64).contiguous(memory_format=torch.channels_last))
    return network[-1](features.float())
