"""Evaluates terms and their exact derivatives, on a whole batch of figures at once.

NumPy's cost here is per call, not per number. So all atoms of one kind are computed together, and every sum
of atoms is one matrix product.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

import numpy as np

from ..errors import LimitError
from .space import Array, Space
from .terms import MEASURES, ONE, OPERATIONS, REGION_MEASURES, UNIT, Atom, Term

SIZE: Atom = ("size",)  # the mean square distance of the points from their centroid

MAX_ATOMS = 4000
_RANK = {kind: rank for rank, kind in enumerate(MEASURES)}
_NOT_ZERO = 1e-30  # added to every vector, so that it can be divided by


class System:
    """A list of terms, compiled. Row i of `weights` says how much of each atom is in term i."""

    def __init__(self, terms: Sequence[Term], space: Space) -> None:
        self.space = space
        depths: dict[Atom, int] = {}
        for term in terms:
            _collect(term, depths)
        if len(depths) > MAX_ATOMS:
            raise LimitError(f"the problem has more than the limit of {MAX_ATOMS:,} measures and operations")
        measures = sorted([atom for atom in depths if atom[0] in _RANK], key=lambda atom: _RANK[atom[0]])
        operations = sorted([atom for atom in depths if depths[atom]], key=lambda atom: (depths[atom], atom[0]))
        plain = [SIZE, UNIT, ONE, *[("unknown", name) for name in space.unknowns]]
        regions = [atom for atom in depths if atom[0] in REGION_MEASURES]
        self._index = {atom: i for i, atom in enumerate(measures + plain + regions + operations)}
        self._regions = [(atom, space.basis[[space.points[p] for p in atom[1].points]]) for atom in regions]
        self._count, self._measures = len(measures), _Measures(measures, space) if measures else None
        self._has_size = SIZE in depths
        self.weights = self._matrix(terms, len(self._index))

        self._layers = []
        for (_, name), group in groupby(operations, key=lambda atom: (depths[atom], atom[0])):
            atoms = list(group)
            start = self._index[atoms[0]]
            inputs = self._matrix([atom[i] for i in range(1, len(atoms[0])) for atom in atoms], start)
            self._layers.append((*OPERATIONS[name], start, len(atoms), inputs))
        self._table = np.zeros((0, 0, 0))

    def _matrix(self, terms: Sequence[Term], atoms: int) -> Array:
        matrix, index = np.zeros((len(terms), atoms)), self._index
        for row, term in enumerate(terms):
            for atom, weight in term.weights.items():
                matrix[row, index[atom]] = weight
        return matrix

    def __call__(self, x: Array) -> Array:
        """For each term and figure, the derivatives by each variable and then the value."""
        return combined(self.weights, self.atoms(x)[1])

    def values(self, x: Array) -> Array:
        """Each term's value in each figure."""
        return self.weights.dot(self._evaluate(x, None))  # type: ignore[no-any-return]

    def atoms(self, x: Array) -> tuple[Array, Array]:
        """Each atom's value in each figure; and a table of its derivatives and value, good until the next call."""
        if self._table.shape[1] != len(x):
            self._table = np.zeros((len(self._index), len(x), self.space.width + 1))
            for i in range(len(self.space.unknowns)):
                self._table[self._count + 3 + i, :, self.space.coordinates + i] = 1
        values = self._evaluate(x, self._table)
        self._table[..., -1] = values
        return values, self._table

    def _evaluate(self, x: Array, table: Array | None) -> Array:
        """The atoms' values. Their derivatives are written into the table, if there is one."""
        space, count = self.space, self._count
        values, coordinates = np.empty((len(self._index), len(x))), x[:, : space.coordinates]
        if self._measures:
            self._measures.evaluate(coordinates, values[:count], None if table is None else table[:count])
        values[count] = np.vecdot(coordinates, coordinates) / len(space.points) if self._has_size else 0
        values[count + 1] = unit = np.exp(x[:, -1])
        values[count + 2] = 1
        if space.unknowns:
            values[count + 3 : count + 3 + len(space.unknowns)] = x[:, space.coordinates : -1].T
        if table is not None:
            table[count + 1, :, -2] = unit
            if self._has_size:
                table[count, :, : space.coordinates] = coordinates * (2 / len(space.points))

        for atom, mixes in self._regions:
            values[self._index[atom]], gradient = atom[1].measure(atom[0], coordinates.view(complex) @ mixes.T)
            if table is not None:
                table[self._index[atom], :, : space.coordinates] = (gradient @ mixes).view(float)

        for function, derivatives, start, size, inputs in self._layers:
            args = inputs.dot(values[:start]).reshape(-1, size, len(x))
            values[start : start + size] = value = function(*args)
            if table is not None:
                inner = combined(inputs, table[:start]).reshape(*args.shape, -1)
                np.einsum("asb,asbv->sbv", derivatives(value, *args), inner, out=table[start : start + size])
        return values


