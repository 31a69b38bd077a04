"""Solves an equation for one length, direction or unknown in closed form, in many figures at once."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from .loci import NEGLIGIBLE, Indeterminate
from .polar import PROBES, PROJECTIONS, Polar, Value, Weighted
from .polynomials import Polynomial, add, multiply, real_roots
from .space import Array
from .terms import MAX_DEGREE, MEASURES, OPERATIONS, Atom, Term

_ZERO = 1e-12
_CANCELLED = 1e-14
_MOST_TURNS = 12
_LINEAR = ("length", "turn", "ratio", "unknown", "unit")  # in one variable or its logarithm, with a constant slope
_MAX_WINDINGS = 8  # how many times over an equation may count one direction


class Inverter(Polar):
    """The variables of one problem, and the ways to solve for them.

    `left_out_roots` notes that some equation had more roots than were returned.
    """

    left_out_roots = False

    def solve(self, term: Term, variable: int, target: Array | None = None) -> Array:
        """Every value of a variable at which a term equals the target, or zero: a row for each, with NaN for none.

        Raises `Indeterminate` where the equation has no closed form, or holds for all values.
        """
        holding, target = self.isolate(term, 1 << variable, target)
        if len(holding) == 1 and holding[0][0][0] in MEASURES and self._masks[holding[0][0]] >> variable & 1:
            return self._invert_measure(holding[0][0], variable, target / holding[0][1])
        if holding and all(atom in self.scalars for atom, _ in holding):
            return target / holding[0][1]
        if self.directions >> variable & 1:
            return self._solve_for_direction(holding, variable, target)
        if all(atom[0] == "ratio" for atom, _ in holding):
            self.table[variable] = 1
            power = sum(weight * self._sign(atom, variable) for atom, weight in holding)
            return np.exp(_divided(target - self.value(Term(dict(holding))), power))
        return self._solve_rational(holding, variable, target)

    def always_fixes(self, term: Term, variable: int) -> bool:
        """Whether an equation that was solved for a variable could not hold for all its values, in any figure."""
        atoms = self._core(term, 1 << variable)
        if len(atoms) == 1 and atoms[0][0] in PROJECTIONS:
            return bool(self.directions >> variable & 1)
        return bool(atoms) and all(atom[0] in _LINEAR for atom in atoms)

    def _core(self, term: Term, mask: int) -> list[Atom]:
        """The atoms that have some variables, inside any absolute values and any products with a single length."""
        atoms = [atom for atom, weight in term.weights.items() if weight and self._masks[atom] & mask]
        if len(atoms) == 1 and atoms[0][0] in ("abs", "mul", "div"):
            inner = [part for part in atoms[0][1:] if not self._is_known_length(part, mask)]
            if len(inner) == 1:
                return self._core(inner[0], mask)
        return atoms

    def _is_known_length(self, term: Term, unknown: int) -> bool:
        (atom, _), *others = term.weights.items()
        return not others and atom[0] in ("length", "unit") and not self._masks[atom] & unknown

    def solve_linear(self, terms: Sequence[Term], mask: int) -> dict[int, float]:
        """The values that the linear ones among some equations fix, for lengths and unknowns. There is one figure."""
        variables = [i for i in range(self.count) if mask >> i & 1]
        # Each is tried at a base point, one step from it along each variable, and one more point that tests it.
        base, test = 1 + np.abs(PROBES[: len(variables)].T)
        table, self.table = self.table, self.table.repeat(len(variables) + 2, 1)
        self.table[variables] = np.vstack([base, base + np.eye(len(variables)), test]).T
        values = np.array([self.value(term) for term in terms])
        self.table = table
        slopes = values[:, 1:-1] - values[:, :1]
        sizes = np.abs(slopes).max(1)
        linear = np.abs(values[:, 0] + slopes @ (test - base) - values[:, -1]) < _ZERO * sizes
        slopes, right = slopes[linear] / sizes[linear, None], -values[linear, 0] / sizes[linear]
        solved = np.linalg.lstsq(slopes, np.column_stack([slopes, right]), rcond=NEGLIGIBLE)[0]
        found = zip(variables, (base + solved[:, -1]).tolist(), solved.diagonal().tolist(), strict=True)
        return {i: value for i, value, share in found if abs(share - 1) < _ZERO}

    def isolate(self, term: Term, mask: int, target: Array | None = None) -> tuple[Weighted, Array]:
        """Undo the operations round some variables: the atoms that are left, and each value that their sum may have."""
        if target is None:
            target = np.zeros((1, self.table.shape[1]))
        while True:
            holding, rest = self._split(term, mask)
            target = target - rest
            if len(holding) != 1 or holding[0][0][0] not in OPERATIONS:
                return holding, target
            (name, *arguments), weight = holding[0]
            inside = [i for i, argument in enumerate(arguments) if self.variables(argument) & mask]
            if not inside:  # it is a sign, which is a variable of its own
                raise Indeterminate
            if len(inside) > 1:
                return holding, target
            term = arguments.pop(inside[0])
            target = _undone(name, inside[0], target / weight, *map(self.value, arguments))
            if name in ("sin", "cos", "tan"):
                # Anything but an angle of the figure has roots without end, of which only the nearest are followed.
                turns = 1 if _is_one_angle(term) else _MOST_TURNS
                self.left_out_roots |= turns > 1
                target = np.concatenate([target + k * math.tau for k in range(-turns, turns + 1)])

    def _sign(self, atom: Atom, variable: int) -> int:
        """1 where a variable belongs to a measure's second vector, and -1 where to its first."""
        u, v = self._named[atom[1]], self._named[atom[2]]
        return (variable in v[:2]) - (variable in u[:2])

    def _invert_measure(self, atom: Atom, variable: int, target: Array) -> Array:
        kind, u, v = atom[0], self._named[atom[1]], self._named[atom[2]]
        if kind == "length":
            return target / u.factor
        if not self.directions >> variable & 1:
            self.table[variable] = 1
            if kind == "ratio":
                return np.exp(_divided(target - self._atom_value(atom), self._sign(atom, variable)))
            return _divided(target, self._atom_value(atom))
        if kind == "turn":
            low, period = atom[3:]
            turns = np.where(np.abs(target - low - period / 2) > period / 2 + NEGLIGIBLE, np.nan, target)
            if period < math.tau:
                turns = np.concatenate([turns, turns + math.pi])
        elif kind == "sector":
            turns = _divided(target, self._reach("cross", u, v))
        else:
            turns = _arccosines(_divided(target, self._reach(kind, u, v))) + (0 if kind == "along" else math.pi / 2)
        if variable == v.direction:
            return np.asarray(self.table[u.direction] + (turns + u.offset - v.offset))
        return np.asarray(self.table[v.direction] - (turns + u.offset - v.offset))

    def _linear_in_directions(self, holding: Weighted, target: Array, *variables: int) -> Iterator[tuple[Array, Array]]:
        """A sum of angles with whole weights as linear equations in some directions, true but for half turns.

        There is one, as its slopes and its right side, for each way to undo the absolute values.
        """
        self.table[variables,] = 0
        least = min(abs(weight) for _, weight in holding)
        options: list[list[tuple[Array, Value]]] = []
        for atom, weight in holding:
            (angle, share), *others = atom[1].weights.items() if atom[0] == "abs" else [(atom, 1.0)]
            count = weight * share / least
            if others or angle[0] != "turn" or abs(count - round(count)) > NEGLIGIBLE:
                raise Indeterminate
            slopes = np.array([round(count) * self._sign(angle, variable) for variable in variables])
            start = count * self._atom_value(angle)
            options.append([(slopes, start), (-slopes, -start)] if atom[0] == "abs" else [(slopes, start)])
        if sum(np.abs(option[0][0]).max() for option in options) > _MAX_WINDINGS:
            raise Indeterminate
        for parts in product(*options):
            yield np.sum([part[0] for part in parts], axis=0), target / least - sum(part[1] for part in parts)

    def angle_between(self, holding: Weighted, target: Array, first: int, second: int) -> Array:
        """The second direction less the first, give or take a half turn, where a sum of angles says just that."""
        found = []
        for slopes, right in self._linear_in_directions(holding, target, first, second):
            if slopes.sum() or abs(slopes[1]) != 1:
                raise Indeterminate
            found.append(right / slopes[1])
        return np.concatenate(found)

    def ratio_between(self, term: Term, first: int, second: int) -> Array:
        """The second length over the first, where an equation says just that."""
        ratios = []
        for trial in (1.0, 2.0):
            self.table[first] = trial
            ratios.append(self.solve(term, second) / trial)
        if not (len(ratios[0]) == 1 and (np.abs(ratios[1] - ratios[0]) < _ZERO * ratios[0]).all()):
            raise Indeterminate
        return ratios[0]

    def _solve_for_direction(self, holding: Weighted, variable: int, target: Array) -> Array:
        found = []
        for (slope,), right in self._linear_in_directions(holding, target, variable):
            if not slope and (np.abs(np.sin(right)) < NEGLIGIBLE).any():
                raise Indeterminate
            found += [(right + k * math.pi) / slope for k in range(2 * abs(slope))]
        if not found:
            raise Indeterminate
        directions = np.array(found)
        missed = np.abs(self._value_at(Term(dict(holding)), variable, directions) - target) > NEGLIGIBLE
        return np.where(missed, np.nan, directions).reshape(-1, self.table.shape[1])

    def _solve_rational(self, holding: Weighted, variable: int, target: Array) -> Array:
        if len(holding) == 1 and holding[0][0][0] == "mul" and not target.any():
            return np.concatenate([self.solve(factor, variable) for factor in holding[0][0][1:]])
        if len(radicals := [part for part in holding if part[0][0] == "root"]) == 1:
            return self._solve_by_squaring(holding, radicals[0], variable, target)
        return self._roots(*self._rational(Term(dict(holding)), variable), target)

    def _solve_by_squaring(self, holding: Weighted, radical: tuple[Atom, float], variable: int, target: Array) -> Array:
        top, bottom = self._rational(Term({atom: weight for atom, weight in holding if atom != radical[0]}), variable)
        over, under = self._rational(radical[0][1] * radical[1] ** 2, variable)
        top = add(top, multiply(bottom, [-target]))
        squared = add(multiply(multiply(top, top), under), multiply(multiply(bottom, bottom), multiply(over, [-1.0])))
        roots = self._roots(squared, [1.0], np.zeros_like(target)).reshape(-1, *target.shape)
        rest = target - self._value_at(Term({atom: w for atom, w in holding if atom != radical[0]}), variable, roots)
        return np.where(rest * radical[1] < -_ZERO * np.abs(target), np.nan, roots).reshape(-1, target.shape[1])

    def _value_at(self, term: Term, variable: int, values: Array) -> Value:
        """A term's value with some trial values for a variable."""
        table = self.table
        self.table = [values if i == variable else row for i, row in enumerate(table)]  # type: ignore[assignment]
        value = self.value(term)
        self.table = table
        return value

    def _roots(self, top: Polynomial, bottom: Polynomial, target: Array) -> Array:
        """Where a quotient of polynomials equals the target."""
        moved = multiply(bottom, [-target])
        polynomial = np.array(np.broadcast_arrays(*add(top, moved), target)[:-1])
        for row, part in zip(polynomial, moved, strict=False):
            row[np.abs(row) < _CANCELLED * np.abs(part)] = 0  # or else a root lies at infinity
        coefficients = polynomial.reshape(len(polynomial), -1)
        while len(coefficients) and not coefficients[-1].any():
            coefficients = coefficients[:-1]
        if not len(coefficients) or (np.abs(coefficients).max(0) < _ZERO).any():
            raise Indeterminate
        if len(coefficients) == 1:
            return np.full_like(target, np.nan)
        return real_roots(coefficients).reshape(-1, self.table.shape[1])

    def _rational(self, term: Term, variable: int) -> tuple[Polynomial, Polynomial]:
        """A term as the quotient of two polynomials in a length or an unknown."""
        holding, rest = self._split(term, 1 << variable)
        top: Polynomial = [rest]
        bottom: Polynomial = [1.0]
        for atom, weight in holding:
            over, under = self._rational_atom(atom, variable)
            top = add(multiply(top, under), multiply(multiply(over, [weight]), bottom))
            bottom = multiply(bottom, under)
            if len(top) > MAX_DEGREE + 1:
                raise Indeterminate
        return top, bottom

    def _rational_atom(self, atom: Atom, variable: int) -> tuple[Polynomial, Polynomial]:
        kind = atom[0]
        if kind in ("mul", "div"):
            (a, b), (c, d) = self._rational(atom[1], variable), self._rational(atom[2], variable)
            return (multiply(a, c), multiply(b, d)) if kind == "mul" else (multiply(a, d), multiply(b, c))
        if kind == "pow" and atom[2].constant in range(-MAX_DEGREE, MAX_DEGREE + 1):
            base, power = self._rational(atom[1], variable), int(atom[2].constant)
            top: Polynomial = [1.0]
            bottom: Polynomial = [1.0]
            for _ in range(abs(power)):
                top, bottom = multiply(top, base[0]), multiply(bottom, base[1])
            return (top, bottom) if power > 0 else (bottom, top)
        if kind in OPERATIONS or kind == "ratio":
            raise Indeterminate
        self.table[variable] = 1
        return [0.0, np.copy(self._atom_value(atom))], [1.0]

    def normals(self, holding: Weighted, mask: int) -> list[tuple[int, Array]]:
        """A sum of projections on known vectors, as dot products: each moving vector's length, and its partner.

        Raises `Indeterminate` unless each atom has just one vector with some of the variables.
        """
        found = []
        for atom, weight in holding:
            kind, fixed, moving = atom[0], self._named[atom[1]], self._named[atom[2]]
            if kind == "cross" and (mask >> fixed.length | mask >> fixed.direction) & 1:
                fixed, moving, weight = moving, fixed, -weight
            if (mask >> fixed.direction | (kind == "cross") & mask >> fixed.length) & 1:
                raise Indeterminate
            first = next(v for v in self.vectors.values() if v.length == moving.length)
            heading = self.table[fixed.direction] + (fixed.offset + first.offset - moving.offset)
            size = weight * moving.factor * (self._length(fixed) if kind == "cross" else 1)
            found.append((moving.length, size * np.exp(1j * heading) * (1 if kind == "along" else 1j)))
        return found


