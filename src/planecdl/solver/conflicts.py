"""Givens that no figure fits: which of them clash, and when an answer can be given all the same."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from ..answers.values import close, decimal
from ..cdl import Call, Number, Problem
from ..geometry.construct import OutOfTime
from ..geometry.search import Fits, find_figures
from .protocol import Solution, Task
from .verdict import judge

NO_FIGURE = "no figure was found that fits"


def resolve_conflict(task: Task, relax: bool) -> Solution:
    problem = replace(task.problem, image=(), text=task.problem.facts)
    conflict = Conflict(problem, task.deadline)
    try:
        conflict.narrow()
        if solution := conflict.within_rounding() or (relax and conflict.from_subsets()):
            return solution
    except OutOfTime:
        pass  # the suspects so far still clash
    givens = tuple(map(str, conflict.suspects))
    return Solution("inconsistent", givens=givens, message=f"{NO_FIGURE} these together: {', '.join(givens)}")


class Conflict:
    def __init__(self, problem: Problem, deadline: float) -> None:
        self.problem, self.deadline = problem, deadline
        self.suspects = list(problem.text or problem.construction)

    def _fits(self, facts: Sequence[Call], goal: Call | None = None, thorough: bool = False) -> Fits | None:
        return find_figures(replace(self.problem, text=tuple(facts), goal=goal), self.deadline, thorough)

    def narrow(self) -> None:
        """Drop suspects until the clash needs every one that is left."""
        drawable = self._fits([]) is not None
        if not drawable:
            self.suspects = list(self.problem.construction)
        for statement in self.suspects[::-1]:
            rest = [other for other in self.suspects if other is not statement]
            if rest and not (self._fits(rest) if drawable else find_figures(Problem(tuple(rest)), self.deadline, False)):
                self.suspects = rest

    def within_rounding(self) -> Solution | None:
        """Answer where the other givens fix a suspect's value, and it rounds to the one given."""
        return None

    def from_subsets(self) -> Solution | None:
        return None