def combined(weights: Array, table: Array) -> Array:
    """Sums of the rows of a table of atoms, one for each row of weights."""
    sums: Array = weights.dot(table.reshape(len(table), -1))
    return sums.reshape(-1, *table.shape[1:])


class _Measures:
    """The measures of a system, sorted by kind. Each is a function of two vectors, as complex numbers u and v.

    A measure changes by the real part of a du/u + b dv/v. Its `rates` are a and b.
    """

    def __init__(self, measures: Sequence[Atom], space: Space) -> None:
        points, kinds = space.points, [atom[0] for atom in measures]
        ends = [points[atom[vector][end]] for end in (0, 1) for vector in (1, 2) for atom in measures]
        tails, heads = space.basis.take(ends, 0).reshape(2, 2 * len(measures), -1)
        self._mixes, self._width = heads - tails, space.width
        self._lengths = kinds.count("length")
        self._turns = self._lengths + kinds.count("turn")
        self._ratios = self._turns + kinds.count("ratio")
        self._projections = len(kinds) - kinds.count("sector")
        self._unscaled = self._projections - kinds.count("cross")
        self._along = self._ratios + kinds.count("along")
        turns = measures[self._lengths : self._turns]
        self._low, self._period = np.array([[atom[3] for atom in turns], [atom[4] for atom in turns]])[..., None]
        self._rates = np.zeros((0, 0, 0), complex)

    @cached_property
    def _chain(self) -> Array:
        """How each measure's u and v, as four numbers, follow from the variables; but conjugated."""
        mixes = self._mixes.reshape(2, -1, self._mixes.shape[1]).transpose(1, 0, 2)
        chain, coordinates = np.zeros((len(mixes), 4, self._width + 1)), 2 * mixes.shape[2]
        chain[:, 0::2, 0:coordinates:2], chain[:, 1::2, 1:coordinates:2] = mixes, -mixes
        return chain

    def evaluate(self, coordinates: Array, values: Array, table: Array | None) -> None:
        """Writes the measures into `values`, and their derivatives into the table, if there is one."""
        lengths, turns, ratios, projections = self._lengths, self._turns, self._ratios, self._projections
        flat = self._mixes.dot(coordinates.view(complex).T.copy().view(float)).view(complex) + _NOT_ZERO
        vectors = flat.reshape(2, len(values), -1)
        u, v = vectors[0], vectors[1]
        np.abs(u, out=values)
        product = u.conj() * v
        if turns > lengths:
            turned = product[lengths:turns]
            angles = np.arctan2(turned.imag, turned.real)
            values[lengths:turns] = angles - self._period * np.floor((angles - self._low) / self._period)
        if ratios > turns:
            values[turns:ratios] = np.log(np.abs(v[turns:ratios]) / values[turns:ratios])
        if projections > ratios:
            # Each projection is made the real part of its product.
            product[ratios : self._unscaled] *= 1 / values[ratios : self._unscaled]
            product[self._along : projections] *= -1j
            values[ratios:projections] = product[ratios:projections].real
        if projections < len(values):
            values[projections:] = np.abs(product[projections:]) * (np.angle(product[projections:]) % math.tau)
        if table is not None:
            slopes = np.empty((*values.shape, 2), complex)
            np.divide(self._rates_at(values, product), vectors, out=slopes.transpose(2, 0, 1))
            np.matmul(slopes.view(float), self._chain, out=table)

    def _rates_at(self, values: Array, product: Array) -> Array:
        lengths, turns, ratios, projections = self._lengths, self._turns, self._ratios, self._projections
        if self._rates.shape[1:] != values.shape:
            self._rates = np.zeros((2, *values.shape), complex)
            self._rates[:, lengths:turns], self._rates[:, turns:ratios] = _TURN_RATES, _RATIO_RATES
        a, b = self._rates[0], self._rates[1]
        a[:lengths] = values[:lengths]
        if projections > ratios:
            b[ratios:projections] = product[ratios:projections]
            np.conj(product[ratios:projections], out=a[ratios:projections])
            a[ratios : self._unscaled].real = 0  # these do not depend on the length of u
        if projections < len(values):
            self._rates[:, projections:] = values[projections:] + np.abs(product[projections:]) * _TURN_RATES
        return self._rates


_RATIO_RATES = np.array([-1, 1]).reshape(2, 1, 1)
_TURN_RATES = -1j * _RATIO_RATES


def _collect(term: Term, depths: dict[Atom, int]) -> int:
    """Note how many operations deep each atom of the term lies; return the deepest."""
    deepest = 0
    for atom in term.weights:
        if atom not in depths:
            depths[atom] = 1 + max(_collect(arg, depths) for arg in atom[1:]) if atom[0] in OPERATIONS else 0
        if depths[atom] > deepest:
            deepest = depths[atom]
    return deepest
