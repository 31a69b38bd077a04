"""One problem's equations and bounds, and the two ways to figures that fit them.

`Construction.build` uses ruler and compass. `Construction.search` takes damped Gauss-Newton steps from a batch of
starts. A figure is a row of variables: see `Space`.
"""

from __future__ import annotations

import math
import time
from collections.abc import Set
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..cdl import Points, Problem, Symbol
from ..cdl.syntax import walk
from ..errors import OutOfTime
from . import compass
from .constraints import Constraints, Orientation
from .figure import Figure, figure_of
from .layout import Layout
from .space import Array, pairs, space_for
from .starts import has_several_roots, has_unknown, most_promising, scattered, typical_length, unfolded
from .system import SIZE, System, combined
from .terms import ONE, UNIT, Term
from .winding import Fan, fans, is_simple, overwound, turns

# Figures are of size 1.
FITS = 1e-20  # the sum of squared residuals below which a figure fits
COINCIDE = 1e-6  # points closer than this are one point
FINEST = 1e-5  # the least margin by which a numerical search keeps a bound
FREE = 1e-7  # a direction in which the equations change by less than this is free

_THINNEST = 1e-7  # the least margin by which a figure that is built keeps a bound
_POLE = 1e13  # a bound this large has no value, like the slope of a vertical line
_NEARLY_FITS = 1e-4
_ROUNDING = 4e-15  # of a residual, beside its slope
_POLISHED = _ROUNDING**2 / 4
_WORST_ERROR = 1e-4  # of a figure's variables, where its curves only touch
_NO_SLOPE = 1e-12  # an equation that is flatter than this holds by construction
_LARGE_UNKNOWN = 100
_PROBE = 1e-6  # the step of a finite difference
_NEARBY = 0.4
_SAMPLES_PER_START, _LEAST_STARTS = 8, 6
_OUTLINE_STEPS = 4  # taken on ConsCDL alone, which unfolds a random start before the facts pull at it
_OUTLINE_DAMPING, _DAMPING = 0.06, 0.02  # as shares of the cost
_POLISHING_STEPS = 12
_LINEAR_IN_ANGLES = ("turn", "unknown", "one")
_SHRINK = 0.6  # of the margins, at each step
_PATIENCE = 7  # steps for a start that was placed with care to come near a figure
_GRACE = 2  # steps for the slower starts, once there are enough figures
_STALLED = 0.9  # a start is given up where four steps leave this share of its cost


@dataclass(frozen=True)
class Effort:
    """How hard to search: from how many random `starts`, for how many `steps`, until how many figures are `enough`.

    Bounds start with a wide margin, which keeps a figure open, and end with `finest`. With `outline`, random starts are
    first fitted to ConsCDL alone, and only their figures count towards enough. With `unfold`, half of them are laid
    out face by face.
    """

    starts: int
    steps: int
    finest: float
    enough: int
    unfold: bool = False
    outline: bool = True


class Drafts(NamedTuple):
    """What ruler and compass gave: figures that fit, and starts that may lead to others.

    Where it is `complete`, there are no other figures.
    """

    figures: Array
    starts: Array
    complete: bool


