"""The figures that were found for a problem, and what can be measured on them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..cdl import Call
from .anatomy import magnitude, subterms
from .checking import shortfalls
from .conditions import COINCIDE, FINEST
from .construct import Construction, Effort
from .sensitivity import errors, free_directions
from .space import Array
from .system import System

_NUDGE = Effort(starts=4, steps=40, finest=FINEST, enough=4)
_PLAINLY_TRUE, _PLAINLY_FALSE = 1e-13, 1e-3  # by how much a statement misses, in a figure of size 1

NUDGE_STEP = 0.05
FLAT_ROUNDING = 1e-8  # how far off a measure may be in the flattest random figures


@dataclass(frozen=True)
class Fits:
    """Figures that fit a problem, as rows of variables. Where they are `complete`, there are no others.

    They are `telling` where the goal cannot vary without varying among them.
    """

    construction: Construction
    x: Array
    complete: bool = False
    telling: bool = False

    @cached_property
    def _goal(self) -> System:
        return System(self.construction.quantities, self.construction.space)

    def measure(self, x: Array | None = None) -> Array:
        """The goal's quantities in each figure: for each, its derivatives and then its value."""
        with np.errstate(all="ignore"):
            return self._goal(self.x if x is None else x)

    def magnitudes(self, x: Array, values: Array) -> Array:
        """The size of the parts that add up to the first quantity's `values`, which is what rounding acts on."""
        quantity = self.construction.quantities[0]
        if not any(len(term.weights) > 1 for term in subterms(quantity)):
            return np.abs(values)
        with np.errstate(all="ignore"):
            return np.asarray(np.abs(System([magnitude(quantity)], self.construction.space).values(x)[0]))

    def satisfy(self, claim: Call) -> Array:
        """Which of the figures a statement holds in, as exactly as they are known."""
        construction = self.construction
        layout, space = construction.constraints.layout, construction.space
        worst = np.abs(shortfalls(claim, layout, space, self.x)[..., -1]).max(0, initial=0)
        holds = worst < _PLAINLY_TRUE
        if (doubtful := ~holds & (worst < _PLAINLY_FALSE)).any():
            x = self.x[doubtful] if self.complete else construction.polish(self.x[doubtful])
            rows = shortfalls(claim, layout, space, x)
            rounding = _PLAINLY_TRUE / np.clip(10 * construction.gaps(x), COINCIDE, 1)
            holds[doubtful] = (np.abs(rows[..., -1]) <= errors(construction, x, rows) + rounding).all(0)
            if not self.complete and holds.mean() > 0.5:  # the others are so flat that rounding shows
                holds |= worst < FLAT_ROUNDING
        return np.asarray(holds)

    def free_slope(self, index: int, slope: Array) -> Array | None:
        """The part of a slope along which one figure is free to move, to first order; None where there is none."""
        if self.complete:
            return None
        free = free_directions(self.construction, self.x[index])
        push = free.T @ (free @ slope)
        return push if push @ push > 1e-12 * (slope @ slope) else None

    def nudged(self, index: int, push: Array) -> Array:
        """The figures that fit after one is pushed a little, either way."""
        steps = NUDGE_STEP * np.array([[1], [-1], [0.1], [-0.1]]) * push / np.linalg.norm(push)
        return settled_from(self.construction, self.x[index] + steps)

    def jostled(self, figure: Array) -> Array:
        """The figures that fit after one is pushed a little in random directions."""
        steps = np.random.default_rng(0).standard_normal((_NUDGE.starts, len(figure)))
        return settled_from(self.construction, figure + NUDGE_STEP * steps / math.sqrt(len(figure)))


def settled_from(construction: Construction, starts: Array) -> Array:
    """The figures that fit, of those reached from starts that lie near some."""
    return construction.settle(starts, _NUDGE, np.zeros(len(starts))) if len(starts) else starts
