"""Finds figures that satisfy a set of constraints, by damped Gauss-Newton steps from random starts."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..cdl import Call, Problem, Symbol
from ..cdl.syntax import walk
from .constraints import Constraints, Reading
from .figure import Figure, figure_of
from .layout import Layout
from .system import SIZE, Array, Space, System
from .terms import ONE, UNIT, Term

FITS = 1e-20  # the sum of squared residuals below which a figure fits; figures are of size 1
COINCIDE = 1e-6
import os
T = eval(os.environ.get("T", "{}"))


class OutOfTime(Exception):
    """The deadline passed during a search."""


@dataclass(frozen=True)
class Effort:
    """How hard to search. Bounds start with a wide margin, which unfolds a figure, and end with `finest`."""

    starts: int
    steps: int
    finest: float
    enough: int


class Construction:
    """The search for one set of constraints. Figures are rows of variables: see `Space`."""

    def __init__(self, problem: Problem, reading: Reading, deadline: float = math.inf) -> None:
        self.problem, self.reading, self.deadline = problem, reading, deadline
        self.constraints = constraints = Constraints(Layout(problem), reading is Reading.DIRECTED, reading is not Reading.UNDIRECTED)
        for statement in problem.construction:
            constraints.add(statement)
        outline = len(constraints.zeros)
        for statement in problem.facts:
            constraints.add(statement)
        goal = problem.goal
        constraints.directed = T.get("gd", False)  # the direction in which a goal is named must not choose among figures
        self.quantities = [constraints.measure(arg) for arg in goal.args] if goal and goal.name != "Relation" else []
        constraints.unknowns |= {n.name: None for n in (walk(goal) if goal else ()) if isinstance(n, Symbol)}
        self.space = _space(constraints)
        zeros = [_levelled(term) for term in constraints.zeros] + [Term({SIZE: 0.5, ONE: -0.5})]
        bounds = constraints.positives + [_levelled(term) for term in constraints.non_negatives]
        self._system = System(zeros + bounds, self.space)
        self._zeros, self._strict = len(zeros), len(zeros) + len(constraints.positives)
        self._facts = slice(outline, len(zeros) - 1)
        self._margins = np.zeros((len(zeros) + len(bounds), 1))
        self._margins[self._zeros : self._strict] = 1
        self._ceiling = np.zeros_like(self._margins)
        self._ceiling[: self._zeros] = np.inf
        self._damping = np.ones(self.space.width)
        self._damping[self.space.coordinates : -1] = T.get("ud", 0.03)
        self.closest: tuple[float, Array] | None = None

    def search(self, effort: Effort, rng: np.random.Generator) -> Array:
        """The figures that fit, from fresh random starts."""
        space = self.space
        x = rng.normal(size=(effort.starts, space.width))
        x[:, : space.coordinates] *= math.sqrt(len(space.points) / max(space.coordinates, 1))
        x[:, space.coordinates : -1] = 1.2 * x[:, space.coordinates : -1] + 1.2
        x[:, -1] = 0.3 * x[:, -1] - math.log(_typical_length(self.constraints.zeros))
        with np.errstate(all="ignore"):
            for _ in range(T.get("s1", 5)):
                x = x + self._step(self._normal_equations(x, T.get("m1", 0.7), facts=False), T.get("mu1", 0.06))
            return self.settle(x, effort, T.get("m2", 0.3))

    def settle(self, x: Array, effort: Effort, margin: float) -> Array:
        """The figures that fit, of those reached from `x`."""
        found: list[Array] = []
        count, last, grace = 0, np.full(len(x), np.inf), T.get("grace", 3)
        for step in range(effort.steps):
            equations = self._normal_equations(x, max(margin, effort.finest))
            cost = equations[:, -1, -1]
            margin *= T.get("rho", 0.6)
            done = cost < FITS
            drop = done | ~np.isfinite(cost)
            if margin < effort.finest * 20 and step % 4 == 0:
                drop |= cost > T.get("stall", 0.9) * last
                last = cost
            x = x + self._step(equations, T.get("mu", 0.02))  # for a figure that fits, a last polish
            if drop.any():
                found.append(x[done])
                count += len(found[-1])
                x, last = x[~drop], last[~drop]
            grace -= count >= effort.enough
            if not len(x) or grace < 0:
                break
        T["steps"] = T.get("steps", 0) + step
        figures = np.concatenate(found) if found else x[:0]
        return figures[self._untangled(figures)]

    def _normal_equations(self, x: Array, margin: float, facts: bool = True) -> Array:
        """JᵀJ, Jᵀr and rᵀr of each figure, in one matrix."""
        if time.perf_counter() > self.deadline:
            raise OutOfTime
        rows = self._system(x)
        residuals = rows[..., -1]
        # A bound pushes towards twice its margin but rests once past it, so that it is crossed in finite time.
        residuals -= margin * self._margins
        active = residuals < self._ceiling
        if not facts:
            active[self._facts] = False
        residuals -= (T.get("over", 0.7) * margin) * self._margins
        rows *= (active | np.isnan(residuals))[..., None]
        return np.asarray(rows.transpose(1, 2, 0) @ rows.transpose(1, 0, 2))

    def _step(self, equations: Array, caution: float) -> Array:
        # Damping by the residual bounds a step far from a solution and vanishes near one.
        damping = caution * equations[:, -1, -1:] ** T.get("pw", 1) + 1e-11
        width = self.space.width
        equations.reshape(len(equations), -1)[:, : -1 : width + 2] += damping * self._damping
        try:
            return np.asarray(-np.linalg.solve(equations[:, :width, :width], equations[:, :width, width:])[..., 0])
        except np.linalg.LinAlgError:  # slopes so steep that they swamp the damping
            return np.asarray(-equations[:, :width, width] / np.trace(equations, axis1=1, axis2=2)[:, None])

    def free_directions(self, x: Array) -> Array:
        """For one figure, the ways in which it can move with its equations still holding, to first order."""
        _, sizes, directions = np.linalg.svd(self._system(x[None])[: self._zeros, 0, :-1])
        return directions[np.count_nonzero(sizes > 1e-7) :]

    def satisfies(self, x: Array, claim: Call) -> Array:
        """Which figures a statement holds in, whichever way round it names things."""
        return np.asarray(_errors(claim, self.constraints.layout, self.space, x) < COINCIDE)

    def _untangled(self, x: Array) -> Array:
        """Which figures have no polygon that crosses itself."""
        good = np.ones(len(x), bool)
        for polygon in self.constraints.polygons if len(x) else ():
            good &= np.abs(np.abs(self.turns(x, polygon).sum(1)) - math.tau) < 1e-3
        return good

    def turns(self, x: Array, polygon: Sequence[str]) -> Array:
        """How far a polygon turns left at each corner, in each figure."""
        corners = self.space.positions(x)[:, [self.space.points[p] for p in (*polygon, *polygon[:2])]]
        sides = np.diff(corners)
        return np.angle(sides[:, 1:] * sides[:, :-1].conj())

    def figure(self, x: Array) -> Figure:
        """One row of variables as a figure, in the problem's own units."""
        at = dict(zip(self.space.points, (self.space.positions(x) / math.exp(x[-1])).tolist(), strict=True))
        return figure_of(self.problem, self.constraints.layout, at)

    def distinct(self, x: Array) -> Array:
        """Which figures have all their named points apart."""
        points = self.space.positions(x)[:, : len(self.constraints.layout.points)]
        gaps = np.abs(points[:, :, None] - points[:, None]) + np.eye(points.shape[1])
        return np.asarray(gaps.min((1, 2), initial=1) > COINCIDE)


