"""Givens that no figure fits: which of them clash."""

from __future__ import annotations

from collections.abc import Sequence

from ..cdl import Call, Problem
from ..geometry.construct import OutOfTime
from ..geometry.search import glance
from .protocol import Solution, Task

NO_FIGURE = "no figure was found that fits"


def name_clash(task: Task) -> Solution:
    """The refusal, with a set of statements that clash and none that the clash can do without."""
    construction, suspects = task.problem.construction, list(task.problem.facts)

    def fits(statements: Sequence[Call]) -> bool:
        problem = Problem(construction, text=tuple(statements)) if construction else Problem(tuple(statements))
        return glance(problem, task.deadline) is not None

    try:
        if not fits([]):
            construction, suspects = (), list(construction)
        # Drop whole runs of suspects while that works, which saves searches where there are many.
        size = max(len(suspects) // 3, 1)
        while size:
            for start in reversed(range(0, len(suspects), size)):
                if (rest := suspects[:start] + suspects[start + size :]) and not fits(rest):
                    suspects = rest
            size //= 2
    except OutOfTime:
        pass  # the suspects so far still clash
    givens = tuple(map(str, suspects))
    return Solution("inconsistent", givens=givens, message=f"{NO_FIGURE} these together: {', '.join(givens)}")
