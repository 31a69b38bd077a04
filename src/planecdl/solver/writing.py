"""A value of the goal, written as the answer: exactly where a form is found, and otherwise as a decimal."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from typing import Any

from ..answers.dimensions import dimension_of
from ..answers.exact import write_value
from ..answers.values import decimal, same
from ..cdl import Number, Problem, parse_expression
from ..cdl.syntax import walk
from .outcomes import Outcome
from .protocol import Solution

_WHOLE = 1e-12
_TAKE_DEGREES = ("MeasureOfAngle", "MeasureOfArc", "ArcMeasure", "Rotation", "Sin", "Cos", "Tan")
_DECIMAL = re.compile(r"-?\d+\.\d+(e-?\d+)?")


def written(outcome: Outcome, refine: bool = False) -> Solution:
    """The solution that gives a value. With `refine`, forms with large coefficients are sought too."""
    construction = outcome.fits.construction
    solution = _as_text(outcome, construction.problem, refine)
    return replace(solution, points=construction.named_points(outcome.figure))


def is_rounded(solution: Solution) -> bool:
    """Whether an answer is a decimal that is not the value itself."""
    text = solution.answer or ""
    if solution.value is None or not _DECIMAL.fullmatch(text):
        return False
    return text.endswith("0") or not same(float(text), solution.value)  # only a rounded decimal keeps its last zeros


def _as_text(outcome: Outcome, problem: Problem, refine: bool) -> Solution:
    value = outcome.value
    if abs(value - round(value)) <= min(_WHOLE * abs(value), 1e-3):
        return Solution("solved", text := str(round(value)), text, float(round(value)))
    numbers = (node.text for fact in problem.facts for node in walk(fact) if isinstance(node, Number))
    if abs(value - float(text := decimal(value))) <= _WHOLE * abs(value) and not all(map(str.isdigit, numbers)):
        return Solution("solved", text, text, float(text))  # decimals in, decimals out
    in_degrees = dimension_of(problem) in ("angle", None)
    precise = partial(_refined, outcome) if refine else None
    form = write_value(value, outcome.error, _given_angles(problem), in_degrees, precise)
    return Solution("solved", form.text, form.latex, form.value)


def _given_angles(problem: Problem) -> list[float]:
    facts = (fact for fact in problem.facts if any(getattr(node, "name", "") in _TAKE_DEGREES for node in walk(fact)))
    return [float(node.text) for fact in facts for node in walk(fact) if isinstance(node, Number)]


def _refined(outcome: Outcome, digits: int) -> Any:
    from ..answers.relations import evaluate_precisely
    from ..geometry.precision import refined_goal

    def exactly(number: float) -> Any:
        text = write_value(number, 0).text
        return None if _DECIMAL.fullmatch(text) else evaluate_precisely(parse_expression(text))

    return refined_goal(outcome.fits.construction, outcome.figure, digits, exactly)
