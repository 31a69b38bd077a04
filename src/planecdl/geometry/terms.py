"""Quantities as linear combinations of a few kinds of atom, which `system.py` evaluates in bulk."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..errors import InputError, LimitError

LARGEST = 1e15
MAX_DEGREE = 12
_WHOLE = 1e-9  # a value this far below a whole number is rounded to it, since figures are not exact

# An atom is its kind followed by what it is made of: vectors for a measure, terms for an operation.
Atom = tuple[Any, ...]
Vector = tuple[str, str]
ONE: Atom = ("one",)
UNIT: Atom = ("unit",)  # how long the problem's unit of length is in the figure
MEASURES = ("length", "turn", "ratio", "along", "across", "cross", "sector")
REGION_MEASURES = ("area", "perimeter")  # of a `boundary.Outline`

# The value of each operation, and its derivatives by each argument.
OPERATIONS: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
    "mul": (np.multiply, lambda v, a, b: (b, a)),
    "div": (np.divide, lambda v, a, b: (1 / b, -v / b)),
    "pow": (np.power, lambda v, a, b: (b * a ** (b - 1), v * np.log(np.abs(a) + 1e-300))),
    "mod": (np.mod, lambda v, a, b: (np.ones_like(a), -np.floor(a / b))),
    "abs": (np.abs, lambda v, a: (np.sign(a),)),
    "sign": (lambda a: np.where(a < 0, -1.0, 1.0), lambda v, a: (np.zeros_like(a),)),
    "floor": (lambda a: np.floor(a + _WHOLE), lambda v, a: (np.zeros_like(a),)),
    "select": (lambda test, a, b: np.where(test >= 0, a, b), lambda v, test, a, b: (0 * test, test >= 0, test < 0)),
    # Odd, so that a search can pass through negative values. A separate bound keeps figures out of them.
    "root": (lambda a: np.sign(a) * np.sqrt(np.abs(a)), lambda v, a: (0.5 / (np.abs(v) + 1e-9),)),
    "sin": (np.sin, lambda v, a: (np.cos(a),)),
    "cos": (np.cos, lambda v, a: (-np.sin(a),)),
    "tan": (np.tan, lambda v, a: (1 + v * v,)),
    "asin": (np.arcsin, lambda v, a: (1 / np.cos(v),)),
    "acos": (np.arccos, lambda v, a: (-1 / np.sin(v),)),
    "atan": (np.arctan, lambda v, a: (1 / (1 + a * a),)),
}


class Term:
    """A sum of atoms with weights. `degree` counts the figure's lengths in it: 1 for a side, 2 for an area."""

    __slots__ = ("degree", "weights")

    def __init__(self, weights: dict[Atom, float], degree: int = 0) -> None:
        self.weights, self.degree = weights, degree

    @property
    def constant(self) -> float | None:
        """The value, where it is the same in every figure."""
        return self.weights.get(ONE) if len(self.weights) == 1 else None

    def at_degree(self, degree: int) -> Term:
        """The same quantity in the figure's units to that power. Degree 0 is the problem's own units."""
        if abs(self.degree) > MAX_DEGREE:
            raise LimitError(f"it multiplies more than the limit of {MAX_DEGREE} lengths together")
        term = self
        while term.degree != degree:
            unit = Term({UNIT: 1.0}, 1)
            term = term * unit if term.degree < degree else term / unit
        return term

    def __add__(self, other: Term | float) -> Term:
        return self._plus(as_term(other), 1.0)

    def __sub__(self, other: Term | float) -> Term:
        return self._plus(as_term(other), -1.0)

    def _plus(self, other: Term, factor: float) -> Term:
        if other.constant == 0:
            return self
        degree = min(max(self.degree, other.degree), MAX_DEGREE)
        weights = self.at_degree(degree).weights.copy()
        for atom, weight in other.at_degree(degree).weights.items():
            weights[atom] = weights.get(atom, 0.0) + factor * weight
        return Term(weights, degree)

    def __mul__(self, other: Term | float) -> Term:
        if not isinstance(other, Term):
            return Term({atom: _checked(weight * other) for atom, weight in self.weights.items()}, self.degree)
        if (factor := other.constant) is not None:
            return self * factor
        if (factor := self.constant) is not None:
            return other * factor
        (a, size_a), (b, size_b) = self._split(), other._split()
        return Term({("mul", a, b): _checked(size_a * size_b)}, self.degree + other.degree)

    def __truediv__(self, other: Term | float) -> Term:
        other = as_term(other)
        if (divisor := other.constant) is not None:
            return self * _checked(1 / divisor if divisor else math.nan)
        (a, size_a), (b, size_b) = self._split(), other._split()
        return Term({("div", a, b): _checked(size_a / size_b)}, self.degree - other.degree)

    def __neg__(self) -> Term:
        return self * -1.0

    __radd__ = __add__
    __rmul__ = __mul__

    def levelled(self) -> Term:
        """As an equation: scaled so that its geometry, or else its algebra, has weights of about 1."""
        sizes = [abs(w) for atom, w in self.weights.items() if w and _measures_figure(atom)]
        sizes = sizes or [abs(w) for atom, w in self.weights.items() if w and atom not in (ONE, UNIT)]
        size = max(sizes or [1.0, *map(abs, self.weights.values())])
        return Term({atom: weight / size for atom, weight in self.weights.items()})

    def _split(self) -> tuple[Term, float]:
        """A term of about unit size and its factor, so that an equation's weights show its true size."""
        size = max(map(abs, self.weights.values())) or 1.0
        return Term({atom: weight / size for atom, weight in self.weights.items()}), size


