"""The numeric solver: builds figures that fit the CDL, measures the goal, and answers where they agree."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from ..answers.values import decimal
from ..cdl import Call, Problem
from ..errors import InputError
from ..geometry.construct import OutOfTime
from ..geometry.search import Fits, find_figures
from ..geometry.system import Array
from .protocol import Solution

# Where two curves only touch, a figure is exact to about the square root of the usual precision.
_AGREEMENT = 1e-4
_NO_FIGURE = "no figure was found that fits"


class NumericSolver:
    name = "numeric"

    def solve(self, problem: Problem, deadline: float = math.inf) -> Solution:
        if problem.goal is None:
            return Solution("error", message="there is no goal: add one, such as Value(LengthOfLine(AB))")
        try:
            fits = find_figures(problem, deadline)
            if fits is None:
                return Solution("inconsistent", message=f"{_NO_FIGURE} all the givens")
            return _find_value(fits) if problem.goal.name == "Value" else _decide(fits, problem.goal)
        except InputError as error:
            return Solution("error", message=str(error))
        except OutOfTime:
            return Solution("timeout", message="the time limit passed before the search for figures ended")

    def explain(self, problem: Problem, solution: Solution, deadline: float = math.inf) -> Solution:
        if solution.status != "inconsistent":
            return solution
        givens = tuple(map(str, _clash(problem, deadline)))
        return replace(solution, givens=givens, message=f"{_NO_FIGURE} these together: {', '.join(givens)}")


def _tolerance(rows: Array) -> Array:
    """How far apart two values may be and still count as one: small beside the value, or else beside its slope."""
    return np.asarray(_AGREEMENT * np.abs(rows[..., -1]) + 1e-9 * np.abs(rows[..., :-1]).max(-1) + 1e-12)


def _find_value(fits: Fits) -> Solution:
    rows = fits.measure()[0]
    values, tolerance = rows[:, -1], _tolerance(rows)
    if not np.isfinite(rows).all() or (np.abs(rows[:, :-1]).max(1) > 1e9 * (1 + np.abs(values))).any():
        return Solution("unsupported", message="the goal has no finite value in a figure that fits")
    order = np.argsort(values)
    groups = np.split(order, np.flatnonzero(np.diff(values[order]) > tolerance[order[1:]]) + 1)
    for first in (group[0] for group in groups):
        moved = fits.nudged(first, rows[first, :-1])
        if len(moved) and (np.abs(fits.measure(moved)[0, :, -1] - values[first]) > tolerance[first] / 10).any():
            return Solution("underdetermined", message="the givens do not fix the goal: it varies among figures that fit")
    middles = [group[len(group) // 2] for group in groups]
    found = tuple(0.0 if abs(values[i]) <= tolerance[i] else float(values[i]) for i in middles)
    if len(found) > 1:
        listed = ", ".join(map(decimal, found))
        return Solution("ambiguous", candidates=found, message=f"figures that fit give different values: {listed}")
    return Solution("solved", found[0], error=float(np.median(np.abs(values - found[0]))))


def _decide(fits: Fits, goal: Call) -> Solution:
    """True where every figure has the property; false only where no figure can be given it."""
    claim = goal if goal.name == "Equal" else goal.args[0]
    assert isinstance(claim, Call)
    construction, problem = fits.construction, fits.construction.problem
    holds = construction.satisfies(fits.x, claim)
    if holds.all() or not (holds.any() or _possible(problem, claim, construction.deadline)):
        left = _find_value(fits) if goal.name == "Equal" else Solution("solved")
        return Solution("solved", left.value, left.error, truth=bool(holds.all()))
    status = "ambiguous" if holds.any() else "underdetermined"
    return Solution(status, message="the givens do not settle it: it holds in some figures that fit and not in others")  # type: ignore[arg-type]


def _possible(problem: Problem, claim: Call, deadline: float) -> bool:
    return find_figures(replace(problem, text=(*problem.text, claim), goal=None), deadline) is not None


def _clash(problem: Problem, deadline: float) -> list[Call]:
    """Statements that no figure fits together, with none that the clash can do without."""

    def fits(construction: list[Call], facts: list[Call]) -> bool:
        return find_figures(Problem(tuple(construction), text=tuple(facts)), deadline, thorough=False) is not None

    construction, suspects = list(problem.construction), list(problem.facts)
    try:
        if not fits(construction, []):
            construction, suspects = [], construction
        for statement in suspects[::-1]:
            rest = [other for other in suspects if other is not statement]
            if rest and not (fits(construction, rest) if construction else fits(rest, [])):
                suspects = rest
    except OutOfTime:
        pass  # the suspects so far still clash
    return suspects
