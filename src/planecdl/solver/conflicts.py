"""Givens that no figure fits: which of them clash."""

from __future__ import annotations

import time
from bisect import bisect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ..cdl import Call, Problem
from ..cdl.entry import POLYGONS
from ..cdl.vocabulary import named_things, points_and_circles
from ..errors import OutOfTime
from ..geometry.fits import Fits
from ..geometry.search import can_be_drawn, find_figures, loosest_orientation, quick_search
from .protocol import Solution, Task

NO_FIGURE = "no figure was found that fits"

_FEW_FACTS, _FEW_OUTLINES = 9, 3  # so many are dropped one at a time. A clash needs many facts, and little of ConsCDL

Statements = tuple[Call, ...]
Search = Callable[[Problem, float], Fits | None]


def name_clash(task: Task) -> Solution:
    """The refusal, with statements that clash by themselves, of which the clash needs every one."""
    problem, goal = task.problem, task.problem.goal
    outlines = goal and any(kind in (*POLYGONS, "arc") for kind, _ in named_things(goal))
    if outlines and time.perf_counter() < task.deadline and _fits(replace(problem, goal=None), task.deadline):
        message = f"{NO_FIGURE} and has what {goal} names; are its points in order?"
        return Solution("inconsistent", givens=(str(goal),), message=message, advice=message)
    givens = tuple(map(str, _Clash(problem, task.deadline).smallest()))
    message = f"{NO_FIGURE} these together: {', '.join(givens)}"
    return Solution("inconsistent", givens=givens, message=message, advice=message)


def _full_search(problem: Problem, deadline: float) -> Fits | None:
    return find_figures(problem, deadline, [loosest_orientation(problem)])


def _hasty_search(problem: Problem, deadline: float) -> Fits | None:
    return quick_search(problem, deadline, persist=False)


def _fits(problem: Problem, deadline: float, search: Search = quick_search) -> bool:
    with suppress(OutOfTime):
        if time.perf_counter() < deadline:
            return search(problem, deadline) is not None
    return True  # out of time: the suspects so far, which do clash, all stay


class _Clash:
    """Drops statements from a problem that has no figure, for as long as the rest have none either."""

    def __init__(self, problem: Problem, deadline: float) -> None:
        self.problem, self.deadline = problem, deadline
        self._construction = set(problem.construction)
        self._fitting: list[set[Call]] = [set()]

    def smallest(self) -> Statements:
        suspects = self.problem.construction + self.problem.facts
        with suppress(OutOfTime):
            if can_be_drawn(self.problem, self.deadline):
                self._fitting.append(self._construction)
        for search in (_hasty_search, quick_search, _full_search):
            stages = self._narrowed(suspects, search)
            # A short search that misses a figure drops a statement which the clash needs.
            if len(stages) == 1 or search is _full_search or not self._has_figure(stages[-1], _full_search):
                break
            sound = bisect(stages, False, lo=1, key=lambda stage: self._has_figure(stage, _full_search))
            suspects = stages[sound - 1]
        return stages[-1]

    def _narrowed(self, suspects: Statements, search: Search) -> list[Statements]:
        """The suspects, and what is left after each drop. ConsCDL is thinned first, which speeds up the rest."""
        stages = [suspects]
        facts = [statement for statement in suspects if statement not in self._construction]
        if self._drop(facts, stages, search):
            facts = []
        named = set(points_and_circles(facts)[0])

        def remoteness(statement: Call) -> tuple[bool, float]:
            points = points_and_circles([statement])[0]
            return statement.name == "Shape", sum(p not in named for p in points) / (len(points) or 1)

        construction = sorted((statement for statement in suspects if statement in self._construction), key=remoteness)
        if not self._drop(construction, stages, search):
            self._thin(construction, _FEW_OUTLINES, stages, search)
        self._thin(facts, _FEW_FACTS, stages, search)
        return stages

    def _thin(self, group: list[Call], few: int, stages: list[Statements], search: Search) -> None:
        """Drop ever shorter runs of a group, from its end, and at last single statements."""
        size = len(group) + 1
        while size > 1:
            size = 1 if len(group) <= few else min(size, len(group) + 1) // 2
            for start in reversed(range(0, len(group), size)):
                if self._drop(group[start : start + size], stages, search):
                    del group[start : start + size]

    def _drop(self, statements: list[Call], stages: list[Statements], search: Search) -> bool:
        """Add a stage without some statements, if the rest still clash."""
        rest = tuple(statement for statement in stages[-1] if statement not in statements)
        if dropped := bool(statements) and not self._has_figure(rest, search):
            stages.append(rest)
        return dropped

    def _has_figure(self, statements: Statements, search: Search) -> bool:
        """Whether a figure fits some statements, as it does if one fitted them with others."""
        if any(map(set(statements).issubset, self._fitting)):
            return True
        construction = tuple(s for s in statements if s in self._construction)
        problem = Problem(construction, text=statements[len(construction) :])
        if fits := _fits(problem, self.deadline, search):
            self._fitting.append(set(statements))
        return fits
