"""The variables that stand for a figure."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import LimitError
from .constraints import Constraints

Array = NDArray[Any]

MAX_POINTS = 100
MAX_UNKNOWNS = 100


@dataclass(frozen=True)
class Space:
    """A figure's variables are pairs of coordinates, then the unknowns, then the logarithm of the unit of length.

    Each point is a fixed mix (a row of `basis`) of the coordinate pairs, so linear facts hold by construction.
    """

    points: Mapping[str, int]
    basis: Array
    unknowns: tuple[str, ...]

    @cached_property
    def coordinates(self) -> int:
        return 2 * int(self.basis.shape[1])

    @cached_property
    def width(self) -> int:
        return self.coordinates + len(self.unknowns) + 1

    def positions(self, x: Array) -> Array:
        """The points of each figure, as complex numbers."""
        return np.asarray(x[..., : self.coordinates].dot(self._spread).view(complex))

    @cached_property
    def _spread(self) -> Array:
        """The basis, for both axes at once."""
        spread = np.zeros((self.coordinates, 2 * len(self.points)))
        spread[0::2, 0::2] = spread[1::2, 1::2] = self.basis.T
        return spread


def distances(points: Array) -> Array:
    """The distance between each two points. A figure is a row of the points, and a column of the result."""
    first, second = _pairs(points.shape[1])
    return np.asarray(np.abs(points.T.take(first, 0) - points.T.take(second, 0)))


@cache
def _pairs(count: int) -> tuple[Array, ...]:
    """The first and the second index of each pair among so many things."""
    return np.triu_indices(count, 1)


def space_for(constraints: Constraints) -> Space:
    """The fewest variables that leave the linear facts true and the centroid at the origin."""
    layout = constraints.layout
    if len(layout.points) + len(layout.circles) > MAX_POINTS:
        raise LimitError(f"the figure has more than the limit of {MAX_POINTS} points and circles")
    if len(constraints.unknowns) > MAX_UNKNOWNS:
        raise LimitError(f"the problem has more than the limit of {MAX_UNKNOWNS} unknowns")
    names = layout.points + layout.unnamed_points
    # Two spare points give a problem of pure algebra a figure of size 1.
    points = {name: i for i, name in enumerate(dict.fromkeys(names if len(names) > 1 else [*names, "1st", "2nd"]))}
    basis = _null_space(linear_rows(constraints, points).tobytes(), len(points))
    return Space(points, basis, tuple(constraints.unknowns))


@lru_cache(maxsize=256)
def _null_space(rows: bytes, count: int) -> Array:
    """The mixes of so many points that add up to zero, and that the rows of a matrix take to zero."""
    _, sizes, directions = np.linalg.svd(np.vstack([np.frombuffer(rows).reshape(-1, count), np.ones(count)]))
    basis = directions[np.count_nonzero(sizes > 1e-9) :].T.copy()
    basis.flags.writeable = False
    return basis


def linear_rows(constraints: Constraints, points: Mapping[str, int]) -> Array:
    """The linear facts, as mixes of the points that must be zero."""
    rows = np.zeros((len(constraints.linear) + len(constraints.weighted), len(points)))
    for row, (these, those) in zip(rows, constraints.linear, strict=False):
        for group, sign in ((these, 1), (those, -1)):
            for p in group:
                row[points[p]] += sign / len(group)
    for row, weights in zip(rows[len(constraints.linear) :], constraints.weighted, strict=True):
        row[[points[p] for p in weights]] = list(weights.values())
    return rows
