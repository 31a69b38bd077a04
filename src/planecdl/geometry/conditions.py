"""One problem's equations and bounds, and what else tells a proper figure. A figure is a row of variables."""

from __future__ import annotations

import math
import time
from collections.abc import Set
from copy import copy
from functools import cached_property
from typing import Self

import numpy as np

from ..cdl import Points, Problem, Symbol
from ..cdl.syntax import walk
from ..errors import OutOfTime
from .constraints import Constraints, Orientation
from .figure import Figure, figure_of
from .layout import Layout
from .space import Array, distances, space_for
from .starts import has_several_roots, has_unknown, typical_length
from .system import SIZE, System
from .terms import ONE, UNIT, Term
from .winding import Fan, fans, is_simple, overwound, turns

# Figures are of size 1.
COINCIDE = 1e-6  # points closer than this are one point
FINEST = 1e-5  # the least margin by which a numerical search keeps a bound
ROUNDING = 4e-15  # of a residual, beside its slope

_LINEAR_IN_ANGLES = ("turn", "unknown", "one")


class Conditions:
    """What a problem asks of a figure. The angles in `reflex` may pass 180°; with `convex`, no polygon's may.

    Attributes:
        system: The equations, then the `strict` bounds, then the others. The rows `facts` are not from ConsCDL.
        quantities: The goal's arguments.
        size: About how large the figure is, in the problem's units.
        far: Whether an unknown may have a second root a long way off.
        simple: Whether the facts are linear in directed angles, with one length to set the scale. Such facts seldom
            allow a second solution.
    """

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
        self.size = size or typical_length(constraints.zeros[outline:]) or 4.0
        self.far = any(map(has_several_roots, algebra))
        self.quantities = self._measure_goal()
        for polygon in constraints.polygons if convex else ():
            constraints.convex(*polygon)
        self.space = space_for(constraints)

        self.equations = [term.levelled() for term in constraints.zeros] + [Term({SIZE: 0.5, ONE: -0.5})]
        self.facts = slice(outline, len(self.equations) - 1)
        self._compile()
        curved = [t for t in self.equations[self.facts] if any(a[0] not in _LINEAR_IN_ANGLES for a in t.weights)]
        scale_alone = len(curved) < 2 and all(UNIT in term.weights for term in curved)
        self.simple = scale_alone and orientation is Orientation.DIRECTED and not self.far
        self.has_products = any(a[0] in ("mul", "div", "pow") for t in self.equations for a in t.weights)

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

    def with_bound(self, term: Term) -> Self:
        """The same search, for only the figures in which a term is positive."""
        narrowed = copy(self)
        narrowed.constraints = copy(self.constraints)
        narrowed.constraints.positives = [*self.constraints.positives, term.levelled()]
        narrowed._compile()
        return narrowed

    def _compile(self) -> None:
        self.bounds = self.constraints.positives + [term.levelled() for term in self.constraints.non_negatives]
        self.system = System(self.equations + self.bounds, self.space)
        self.strict = slice(len(self.equations), len(self.equations) + len(self.constraints.positives))
        self.dead_ends: list[float] = []  # the costs at which starts of a search were given up

    def conditions(self, x: Array) -> tuple[Array, Array, Array]:
        """The equations, the strict bounds and the other bounds: for each, in each figure, its slopes and its value."""
        self.check_time()
        with np.errstate(all="ignore"):
            rows = self.system(x)
        return rows[: self.strict.start], rows[self.strict], rows[self.strict.stop :]

    def residuals(self, x: Array) -> tuple[Array, Array, Array]:
        """The same without the slopes."""
        self.check_time()
        values = self.system.values(x)
        return values[: self.strict.start], values[self.strict], values[self.strict.stop :]

    def check_time(self) -> None:
        if time.perf_counter() > self.deadline:
            raise OutOfTime

    @cached_property
    def fans(self) -> list[Fan]:
        return [] if self.orientation is Orientation.UNDIRECTED else fans(self.problem.construction)

    def untangled(self, x: Array) -> Array:
        """Which figures have no polygon that crosses itself, and no faces that close up after winding twice."""
        good = np.asarray(np.isfinite(x).all(1))
        closed = [fan for fan in self.fans if fan.closed]
        if len(x) and (self._loose_polygons or closed):
            positions = self.space.positions(x)
            for corners in self.corners_of_loose_polygons(positions):
                # A face may be written through a point that a fact then puts on one of its sides.
                good &= is_simple(corners, self.constraints.layout.has_shapes).reshape(len(x), -1).all(1)
            for fan in closed:
                good &= ~overwound(fan, positions, self.space.points)
        return good

    def corners_of_loose_polygons(self, positions: Array) -> list[Array]:
        """For each number of corners, a row for each figure and each such polygon that is not kept convex."""
        return [positions.take(flat, 1).reshape(-1, count) for count, flat in self._loose_polygons.items()]

    @cached_property
    def _loose_polygons(self) -> dict[int, list[int]]:
        by_count: dict[int, list[int]] = {}
        for polygon in self.constraints.polygons:
            if not self.constraints.is_kept_convex(polygon):
                by_count.setdefault(len(polygon), []).extend(self.space.points[p] for p in polygon)
        return by_count

    def gaps(self, x: Array) -> Array:
        """The least distance between two named points, or two circles, in each figure."""
        layout, positions = self.constraints.layout, self.space.positions(x)
        gaps = distances(positions[:, : len(layout.points)]).min(0, initial=1)
        if len(layout.circles) < 2:
            return np.asarray(gaps)
        centres, rims = (
            positions[:, [self.space.points[point(c)] for c in layout.circles]] for point in (layout.centre, layout.rim)
        )
        apart = distances(centres) + distances(np.abs(rims - centres))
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
