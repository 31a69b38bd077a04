"""Confirms a derivation with the numeric solver, and nothing of the search that found it.

For each step it builds figures from ConsCDL and the cited claims alone, at random, and tests the claim in every one.
Whatever the step does not cite is left free to vary, so a claim that rests on anything else fails.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from ...cdl import Call, Problem, parse_statement
from ...cdl.parser import role_of
from ...cdl.vocabulary import points_and_circles
from ...errors import InputError
from ...geometry.checking import violation
from ...geometry.constraints import Orientation
from ...geometry.fits import Fits
from ...geometry.search import find_figures
from .polynomial import is_constant
from .step import AUXILIARY, GIVEN, Step

_EXACT = 1e-9  # a claim that misses by less, in a figure of size 1, holds


def claim_of(goal: Call) -> Call:
    """The statement that an `Equal` or `Relation` goal asks to decide."""
    claim = goal if goal.name == "Equal" else goal.args[0]
    assert isinstance(claim, Call)
    return claim


def holds_in_all(claim: Call, fits: Fits) -> bool:
    """Whether a statement holds in every figure: to rounding error or, where a figure is less exact, to its own."""
    holds = violation(claim, fits.construction.constraints.layout, fits.construction.space, fits.x) < _EXACT
    return bool(holds.all() or (holds | fits.satisfy(claim)).all())


def _points(claims: Iterable[str]) -> set[str]:
    return set(points_and_circles([parse_statement(claim) for claim in claims])[0])


class Checker:
    """Checks steps for one problem. `orientation` is the one in which the problem's own figures were found."""

    def __init__(self, problem: Problem, orientation: Orientation | None = None, deadline: float = math.inf) -> None:
        self.problem, self.deadline = problem, deadline
        self._orientations = [orientation] if orientation else []
        self._own_points = set(
            points_and_circles([*problem.construction, *problem.facts, *filter(None, [problem.goal])])[0]
        )
        self._verdicts: dict[tuple[str, frozenset[str]], bool] = {}

    def first_fault(self, steps: Sequence[Step]) -> int | None:
        """The index of the first step that is not confirmed, is never used, or as the last misses the goal."""
        cited = {index for step in steps for index in step.cites}
        for index, step in enumerate(steps):
            is_used = self._states_goal(step.claim) if index == len(steps) - 1 else index in cited
            if not (is_used and all(0 <= i < index for i in step.cites) and self._confirms(step, steps[:index])):
                return index
        return None if steps else 0

    def follows(self, claim: str, cited: Iterable[str]) -> bool:
        """Whether there are figures that fit ConsCDL and some statements, and the claim holds in all of them."""
        key = claim, frozenset(cited)
        if key not in self._verdicts:
            try:
                statement = parse_statement(claim)
                fits = self._figures(map(parse_statement, sorted(key[1])), statement)
                self._verdicts[key] = fits is not None and holds_in_all(statement, fits)
            except InputError:
                self._verdicts[key] = False
        return self._verdicts[key]

    def _confirms(self, step: Step, earlier: Sequence[Step]) -> bool:
        if step.rule == GIVEN:
            return step.claim in map(str, self.problem.facts)
        constructions = [other.claim for other in earlier if other.rule == AUXILIARY]
        if step.rule == AUXILIARY:
            return self._constructs(step.claim, constructions)
        if not self.follows(step.claim, (earlier[index].claim for index in step.cites)):
            return False
        return _points([step.claim]) <= self._own_points | _points(constructions)

    def _constructs(self, claim: str, earlier: Sequence[str]) -> bool:
        """Whether a statement only joins two points, or is about a new point that can be placed as it says."""
        statement, problem = parse_statement(claim), self.problem
        if statement.name == "Line":
            return _points([claim]) <= self._own_points | _points(earlier)
        if _points([claim]) <= self._own_points:
            return False
        return self._figures([*problem.facts, *map(parse_statement, earlier), statement]) is not None

    def _figures(self, statements: Iterable[Call], claim: Call | None = None) -> Fits | None:
        construction, facts = list(self.problem.construction), list[Call]()
        for statement in statements:
            (construction if role_of(statement) == "construction" else facts).append(statement)
        goal = claim if claim is None or claim.name == "Equal" else Call("Relation", (claim,))
        return find_figures(Problem(tuple(construction), (), tuple(facts), goal), self.deadline, self._orientations)

    def _states_goal(self, claim: str) -> bool:
        goal, statement = self.problem.goal, parse_statement(claim)
        assert goal is not None
        if goal.name != "Value":
            return statement == claim_of(goal)
        return statement.name == "Equal" and statement.args[0] == goal.args[0] and is_constant(statement.args[1])
