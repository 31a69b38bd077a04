"""Runs the page network, and lists the points, letters and signs that it sees."""

from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...geometry.space import Array
from . import maps
from .models import PAGE_OUTPUTS, open_model
from .signs import Sign

_POINT_FLOOR, _LETTER_FLOOR, _SIGN_FLOOR = 0.1, 0.1, 0.16
_MOST = 60


@dataclass(frozen=True)
class Detection:
    """Positions are complex, in the pixels of the network's input with y pointing down.

    For each label, `letters` and `suffixes` hold log-probabilities, and `targets` is where its point should be.
    """

    points: Array
    point_scores: Array
    labels: Array
    targets: Array
    label_scores: Array
    letters: Array
    suffixes: Array
    signs: list[Sign]
    fine: Array

    @property
    def printed(self) -> Array:
        """Where the book's own letters plainly are."""
        stamped = self.suffixes.argmax(1) == maps.SUFFIXES.index(maps.STAMPED)
        return np.asarray(self.labels[(self.label_scores > 0.3) & ~stamped])

    @property
    def lines(self) -> Array:
        return np.asarray(self.fine[maps.LINE])

    @property
    def circles(self) -> Array:
        return np.asarray(self.fine[maps.CIRCLE])


class Detector:
    def __init__(self, model: Path) -> None:
        self._session = open_model(model, PAGE_OUTPUTS)

    def __call__(self, pixels: Array) -> Detection:
        fine, coarse, signs = (output[0] for output in self._session.run(None, {"pixels": pixels[None]}))
        fine = _sigmoid(fine)
        points, point_scores, _ = _peaks(fine[maps.POINT], _POINT_FLOOR)
        places, label_scores, (ys, xs) = _peaks(_sigmoid(coarse[maps.LETTER_HERE]), _LETTER_FLOOR)
        cells = coarse[:, ys, xs].T.astype(float)
        return Detection(
            points * maps.FINE_STRIDE,
            point_scores,
            places * maps.COARSE_STRIDE,
            _middles(ys, xs) + cells[:, maps.OFFSET] @ [1, 1j] * maps.OFFSET_UNIT,
            label_scores,
            _log_softmax(cells[:, maps.WHICH_LETTER]),
            _log_softmax(cells[:, maps.WHICH_SUFFIX]),
            _signs(signs),
            fine,
        )


def _middles(ys: Array, xs: Array) -> Array:
    return np.asarray((xs + 0.5 + 1j * (ys + 0.5)) * maps.COARSE_STRIDE)


def _signs(output: Array) -> list[Sign]:
    """The likeliest first. A long text can have two peaks, and keeps the higher."""
    found: list[Sign] = []
    for kind, heat in enumerate(_sigmoid(output[maps.SIGN_HERE])):
        if heat.max() > _SIGN_FLOOR:
            _, scores, (ys, xs) = _peaks(heat, _SIGN_FLOOR)
            for cell, middle, score in zip(output[:, ys, xs].T, _middles(ys, xs), scores, strict=True):
                sign = _sign(kind, cell.astype(float), complex(middle), float(score))
                found += [sign] * all(other.kind != kind or other.gap(sign.centre) for other in found)
    return sorted(found, key=lambda sign: -sign.score)[:_MOST]


def _sign(kind: int, cell: Array, middle: complex, score: float) -> Sign:
    x, y, width, height = cell[maps.BOX].tolist()
    centre = middle + complex(x, y) * maps.OFFSET_UNIT
    size = complex(math.exp(min(width, 4)), math.exp(min(height, 4))) * maps.OFFSET_UNIT
    if kind != maps.TEXT:
        return Sign(kind, centre, size, centre, strokes=int(cell[maps.STROKES].argmax()) + 1, score=score)
    placings, roles = (_log_softmax(cell[None, part])[0] for part in (maps.PLACING, maps.ROLE))
    tip, led = centre + complex(*cell[maps.TIP]) * maps.OFFSET_UNIT, math.exp(placings[maps.LEADER])
    return Sign(kind, centre, size, tip, int(placings.argmax()), score=score, roles=tuple(roles.tolist()), led=led)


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