def misfit(statement: Call, at: Mapping[str, complex]) -> float:
    """How far some points are from satisfying a statement about them, where their spread is 1."""
    layout = Layout(Problem(text=(statement,)))
    if layout.circles or not all(p in at for p in layout.points):
        return math.inf
    points = np.array([at[p] for p in layout.points])
    space = Space({p: i for i, p in enumerate(layout.points)}, np.eye(len(points)), ())
    return float(_errors(statement, layout, space, np.append((points / points.std()).view(float), 0)[None])[0])


def _errors(claim: Call, layout: Layout, space: Space, x: Array) -> Array:
    """The largest error in each figure, of all that a statement requires."""
    needs = Constraints(layout, directed=False)
    needs.add(claim)
    with np.errstate(all="ignore"):
        values = System([*map(_levelled, needs.zeros), *needs.positives, *needs.non_negatives], space)(x)[..., -1]
    zeros, bounds = np.split(values, [len(needs.zeros)])
    linear = _linear_rows(needs, space.points) @ space.positions(x).T
    return np.asarray(np.abs(np.concatenate([zeros, np.minimum(bounds, 0), linear])).max(0, initial=0))


def _space(constraints: Constraints) -> Space:
    layout = constraints.layout
    names = layout.points + [p for c in layout.circles for p in (layout.centre(c), layout.rim(c))]
    # Two spare points give a problem of pure algebra a figure of size 1.
    points = {name: i for i, name in enumerate(dict.fromkeys(names if len(names) > 1 else [*names, "1st", "2nd"]))}
    centroid = np.ones((1, len(points)))  # it stays at the origin
    _, sizes, directions = np.linalg.svd(np.concatenate([_linear_rows(constraints, points), centroid]))
    return Space(points, directions[np.count_nonzero(sizes > 1e-9) :].T, tuple(constraints.unknowns))


def _linear_rows(constraints: Constraints, points: dict[str, int]) -> Array:
    rows = np.zeros((len(constraints.linear), len(points)))
    for row, (these, those) in zip(rows, constraints.linear, strict=True):
        for group, sign in ((these, 1), (those, -1)):
            for p in group:
                row[points[p]] += sign / len(group)
    return rows


def _levelled(term: Term) -> Term:
    """An equation scaled so that its geometry, or else its algebra, has weights of about 1."""
    sizes = [abs(w) for atom, w in term.weights.items() if len(atom) > 2 and isinstance(atom[1], tuple) and w]
    sizes = sizes or [abs(w) for atom, w in term.weights.items() if atom not in (ONE, UNIT) and w]
    size = max(sizes, default=max(1.0, *map(abs, term.weights.values())))
    return Term({atom: weight / size for atom, weight in term.weights.items()})


def _typical_length(zeros: Sequence[Term]) -> float:
    """About how large the figure is in the problem's units, judged by the lengths and areas that are given."""
    sizes = []
    for term in zeros:
        given = [abs(w) for atom, w in term.weights.items() if atom == UNIT or atom[0] == "mul"]
        if term.degree > 0 and given and max(given) > 0:
            rest = sum(abs(w) for w in term.weights.values()) - max(given)
            sizes.append((max(given) / (rest or 1)) ** (1 / term.degree))
    return max(sizes, default=10.0) * T.get("tl", 0.4)
