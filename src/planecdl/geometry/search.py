"""How much searching a problem gets, and which of the figures found stand for it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..cdl import Problem
from .constraints import Reading
from .construct import Construction, Effort, T
from .system import Array, System

QUICK = Effort(starts=T.get("B", 16), steps=30, finest=2e-3, enough=6)
THOROUGH = Effort(starts=48, steps=70, finest=1e-5, enough=8)
_NUDGE = Effort(starts=1, steps=40, finest=1e-5, enough=99)
_TRUSTED = T.get("tr", 4)  # with fewer figures than this, a second solution is too easily missed


@dataclass(frozen=True)
class Fits:
    """Figures that fit a problem, as rows of variables."""

    construction: Construction
    x: Array

    @cached_property
    def _goal(self) -> System:
        return System(self.construction.quantities, self.construction.space)

    def measure(self, x: Array | None = None) -> Array:
        """The goal's quantities in each figure: for each, its derivatives and then its value."""
        with np.errstate(all="ignore"):
            return self._goal(self.x if x is None else x)

    def nudged(self, index: int, slope: Array) -> Array:
        """Figures that still fit after one figure is pushed along a slope; none where it cannot move that way."""
        free = self.construction.free_directions(self.x[index])
        push = free.T @ (free @ slope)
        if not np.linalg.norm(push) > 1e-6 * np.linalg.norm(slope):
            return self.x[:0]
        steps = np.array([[0.05], [-0.05], [0.005], [-0.005]]) * push / np.linalg.norm(push)
        with np.errstate(all="ignore"):
            return self.construction.settle(self.x[index] + steps, _NUDGE, 0)

    def preferred(self, x: Array) -> Array:
        """Of some figures, those with their points apart, and reflex corners only where the givens force them."""
        x = x[apart] if (apart := self.construction.distinct(x)).any() else x
        reflex = np.zeros(len(x), int)
        for polygon in self.construction.constraints.polygons:
            turns = self.construction.turns(x, polygon)
            reflex += (turns * turns.sum(1, keepdims=True) < -1e-6).any(1)
        return np.asarray(x[reflex == reflex.min()])


def find_figures(
    problem: Problem, deadline: float = math.inf, thorough: bool = True, readings: Sequence[Reading] = ()
) -> Fits | None:
    """Figures that fit by FormalGeo's conventions or, failing that, with things named in either direction."""
    rng = np.random.default_rng(T.get("seed", 0))
    # Without a face, nothing says which way round the figure is drawn, so directions cannot be meant.
    drawn = any(statement.name == "Shape" for statement in problem.construction)
    for reading in readings or (list(Reading)[:T.get("tiers", 3)] if drawn else [Reading.FACES]):
        construction = Construction(problem, reading, deadline)
        x = construction.search(QUICK, rng)
        if thorough and construction.distinct(x).sum() < _TRUSTED:
            T.setdefault("log", []).append((reading.name, len(x), len(x := np.concatenate([x, construction.search(THOROUGH, rng)]))))
        if len(x):
            return Fits(construction, Fits(construction, x).preferred(x))
    return None
