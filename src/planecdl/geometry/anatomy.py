"""What a term is made of."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from .terms import ONE, OPERATIONS, REGION_MEASURES, UNIT, Atom, Term, absolute, turn


def subterms(term: Term) -> Iterator[Term]:
    """A term and the arguments of its operations, at any depth, each once."""
    waiting, seen = [term], {term}
    while waiting:
        yield (term := waiting.pop())
        arguments = [part for atom in term.weights if atom[0] in OPERATIONS for part in atom[1:]]
        waiting += [part for part in dict.fromkeys(arguments) if part not in seen]
        seen.update(arguments)


def _atoms(term: Term) -> Iterator[Atom]:
    return (atom for part in subterms(term) for atom in part.weights)


def is_piecewise(term: Term) -> bool:
    """Whether a term follows one formula in some figures and another in others, so that it may be flat in places."""
    return any(atom[0] in ("select", "floor", *REGION_MEASURES) for atom in _atoms(term))


def jumps(term: Term) -> bool:
    """Whether a term's value goes in steps, which no slope leads to."""
    return any(atom[0] in ("floor", "mod") for atom in _atoms(term))


def branch_tests(term: Term) -> list[Term]:
    """The terms by whose sign a term chooses between two formulas."""
    return [atom[1] for atom in _atoms(term) if atom[0] == "select"]


def magnitude(term: Term) -> Term:
    """The term without its constants, and with its other parts all taken as positive, so that none cancel."""
    weights: dict[Atom, float] = {}
    for atom, weight in term.weights.items():
        if atom[0] in ("mul", "div"):
            weights[("abs", Term({(atom[0], magnitude(atom[1]), atom[2]): 1.0}))] = abs(weight)
        elif atom not in (ONE, UNIT):
            weights[("abs", Term({atom: 1.0}))] = abs(weight)
    return Term(weights)


def is_rational(term: Term) -> bool:
    """Whether a term has no operations but products and quotients, so that one formula holds in every figure."""
    return all(atom[0] in ("mul", "div") or atom[0] not in OPERATIONS for atom in _atoms(term))


def triangle_of(bound: Term) -> tuple[str, str, str] | None:
    """The three points that a strict bound keeps out of line, if it says just that."""
    (atom, _), *others = bound.weights.items()
    if others:
        return None
    if atom[0] == "abs":
        return triangle_of(atom[1])
    return (*atom[1], atom[2][1]) if atom[0] in ("across", "cross") and atom[1][0] == atom[2][0] else None


def by_third_angle(term: Term, bounds: Sequence[Term]) -> Term:
    """The same term, with a sum of two angles of one triangle written as a half turn less the third.

    An angle that may be reflex is no angle of a triangle. It is known by being one of the strict `bounds` itself.
    """
    if len(term.weights) < 3:
        return term
    angles = [(atom, corners) for atom in term.weights if (corners := _convex_angle(atom, bounds))]
    for (first, (a, *ends)), (second, (b, *others)) in combinations(angles, 2):
        if a != b and {a, *ends} == {b, *others} and (weight := term.weights[first]) == term.weights[second]:
            (c,) = set(ends) - {b}
            rest = Term({atom: w for atom, w in term.weights.items() if atom not in (first, second)}, term.degree)
            return rest + (-absolute(turn((c, a), (c, b))) + math.pi) * weight if not term.degree else term
    return term


def _convex_angle(atom: Atom, bounds: Sequence[Term]) -> tuple[str, str, str] | None:
    """The vertex and the two ends, where an atom is the size of an angle of at most a half turn."""
    if atom[0] == "abs" and [abs(weight) for weight in atom[1].weights.values()] == [1]:
        (angle,) = atom[1].weights
        convex = angle[3:] == (-math.pi, math.tau)
    else:  # a directed angle is cut a little below zero
        angle = atom
        convex = (
            atom[0] == "turn"
            and -1 < atom[3] < 0
            and atom[4] == math.tau
            and not any(atom in bound.weights for bound in bounds)
        )
    return (*angle[1], angle[2][1]) if convex and angle[0] == "turn" and angle[1][0] == angle[2][0] else None