def _measures_figure(atom: Atom) -> bool:
    """Whether an atom is a measure, or is worked out from one."""
    if atom[0] not in OPERATIONS:
        return atom[0] in MEASURES or atom[0] in REGION_MEASURES
    # Operations share their arguments, so a walk that did not remember them would take exponential time.
    waiting, seen = [atom], {atom}
    while waiting:
        kind, *arguments = waiting.pop()
        if kind in MEASURES or kind in REGION_MEASURES:
            return True
        if kind in OPERATIONS:
            fresh = {inner for argument in arguments for inner in argument.weights} - seen
            waiting += fresh
            seen |= fresh
    return False


def as_term(value: Term | float) -> Term:
    """A number as a constant term; a term as it is."""
    return value if isinstance(value, Term) else Term({ONE: _checked(value)})


def apply(operation: str, *args: Term) -> Term:
    """An operation on plain numbers, worked out at once where they are constant."""
    args = tuple(arg.at_degree(0) for arg in args)
    constants = [arg.constant for arg in args]
    if None in constants:
        return Term({(operation, *args): 1.0})
    with np.errstate(all="ignore"):
        return as_term(float(OPERATIONS[operation][0](*constants)))


def absolute(term: Term) -> Term:
    """The absolute value, of the same degree."""
    if term.constant is not None:
        return as_term(abs(term.constant))
    inner, size = term._split()
    return Term({("abs", inner): size}, term.degree)


def sign(term: Term) -> Term:
    """-1 where the term is negative, and otherwise 1."""
    return Term({("sign", term): 1.0})


def select(test: Term, if_not_negative: Term, otherwise: Term) -> Term:
    """One of two terms, by the sign of a third."""
    if test.constant is not None:
        return if_not_negative if test.constant >= 0 else otherwise
    degree = max(if_not_negative.degree, otherwise.degree)
    return Term({("select", test, if_not_negative.at_degree(degree), otherwise.at_degree(degree)): 1.0}, degree)


def least(*terms: Term) -> Term:
    """The minimum. The terms are compared in pairs, which keeps the operations few levels deep."""
    if len(terms) == 1:
        return terms[0]
    first, second = least(*terms[: len(terms) // 2]), least(*terms[len(terms) // 2 :])
    return select(second - first, first, second)


def greatest(*terms: Term) -> Term:
    """The maximum."""
    return -least(*(-term for term in terms))


def _checked(value: float) -> float:
    if -LARGEST <= value <= LARGEST:
        return value
    if math.isnan(value):
        raise InputError("it has no real value")
    raise LimitError(f"it holds a number larger than the limit of {LARGEST:g}")


def length(v: Vector) -> Term:
    """The distance between a vector's two points."""
    v = v if v[0] < v[1] else (v[1], v[0])
    return Term({("length", v, v): 1.0}, 1)


def turn(u: Vector, v: Vector, low: float = -math.pi, period: float = math.tau) -> Term:
    """The angle from `u` counter-clockwise to `v`, in radians from `low` to `low + period`."""
    return Term({("turn", u, v, low, period): 1.0})


def log_ratio(u: Vector, v: Vector) -> Term:
    """The logarithm of |v| / |u|."""
    return Term({("ratio", u, v): 1.0})


def along(u: Vector, v: Vector) -> Term:
    """How far `v` reaches in the direction of `u`."""
    return Term({("along", u, v): 1.0}, 1)


def across(u: Vector, v: Vector) -> Term:
    """How far `v` reaches to the left of `u`."""
    return Term({("across", u, v): 1.0}, 1)


def signed_area(corners: Sequence[str]) -> Term:
    """The area of a polygon, negative where its corners run clockwise."""
    weights: dict[Atom, float] = {}
    for b, c in pairwise(corners[1:]):
        atom = ("cross", (corners[0], b), (corners[0], c))
        weights[atom] = weights.get(atom, 0.0) + 0.5
    return Term(weights, 2)


def cap(u: Vector, v: Vector) -> Term:
    """The area between the arc from radius `u` counter-clockwise to radius `v`, and its chord."""
    return Term({("sector", u, v): 0.5, ("cross", u, v): -0.5}, 2)
