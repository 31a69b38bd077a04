"""What the figures that fit a problem say about its goal."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from ..answers.values import decimal
from ..cdl import Call
from ..geometry.anatomy import jumps
from ..geometry.extrema import extremum
from ..geometry.fits import Fits
from ..geometry.search import find_figures, resampled
from ..geometry.space import Array
from .advice import how_they_differ, why_free
from .conflicts import NO_FIGURE
from .integers import MAX_CASES, Cases, TooManyCases, whole_quantities
from .outcomes import NotFinite, Outcome, Varies, outcomes
from .protocol import Solution
from .writing import written

_SIGNS = {"Maximum": 1, "Minimum": -1}
_SAME = 1e-9  # values from separate cases that are this close, beside their size, are one
_MOST_CANDIDATES = 24
_EXACT_CLAIM = 1e-13  # the most that a figure misses by, once it has been given a claim's property
_STEPS = "the goal goes in steps, and a search may miss one: state its value as an unknown with Integer instead"
_NOT_WHOLE = f"{NO_FIGURE} with the whole values that Integer asks for"
_NO_WHOLE_VALUES = Solution("inconsistent", message=_NOT_WHOLE, advice=_NOT_WHOLE)


def judge(fits: Fits, places: int | None = None, refine: bool = False) -> Solution:
    """The answer that all the figures agree on, or why there is none.

    An `Equal` goal is decided to so many decimal `places`. With `refine`, an exact form is sought at high precision.
    """
    goal = fits.construction.problem.goal
    assert goal is not None
    try:
        if goal.name in _SIGNS:
            return _find_extremum(fits, goal)
        if goal.name in ("Count", "SumOfValues"):
            return _tally(fits, goal)
        return _find_value(fits, refine) if goal.name == "Value" else _decide(fits, goal, places)
    except Varies as varies:
        advice = why_free(varies.fits, varies.figure)
        return Solution("underdetermined", message=advice, advice=advice)
    except NotFinite:
        return Solution("unsupported", message="the goal has no finite value in a figure that fits")
    except TooManyCases:
        advice = f"the whole values that fit have no end, or need more than the limit of {MAX_CASES} cases"
        return Solution("underdetermined", message=advice, advice=advice)


def _cases(fits: Fits) -> Iterable[Fits]:
    """The figures for each choice of whole values, but for those that are degenerate where others are not."""
    if not fits.construction.constraints.integers:
        return [fits]
    return (case for case in Cases(fits) if _has_proper_figure(case) or not _has_proper_figure(fits))


def _has_proper_figure(fits: Fits) -> bool:
    return bool((fits.construction.distinct(fits.x) & ~fits.construction.flat_corners(fits.x)).any())


def _all_outcomes(cases: Iterable[Fits], most: float = math.inf) -> list[Outcome]:
    """The goal's separate values over several cases, from the least. The cases end once there are `most` values."""
    found: list[Outcome] = []
    for case in cases:
        earlier = [outcome.value for outcome in found]
        found += [new for new in outcomes(case) if not any(math.isclose(new.value, v, rel_tol=_SAME) for v in earlier)]
        if len(found) >= most:
            break
    return sorted(found, key=lambda outcome: outcome.value)


def _find_value(fits: Fits, refine: bool = False) -> Solution:
    cases = _cases(fits)
    if fits.construction.constraints.integers and _is_fixed(fits):
        cases = islice(Cases(fits).in_order_of(whole_quantities(fits)[0], rising=True), 1)
    found = _all_outcomes(cases, _MOST_CANDIDATES)
    if not found:
        return _NO_WHOLE_VALUES
    if len(found) == 1:
        return written(found[0], refine)
    first, second = found[:2]
    if first.fits is second.fits:
        advice = how_they_differ(first.fits.construction, first.figure, second.figure)
    else:
        advice = "several choices of whole values fit"
    values = tuple(outcome.value for outcome in found)
    message = f"figures that fit give different values: {', '.join(map(decimal, values))}; {advice}"
    return Solution("ambiguous", candidates=values, message=message, advice=advice)


def _is_fixed(fits: Fits) -> bool:
    try:
        return len(outcomes(fits)) == 1
    except Varies:
        return False


def _tally(fits: Fits, goal: Call) -> Solution:
    """The number, or the sum, of the separate values."""
    cases = list(_cases(resampled(fits)))
    if not (found := _all_outcomes(cases)):
        return _NO_WHOLE_VALUES
    # Where the figures are not known to be all, an independent search must find as many values.
    if not fits.complete and not whole_quantities(fits) and len(outcomes(resampled(fits, seed=3))) != len(found):
        return _unsure("two searches found different numbers of values")
    if any(map(_has_steps, cases)):
        return _unsure(_STEPS)
    if goal.name == "Count":
        return written(found[0]._replace(value=len(found), error=0.0))
    total, size = math.fsum(outcome.value for outcome in found), max(abs(outcome.value) for outcome in found)
    error = sum(outcome.error for outcome in found) + 1e-15 * size
    return written(found[0]._replace(value=total if abs(total) > _SAME * size else 0.0, error=error))


