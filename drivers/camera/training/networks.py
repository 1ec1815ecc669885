"""The card recogniser's two networks."""

import torch
from torch import nn

from drivers.camera.poses import CROP_HEIGHT, CROP_WIDTH
from drivers.camera.reader import CORRECTION


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def detector_network() -> nn.Sequential:
    head = nn.Conv2d(64, 6, 1)
    nn.init.zeros_(head.weight)
    # Nearly every cell is empty. Starting from that saves the first steps from learning only that.
    head.bias = nn.Parameter(torch.tensor([-4.0, 0, 0, 0, 0, 0]))
    return nn.Sequential(
        _layer(1, 16, 2, kernel=5),
        _layer(16, 32, 2),
        _layer(32, 32),
        _layer(32, 56, 2),
        _layer(56, 56),
        _layer(56, 64),
        head,
    )


def reader_network() -> nn.Sequential:
    return nn.Sequential(
        _layer(3, 32, 2, kernel=5),
        _layer(32, 48, 2),
        _layer(48, 48),
        _layer(48, 80, 2),
        _layer(80, 80),
        nn.Flatten(),
        nn.Linear(80 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 128, bias=False),
        nn.BatchNorm1d(128),
        nn.ReLU(inplace=True),
        nn.Linear(128, CORRECTION.stop),
    )
