"""The two networks, the loop that fits either, and their export to ONNX."""

import logging
from collections.abc import Callable
from pathlib import Path
from time import monotonic

import torch
from torch import Tensor, nn

from drivers.camera.poses import CROP_HEIGHT, CROP_WIDTH
from drivers.camera.reader import CORRECTION

log = logging.getLogger(__name__)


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


def _orthogonal(update: Tensor) -> Tensor:
    """The nearest matrix with singular values near 1, by the Newton-Schulz steps of the Muon optimiser."""
    matrix = update.flatten(1) / (update.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix.view(update.shape)


def fit(network: nn.Sequential, next_loss: Callable[[], Tensor], steps: int, deadline: float) -> None:
    """Muon for the hidden weights and Adam for the rest. PyTorch's Muon takes no convolutions.

    The pace falls to nothing by the last step or by `deadline`, a monotonic time, whichever comes first.
    """
    network.to(memory_format=torch.channels_last).train()
    hidden = [weights for weights in network[:-1].parameters() if weights.ndim > 1]
    others = [weights for weights in network.parameters() if not any(weights is each for each in hidden)]
    adam, momenta = torch.optim.Adam(others, betas=(0.9, 0.99)), [torch.zeros_like(each) for each in hidden]
    total, start = 0.0, monotonic()
    for step in range(1, steps + 1):
        done = max(step / steps, (monotonic() - start) / max(deadline - start, 1))
        if done > 1:
            log.info("out of time after %d steps", step - 1)
            break
        pace = min(step / 40, 1, 1.3 * (1 - done) + 0.005)
        network.zero_grad()
        loss = next_loss()
        loss.backward()
        adam.param_groups[0]["lr"] = 0.005 * pace
        adam.step()
        with torch.no_grad():
            for weights, momentum in zip(hidden, momenta, strict=True):
                momentum.mul_(0.9).add_(weights.grad)
                weights.mul_(1 - 0.001 * pace)
                weights.sub_(_orthogonal(weights.grad + 0.9 * momentum), alpha=0.02 * pace)
        total += loss.item()
        if step % 200 == 0:
            log.info("step %d of %d: loss %.4f", step, steps, total / 200)
            total = 0.0


def export(network: nn.Sequential, shape: tuple[int, ...], free: dict[int, str], path: Path) -> None:
    """`free` names the axes of the input that may be of any length."""
    torch.onnx.export(
        network.to(memory_format=torch.contiguous_format).eval(),
        (torch.zeros(shape),),
        path,
        input_names=["input"],
        dynamic_axes={"input": free},
        opset_version=13,
        dynamo=False,
    )
