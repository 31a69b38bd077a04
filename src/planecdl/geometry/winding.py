"""What equations and bounds cannot say: that an outline does not cross itself, and that faces do not overlap."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..cdl import Call, Points
from ..cdl.canonical import walk_edges
from .space import Array

_SLACK, _FOLDED = 1e-6, 1e-9  # in radians


class Fan(NamedTuple):
    """Faces side by side round a point, by the far ends of their edges, counter-clockwise."""

    centre: str
    ends: Points

    @property
    def closed(self) -> bool:
        return self.ends[0] == self.ends[-1]


def fans(construction: Sequence[Call]) -> list[Fan]:
    """The fans that have enough faces to wind more than once round their centre."""
    corners: dict[str, dict[str, str]] = defaultdict(dict)
    shapes = [statement.words for statement in construction if statement.name == "Shape"]
    for edges in shapes if len(shapes) > 2 else ():
        for first, second in pairwise(edges[-1:] + edges if walk_edges(edges)[1] else edges):
            if len(first) == len(second) == 2 and first[1] == second[0]:
                corners[first[1]][second[1]] = first[0]
    found = []
    for centre, following in corners.items():
        if len(following) > 2:
            for start in sorted(following, key=set(following.values()).__contains__):
                ends = [start]
                while ends[-1] in following:
                    ends.append(following.pop(ends[-1]))
                found += [Fan(centre, tuple(ends))] * (len(ends) > 3)
    return found


def overwound(fan: Fan, positions: Array, index: Mapping[str, int]) -> Array:
    """In which figures a fan's angles add up to more than a whole turn."""
    spokes = positions.T.take([index[p] for p in fan.ends], 0) - positions[:, index[fan.centre]]
    turned = spokes[1:] * spokes[:-1].conj()
    angles = np.arctan2(turned.imag, turned.real)
    angles[angles < -_SLACK] += math.tau
    return np.asarray(angles.sum(0) > math.tau + _SLACK)


def turns(corners: Array) -> Array:
    """How far polygons turn left at each corner. Each row holds one polygon's corners."""
    sides = corners.take(_following(corners.shape[1]), 1) - corners
    turned = sides.take(_following(corners.shape[1]), 1) * sides.conj()
    return np.asarray(np.arctan2(turned.imag, turned.real))


def _following(count: int) -> list[int]:
    return [*range(1, count), 0]


def is_simple(corners: Array, may_fold: bool = False) -> Array:
    """Which polygons do not cross themselves. Each row holds one polygon's corners.

    One that runs back along a side counts only with `may_fold`.
    """
    bends = turns(corners)
    winding = np.abs(bends.sum(1))
    simple = np.abs(winding - math.tau) < 1e-3
    if np.count_nonzero(folds := np.abs(bends) > math.pi - _FOLDED):
        # Rounding decides which way a fold turns, and so adds or takes away a whole turn.
        folded = folds.any(1)
        simple[folded] = may_fold & (np.abs((bends * ~folds).sum(1)) + math.pi * folds.sum(1) > math.tau - 1e-3)[folded]
    # Two loops can cancel, but only in a polygon that turns both ways.
    if corners.shape[1] > 4 and (suspects := simple & (np.abs(bends).sum(1) > math.tau + 1e-3)).any():
        start = corners[suspects]
        side = (np.roll(start, -1, axis=1) - start)[:, :, None]
        left = (side.conj() * (start[:, None] - start[:, :, None])).imag
        straddles = left * np.roll(left, -1, axis=2) < -1e-12
        simple[suspects] = ~(straddles & straddles.transpose(0, 2, 1)).any((1, 2))
    return np.asarray(simple)


def reflex_corners(corners: Array) -> Array:
    """How many reflex or folded corners each polygon has. Each row holds one polygon's corners."""
    bends = turns(corners)
    return np.asarray(((bends * bends.sum(1, keepdims=True) < -_SLACK) | (np.abs(bends) > math.pi - _FOLDED)).sum(1))
