"""Runs the detector, and lists the points, letters and labels that it finds."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ...geometry.space import Array
from . import channels, tuning
from .labels import Label
from .models import PAGE_OUTPUTS, open_model


@dataclass(frozen=True)
class Detection:
    """Positions are complex, in the pixels of the detector's input with y pointing down."""

    points: Array
    point_scores: Array
    letter_positions: Array
    targets: Array  # where each letter's point should be
    letter_scores: Array
    letter_logps: Array  # for each letter, over `channels.LETTERS`
    suffix_logps: Array  # and over `channels.SUFFIXES`
    labels: list[Label]
    fine: Array  # the maps of points, lines, circles, dots and shading

    @property
    def stamped(self) -> Array:
        """For each letter, whether an annotation tool stamped it over the picture."""
        return np.asarray(self.suffix_logps.argmax(1) == channels.SUFFIXES.index(channels.STAMPED))

    @property
    def printed(self) -> Array:
        """Where the book's own letters plainly are."""
        return np.asarray(self.letter_positions[(self.letter_scores > tuning.CLEAR_LETTER) & ~self.stamped])

    @property
    def capitals(self) -> frozenset[str]:
        """What the clear letters read as."""
        logps = self.letter_logps[self.letter_scores > tuning.CLEAR_LETTER]
        return frozenset(channels.LETTERS[index] for index in logps.argmax(1))

    def has_letter(self, points: Array, score: float) -> Array:
        """For each point, whether a letter of more than some score stands for it."""
        targets = self.targets[self.letter_scores > score]
        return np.asarray(np.abs(points[:, None] - targets).min(1, initial=np.inf) < tuning.LETTER_SPREAD)

    def with_letters(self, points: Mapping[str, complex]) -> Detection:
        """The same with more letters, each sure of its point, in place of any other reading of them."""
        new = np.array(list(points.values()), complex)
        kept = ~np.isin(self.letter_logps.argmax(1), which := [channels.LETTERS.index(name) for name in points])
        kept &= np.abs(self.targets[:, None] - new).min(1, initial=np.inf) > tuning.LETTER_SPREAD

        def sure(indices: list[int], count: int) -> Array:
            return np.asarray(2 * tuning.MIN_LETTER_LOGP * (1 - np.eye(count)[indices]))

        return replace(
            self,
            letter_positions=np.concatenate([self.letter_positions[kept], new]),
            targets=np.concatenate([self.targets[kept], new]),
            letter_scores=np.concatenate([self.letter_scores[kept], np.ones(len(new))]),
            letter_logps=np.concatenate([self.letter_logps[kept], sure(which, len(channels.LETTERS))]),
            suffix_logps=np.concatenate([self.suffix_logps[kept], sure([0] * len(new), len(channels.SUFFIXES))]),
        )

    @property
    def texts(self) -> list[Label]:
        return [label for label in self.labels if label.kind == channels.TEXT]

    @property
    def marks(self) -> list[Label]:
        return [label for label in self.labels if label.kind != channels.TEXT]

    @property
    def lines(self) -> Array:
        return np.asarray(self.fine[channels.LINE])

    @property
    def circles(self) -> Array:
        return np.asarray(self.fine[channels.CIRCLE])


class Detector:
    def __init__(self, model: Path) -> None:
        self._session = open_model(model, PAGE_OUTPUTS)

    def __call__(self, pixels: Array) -> Detection:
        """Find what is in an RGB picture whose sides are multiples of `channels.GRID`."""
        fine, coarse, labels = (output[0] for output in self._session.run(None, {"pixels": pixels[None]}))
        fine = _sigmoid(fine)
        points, point_scores, _ = _peaks(fine[channels.POINT], tuning.POINT_FLOOR)
        places, letter_scores, (ys, xs) = _peaks(_sigmoid(coarse[channels.LETTER_HERE]), tuning.LETTER_FLOOR)
        cells = coarse[:, ys, xs].T.astype(float)
        return Detection(
            points * channels.FINE_STRIDE,
            point_scores,
            places * channels.COARSE_STRIDE,
            _middles(ys, xs) + cells[:, channels.OFFSET] @ [1, 1j] * channels.OFFSET_UNIT,
            letter_scores,
            _log_softmax(cells[:, channels.WHICH_LETTER]),
            _log_softmax(cells[:, channels.WHICH_SUFFIX]),
            _labels(labels),
            fine,
        )


def _middles(ys: Array, xs: Array) -> Array:
    return np.asarray((xs + 0.5 + 1j * (ys + 0.5)) * channels.COARSE_STRIDE)


def _labels(output: Array) -> list[Label]:
    """The likeliest first. A long text can have two peaks, and keeps the higher."""
    found: list[Label] = []
    for kind, heat in enumerate(_sigmoid(output[channels.LABEL_HERE])):
        if heat.max() > tuning.LABEL_FLOOR:
            _, scores, (ys, xs) = _peaks(heat, tuning.LABEL_FLOOR)
            for cell, middle, score in zip(output[:, ys, xs].T, _middles(ys, xs), scores, strict=True):
                label = _label(kind, cell.astype(float), complex(middle), float(score))
                found += [label] * all(other.kind != kind or other.gap(label.centre) for other in found)
    return sorted(found, key=lambda label: -label.score)[: tuning.MAX_PEAKS]


def _label(kind: int, cell: Array, middle: complex, score: float) -> Label:
    x, y, width, height = cell[channels.BOX].tolist()
    centre = middle + complex(x, y) * channels.OFFSET_UNIT
    size = complex(math.exp(min(width, 4)), math.exp(min(height, 4))) * channels.OFFSET_UNIT
    if kind != channels.TEXT:
        return Label(kind, centre, size, centre, strokes=int(cell[channels.STROKES].argmax()) + 1, score=score)
    placings, roles = (_log_softmax(cell[None, part])[0] for part in (channels.PLACING, channels.ROLE))
    tip, leader_chance = (
        centre + complex(*cell[channels.TIP]) * channels.OFFSET_UNIT,
        math.exp(placings[channels.LEADER]),
    )
    return Label(
        kind,
        centre,
        size,
        tip,
        int(placings.argmax()),
        score=score,
        roles=tuple(roles.tolist()),
        leader_chance=leader_chance,
    )


def brightness(strokes: Array, positions: Array) -> Array:
    """Return the values of one of the fine maps at some positions, interpolated."""
    height, width = strokes.shape
    x = np.clip(positions.real / channels.FINE_STRIDE - 0.5, 0, width - 1.001)
    y = np.clip(positions.imag / channels.FINE_STRIDE - 0.5, 0, height - 1.001)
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
    tops = tops[np.argsort(-patches[tops, 4], kind="stable")[: tuning.MAX_PEAKS]]
    ys, xs, patches = ys[tops], xs[tops], patches[tops]
    weights = patches - patches.min(1, keepdims=True) + 1e-9
    shifts = weights @ (_AROUND[:, 1] + 1j * _AROUND[:, 0]) / weights.sum(1)
    return xs + 0.5 + 1j * (ys + 0.5) + tuning.PEAK_SHIFT * shifts, patches[:, 4], (ys, xs)
