"""Loads the translator's files, and runs the encoder and decoder of each of its networks."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from ...errors import InputError
from .inputs import Piece
from .lexicon import Lexicon
from .tokens import TOKENS, Step
from .word_pieces import WordPieces

SHIPPED = Path(__file__).with_name("weights")
ENCODER, DECODER, TRAINING = "encoder-{}.onnx", "decoder-{}.onnx", "training.json"

Floats = NDArray[np.float32]
Memory = dict[str, Floats]


class Member:
    """One network of the ensemble."""

    def __init__(self, folder: Path, number: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # every question has its own shape
        options.log_severity_level = 4
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(os.fspath(folder / name.format(number)), options, ["CPUExecutionProvider"])
            for name in (ENCODER, DECODER)
        )

    def encode(self, pieces: Sequence[Piece]) -> tuple[Memory, Floats]:
        """What the decoder needs of a question, and its empty cache for one beam."""
        names = [output.name for output in self._encoder.get_outputs()]
        memory = dict(zip(names, self._encoder.run(None, {"pieces": np.array([pieces], np.int64)}), strict=True))
        layers, _, heads, _, size = memory["keys"].shape
        return memory, np.zeros((layers, 2, 1, heads, 0, size), np.float32)

    def decode(self, steps: Sequence[Step], used: Floats, past: Floats, memory: Memory) -> tuple[Floats, Floats]:
        """For each beam, the probability of each next token; and the cache, one step longer."""
        inputs = {"steps": np.array(steps, np.int64)[:, None], "used": used[:, None], "past": past}
        chances, cache = self._decoder.run(None, inputs | memory)
        return chances, cache


class Model:
    """It keeps nothing of a question and starts no threads, so threads and forked workers may share one."""

    def __init__(self, folder: Path) -> None:
        try:
            training = json.loads((folder / TRAINING).read_bytes())
            self.lexicon = Lexicon(training["words"], frozenset(training["readings"]))
            self.word_pieces = WordPieces(training["pieces"])
            self.members = [Member(folder, number) for number in range(training["members"])]
        except Exception:  # the errors of ONNX Runtime have no other base class
            raise InputError(f"{folder}: cannot be loaded as a translator") from None
        if tuple(training["tokens"]) != TOKENS:
            raise InputError(f"{folder}: not a translator made by this version's `planecdl train`")


@cache
def load_model(folder: Path = SHIPPED) -> Model:
    return Model(folder)
