"""Terms as functions of lengths, directions and unknowns.

Each such variable has a number: its row in a table whose columns are figures. A set of variables is a bit mask.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..cdl import Points
from .loci import NEGLIGIBLE
from .space import Array, Space
from .terms import MEASURES, ONE, OPERATIONS, UNIT, Atom, Term, Vector

PROJECTIONS = ("along", "across", "cross")
_KEY_SCALE = 1e7
_LARGEST_TREE = 200
_MAX_SIGNS = 4
_MANY_SIDES = 16
# Two rows are multiples of each other just where their products with two random vectors are in proportion.
PROBES = np.random.default_rng(0).standard_normal((8192, 2))

Value = Array | float
Weighted = list[tuple[Atom, float]]


class Opaque(Exception):
    """A term holds a measure that is no function of lengths and directions, such as a region's area, or is huge."""


class PolarVector(NamedTuple):
    """A vector is `factor` times as long as the variable `length`, and points `offset` past `direction`."""

    length: int
    direction: int
    factor: float
    offset: float


def proportion(a: float, b: float) -> int:
    """A key that a row shares with its multiples, from its products with the two `PROBES`."""
    return round(_KEY_SCALE * a / b)


class Polar:
    """The variables of one problem. Vectors that the linear facts make parallel share theirs, as do those of a line.

    `vectors` lists one vector for each length, by its ends. The sign of a term, such as the way round that a polygon
    runs, is a variable of its own, so that it can be supposed before the term is known: see `signs`.
    """

    def __init__(self, space: Space, lines: Sequence[Points]) -> None:
        self.scalars = {atom: i for i, atom in enumerate([UNIT, *(("unknown", name) for name in space.unknowns)])}
        self.count = len(self.scalars)
        self.directions = 0
        self.nonzero: set[int] = set()  # the lengths without which some term has no value
        self.vectors: dict[Vector, PolarVector] = {}
        self.signs: dict[frozenset[tuple[Atom, float]], tuple[int, Atom]] = {}
        self.table: Array = np.zeros((0, 0))
        self._probed = dict(zip(space.points, (space.basis @ PROBES[: space.basis.shape[1]]).tolist(), strict=True))
        self._multiples: dict[int, tuple[PolarVector, float]] = {}
        self._named: dict[Vector, PolarVector] = {}
        self._sizes: dict[Atom, int] = {}
        self._rows = dict(self.scalars)
        self._masks: dict[Atom, int] = {ONE: 0} | {atom: 1 << i for atom, i in self.scalars.items()}
        for line in lines:
            whole = self.vector((line[0], line[-1]))
            for ends in combinations(line, 2):
                self.vector(ends, along=whole)

    def vector(self, ends: Vector, along: PolarVector | None = None) -> PolarVector:
        """The variables of the vector between two points. If it is new, it points the same way as `along`."""
        if ends in self._named:
            return self._named[ends]
        if back := self._named.get((ends[1], ends[0])):
            found = self._named[ends] = PolarVector(back.length, back.direction, back.factor, back.offset - math.pi)
            return found
        (a1, a2), (b1, b2) = self._probed[ends[0]], self._probed[ends[1]]
        if abs(b1 - a1) + abs(size := b2 - a2) < NEGLIGIBLE:
            raise Opaque
        key = proportion(b1 - a1, size)
        if key in self._multiples:
            first, first_size = self._multiples[key]
            ratio = size / first_size
            ratio = whole / 12 if abs(12 * ratio - (whole := round(12 * ratio))) < NEGLIGIBLE else ratio
            found = PolarVector(first.length, first.direction, abs(ratio), first.offset + math.pi * (ratio < 0))
        else:
            direction, offset = (along.direction, along.offset) if along else (self.count + 1, 0.0)
            found = self.vectors[ends] = PolarVector(self.count, direction, 1.0, offset)
            self._multiples[key] = found, size
            self.count += 1 if along else 2
            self.directions |= 1 << direction
        self._named[ends] = found
        return found

    def between(self, a: str, b: str) -> PolarVector | None:
        """The variables of the vector between two points, one way or the other, if any term has it."""
        return self._named.get((a, b)) or self._named.get((b, a))

    def complex_value(self, v: PolarVector) -> Array:
        """A vector in each figure, from its length and direction."""
        return self._length(v) * np.exp(1j * (self.table[v.direction] + v.offset))  # type: ignore[no-any-return]

    def in_most_triangles(self, candidates: Sequence[PolarVector], sides: Sequence[PolarVector]) -> PolarVector:
        """Of some vectors, the one that forms the most triangles with two of the sides."""
        if len(candidates) == 1 or len(sides) > _MANY_SIDES:
            return candidates[0]
        size = {v.length: size for v, size in self._multiples.values()}
        sizes = [size[v.length] for v in sides]
        third = Counter(round(abs(a + sign * b), 8) for a, b in combinations(sizes, 2) for sign in (1, -1))
        return max(candidates, key=lambda v: third[round(abs(size[v.length]), 8)])

    def variables(self, term: Term) -> int:
        """The variables that a term depends on. Raises `Opaque` if they do not settle its value."""
        mask = 0
        for atom, weight in term.weights.items():
            if weight:
                mask |= self._masks[atom] if atom in self._masks else self._register(atom)
        return mask

    def _register(self, atom: Atom) -> int:
        kind, mask = atom[0], 0
        if kind == "sign" and (
            (key := frozenset(atom[1].weights.items())) in self.signs or len(self.signs) < _MAX_SIGNS
        ):
            self.variables(atom[1])
            if key not in self.signs:
                self.signs[key] = self.count, atom
                self.count += 1
            self._rows[atom] = self.signs[key][0]
            mask = 1 << self._rows[atom]
        elif kind in OPERATIONS:
            for argument in atom[1:]:
                mask |= self.variables(argument)
            # Terms share their parts, and are evaluated here as trees.
            self._sizes[atom] = sum(self._sizes.get(inner, 1) for argument in atom[1:] for inner in argument.weights)
            if self._sizes[atom] > _LARGEST_TREE:
                raise Opaque
        elif kind in MEASURES:
            u, v = self.vector(atom[1]), self.vector(atom[2])
            if kind not in ("length", "ratio"):
                mask = (1 << u.direction) ^ (1 << v.direction)
            if kind in ("turn", "ratio"):
                self.nonzero |= {u.length, v.length}
            elif kind in ("along", "across"):
                self.nonzero.add(u.length)
            if kind != "turn":
                mask |= 1 << v.length
            if kind in ("ratio", "cross", "sector"):
                mask |= 1 << u.length
        else:
            raise Opaque
        self._masks[atom] = mask
        return mask

    def value(self, term: Term) -> Value:
        """A term's value in each figure of the table."""
        return self._split(term, 0)[1]

    def _split(self, term: Term, mask: int) -> tuple[Weighted, Value]:
        """The atoms of a term that depend on some variables, and the value of the others."""
        holding: Weighted = []
        rest: Value = 0.0
        for atom, weight in term.weights.items():
            if weight and self._masks[atom] & mask:
                holding.append((atom, weight))
            elif weight:
                part = self._atom_value(atom) if weight == 1 else weight * self._atom_value(atom)
                rest = rest + part
        return holding, rest

    def _atom_value(self, atom: Atom) -> Value:
        kind = atom[0]
        if kind == "one":
            return 1.0
        if kind not in MEASURES:
            if atom in self._rows:
                return self.table[self._rows[atom]]
            return OPERATIONS[kind][0](*map(self.value, atom[1:]))  # type: ignore[no-any-return]
        u, v = self._named[atom[1]], self._named[atom[2]]
        match kind:
            case "length":
                return self._length(u)
            case "turn":
                return (self._turn(u, v) - atom[3]) % atom[4] + atom[3]  # type: ignore[no-any-return]
            case "ratio":
                return np.log(self._length(v) / self._length(u))
            case "sector":
                return np.asarray(self._length(u) * self._length(v) * (self._turn(u, v) % math.tau))
        return self._reach(kind, u, v) * (np.cos if kind == "along" else np.sin)(self._turn(u, v))

    def _length(self, v: PolarVector) -> Array:
        return self.table[v.length] if v.factor == 1 else v.factor * self.table[v.length]  # type: ignore[no-any-return]

    def _turn(self, u: PolarVector, v: PolarVector) -> Value:
        offset = v.offset - u.offset
        return offset if u.direction == v.direction else self.table[v.direction] - self.table[u.direction] + offset

    def _reach(self, kind: str, u: PolarVector, v: PolarVector) -> Array:
        """The most that a projection can be, whatever the directions."""
        return self._length(u) * self._length(v) if kind == "cross" else self._length(v)
