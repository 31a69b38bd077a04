"""Constructs an interpreter's candidates, and hands them to the selection step."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from ..cdl import Call, Problem
from ..errors import OutOfTime
from ..interpreter.protocol import Candidate, Interpretation
from ..solver import ANSWERED, Solution, Solver, Task
from .answering import fits_choices
from .confidence import Calibration
from .selection import Attempt, Selection, select


@dataclass(frozen=True)
class Decision:
    """The selection for one goal. `label` names it where the question has several."""

    interpretation: Interpretation
    selection: Selection
    choices: Sequence[str]
    label: str | None = None

    @property
    def answered(self) -> bool:
        return self.selection.solution.status in ANSWERED


def decide(
    interpretation: Interpretation,
    choices: Sequence[str],
    solver: Solver,
    calibrations: Mapping[str, Calibration],
    deadline: float,
) -> list[Decision]:
    """A decision for each goal. Groups of candidates are constructed one after another, until one is final."""

    def selection_for(goal: Interpretation, choices: Sequence[str]) -> Selection:
        @cache  # a later group may hold an earlier reading
        def construct(problem: Problem) -> Solution:
            return solver.solve(Task(problem, deadline, places=goal.places))

        def attempt(candidate: Candidate) -> Attempt:
            if refusal := candidate.refusal:
                return Attempt(candidate, Solution(refusal.status, message=refusal.message))
            solution = construct(problem := candidate.problem)

            def without(fact: Call) -> Solution:
                return construct(replace(problem, text=tuple(other for other in problem.text if other != fact)))

            return Attempt(candidate, solution, fits_choices(solution, candidate, choices, goal), without)

        groups = []
        for group in goal.candidates:
            if time.perf_counter() > deadline:
                raise OutOfTime
            groups.append([attempt(candidate) for candidate in group])
            if (selection := select(groups, calibrations)).final:
                break
        return selection

    if interpretation.parts:
        return [Decision(part, selection_for(part, ()), (), label) for label, part in interpretation.parts]
    choices = choices or interpretation.choices
    return [Decision(interpretation, selection_for(interpretation, choices), choices)]
