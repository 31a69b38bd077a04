"""Finds what a dimension line measures: the two points, or the circle, whose extent it runs along."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ...geometry.figure import Figure
from ...geometry.space import Array
from . import maps
from .signs import Sign, reach
from .targets import Target

_BAND, _STEP = 4.0, 3.0  # in pixels: how far the line may pass from its text's middle, and between probes along it
_OFF_MIDDLE = 0.15  # of its length
_INKED = 0.75


def measured(sign: Sign, figure: Figure, ink: Array) -> Target | None:
    """`ink` is what nothing else explains. A circle's diameter is a segment with no points."""
    middle, ink = sign.centre.conjugate(), ink.conj()
    merits: dict[Target, float] = {}
    for target, a, b in _extents(figure):
        way, length = (b - a) / (abs(b - a) or 1), abs(b - a)
        start, gap = (a - middle) / (way or 1), reach(sign.size, way) + 2 * _STEP
        if abs(start.real + length / 2) > _OFF_MIDDLE * length or length < 2 * gap + 4 * _STEP:
            continue
        placed = (ink - middle) / way
        along = placed.real[np.abs(placed.imag) < _BAND]
        ends = [(-along, -start.real), (along, start.real + length)]
        if (within := min(_inked(side, gap, end - _STEP) for side, end in ends)) > _INKED:
            beyond = sum(_inked(side, end + _STEP, end + 4 * _STEP) for side, end in ends)
            # Of extents that fit, the nearest is meant; and a drawn one sooner than one that is not.
            merit = within - 0.4 * beyond - 0.1 * abs(start.imag) / length - 0.2 * (target.between < 0)
            merits[target] = max(merit, merits.get(target, -math.inf))
    return max((target for target in merits if merits[target] > 0.3), key=merits.__getitem__, default=None)


def _extents(figure: Figure) -> Iterator[tuple[Target, complex, complex]]:
    """`between` is -1 for two points that no line joins."""
    for (p, a), (q, b) in combinations(figure.points.items(), 2):
        line = next((line for line in figure.lines if p in line and q in line), None)
        ends = tuple(sorted((p, q), key=line.index)) if line else (p, q)
        yield Target(maps.SEGMENT, ends, abs(line.index(p) - line.index(q)) - 1 if line else -1), a, b
    for name, circle in figure.circles.items():
        for way in (circle.radius, 1j * circle.radius):
            yield Target(maps.SEGMENT, circle=name), circle.centre - way, circle.centre + way


def _inked(along: Array, start: float, end: float) -> float:
    """The share of a stretch that has ink."""
    probes = np.arange(start, end, _STEP)
    return float((np.abs(along - probes[:, None]) < _STEP / 2 + 0.5).any(1).mean()) if len(probes) else 0.0