def _is_one_angle(term: Term) -> bool:
    """Whether a term is an angle of the figure, or a part of one, so that it is less than a whole turn."""
    (atom, weight), *others = term.weights.items()
    inner = atom[0] == "turn" or (atom[0] == "abs" and _is_one_angle(atom[1]))
    return inner and not others and abs(weight) <= 1 + NEGLIGIBLE


def _divided(top: Array, bottom: Value) -> Array:
    small = np.abs(bottom) < _ZERO
    if np.count_nonzero(small):
        if (small & (np.abs(top) < NEGLIGIBLE)).any():
            raise Indeterminate
        return np.where(small, np.nan, top / bottom)
    return top / bottom


def _arccosines(cosine: Array) -> Array:
    """Both angles with a cosine; only one where that is 1 or -1, give or take rounding."""
    excess = np.abs(cosine) - 1
    single = (excess > -1e-14) & (excess < NEGLIGIBLE)
    angle = np.arccos(np.where(single, np.sign(cosine), cosine))
    return np.concatenate([angle, np.where(single, np.nan, -angle)])


def _undone(operation: str, position: int, result: Array, other: Value = 0.0) -> Array:
    """The values that one argument of an operation may have, given the result and the other argument."""
    match operation, position:
        case "mul", _:
            return _divided(result, other)
        case "div", 0:
            return result * other
        case "div", 1:
            return _divided(other + 0 * result, result)
        case "abs", _:
            size = np.where(result < -_ZERO, np.nan, result)
            return np.concatenate([size, np.where(size < _ZERO, np.nan, -size)])
        case "sin" | "cos", _:
            return _arccosines(result) + math.pi / 2 * (operation == "sin")
        case "tan", _:
            return np.concatenate([np.arctan(result), np.arctan(result) + math.pi])
        case "root", _:
            return np.asarray(result * np.abs(result))
        case "pow", 0 if isinstance(other, float) and other:
            size = np.abs(result) ** (1 / other)
            bases = np.concatenate([size, -size])
            return np.where(np.isclose(bases**other, np.tile(result, (2, 1))), bases, np.nan)
    raise Indeterminate
