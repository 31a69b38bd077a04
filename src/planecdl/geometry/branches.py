"""The figures that a construction by ruler and compass has under way, and the conditions that weed them out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from .anatomy import by_third_angle
from .constraints import Constraints
from .inversion import Inverter
from .loci import NEGLIGIBLE
from .polar import PROJECTIONS, Opaque
from .space import Array, Space
from .terms import Term, turn

UNIT_VARIABLE = 0  # the problem's unit of length
MISFIT = 1e-6  # a branch that misses an equation by more than this is dropped

_MOST_BRANCHES = 4  # as a multiple of the number of samples
_LEAST_PER_FAMILY = 8


class NoBranchLeft(Exception):
    """Every figure under way has failed some condition."""


class Side(NamedTuple):
    """A bound on two directions: the second less the first, plus the phase, has a positive sine."""

    first: int
    second: int
    phase: float


class Branches:
    """Each figure is a column of `polar.table`, which holds its variables, and of `parts`.

    `known` is the mask of the variables that have values. `equations` are those not yet used, each with the mask of
    its variables. While the figures are `complete`, nothing was chosen at random and none was left out.
    """

    def __init__(
        self, constraints: Constraints, space: Space, measured: Sequence[Term], samples: int, rng: np.random.Generator
    ) -> None:
        self.samples, self.rng = samples, rng
        self.polar = polar = Inverter(space, constraints.layout.runs)
        self.complete, self.known, self.count = True, 0, 1
        self.equations: dict[Term, int] = {}
        self._sides: list[Side] = []
        self._bounds: list[tuple[Term, int]] = []
        for add, terms in (
            (self._add_strict_bound, constraints.positives),
            (self._add_bound, constraints.non_negatives),
            (self._add_equation, [by_third_angle(term, constraints.positives) for term in constraints.zeros]),
            (polar.variables, measured),
        ):
            for term in terms:
                try:
                    add(term)
                except Opaque:
                    continue
        for _, atom in polar.signs.values():
            self._add_bound(Term({atom: 1.0}) * atom[1])
        polar.table = np.zeros((polar.count + 1, 1))
        polar.table[:-1] = np.nan
        # The known part of each vector, and then of each coordinate.
        self.parts = np.zeros((len(polar.vectors) + space.basis.shape[1], 1), complex)
        self._families: Array | None = None  # figures of one family took the same branches

    def _add_bound(self, term: Term) -> None:
        self._bounds.append((term, self.polar.variables(term)))

    def _add_strict_bound(self, term: Term) -> None:
        atom, weight = next(iter(term.weights.items()))
        if len(term.weights) > 1 or (atom[0] != "length" and atom[0] not in PROJECTIONS):
            self._add_bound(term)
            return
        u, v = self.polar.vector(atom[1]), self.polar.vector(atom[2])
        self.polar.nonzero.update((u.length, v.length))
        if u.direction != v.direction:
            phase = v.offset - u.offset + math.pi / 2 * (atom[0] == "along") + math.pi * (weight < 0)
            self._sides.append(Side(u.direction, v.direction, phase))

    def _add_equation(self, term: Term) -> None:
        polar, atom = self.polar, next(iter(term.weights))
        polar.variables(term)
        if len(term.weights) == 1 and atom[0] in PROJECTIONS:
            u, v = polar.vector(atom[1]), polar.vector(atom[2])
            if atom[0] != "along" and u.direction == v.direction:
                return
            if v.length in polar.nonzero and (atom[0] != "cross" or u.length in polar.nonzero):
                # Such an equation is about directions alone.
                term = turn(atom[1], atom[2], -math.pi / 4, math.pi) - math.pi / 2 * (atom[0] == "along")
        self.equations[term] = polar.variables(term)

    @property
    def lineages(self) -> Array:
        """For each figure, the number of the first random choice that it descends from. It is the table's last row."""
        return self.polar.table[-1]  # type: ignore[no-any-return]

    def set(self, variable: int, value: Array | float) -> None:
        """Give a variable one value in each figure."""
        self.polar.table[variable] = value
        self.known |= 1 << variable

    def assign(self, variable: int, values: Array) -> None:
        """Give a variable each row of some values in turn, where that is one which it can have."""
        polar = self.polar
        if variable == UNIT_VARIABLE or variable in polar.nonzero:
            self.set(variable, self.branch(values, (values > 0) & (values < math.inf)))
        elif variable >= len(polar.scalars) and not polar.directions >> variable & 1:  # any other length
            self.set(variable, self.branch(values, (values > -NEGLIGIBLE) & (values < math.inf)))
        else:
            self.set(variable, self.branch(values, np.isfinite(values)))
        if len(values) > 1:
            self.drop_out_of_bounds()

    def branch(self, values: Array, possible: Array) -> Array:
        """Make a figure for each possible value, and return those values. Each row of them is one branch."""
        if len(values) == 1 and np.count_nonzero(possible) == self.count:
            return values[0]  # type: ignore[no-any-return]
        rows, columns = possible.nonzero()
        if len(columns) > _MOST_BRANCHES * self.samples:
            self.complete = False
            chosen = self.rng.permutation(len(columns))[: _MOST_BRANCHES * self.samples]
            rows, columns = rows[chosen], columns[chosen]
        self._select(columns)
        if len(values) > 1:
            self._families = rows if self._families is None else self._families * len(values) + rows
        return values[rows, columns]

    def replicate(self) -> None:
        """Copy the figures until there are enough to sample with, and as many of a rare family as of a common one."""
        self._copy()
        if self.complete:
            self.complete, self.lineages[:] = False, np.arange(self.count)

    def _copy(self) -> None:
        if self._families is None or not np.count_nonzero(self._families - self._families[0]):
            self._families = None
            if 3 * self.count < 2 * self.samples:
                self._select(np.arange(self.samples) % self.count)
            return
        # The families are numbered afresh, so that their numbers stay small.
        order = self._families.argsort(kind="stable")
        ordered = self._families[order]
        first = ordered.searchsorted(ordered)
        self._families[order] = first
        shares = (1 / (ordered.searchsorted(ordered, "right") - first)).cumsum()
        wanted = min(max(self.samples, _LEAST_PER_FAMILY * round(shares[-1])), _MOST_BRANCHES * self.samples)
        self._select(order[shares.searchsorted(np.arange(0.5, wanted) * (shares[-1] / wanted))])

    def drop_out_of_bounds(self) -> None:
        """Drop the figures that break a bound whose variables have become known."""
        known, table, margins = self.known, self.polar.table, []
        ready: list[Side] = []
        waiting: list[Side] = []
        for side in self._sides:
            (ready if known >> side.first & known >> side.second & 1 else waiting).append(side)
        if ready:
            self._sides = waiting
            first, second, phases = zip(*ready, strict=True)
            sines = np.sin(table.take(second, 0).T - table.take(first, 0).T + phases)
            margins.append((sines.min(1) if len(ready) > 1 else sines[:, 0]) - NEGLIGIBLE)
        for bound in [bound for bound in self._bounds if not bound[1] & ~known]:
            self._bounds.remove(bound)
            margins.append(self.polar.value(bound[0]) + NEGLIGIBLE)
        if margins:
            self.keep(reduce(np.minimum, margins) > 0)

    def drop_misfits(self) -> None:
        """Drop the figures that already fail a bound, or an equation which no step used."""
        self.drop_out_of_bounds()
        for term, mask in self.equations.items():
            if not mask & ~self.known:
                parts = [self.polar.value(Term({atom: weight})) for atom, weight in term.weights.items()]
                self.keep(np.abs(sum(parts)) < MISFIT * (1 + sum(map(np.abs, parts))))

    def keep(self, good: Array | bool) -> None:
        """Drop the figures that are not good. A single truth stands for all of them."""
        if np.count_nonzero(good) < np.size(good):
            self._select(np.flatnonzero(good))

    def _select(self, columns: Array) -> None:
        if not len(columns):
            raise NoBranchLeft
        self.polar.table, self.parts = self.polar.table.take(columns, 1), self.parts.take(columns, 1)
        self.count = len(columns)
        if self._families is not None:
            self._families = self._families[columns]
