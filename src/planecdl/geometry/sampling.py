"""The random choices of a construction, which must reach cramped figures as well as roomy ones."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from .loci import NEGLIGIBLE, Circle, Locus
from .space import Array

_EXTREME_SHARE = 0.3  # of random numbers, those that are very small or very large
_LEAST, _GREATEST = -4.5, 3.0  # of those, as powers of ten


def random_points(locus: Locus, marks: Array, span: Callable[[], Array], rng: np.random.Generator) -> Array:
    """Random points of a locus. The rows of `marks` are other points, whose projections cut it into pieces.

    A short piece gets as many points as a long one, and some points fall very near a cut. Past the last cut
    of a line, they fall within a few times `span()`, or very far out.
    """
    offset = offsets(marks.shape[1], rng)
    sign, size = np.sign(offset), np.abs(offset)
    within = np.minimum(size, 1 / size)
    if isinstance(locus, Circle):
        spokes = marks - locus.centre[..., None, :]
        cuts = np.arctan2(spokes.imag, spokes.real)
        start = one_of_each_column(cuts, rng)
        room = (((cuts - start[..., None, :]) * sign - NEGLIGIBLE) % math.tau).min(-2) if len(marks) > 1 else math.tau
        return np.asarray(locus.centre + locus.radius * np.exp(1j * (start + sign * room * within)))
    cuts = ((marks - locus.point[..., None, :]) * locus.direction[..., None, :].conj()).real
    start, reach = one_of_each_column(cuts, rng), 2 * span() * size
    if len(marks) > 1:
        ahead = (cuts - start[..., None, :]) * sign
        ahead[ahead <= NEGLIGIBLE] = np.inf
        room = ahead.min(-2)
        reach = np.where(room < np.inf, room * within, reach)
    distance = start + sign * reach
    return np.asarray(locus.point + (np.abs(distance) if locus.is_ray else distance) * locus.direction)


def one_of_each_column(options: Array, rng: np.random.Generator) -> Array:
    """For each figure, which is a column, the entry of a random row."""
    rows, columns = options.shape[-2:]
    if rows == 1:
        return options[..., 0, :]
    return options[..., (rng.random(columns) * rows).astype(int), np.arange(columns)]


def offsets(count: int, rng: np.random.Generator) -> Array:
    """Random numbers between -1 and 1, but for a share of them that ranges over many powers of ten."""
    kind, even = rng.random(count), rng.random(count) * 2 - 1
    extreme = np.exp(kind * (math.log(10) * (_GREATEST - _LEAST) / _EXTREME_SHARE) + math.log(10) * _LEAST)
    return np.where(kind < _EXTREME_SHARE, np.copysign(extreme, even), even)
