"""Writes the trained networks as ONNX files, side by side."""

from __future__ import annotations

import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
from onnxruntime import quantization

from ...geometry.space import Array
from ...interpreter.diagram import channels, recogniser
from ...interpreter.diagram.features import CANDIDATES, FEATURES
from ...interpreter.diagram.models import ASSIGNMENT_FILE, PAGE_OUTPUTS, SHIPPED, TEXT_FILE


def export_page(network: torch.nn.Module, folder: Path, typical: torch.Tensor, notes: dict[str, str]) -> Path:
    """It takes a picture of any size on the grid, and holds the notes on how all three were trained.

    `typical` is a batch of training pictures, by which it is quantised.
    """
    rows, columns = (channels.GRID * torch.export.Dim(name, min=2, max=256) for name in ("rows", "columns"))
    pixels = torch.zeros(1, 4 * channels.GRID, 6 * channels.GRID, 3, dtype=torch.uint8)
    model = _traced(network, pixels, {1: rows, 2: columns}, ["pixels", *PAGE_OUTPUTS])
    return _write(_quantised(model, torch.split(typical, 1)), folder / SHIPPED.name, notes)


def export_text(network: torch.nn.Module, folder: Path, typical: torch.Tensor) -> None:
    """It takes strips whose width is any multiple of `WIDTH_STEP`, and is quantised by the `typical` ones."""
    strips = torch.zeros(2, recogniser.HEIGHT, recogniser.WIDTH, 3, dtype=torch.uint8)
    free = {0: torch.export.Dim("texts"), 2: recogniser.WIDTH_STEP * torch.export.Dim("steps", min=2, max=64)}
    _write(
        _quantised(_traced(network, strips, free, ["strips", "characters"]), torch.split(typical, 4)),
        folder / TEXT_FILE,
        {},
    )


def export_assignment(network: torch.nn.Module, folder: Path) -> None:
    features = torch.zeros(2, CANDIDATES, FEATURES)
    _write(
        _traced(network, features, {0: torch.export.Dim("signs")}, ["clues", "options"]), folder / ASSIGNMENT_FILE, {}
    )


class _Inputs(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, name: str, batches: Sequence[torch.Tensor]) -> None:
        self._feeds = ({name: batch.numpy()} for batch in batches)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._feeds, None)


def folded(model: onnx.ModelProto) -> onnx.ModelProto:
    """The model with each kernel's reshaping and normalisation folded into its convolution."""
    with tempfile.TemporaryDirectory() as scratch:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(Path(scratch, "folded.onnx"))
        onnxruntime.InferenceSession(model.SerializeToString(), options)
        return onnx.load(options.optimized_model_filepath)


def _quantised(model: onnx.ModelProto, typical: Sequence[torch.Tensor]) -> onnx.ModelProto:
    """The model in 8 bits, which a CPU runs nearly twice as fast. The convolutions that give its outputs stay exact."""
    with tempfile.TemporaryDirectory() as scratch:
        model, small = folded(model), Path(scratch, "small.onnx")
        nodes = model.graph.node
        hidden: set[str] = set()  # all that leads to a convolution
        for node in reversed(nodes):
            if node.op_type == "Conv" or hidden & set(node.output):
                hidden.update(node.input)
        logging.disable(logging.WARNING)  # it advises the folding that has just been done
        try:
            quantization.quantize_static(
                model,
                small,
                _Inputs(model.graph.input[0].name, typical),
                op_types_to_quantize=["Conv", "Add", "Relu", "Resize"],
                nodes_to_exclude=[n.name for n in nodes if n.op_type in ("Conv", "Add") and n.output[0] not in hidden],
                per_channel=True,
                reduce_range=True,  # AVX2 saturates on 8-bit weights
                activation_type=quantization.QuantType.QUInt8,
            )
        finally:
            logging.disable(logging.NOTSET)
        return onnx.load(small)


def _traced(network: torch.nn.Module, example: torch.Tensor, free: dict[int, Any], names: list[str]) -> onnx.ModelProto:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.cpu().eval(),
            (example,),
            input_names=names[:1],
            output_names=names[1:],
            dynamic_shapes=(free,),
            verbose=False,
        )
    assert program is not None
    return program.model_proto


def _write(model: onnx.ModelProto, path: Path, notes: dict[str, str]) -> Path:
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        del part.metadata_props[:]  # the exporter's notes hold this machine's paths
    onnx.helper.set_model_props(model, notes)
    onnx.save(model, path)
    return path
