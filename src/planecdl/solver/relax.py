"""Answers a problem whose measurements conflict, from the smallest sets of them that fix the goal."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import numpy as np

from ..answers.values import close
from ..cdl import VOCABULARY, Call, Node, Number, Problem, Symbol
from ..cdl.syntax import walk
from ..geometry.constraints import Orientation
from ..geometry.fits import Fits
from ..geometry.search import can_be_drawn, find_figures, quick_search
from ..geometry.sensitivity import free_directions
from ..geometry.starts import has_unknown
from .protocol import Solution, Task
from .verdict import judge

_MOST_SETS = 5000  # to test for whether they fix the goal
_MOST_SOLVES = 12
_COARSEST = 0.03  # 2 is not taken as a rounding of 2.4


class Relaxation:
    """Splits the facts into measurements, which may be left out, and the rest, which always hold."""

    def __init__(self, task: Task) -> None:
        self.problem, self.deadline = task.problem, task.deadline
        self.measurements = [fact for fact in task.problem.facts if _is_measurement(fact)]
        self.structure = [fact for fact in task.problem.facts if not _is_measurement(fact)]

    def _with(self, measurements: Sequence[Call], goal: Call | None = None) -> Problem:
        return replace(self.problem, image=(), text=(*self.structure, *measurements), goal=goal)

    def _possible(self, measurements: Sequence[Call]) -> bool:
        return quick_search(self._with(measurements), self.deadline) is not None

    def _judge(self, measurements: Sequence[Call], goal: Call) -> Solution:
        fits = find_figures(self._with(measurements, goal), self.deadline)
        return judge(fits) if fits else Solution("inconsistent")

    def solve(self, always: bool) -> Solution | None:
        """`always` also answers where the conflict is more than rounding can explain."""
        goal = self.problem.goal
        if goal is None or goal.name != "Value" or len(self.measurements) < 2:
            return None
        if not can_be_drawn(self.problem, self.deadline):
            return None
        loosened = [_loosened(fact, number) for number, fact in enumerate(self.measurements)]
        rounded = loosened != self.measurements and self._possible(loosened)
        if not (rounded or always) or (found := self._from_smallest_sets(goal)) is None:
            return None
        used, solution = found
        if not rounded and not self._sound(used):
            return None
        givens = tuple(map(str, used))
        why = "fit only within their rounding" if rounded else "conflict"
        basis = f"rests on {', '.join(givens)}" if givens else "needs none of the measurements"
        return replace(solution, status="relaxed", givens=givens, message=f"the givens {why}; the answer {basis}")

    def without_faces(self) -> Solution | None:
        """Where it is the direction of a face that conflicts, the answer that holds whichever way each face runs."""
        fits = find_figures(self.problem, self.deadline, [Orientation.UNDIRECTED])
        if fits is None or (solution := judge(fits)).status != "solved":
            return None
        message = "the givens conflict with the direction of the faces; the answer holds whichever way they run"
        return replace(solution, status="relaxed", givens=tuple(map(str, self.problem.facts)), message=message)

    def _from_smallest_sets(self, goal: Call) -> tuple[Sequence[Call], Solution] | None:
        gaps = [Call("Sub", fact.args) for fact in self.measurements]
        free = quick_search(self._with([], Call("Value", (*goal.args, *gaps))), self.deadline)
        for sets in self._fixing_sets(free) if free else ():
            if len(sets) > _MOST_SOLVES:
                return None
            found = [(used, self._judge(used, goal)) for used in sets]
            solved = [(used, solution) for used, solution in found if solution.status == "solved"]
            if solved:
                value = solved[0][1].value or 0.0
                # A set that allows several values supports the answer if that is one of them.
                offers = [s.candidates or [s.value or 0.0] for _, s in found if s.status in ("solved", "ambiguous")]
                return solved[0] if all(any(close(v, value) for v in offer) for offer in offers) else None
        return None

    def _fixing_sets(self, free: Fits) -> Iterator[list[list[Call]]]:
        """Size by size, the sets whose slopes span the goal's, in a figure that no measurement holds still."""
        figure = free.x[free.construction.gaps(free.x).argmax()]
        slopes = free.measure(figure[None])[:, 0, :-1]
        slopes = slopes / (np.linalg.norm(slopes, axis=1, keepdims=True) + 1e-300)
        slopes = np.nan_to_num(slopes) @ free_directions(free.construction, figure).T
        goal, count = slopes[0], len(self.measurements)
        if np.linalg.norm(goal) < 1e-7:
            yield [[]]
        for size in range(1, count):
            if math.comb(count, size) > _MOST_SETS:
                return
            sets = np.array(list(combinations(range(count), size)))
            spans = slopes[1:][sets]
            missed = goal - (goal @ np.linalg.pinv(spans, rcond=1e-9))[:, None] @ spans
            yield [[self.measurements[i] for i in used] for used in sets[np.linalg.norm(missed[:, 0], axis=1) < 1e-7]]

    def _sound(self, used: Sequence[Call]) -> bool:
        """Whether each measurement left out is possible in itself, and stays positive under the answer."""
        for fact in (fact for fact in self.measurements if fact not in used):
            if not self._possible([fact]):
                return False
            for side in fact.args:
                if has_unknown(side) and not _measures(side) and any(map(_measures, fact.args)):
                    value = self._judge(used, Call("Value", (side,))).value
                    if value is not None and value <= 0:
                        return False
        return True


def _measures(node: Node) -> bool:
    return any(isinstance(part, Call) and VOCABULARY[part.name].role == "attribute" for part in walk(node))


def _is_measurement(fact: Call) -> bool:
    """An equation with a number or an unknown on one side. A right angle is part of the figure's structure."""
    if fact.name != "Equal" or all(map(_measures, fact.args)):
        return False
    return not (Number("90") in fact.args and any(getattr(side, "name", "") == "MeasureOfAngle" for side in fact.args))


def _loosened(fact: Call, number: int) -> Call:
    """The fact with its number free to move by half a unit of its last digit."""
    args = list(fact.args)
    for i, side in enumerate(args):
        if isinstance(side, Number):
            slack = min(0.5 * 10.0 ** int(Decimal(side.text).as_tuple().exponent), _COARSEST * float(side.text))
            swing = Call("Sin", (Call("Mul", (Number("3"), Symbol(f"rounding {number}"))),))
            args[i] = Call("Add", (side, Call("Mul", (Number(repr(slack)), swing))))
    return Call(fact.name, tuple(args))
