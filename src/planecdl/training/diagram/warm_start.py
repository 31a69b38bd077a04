"""Gives a network the weights of an ONNX file, so that training can go on from a reader that has no checkpoint."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from ...errors import InputError
from .export import folded
from .network import Block

_KERNEL_SIZE = 0.12  # the root mean square at which a whole run leaves the kernels; a step's effect is relative to it
_UNTAUGHT = -10.0  # the bias of an output that the file lacks, such as a character that was added since


def load_weights(network: nn.Module, path: Path, typical: Tensor) -> None:
    """Make the network compute what the file does, whether that is in 8 bits or in 32.

    The file has each normalisation folded into its convolution. They are parted again by the `typical` inputs.
    """
    found, layers = list(_convolutions(folded(onnx.load(path)))), {}
    for layer in (module for module in network.modules() if isinstance(module, Block | nn.Conv2d)):
        fitting = [index for index, (kernel, _) in enumerate(found) if _fits(kernel, layer)]
        if not fitting:
            raise InputError(f"{path}: its layers are not those that this version trains")
        layers[layer] = found.pop(max(fitting, key=lambda index: len(found[index][0])))
    with torch.no_grad():
        hooks = [hook for layer, weights in layers.items() for hook in _fill(layer, *weights)]
        network.eval()(typical)
    network.train()
    for hook in hooks:
        hook.remove()


def _fits(kernel: Tensor, layer: Block | nn.Conv2d) -> bool:
    if isinstance(layer, Block):
        return kernel.permute(0, 2, 3, 1).shape == layer.shape
    return kernel.shape[1:] == layer.weight.shape[1:] and len(kernel) <= len(layer.weight)


def _fill(layer: Block | nn.Conv2d, kernel: Tensor, bias: Tensor) -> Iterator[torch.utils.hooks.RemovableHandle]:
    """Set a layer's weights. Yields the hook that sets its normalisation, if it has one, once it sees its inputs."""
    kernel, bias = kernel.to(layer.weight.device), bias.to(layer.weight.device)
    if not isinstance(layer, Block):
        assert layer.bias is not None
        layer.weight.zero_()[: len(kernel)] = kernel
        layer.bias.fill_(_UNTAUGHT)[: len(bias)] = bias
        return
    rows = kernel.permute(0, 2, 3, 1).flatten(1)
    gain = rows.square().mean(1).sqrt().clamp(min=1e-12) / _KERNEL_SIZE
    layer.weight.copy_(rows / gain[:, None])

    def calibrate(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        norm.running_var, norm.running_mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.weight.copy_(gain * (norm.running_var + norm.eps).sqrt())
        norm.bias.copy_(gain * norm.running_mean + bias)

    yield layer.norm.register_forward_pre_hook(calibrate)


def _convolutions(model: onnx.ModelProto) -> Iterator[tuple[Tensor, Tensor]]:
    """Each kernel and bias, after those that feed it, and output by output: the order in which the network has them."""
    constants = {each.name: torch.tensor(to_array(each)) for each in model.graph.initializer}
    makers, seen = {name: node for node in model.graph.node for name in node.output}, set()

    def constant(name: str) -> Tensor:
        if name in constants:
            return constants[name]
        levels, step = (constants[each] for each in makers[name].input[:2])  # quantised symmetrically, by channel
        return levels * step.reshape(-1, *[1] * (levels.ndim - 1))

    def walk(name: str) -> Iterator[tuple[Tensor, Tensor]]:
        if name in makers and name not in seen:
            seen.add(name)
            for source in (node := makers[name]).input:
                yield from walk(source)
            if node.op_type == "Conv":
                yield constant(node.input[1]), constant(node.input[2])

    for output in model.graph.output:
        yield from walk(output.name)