def _find_extremum(fits: Fits, goal: Call) -> Solution:
    sign, quantity = _SIGNS[goal.name], goal.args[0]
    cases: Iterable[Fits] = [resampled(fits)]
    if quantity in whole_quantities(fits):
        cases = islice(Cases(resampled(fits)).in_order_of(quantity, rising=sign < 0), 1)
    elif whole_quantities(fits):
        cases = Cases(resampled(fits))
    bounds = [_bound(case, sign) for case in cases]
    if not bounds:
        return _NO_WHOLE_VALUES
    best = max(sign * outcome.value for outcome, _ in bounds)
    tied = [(outcome, doubt) for outcome, doubt in bounds if math.isclose(sign * outcome.value, best, rel_tol=_SAME)]
    outcome, doubt = min(tied, key=lambda pair: pair[1] is not None)
    return written(outcome) if doubt is None else _unsure(doubt)


def _unsure(why: str) -> Solution:
    return Solution("unsupported", message=why, advice=why)


def _has_range(fits: Fits) -> bool:
    """Whether the goal changes as some figure moves, and does not merely differ from one figure to another."""
    return any(fits.free_slope(i, row[:-1]) is not None for i, row in enumerate(fits.measure()[0]))


def _has_steps(fits: Fits) -> bool:
    """Whether the goal goes in steps as the figure moves, so that a search may miss one."""
    return not fits.complete and jumps(fits.construction.quantities[0]) and not _is_fixed(fits)


def _bound(fits: Fits, sign: int) -> tuple[Outcome, str | None]:
    """The greatest or least value in one case, and any reason not to give it as the answer."""
    if _has_steps(fits):
        return Outcome(sign * math.inf, 0, fits, fits.x[0]), _STEPS
    try:
        return outcomes(fits)[-1 if sign > 0 else 0], None
    except Varies:
        if not _has_range(fits):
            return Outcome(sign * math.inf, 0, fits, fits.x[0]), "the goal has too many separate values to find"
        found, name = extremum(fits, sign), "greatest" if sign > 0 else "least"
    doubt = None
    if not found.attained:
        doubt = f"there is no {name} value: it has no bound, or nears its bound only as the figure degenerates"
    elif not found.sure:
        doubt = f"the searches for the {name} value did not agree"
    return Outcome(found.value, found.error, fits, found.figure), doubt


def _decide(fits: Fits, goal: Call, places: int | None) -> Solution:
    """True where every figure has the property; false only where no figure can be given it."""
    claim = goal if goal.name == "Equal" else goal.args[0]
    assert isinstance(claim, Call)
    cases: Sequence[Fits] = [fits]
    if fits.construction.constraints.integers and not (cases := list(_cases(fits))):
        return _NO_WHOLE_VALUES
    value = _left_side(cases) if goal.name == "Equal" else None
    holds = np.concatenate([_holds(case, claim, places if value is not None else None) for case in cases])
    if not holds.all() and (holds.any() or any(_can_hold(case, claim) for case in cases)):
        message = "the givens do not settle it: it holds in some figures that fit and not in others"
        if holds.any():
            return Solution("ambiguous", message=message, advice=message)
        return Solution("underdetermined", message=message, advice=message, fails_in_general=True)
    truth, construction = bool(holds.all()), cases[0].construction
    points = construction.named_points(cases[0].x[construction.gaps(cases[0].x).argmax()])
    answer = str(truth).lower()
    return Solution("solved", answer, rf"\text{{{answer}}}", value, truth=truth, points=points)


def _left_side(cases: Sequence[Fits]) -> float | None:
    """The value of an equation's left side, where that is fixed."""
    try:
        found = _all_outcomes(cases, most=2)
    except (Varies, NotFinite):
        return None
    return written(found[0]).value if len(found) == 1 else None


def _holds(fits: Fits, claim: Call, places: int | None) -> Array:
    holds = fits.satisfy(claim)
    if places is not None:
        left, right = fits.measure()[..., -1]
        holds |= np.abs(left - right) <= 0.5 * 10.0**-places * (1 + _SAME)
    return holds


def _can_hold(fits: Fits, claim: Call) -> bool:
    """Whether a figure fits with a claim added to the givens, and not merely very nearly."""
    if fits.complete:
        return False
    problem = fits.construction.problem
    with_claim = replace(problem, text=(*problem.text, claim), goal=None)
    found = find_figures(with_claim, fits.construction.deadline, [fits.construction.orientation])
    if found is None:
        return False
    if claim.name == "Integer":
        return next(iter(Cases(found)), None) is not None
    zeros = found.construction.conditions(found.construction.polish(found.x))[0]
    return bool((np.abs(zeros[..., -1]).max(0) < _EXACT_CLAIM).any())
