"""The network that training starts from. A model folder's ONNX file is all that it needs."""

import math
from collections.abc import Callable, Iterator

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from edgecount.domain.arrays import Floats
from edgecount.errors import ModelError
from edgecount.model import NETWORK, OWN_METHOD, SIGN_OUTPUTS, Model, usual_outputs
from edgecount.training.methods import PAPERS, Network
from edgecount.training.network import CountingNetwork
from edgecount.training.paper_networks import GuidedNetwork
from edgecount.vision.backends.cpu import CpuRunner

Layer = tuple[Tensor, Tensor]  # weights and biases
_KERNEL_NORM = 1.25  # what training from nothing ends with, and so what the learning rates suit
_TOLERANCE = 0.01


def starting_network(
    model: Model, method: str, input_px: int, top: int, anew: bool, crops: Callable[[], Floats]
) -> Network:
    """`crops` gives a batch like those that our own network is to learn from."""
    if method == OWN_METHOD and anew:
        return CountingNetwork(top)
    old = load_network(model)
    own = old.guide if isinstance(old, GuidedNetwork) else old
    if method == OWN_METHOD:
        _recentre(own, torch.from_numpy(crops()))
        _add_classes(own.last_layer, own.last_layer.out_features - 1, top)
        return own
    if anew:
        return GuidedNetwork(own, PAPERS[method].network(input_px, top), input_px)
    _add_classes(old.last_layer, len(model.stages), top)
    return old


@torch.no_grad()
def load_network(model: Model) -> Network:
    """It is checked to answer as the model does."""
    with CpuRunner(model) as runner:
        crops = model.reference_crops()[:4]
        answers = runner.run(crops)
    # Ours answer in the usual order, so a model with an output that they lack is refused.
    ours = usual_outputs(model.stages) | SIGN_OUTPUTS
    names = [name for name in ours | model.outputs if name in model.outputs]
    expected = np.hstack([answers[:, model.outputs[name]] for name in names])
    try:
        network = _filled(model, _read_layers(model)).eval()
        found = network(torch.from_numpy(crops))[:, : expected.shape[1]]
        same = np.allclose(found, expected, _TOLERANCE, _TOLERANCE)
    except (KeyError, RuntimeError, StopIteration, ValueError):
        same = False
    if not same:
        raise ModelError(
            f"{model.folder / NETWORK} is not a network that this release can train. Give another "
            "--model, or --anew."
        )
    return network


def _read_layers(model: Model) -> list[Layer]:
    graph = onnx.load(model.folder / NETWORK, load_external_data=False).graph
    stored = {each.name: each for each in graph.initializer}
    layers = []
    for node in graph.node:
        if node.op_type == "Identity" and node.input[0] in stored:  # Equal ones are stored once.
            stored[node.output[0]] = stored[node.input[0]]
        elif node.op_type in ("Conv", "Gemm"):
            weights, biases = (numpy_helper.to_array(stored[name]) for name in node.input[1:])
            layers.append((torch.tensor(weights), torch.tensor(biases)))
    return layers


def _filled(model: Model, layers: list[Layer]) -> Network:
    waiting = iter(layers)
    own = CountingNetwork(next(len(weights) for weights, _ in layers if weights.ndim == 2) - 1)
    for part in (own.trunk, own.top, own.logits, own.circle):
        _fill(part, waiting)
    # The file may lack these heads. At zero, they do not shake the rest while they are learned.
    for parameter in (*own.centres.parameters(), *own.signs.parameters()):
        parameter.zero_()
    if SIGN_OUTPUTS.keys() <= model.outputs.keys():
        _fill(own.signs, waiting)
    if model.method == OWN_METHOD:
        return own
    counter = PAPERS[model.method].network(model.input_px, len(model.stages))
    _fill(counter, waiting)
    return GuidedNetwork(own, counter, model.input_px)


def _fill(part: nn.Module, layers: Iterator[Layer]) -> None:
    """Exporting folded each batch norm into its convolution. This parts them again."""
    for module in part.modules():
        if isinstance(module, nn.Conv2d | nn.Linear):
            weights, biases = next(layers)
            if module.bias is None:
                gains = weights.flatten(1).norm(dim=1).clamp(min=1e-6) / _KERNEL_NORM
                module.load_state_dict({"weight": weights / gains[:, None, None, None]})
            else:
                module.load_state_dict({"weight": weights, "bias": biases})
        elif isinstance(module, nn.BatchNorm2d):
            module.weight.copy_(gains * math.sqrt(1 + module.eps))
            module.bias.copy_(biases)


@torch.no_grad()
def _recentre(network: CountingNetwork, crops: Tensor) -> None:
    """Gives each batch norm the statistics of these crops, and a scale and shift that undo them.
    The answers stay as they were, and no longer jump when training begins."""

    def adopt(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        assert norm.running_mean is not None and norm.running_var is not None
        variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
        gains = norm.weight / (norm.running_var + norm.eps).sqrt()
        norm.bias.add_(gains * (mean - norm.running_mean))
        norm.weight.copy_(gains * (variance + norm.eps).sqrt())
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)

    norms = (each for each in network.modules() if isinstance(each, nn.BatchNorm2d))
    hooks = [norm.register_forward_pre_hook(adopt) for norm in norms]
    network.eval()(crops)
    for hook in hooks:
        hook.remove()


@torch.no_grad()
def _add_classes(layer: nn.Linear, old_top: int, top: int) -> None:
    """The new classes begin by sharing the old last one equally. Where there are fewer, the last
    begins as the first of those that it takes in."""
    rows = [*(min(row, old_top - 1) for row in range(top)), *range(old_top, layer.out_features)]
    biases = layer.bias[rows]
    biases[old_top - 1 : top] -= math.log(max(top - old_top, 0) + 1)
    layer.weight, layer.bias = nn.Parameter(layer.weight[rows]), nn.Parameter(biases)
    layer.out_features = len(rows)
