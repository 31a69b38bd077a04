"""The vectors that a construction by ruler and compass has yet to place, and the loci that confine them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .branches import MISFIT, Branches
from .loci import NEGLIGIBLE, Circle, Indeterminate, Line, Locus, apollonius, inscribed_angle
from .polar import PROBES, PROJECTIONS, proportion
from .space import Array, Space
from .terms import Term

# What confines a vector to a locus: a vector of its group with one of that vector's variables, or an equation.
Condition = tuple[int, int] | Term


@dataclass(slots=True)
class Group:
    """Vectors that are all known as soon as the first is: each is its own share of that, plus a known part.

    `shares` has them by the vectors' numbers, and `variables` is the mask of their lengths and directions.
    """

    first: int
    shares: dict[int, float]
    variables: int


class Placement:
    """Each vector, and then each coordinate, is a known part plus a mix of the coordinates that are still `open`.

    `groups` holds the vectors that are not yet placed, the largest group first.
    """

    def __init__(self, branches: Branches, space: Space) -> None:
        self.branches, self.polar = branches, branches.polar
        self.vectors = list(self.polar.vectors.values())
        ends = space.basis.take([space.points[ends[end]] for end in (0, 1) for ends in self.polar.vectors], 0)
        count, width = len(self.vectors), space.basis.shape[1]
        self.open = np.concatenate([ends[count:] - ends[:count], np.eye(width)])
        self.groups = [Group(i, {i: 1.0}, 1 << v.length | 1 << v.direction) for i, v in enumerate(self.vectors)]
        self._probes = PROBES[:width]
        self._unchecked: list[int] = []  # placed vectors that had variables of their own already

    def _regroup(self, placed: Group) -> None:
        """Join the groups whose open parts have become multiples of each other."""
        probed, groups = self.open.dot(self._probes).tolist(), dict[int, Group]()
        for group in self.groups:
            if group is not placed:
                a, b = probed[group.first]
                if (other := groups.setdefault(proportion(a, b), group)) is not group:
                    ratio = b / probed[other.first][1]
                    other.shares |= {i: share * ratio for i, share in group.shares.items()}
                    other.variables |= group.variables
        self.groups = sorted(groups.values(), key=lambda group: -len(group.shares))

    def place(self, group: Group, values: Array, conditions: Sequence[Condition] = ()) -> None:
        """Give a group's first vector some values, which meet the conditions, and follow what that fixes."""
        branches, row = self.branches, self.open[group.first]
        shares = self.open.dot(row / row.dot(row))[:, None]
        steps = values - branches.parts[group.first]
        possible = np.isfinite(steps)
        if len(conditions) > 1:
            for i, share in group.shares.items():
                if self.vectors[i].length in self.polar.nonzero:
                    possible &= np.abs(branches.parts[i] + share * steps) >= NEGLIGIBLE
        if not branches.complete and not np.count_nonzero(possible):
            raise Indeterminate  # the loci may meet only once an unused equation holds
        steps = branches.branch(steps, possible)
        branches.parts += shares * steps
        self.open -= shares * row
        self._note_variables(group, conditions)
        self._regroup(group)
        for term in conditions:
            if isinstance(term, Term):
                del branches.equations[term]
                branches.keep(np.abs(self.polar.value(term.levelled())) < MISFIT)  # an inscribed angle holds on one arc
        if conditions or len(group.shares) > 1:
            branches.drop_out_of_bounds()

    def _note_variables(self, group: Group, conditions: Sequence[Condition]) -> None:
        """Write down the lengths and directions of a group that has just been placed."""
        branches, table = self.branches, self.polar.table
        used = [condition for condition in conditions if isinstance(condition, tuple)]
        forwards: Array | None = None
        for i in group.shares:
            v, vector = self.vectors[i], branches.parts[i]
            has_length, has_direction = branches.known >> v.length & 1, branches.known >> v.direction & 1
            if (has_length or has_direction) and len(group.shares) > 1:
                self._unchecked.append(i)
            if not has_length:
                table[v.length] = np.abs(vector)
            if not has_direction:
                table[v.direction] = np.arctan2(vector.imag, vector.real) - v.offset
                if v.length not in self.polar.nonzero and np.count_nonzero(np.abs(vector) < NEGLIGIBLE):
                    # A zero vector has no direction, so what is built on that direction is only a guess.
                    branches.complete &= sum(other.direction == v.direction for other in self.vectors) < 2
            elif conditions and (i, v.direction) not in used:
                # A line may hold several rays, of which only one was used.
                reach = (vector * np.exp(-1j * (table[v.direction] + v.offset))).real
                ahead = reach >= np.minimum((NEGLIGIBLE - 1) * np.abs(vector), -NEGLIGIBLE)
                forwards = ahead if forwards is None else forwards & ahead
            branches.known |= 1 << v.length | 1 << v.direction
        if forwards is not None:
            branches.keep(forwards)

    def drop_misfits(self) -> None:
        """Drop the figures in which a placed vector is not what its length and direction say."""
        for i in self._unchecked:
            error = np.abs(self.polar.complex_value(self.vectors[i]) - self.branches.parts[i])
            self.branches.keep(error < MISFIT * (1 + self.polar.table[self.vectors[i].length]))
        self._unchecked.clear()

    def conditions(self, group: Group) -> list[Condition]:
        """All that confines a group."""
        known, conditions = self.branches.known, dict[object, Condition]()
        if group.variables & known:
            # Directions come first: a figure that misses only a length still has its points in order.
            for i in group.shares:
                if known >> (variable := self.vectors[i].direction) & 1:
                    conditions.setdefault(variable, (i, variable))
            for i in group.shares:
                if known >> (variable := self.vectors[i].length) & 1:
                    conditions[variable] = i, variable
        elsewhere = ~(known | group.variables)
        for term, mask in self.branches.equations.items():
            if not mask & elsewhere and mask & ~known:
                conditions[term] = term
        return list(conditions.values())

    def root(self, group: Group, i: int) -> Array:
        """The value of a group's first vector at which its vector `i` is zero."""
        parts = self.branches.parts
        return parts[group.first] - parts[i] * (1 / group.shares[i])  # type: ignore[no-any-return]

    def roots(self, group: Group) -> Array:
        """The same for each of its vectors."""
        return np.array([self.root(group, i) for i in group.shares])

    def locus(self, group: Group, condition: Condition) -> Locus:
        """Where a condition lets a group's first vector end. Raises `Indeterminate` unless that is a line or circle."""
        if isinstance(condition, Term):
            return self._locus_of_equation(group, condition)
        i, variable = condition
        v, share = self.vectors[i], group.shares[i]
        if variable == v.length:
            return Circle(self.root(group, i), self.polar.table[variable] / abs(share))
        heading = np.exp(1j * (self.polar.table[variable] + (v.offset + math.pi * (share < 0))))
        return Line(self.root(group, i), heading, is_ray=True)

    def _locus_of_equation(self, group: Group, term: Term) -> Locus:
        missing = self.polar.variables(term) & ~self.branches.known
        holding, target = self.polar.isolate(term, missing)
        if all(atom[0] in PROJECTIONS for atom, _ in holding):
            return self._line_of_projections(group, self.polar.normals(holding, missing), target)
        if missing.bit_count() != 2:
            raise Indeterminate
        first, second = (missing & -missing).bit_length() - 1, missing.bit_length() - 1
        is_direction = [self.polar.directions >> variable & 1 for variable in (first, second)]
        if is_direction[0] != is_direction[1]:
            raise Indeterminate
        i, j = (next(i for i in group.shares if variable in self.vectors[i][:2]) for variable in (first, second))
        a, b = self.root(group, i), self.root(group, j)
        if is_direction[0]:
            offset = self.vectors[j].offset - self.vectors[i].offset
            return inscribed_angle(a, b, self.polar.angle_between(holding, target, first, second) + offset)
        return apollonius(a, b, self.polar.ratio_between(term, first, second) * abs(group.shares[i] / group.shares[j]))

    def _line_of_projections(self, group: Group, normals: list[tuple[int, Array]], target: Array) -> Line:
        members = {self.vectors[i].length: i for i in group.shares}
        total = np.zeros(self.branches.count, complex)
        for variable, normal in normals:
            if variable not in members:
                raise Indeterminate
            share = group.shares[members[variable]]
            total += share * normal
            target = target + share * (normal.conj() * self.root(group, members[variable])).real
        if np.count_nonzero(np.abs(total) < NEGLIGIBLE):
            raise Indeterminate
        return Line(target / total.conj(), 1j * total / np.abs(total))
