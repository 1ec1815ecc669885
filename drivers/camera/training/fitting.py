"""The loop that fits any of the networks, and their export to ONNX."""

import logging
from collections.abc import Callable
from pathlib import Path
from time import monotonic

import onnx
import torch
from torch import Tensor, nn

log = logging.getLogger(__name__)


def _orthogonal(update: Tensor) -> Tensor:
    """The nearest matrix with singular values near 1, by the Newton-Schulz steps of the Muon optimiser."""
    matrix = update.flatten(1) / (update.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix.view(update.shape)


def fit(
    network: nn.Sequential, next_loss: Callable[[], Tensor], steps: int, deadline: float, fastest: float = 1
) -> None:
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
        pace = fastest * min(step / 40, 1, 1.3 * (1 - done) + 0.005)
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


@torch.no_grad()  # type: ignore[untyped-decorator]
def restore(network: nn.Sequential, model: Path, run: Callable[[], object]) -> None:
    """Takes up the weights of an exported model. `run` passes a batch of pictures through the network.

    Exporting folds each normalisation into its convolution, so each is set to undo what it measures.
    """
    graph = onnx.load(model).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    layers = [each for each in network.modules() if isinstance(each, nn.Conv2d | nn.BatchNorm2d)]
    for node in (node for node in graph.node if node.op_type == "Conv"):
        convolution = layers.pop(0)
        convolution.weight.copy_(stored[node.input[1]])
        (layers.pop(0) if convolution.bias is None else convolution).bias.copy_(stored[node.input[2]])
    # What follows the convolutions is exported as it is, but for a matrix that is turned and loses its name.
    named = {name: stored[name] for name in network.state_dict() if name in stored}
    network.load_state_dict(named, strict=False)
    unnamed = (each for each in network.modules() if isinstance(each, nn.Linear) and each.bias is None)
    for linear, node in zip(unnamed, (node for node in graph.node if node.op_type == "MatMul"), strict=False):
        linear.weight.copy_(stored[node.input[1]].T)
    norms = [each for each in network.modules() if isinstance(each, nn.BatchNorm2d)]
    seen: dict[nn.Module, list[Tensor]] = {norm: [] for norm in norms}

    def note(norm: nn.Module, planes: tuple[Tensor]) -> None:
        seen[norm].append(torch.stack([planes[0].mean((0, 2, 3)), planes[0].square().mean((0, 2, 3))]))

    hooks = [norm.register_forward_pre_hook(note) for norm in norms]
    network.eval()
    for _ in range(20):
        run()
    for norm, hook in zip(norms, hooks, strict=True):
        hook.remove()
        mean, square = torch.stack(seen[norm]).mean(0)
        norm.weight.copy_((square - mean**2 + norm.eps).sqrt())
        norm.bias.add_(mean)
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(square - mean**2)
