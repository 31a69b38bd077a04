"""Writes the trained network as the files that the translator loads."""

from __future__ import annotations

import json
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from ...interpreter.translator import model
from ...interpreter.translator import tokens as t
from ...interpreter.translator.lexicon import Lexicon, learn_lexicon
from ...interpreter.translator.word_pieces import WordPieces
from ...runtime.files import write_file
from .examples import tokenise
from .network import Memory, Network, empty_cache
from .pairs import Pair
from .recipe import Group

_GENERATED_PAIRS = 4000


class _DecoderStep(nn.Module):
    def __init__(self, decoder: nn.Module) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(self, steps: Tensor, used: Tensor, past: Tensor, *memory: Tensor) -> tuple[Tensor, Tensor]:
        chances, cache = self.decoder(steps, used, past, Memory(*memory))
        return chances[:, 0], cache


def export(
    networks: Sequence[Network], word_pieces: WordPieces, groups: Mapping[Group, Sequence[Pair]], folder: Path
) -> Path:
    """Writes each network's encoder and one step of its decoder as int8 ONNX, and returns `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, network in enumerate(networks):
        _export(network.eval(), folder / model.ENCODER.format(number), folder / model.DECODER.format(number))
    lexicon = _lexicon(groups)
    training = {"members": len(networks), "tokens": t.TOKENS, "pieces": word_pieces.vocabulary}
    training |= {"words": lexicon.words, "readings": sorted(lexicon.readings)}
    write_file(folder / model.TRAINING, json.dumps(training))
    return folder


def _export(network: Network, encoder: Path, decoder: Path) -> None:
    pieces, beams = torch.ones(1, 7, 5, dtype=torch.long), 3
    with torch.no_grad():
        memory = network.encoder(pieces)
        steps, used = torch.zeros(beams, 1, 5, dtype=torch.long), torch.zeros(beams, 1, 7)
        past = network.decoder(steps, used, empty_cache(beams), memory)[1]
    along = {"keys": 3, "values": 3, "pointer_keys": 1, "copies": 1, "padding": 3}
    axes = {name: {axis: "pieces"} for name, axis in along.items()}
    _write(network.encoder, {"pieces": pieces}, Memory._fields, axes | {"pieces": {1: "pieces"}}, encoder)
    inputs = {"steps": steps, "used": used, "past": past, **memory._asdict()}
    axes |= {"steps": {0: "beams"}, "used": {0: "beams", 2: "pieces"}, "past": {2: "beams", 4: "written"}}
    _write(_DecoderStep(network.decoder), inputs, ("chances", "cache"), axes, decoder)


def _write(
    module: nn.Module, inputs: dict[str, Tensor], outputs: Sequence[str], axes: dict[str, dict[int, str]], path: Path
) -> None:
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        full = Path(scratch, "full.onnx")
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            full,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=axes,
            dynamo=False,
        )
        # Seven bits keep the sums from overflowing on processors without VNNI, so all give the same result.
        quantize_dynamic(
            full,
            path,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
            op_types_to_quantize=["MatMul", "Gather"],
        )


def _lexicon(groups: Mapping[Group, Sequence[Pair]]) -> Lexicon:
    """Only so many pairs count from each generated group, whose few wordings would drown the written ones."""
    pairs = [
        pair
        for group, pairs in groups.items()
        for pair in (pairs[:: 1 + len(pairs) // _GENERATED_PAIRS] if group in ("template", "figure") else pairs)
    ]
    return learn_lexicon(found for pair in pairs if pair.cdl and (found := tokenise(pair.question, pair.cdl)))
