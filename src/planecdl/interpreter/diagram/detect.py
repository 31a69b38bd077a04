"""Runs the diagram network, and lists the points and letters that it sees."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime

from ...errors import InputError
from ...geometry.space import Array
from . import maps

SHIPPED = Path(__file__).with_name("reader.onnx")
_POINT_FLOOR, _LETTER_FLOOR = 0.1, 0.1
_MOST = 60


@dataclass(frozen=True)
class Detection:
    """Positions are complex, in the pixels of the network's input with y pointing down.

    For each label, `letters` and `suffixes` hold log-probabilities, and `targets` is where its point should be.
    """

    points: Array
    point_scores: Array
    targets: Array
    label_scores: Array
    letters: Array
    suffixes: Array
    lines: Array
    circles: Array


def open_model(model: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a batch runs one process on each core
    options.enable_mem_pattern = False  # every picture has its own shape
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(os.fspath(model), options, ["CPUExecutionProvider"])
    except Exception:  # ONNX Runtime's errors share no other base class
        raise InputError(f"{model}: cannot be loaded as an ONNX model") from None


class Detector:
    def __init__(self, model: Path = SHIPPED) -> None:
        self._session = open_model(model)
        if [output.name for output in self._session.get_outputs()] != ["fine", "coarse"]:
            raise InputError(f"{model}: not a diagram network made by `planecdl train`")

    def __call__(self, pixels: Array) -> Detection:
        fine, coarse = (output[0] for output in self._session.run(None, {"pixels": pixels[None]}))
        fine = _sigmoid(fine)
        points, point_scores, _ = _peaks(fine[maps.POINT], _POINT_FLOOR)
        _, label_scores, (ys, xs) = _peaks(_sigmoid(coarse[maps.LETTER_HERE]), _LETTER_FLOOR)
        cells = coarse[:, ys, xs].T.astype(float)
        targets = (xs + 0.5 + 1j * (ys + 0.5)) * maps.COARSE_STRIDE + cells[:, maps.OFFSET] @ [1, 1j] * maps.OFFSET_UNIT
        letters, suffixes = (_log_softmax(cells[:, part]) for part in (maps.WHICH_LETTER, maps.WHICH_SUFFIX))
        strokes = fine[maps.LINE], fine[maps.CIRCLE]
        return Detection(points * maps.FINE_STRIDE, point_scores, targets, label_scores, letters, suffixes, *strokes)


def brightness(strokes: Array, positions: Array) -> Array:
    """A fine map at some positions, interpolated."""
    height, width = strokes.shape
    x = np.clip(positions.real / maps.FINE_STRIDE - 0.5, 0, width - 1.001)
    y = np.clip(positions.imag / maps.FINE_STRIDE - 0.5, 0, height - 1.001)
    left, top = x.astype(np.intp), y.astype(np.intp)
    x, y, flat, at = x - left, y - top, strokes.ravel(), top * width + left
    upper, lower = flat[at] * (1 - x) + flat[at + 1] * x, flat[at + width] * (1 - x) + flat[at + width + 1] * x
    return np.asarray(upper * (1 - y) + lower * y)


def _sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * logits))


def _log_softmax(logits: Array) -> Array:
    return np.asarray(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))


_AROUND = np.array([(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)])


def _peaks(heat: Array, floor: float) -> tuple[Array, Array, tuple[Array, Array]]:
    """The highest local maxima: their centres of mass in cells, their heights, and their cells."""
    ys, xs = (index + 1 for index in np.nonzero(heat[1:-1, 1:-1] > floor))
    patches = heat[ys[:, None] + _AROUND[:, 0], xs[:, None] + _AROUND[:, 1]].astype(float)
    tops = np.flatnonzero(patches.argmax(1) == 4)
    tops = tops[np.argsort(-patches[tops, 4], kind="stable")[:_MOST]]
    ys, xs, patches = ys[tops], xs[tops], patches[tops]
    weights = patches - patches.min(1, keepdims=True) + 1e-9
    shifts = weights @ (_AROUND[:, 1] + 1j * _AROUND[:, 0]) / weights.sum(1)
    return xs + 0.5 + 1j * (ys + 0.5) + 1.35 * shifts, patches[:, 4], (ys, xs)
