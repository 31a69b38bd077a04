"""Builds figures by ruler and compass, following every branch at once.

Each step solves an equation for one length, direction or unknown, or puts a vector where two of its loci meet.
Where no step is forced, something is chosen at random. Equations that no step used may then fail to hold, and
such figures are only starts for a numerical search.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

import numpy as np

from .anatomy import is_rational, triangle_of
from .branches import UNIT_VARIABLE, Branches, NoBranchLeft
from .conditions import Conditions
from .constraints import Constraints
from .loci import NEGLIGIBLE, Indeterminate, Locus, crossed, intersections, never_coincide
from .placement import Condition, Group, Placement
from .polar import Opaque, PolarVector
from .sampling import offsets, one_of_each_column, random_points
from .space import Array, Space
from .terms import Term, length

_LONGEST_RUN = 6  # of the lines whose parts are added up
_SAME_VALUE = 1e-12


class Built(NamedTuple):
    """Figures as rows of variables, and what is known about those that were not built.

    Attributes:
        lineages: A number for each figure. Those that share one may have all but their last choice in common.
        complete: No other figure fits, but for turning these round.
        forced: The goal had its one value before anything was chosen, so every figure gives the same.
        regular: No step would have lost its hold on a point or a length, whatever had been chosen. So every figure
            that fits comes from some choices.
    """

    x: Array
    lineages: Array
    complete: bool = False
    forced: bool = False
    regular: bool = False


def build(problem: Conditions, samples: int, rng: np.random.Generator) -> Built:
    """Every figure that a problem allows, or about `samples` random ones where it leaves a choice.

    Random points fall near those that the goal relates them to, since it changes fastest there.
    """
    space = problem.space
    none = Built(np.zeros((0, space.width)), np.zeros(0))
    try:
        builder = _Builder(problem.constraints, space, problem.quantities, samples, rng)
    except Opaque:
        return none
    try:
        builder.start(problem.size)
        while builder.solve_equations() or builder.place_vector() or builder.choose():
            problem.check_time()
        x, lineages = builder.figures()
    except NoBranchLeft:
        x, lineages = none.x, none.lineages
    if builder.polar.left_out_roots:
        return Built(x, lineages)
    return Built(x, lineages, builder.branches.complete, builder.forced, builder.regular)


class _Builder:
    """Decides on the steps. Each of `solve_equations`, `place_vector` and `choose` returns whether it took any."""

    def __init__(
        self, constraints: Constraints, space: Space, measured: Sequence[Term], samples: int, rng: np.random.Generator
    ) -> None:
        self.constraints, self.space, self.measured, self.rng = constraints, space, measured, rng
        self.branches = Branches(constraints, space, measured, samples, rng)
        self.polar = self.branches.polar
        self.placement = Placement(self.branches, space)
        self.forced = self.regular = False
        self._tried: set[object] = set()

    def start(self, size: float) -> None:
        """Fix the figure's scale, and then how it is turned, each by a side from which much else follows."""
        branches, polar, vectors = self.branches, self.polar, self.placement.vectors
        uses = [0] * polar.count
        for mask in branches.equations.values():
            while mask:
                uses[variable := mask.bit_length() - 1] += 1
                mask ^= 1 << variable
        sides = [v for v in vectors if v.length in polar.nonzero]
        if not sides or (uses[UNIT_VARIABLE] and not self._only_sets_scale(uses, sides)):
            branches.set(UNIT_VARIABLE, 1 / size)
            self._solve_for_lengths()
        if sides and not any(branches.known >> v.length & 1 for v in vectors):
            branches.known &= ~(1 << UNIT_VARIABLE)
            self._tried.clear()
            branches.set(max(sides, key=lambda v: (uses[v.length], uses[v.direction])).length, 1)
            self._solve_for_lengths()
        known = [v for v in vectors if branches.known >> v.length & 1]
        if sides := [v for v in known if min(polar.table[v.length].tolist()) > NEGLIGIBLE]:
            most = max(uses[v.direction] for v in sides)
            branches.set(polar.in_most_triangles([v for v in sides if uses[v.direction] == most], sides).direction, 0)
        elif not vectors and len(self.placement.open) == 1:  # the two spare points of a problem of pure algebra
            branches.parts[:], self.placement.open[:] = 1, 0
        for variable, _ in polar.signs.values():
            signs = np.array([[1.0], [-1.0]]).repeat(branches.count, 1)
            branches.set(variable, branches.branch(signs, signs != 0))

    def _only_sets_scale(self, uses: Sequence[int], sides: Sequence[PolarVector]) -> bool:
        """Whether just one length is given, and nothing follows from it. The figure is then better scaled last."""
        if uses[UNIT_VARIABLE] > 1:
            return False
        (mask,) = (mask for mask in self.branches.equations.values() if mask >> UNIT_VARIABLE & 1)
        given = mask.bit_length() - 1
        return mask.bit_count() == 2 and uses[given] == 1 and any(uses[v.length] for v in sides if v.length != given)

    def _solve_for_lengths(self) -> None:
        """Solve equations one at a time, and then those together that are linear in lengths and unknowns."""
        branches, polar, runs = self.branches, self.polar, self.constraints.layout.runs
        while self.solve_equations():
            pass
        if branches.count > 1:
            return
        others = polar.directions | sum(1 << variable for variable, _ in polar.signs.values())
        pending = [term for term, mask in branches.equations.items() if mask & ~branches.known and not mask & others]
        pending = [term for term in pending if is_rational(term)]
        if not pending:
            return
        used = reduce(or_, map(polar.variables, pending)) | branches.known
        for run in (run for run in runs if len(run) <= _LONGEST_RUN):
            # Adding up a line's parts tells something only where two of them are known or in an equation.
            if len([ends for ends in combinations(run, 2) if used >> polar.vector(ends).length & 1]) > 1:
                pending += [length((a, b)) + length((b, c)) - length((a, c)) for a, b, c in combinations(run, 3)]
        if len(pending) < 2:
            return
        missing = reduce(or_, map(polar.variables, pending)) & ~branches.known
        for variable, value in polar.solve_linear(pending, missing).items():
            branches.assign(variable, np.array([[value]]))
        while self.solve_equations():
            pass

    def solve_equations(self) -> bool:
        """Solve each equation that has one variable left."""
        branches = self.branches
        before = branches.known
        for term, mask in list(branches.equations.items()):
            missing = mask & ~branches.known
            if missing.bit_count() == 1 and term not in self._tried:
                self._tried.add(term)
                variable = missing.bit_length() - 1
                try:
                    branches.assign(variable, self.polar.solve(term, variable))
                except Indeterminate:
                    continue
                del branches.equations[term]
                self.regular = self.regular and self.polar.always_fixes(term, variable)
        return branches.known != before

    def place_vector(self) -> bool:
        """Place a vector whose length and direction are known, or else one that has two loci."""
        placement, known = self.placement, self.branches.known
        for group in placement.groups:
            if (group.variables & known).bit_count() < 2:
                continue
            rays = (group.variables & known & self.polar.directions).bit_count()
            if rays > 1 and not self.branches.complete and self._place_by_loci(group):
                return True
            for i, share in group.shares.items():
                v = placement.vectors[i]
                if known >> v.length & known >> v.direction & 1:
                    placement.place(group, (placement.root(group, i) + self.polar.complex_value(v) / share)[None])
                    return True
        unused = reduce(or_, self.branches.equations.values(), 0) & ~known
        return any(self._place_by_loci(g) for g in placement.groups if g.variables & unused or len(g.shares) > 1)

    def _place_by_loci(self, group: Group) -> bool:
        for pair in combinations(self.placement.conditions(group), 2):
            if pair not in self._tried:
                self._tried.add(pair)
                try:
                    first, second = self.placement.locus(group, pair[0]), self.placement.locus(group, pair[1])
                    regular = self.regular and self._always_cross(pair, first, second)
                    if isinstance(pair[0], Term) and isinstance(pair[1], Term):  # each may have several branches
                        first = crossed(first)
                    self.placement.place(group, intersections(first, second).reshape(-1, self.branches.count), pair)
                except Indeterminate:
                    continue
                self.regular = regular
                return True
        return False

    def _always_cross(self, pair: Sequence[Condition], first: Locus, second: Locus) -> bool:
        """Whether two loci would be different curves whatever had been chosen."""
        directions = {self.placement.vectors[each[0]].direction for each in pair if isinstance(each, tuple)}
        if directions in self._corners:
            return True
        return all(map(self._is_curve, pair)) and never_coincide(first, second)

    def _is_curve(self, condition: Condition) -> bool:
        """Whether a condition would confine a point to a curve whatever had been chosen.

        A known length or direction does. An equation between two vectors holds everywhere if they are chosen equal.
        """
        return isinstance(condition, tuple)

    @cached_property
    def _corners(self) -> set[frozenset[int]]:
        """The pairs of directions that a strict bound keeps apart, as two sides of a triangle."""
        corners: set[frozenset[int]] = set()
        for a, b, c in filter(None, map(triangle_of, self.constraints.positives)):
            sides = [v.direction for ends in ((a, b), (b, c), (c, a)) if (v := self.polar.between(*ends))]
            corners.update(map(frozenset, combinations(sides, 2)))
        return corners

    def choose(self) -> bool:
        """Choose one thing at random: an unknown that ties equations together, or else a point of some locus."""
        branches, groups = self.branches, self.placement.groups
        scalars = [i for i in reversed(self.polar.scalars.values()) if not branches.known >> i & 1]
        if not scalars and not groups:
            return False
        if branches.complete or groups:
            self._start_sampling()
        unmet = [missing for mask in branches.equations.values() if (missing := mask & ~branches.known)]
        tying = [i for i in scalars if sum(missing >> i & 1 for missing in unmet if missing.bit_count() == 2) > 1]
        if tying or not groups:
            variable = (tying or scalars)[0]
            values = offsets(branches.count, self.rng)
            values[::4] = 1 / values[::4]
            branches.assign(variable, (np.abs(values) / 3 if variable == UNIT_VARIABLE else 3 * values)[None])
        else:
            # What equations bear on comes first, so that they are used rather than left over.
            self._place_at_random(sorted(groups, key=lambda g: -len([m for m in unmet if m & g.variables])))
        return True

    def _place_at_random(self, groups: Sequence[Group]) -> None:
        placement, count = self.placement, self.branches.count
        for group in groups:
            for condition in placement.conditions(group):
                try:
                    locus, regular = placement.locus(group, condition), self.regular and self._is_curve(condition)
                    points = random_points(locus, placement.roots(group), self._typical_lengths, self.rng)
                    placement.place(group, points.reshape(-1, count), [condition])
                except Indeterminate:
                    continue
                self.regular = regular
                return
        group = placement.groups[0]
        step = 2 * offsets(count, self.rng) * np.exp(1j * math.pi * self.rng.random(count))
        near = one_of_each_column(placement.roots(group), self.rng)
        placement.place(group, (near + step * self._typical_lengths())[None])

    def _start_sampling(self) -> None:
        if self.branches.complete:
            self.placement.drop_misfits()
            self.branches.drop_misfits()
            self.forced, self.regular = bool(self.measured) and all(map(self._is_fixed, self.measured)), True
        self.branches.replicate()

    def _is_fixed(self, term: Term) -> bool:
        """Whether a term has a value already, and the same one in all the figures."""
        try:
            if self.polar.variables(term) & ~self.branches.known:
                return False
        except Opaque:
            return False
        values = np.ravel(self.polar.value(term)).tolist()
        return all(math.isclose(value, values[0], rel_tol=_SAME_VALUE) for value in values)

    def _typical_lengths(self) -> Array:
        """For each figure, one of the lengths that are known."""
        if not (known := [v.length for v in self.placement.vectors if self.branches.known >> v.length & 1]):
            return np.ones(self.branches.count)
        lengths = one_of_each_column(self.polar.table.take(known, 0), self.rng)
        lengths[lengths <= NEGLIGIBLE] = 1
        return lengths

    def figures(self) -> tuple[Array, Array]:
        """The finished figures, each scaled to size 1, and their lineages."""
        branches, first = self.branches, len(self.placement.vectors)
        # No term relates some parts of the figure, so they go anywhere. Only an opaque term could tell.
        loose = np.count_nonzero(np.abs(still_open := self.placement.open[first:]) > NEGLIGIBLE)
        if loose:
            self._start_sampling()
        coordinates, table = branches.parts[first:].T.copy(), self.polar.table
        if loose:
            coordinates += self.rng.standard_normal((*coordinates.shape, 2)) @ [1, 1j] @ still_open
        flat = coordinates.view(float)
        scale = np.sqrt(len(self.space.points) / np.vecdot(flat, flat))[:, None]
        x = np.concatenate([flat * scale, table[1 : len(self.polar.scalars)].T, np.log(table[:1].T * scale)], axis=1)
        finite = np.isfinite(x)
        kept = slice(None) if np.count_nonzero(finite) == x.size else finite.all(1)
        return x[kept], branches.lineages[kept]