class Construction:
    """The search for one problem's figures. The angles in `reflex` may pass 180°; with `convex`, no polygon's may."""

    def __init__(
        self,
        problem: Problem,
        orientation: Orientation,
        deadline: float = math.inf,
        reflex: Set[Points] = frozenset(),
        convex: bool = False,
    ) -> None:
        self.problem, self.orientation, self.deadline = problem, orientation, deadline
        layout = Layout(problem)
        layout.given_reflex |= reflex
        self.constraints = constraints = Constraints(layout, orientation)
        for statement in problem.construction:
            constraints.add(statement)
        outline, facts = len(constraints.zeros), problem.facts
        algebra = {fact: None for fact in facts if fact.name.startswith("Equa") and has_unknown(fact)}
        for statement in facts:
            if not algebra or statement not in algebra:
                constraints.add(statement)
        size = typical_length(constraints.zeros[outline:])
        for statement in algebra:
            constraints.add(statement)
        self._size = size or typical_length(constraints.zeros[outline:]) or 4.0
        self._far = any(map(has_several_roots, algebra))
        self.quantities = self._measure_goal()
        for polygon in constraints.polygons if convex else ():
            constraints.convex(*polygon)
        self.space = space_for(constraints)

        self.equations = [term.levelled() for term in constraints.zeros] + [Term({SIZE: 0.5, ONE: -0.5})]
        self._zeros, self._facts = len(self.equations), slice(outline, len(self.equations) - 1)
        self._compile()
        # Facts that are linear in directed angles, with one length to set the scale, seldom allow a second solution.
        curved = [t for t in self.equations[self._facts] if any(a[0] not in _LINEAR_IN_ANGLES for a in t.weights)]
        scale_alone = len(curved) < 2 and all(UNIT in term.weights for term in curved)
        self.simple = scale_alone and orientation is Orientation.DIRECTED and not self._far
        self._has_products = any(a[0] in ("mul", "div", "pow") for t in self.equations for a in t.weights)

    def _measure_goal(self) -> list[Term]:
        if (goal := self.problem.goal) is None:
            return []
        constraints, stated = self.constraints, len(self.constraints.positives)
        # Neither the direction in which a goal is named nor that it names a length may choose the figure.
        if constraints.orientation is Orientation.DIRECTED:
            constraints.orientation = Orientation.FACES
        quantities = [constraints.measure(arg) for arg in goal.args if goal.name != "Relation"]
        if not any(getattr(node, "name", "").startswith(("Area", "Perimeter")) for node in walk(goal)):
            added = constraints.positives[stated:]
            constraints.positives[stated:] = [term for term in added if next(iter(term.weights))[0] != "length"]
        constraints.unknowns |= {n.name: None for n in walk(goal) if isinstance(n, Symbol) and n.name != "pi"}
        return quantities

    def with_bound(self, term: Term) -> Construction:
        """The same search, for only the figures in which a term is positive."""
        narrowed = copy(self)
        narrowed.constraints = copy(self.constraints)
        narrowed.constraints.positives = [*self.constraints.positives, term.levelled()]
        narrowed._compile()
        return narrowed

    def _compile(self) -> None:
        self.bounds = self.constraints.positives + [term.levelled() for term in self.constraints.non_negatives]
        self._system = System(self.equations + self.bounds, self.space)
        self._strict = slice(self._zeros, self._zeros + len(self.constraints.positives))
        self._dead_ends: list[float] = []

    def conditions(self, x: Array) -> tuple[Array, Array, Array]:
        """The equations, the strict bounds and the other bounds: for each, in each figure, its slopes and its value."""
        self.check_time()
        with np.errstate(all="ignore"):
            rows = self._system(x)
        return rows[: self._zeros], rows[self._strict], rows[self._strict.stop :]

    def residuals(self, x: Array) -> tuple[Array, Array, Array]:
        """The same without the slopes."""
        self.check_time()
        values = self._system.values(x)
        return values[: self._zeros], values[self._strict], values[self._strict.stop :]

    def check_time(self) -> None:
        if time.perf_counter() > self.deadline:
            raise OutOfTime

    def build(self, samples: int, rng: np.random.Generator) -> Drafts:
        """Follow every branch of a construction by ruler and compass, with `samples` figures where it has a choice."""
        x, complete = compass.build(
            self.constraints, self.space, self.quantities, self._size, samples, rng, self.check_time
        )
        if not len(x):
            return Drafts(x, x, complete)
        with np.errstate(all="ignore"):
            zeros, strict, closed = self.residuals(x)
            thinnest = self._thinnest(strict)
            proper = (thinnest > _THINNEST) & self.untangled(x)
            missed = _squared(np.minimum(closed, 0)) if len(closed) else 0
            cost = _squared(zeros) + missed
            allowed = FITS if complete else np.maximum(_fitting_cost(thinnest), 10 * _ROUNDING**2)
            fits = proper & (cost < allowed)
            doubtful = proper & ~fits & (cost < _NEARLY_FITS)
            if self._has_products:
                doubtful |= fits & (cost > _ROUNDING**2)
            if np.count_nonzero(doubtful):
                fits[doubtful] = self._fit_but_for_rounding(x[doubtful], (allowed - missed + 0 * cost)[doubtful])
            if np.count_nonzero(fits) == len(x):
                return Drafts(x, x[:0], complete)
            cost += _squared(np.minimum(strict, 0))
        others = ~fits & (cost > 0) & (cost < (_NEARLY_FITS**3 if complete else math.inf))
        if complete or np.count_nonzero(proper & others):
            others &= proper
        starts = most_promising(x[others], cost[others], self.space)
        return Drafts(x[fits], starts[: max(samples // _SAMPLES_PER_START, _LEAST_STARTS)], complete)

    def _thinnest(self, strict: Array) -> Array:
        """The least margin by which each figure keeps its strict bounds, as a length."""
        margins = np.maximum(strict, 0)
        margins[margins > _POLE] = 0
        for i, term in enumerate(self.constraints.positives):
            if term.degree > 1:
                margins[i] **= 1 / term.degree
        return np.asarray(margins.min(0, initial=1))

    def _fit_but_for_rounding(self, x: Array, allowed: Array) -> Array:
        """Which figures cost less than is allowed, given that a steep equation is rounded in proportion."""
        zeros = self.conditions(x)[0]
        steepness = np.sqrt(np.vecdot(slopes := zeros[..., :-1] * np.maximum(np.abs(x), 1), slopes))
        fits = _squared(zeros[..., -1] / np.maximum(steepness, 1)) < allowed
        return np.asarray(fits & _near_roots(zeros, FREE) if self._has_products else fits)

    def search(self, effort: Effort, rng: np.random.Generator, starts: Array | None = None) -> Array:
        """The figures that fit, from fresh random starts, and from any other `starts`."""
        space = self.space
        x = scattered(space, effort.starts, self._size, self._far, rng)
        # Wide margins find the roomy figure quickly, and narrow ones a cramped second solution.
        room = 0.05 ** (np.arange(effort.starts) / effort.starts) * min(1, 4 / math.sqrt(len(space.points)))
        if effort.unfold:
            x[::2], room[::2] = unfolded(x[::2], self.constraints.layout, space, rng), 0.002
        with np.errstate(all="ignore"):
            for _ in range(_OUTLINE_STEPS if effort.outline else 0):
                x = x - self._step(self._normal_equations(x, 0.7 * room, 0.7 * room, facts=False), _OUTLINE_DAMPING)
        if starts is not None:
            x, room = np.concatenate([x, starts]), np.concatenate([room, np.zeros(len(starts))])
        return self.settle(x, effort, 0.3 * room)

    def settle(self, x: Array, effort: Effort, margins: Array) -> Array:
        """The figures that fit, of those reached from `x`.

        A start with no margin is one that was placed with care: it keeps the finest margin, and is waited for.
        """
        found, count, grace, last = [x[:0]], 0, _GRACE, np.full(len(x), np.inf)
        finest = np.where(margins > 0, effort.finest, FINEST)
        fits = _fitting_cost(finest)
        with np.errstate(all="ignore"):
            for step in range(effort.steps):
                margin = np.maximum(margins * _SHRINK**step, finest)
                equations = self._normal_equations(x, margin, margin - finest)
                cost = equations[:, -1, -1]
                drop = done = cost < fits
                if step % 4 == 0 and _SHRINK**step < 100 * effort.finest:
                    stalled, last = ~(cost < _STALLED * last) & ~done, cost
                    self._dead_ends += cost[stalled].tolist()
                    drop = done | stalled
                x = x - self._step(equations, _DAMPING)  # for a figure that fits, a last polish
                if drop.any():
                    found.append(x[done])
                    count += int(np.count_nonzero(done & (margins > 0) if effort.outline else done))
                    x, last, margins, finest, fits = (each[~drop] for each in (x, last, margins, finest, fits))
                grace -= count >= effort.enough
                hopeless = not sum(map(len, found)) and step >= effort.steps // 2 and len(x) <= effort.starts // 4
                promising = (margins == 0) & (cost[~drop] < _NEARLY_FITS if step >= _PATIENCE else True)
                if not len(x) or ((grace < 0 or hopeless) and not promising.any()):
                    break
        figures = np.concatenate(found)
        if self._has_products and len(figures):
            figures = figures[_near_roots(self.conditions(figures)[0], _WORST_ERROR / 10)]
        return figures[self.untangled(figures)]

    def polish(self, x: Array) -> Array:
        """Figures made more exact. Where two curves only touch, each step merely halves the error."""
        best, least = x.copy(), np.full(len(x), np.inf)
        with np.errstate(all="ignore"):
            for _ in range(_POLISHING_STEPS):
                equations = self._normal_equations(x, 0, 0)
                better = ((cost := equations[:, -1, -1]) < least) & (least > _POLISHED)
                best[better], least[better] = x[better], cost[better]
                if (least <= _POLISHED).all():
                    break
                x = x - self._step(equations, _DAMPING, floor=1e-15)
        return best

    def _normal_equations(self, x: Array, margins: Array | float, closed: Array | float, facts: bool = True) -> Array:
        """JᵀJ, Jᵀr and rᵀr of each figure, in one matrix. `margins` are for strict bounds, `closed` for the others."""
        self.check_time()
        system, zeros = self._system, self._zeros
        atoms, table = system.atoms(x)
        values = system.weights.dot(atoms)
        values[self._strict] -= margins
        if self.constraints.non_negatives:
            values[self._strict.stop :] -= closed
        # A bound pushes well past its margin but rests once there, so that it is crossed in finite time.
        resting = values >= 0
        resting[:zeros] = False
        values[self._strict] -= 0.7 * margins
        if not facts:
            resting[self._facts] = True
        used = (~resting).any(1).nonzero()[0]
        rows = combined(system.weights.take(used, 0), table)
        rows[..., -1] = values.take(used, 0)
        rows[resting.take(used, 0)] = 0
        return np.asarray(rows.transpose(1, 2, 0) @ rows.transpose(1, 0, 2))

    def _step(self, equations: Array, caution: float, floor: float = 1e-11) -> Array:
        # Damping by the residual bounds a step far from a solution and vanishes near one.
        width, damping = self.space.width, caution * equations[:, -1, -1:] + floor
        diagonal = equations.reshape(len(equations), -1)[:, : -1 : width + 2]
        if self.space.unknowns:
            # An unknown may be of any size, so it is damped against its own slope.
            damping = damping.repeat(width, 1)
            own = damping[:, self.space.coordinates : -1]
            own[:] = np.minimum(0.03 * own, 0.02 * diagonal[:, self.space.coordinates : -1]) + 1e-200
        diagonal += damping
        try:
            return np.asarray(np.linalg.solve(equations[:, :width, :width], equations[:, :width, width:])[..., 0])
        except np.linalg.LinAlgError:  # slopes so steep that they swamp the damping
            return np.asarray(equations[:, :width, width] / np.trace(equations, axis1=1, axis2=2)[:, None])

    def nearly_fitted(self) -> bool:
        """Whether a start failed by so little that the figure may be a very thin one."""
        return any(cost < _NEARLY_FITS for cost in self._dead_ends)

    def same_dead_end(self) -> bool:
        """Whether the best failure was reached again and again, so that more starts would hardly do better."""
        costs = sorted(cost for cost in self._dead_ends if math.isfinite(cost))
        return len(costs) > 3 and costs[3] < 1.3 * costs[0]

    def free_directions(self, x: Array) -> Array:
        """For one figure, the ways in which it can move with its equations still holding, to first order."""
        slopes, scales = self._levelled_slopes(x[None])
        _, sizes, directions = np.linalg.svd(slopes[0])
        free = directions[np.count_nonzero(sizes > FREE) :]
        return free if scales.max() == 1 else np.linalg.qr((free * scales[0]).T)[0].T

    def _levelled_slopes(self, x: Array) -> tuple[Array, Array]:
        """Each figure's Jacobian with rows of length 1, by variables in units of `scales`; and those."""
        scales = np.where(np.abs(x) > _LARGE_UNKNOWN, np.abs(x), 1)[:, None]
        slopes = np.nan_to_num(self.conditions(x)[0][..., :-1].transpose(1, 0, 2)) * scales
        sizes = np.linalg.norm(slopes, axis=2, keepdims=True)
        return slopes / np.where(sizes > _NO_SLOPE, sizes, 1), scales

    def nearby_solutions(self, x: Array) -> Array:
        """Starts for second solutions that lie close to some figures, as when two curves cross at a small angle.

        Along the direction in which the equations change least, they follow a parabola, which has a second root.
        """
        slopes = np.nan_to_num(self.conditions(x)[0][..., :-1].transpose(1, 0, 2))
        lefts, sizes, rights = np.linalg.svd(slopes, full_matrices=False)
        least = np.arange(len(x)), np.count_nonzero(sizes > FREE, axis=1) - 1
        left, size, right = lefts.transpose(0, 2, 1)[least], sizes[least], rights[least]
        ahead = self.conditions(x + _PROBE * right)[0][..., :-1].transpose(1, 0, 2)
        with np.errstate(all="ignore"):
            distance = -2 * size * _PROBE / (np.einsum("be,bev,bv->b", left, ahead, right) - size)
        near = np.abs(distance) < _NEARBY
        return np.asarray(x[near] + distance[near, None] * right[near])

    def errors(self, x: Array, rows: Array) -> Array:
        """How far some quantities may be from their values in the exact figures. `rows` has their slopes and values."""
        zeros = np.nan_to_num(self.conditions(x)[0].transpose(1, 0, 2))
        scales = np.maximum(np.abs(x), 1)[:, None]
        slopes, gradients = zeros[..., :-1] * scales, np.nan_to_num(rows[..., :-1].transpose(1, 0, 2)) * scales
        sizes, steepness = np.maximum(np.linalg.norm(slopes, axis=2), 1), np.linalg.norm(gradients, axis=2)
        residuals = 8 * np.abs(zeros[..., -1]) / sizes + _ROUNDING
        errors = np.abs(gradients @ np.linalg.pinv(slopes / sizes[..., None], rtol=1e-11)) @ residuals[..., None]
        errors = np.minimum(errors[..., 0], _WORST_ERROR * steepness) + _ROUNDING * steepness
        return np.asarray(errors.T + _ROUNDING * np.abs(rows[..., -1]))

    @cached_property
    def fans(self) -> list[Fan]:
        return [] if self.orientation is Orientation.UNDIRECTED else fans(self.problem.construction)

    def untangled(self, x: Array) -> Array:
        """Which figures have no polygon that crosses itself, and no faces that close up after winding twice."""
        good = np.asarray(np.isfinite(x).all(1))
        if len(x) and (self.constraints.polygons or self.fans):
            positions, index = self.space.positions(x), self.space.points
            for polygon in self.constraints.polygons:
                good &= is_simple(positions[:, [index[p] for p in polygon]])
            for fan in self.fans:
                if fan.closed:
                    good &= ~overwound(fan, positions, index)
        return good

    def gaps(self, x: Array) -> Array:
        """The least distance between two named points, or two circles, in each figure."""
        layout, positions = self.constraints.layout, self.space.positions(x)
        gaps = _distances(positions[:, : len(layout.points)]).min(0, initial=1)
        if len(layout.circles) < 2:
            return np.asarray(gaps)
        centres, rims = (
            positions[:, [self.space.points[point(c)] for c in layout.circles]] for point in (layout.centre, layout.rim)
        )
        apart = _distances(centres) + _distances(np.abs(rims - centres))
        return np.asarray(np.minimum(gaps, apart.min(0)))

    def flat_corners(self, x: Array) -> Array:
        """Which figures have a polygon that runs straight on at one of its corners."""
        positions, flat = self.space.positions(x), np.zeros(len(x), bool)
        for polygon in self.constraints.polygons:
            flat |= np.abs(turns(positions[:, [self.space.points[p] for p in polygon]])).min(1) < FINEST
        return flat

    def distinct(self, x: Array) -> Array:
        """Which figures have all their named points, and their circles, apart."""
        return self.gaps(x) > COINCIDE

    def points(self, x: Array) -> dict[str, complex]:
        """Where one figure's points and centres are, in the problem's own units."""
        return dict(zip(self.space.points, (self.space.positions(x) / math.exp(x[-1])).tolist(), strict=True))

    def named_points(self, x: Array) -> dict[str, complex]:
        """The same for only the points that the problem names."""
        at = self.points(x)
        return {name: at[name] for name in self.constraints.layout.points}

    def figure(self, x: Array) -> Figure:
        """One row of variables as a figure, in the problem's own units."""
        return figure_of(self.problem, self.constraints.layout, self.points(x))


def _squared(residuals: Array) -> Array:
    """The sum of squares in each column."""
    return np.asarray(np.vecdot(residuals.T, residuals.T))


def _fitting_cost(thinnest: Array) -> Array:
    """The cost below which a figure this thin fits. A flattened triangle misses by only the square of its height."""
    return np.asarray(np.minimum(FITS, 1e-4 * thinnest**4))


def _near_roots(zeros: Array, distance: float) -> Array:
    """Which figures lie within a distance of each equation's root. A product of small factors is small far from it."""
    slopes = np.abs(zeros[..., :-1]).max(-1)
    return np.asarray((np.abs(zeros[..., -1]) <= distance * slopes + _ROUNDING).all(0))


def _distances(points: Array) -> Array:
    """The distance between each two points. A figure is a row of the points, and a column of the result."""
    first, second = pairs(points.shape[1])
    return np.asarray(np.abs(points.T.take(first, 0) - points.T.take(second, 0)))
