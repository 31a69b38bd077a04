"""What every solver takes and returns."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol

from ..cdl import Problem

Status = Literal[
    "solved",
    "relaxed",
    "unchecked",
    "underdetermined",
    "ambiguous",
    "uncertain",
    "inconsistent",
    "unsupported",
    "timeout",
    "error",
]
ANSWERED: tuple[Status, ...] = ("solved", "relaxed", "unchecked")


@dataclass(frozen=True)
class Task:
    """The CDL to solve by `deadline`, a value of `time.perf_counter()`. Only a language model reads the words.

    `places` is the number of decimal places that the question asks for. An `Equal` goal is decided to that rounding.
    """

    problem: Problem
    deadline: float = math.inf
    question: str = ""
    choices: tuple[str, ...] = ()
    places: int | None = None


@dataclass(frozen=True)
class Solution:
    """`answer` is the value as text; for an `Equal` or `Relation` goal it spells out `truth`.

    `over_limit` marks an `error` that is due to a size limit. `advice` explains a refusal without any value of the
    goal, so that it can be shown to whoever mends the CDL. `points` are those of one figure that fits an answer, in
    the problem's units. `fails_in_general` marks an `underdetermined` claim that needs a special figure to hold.
    """

    status: Status
    answer: str | None = None
    latex: str | None = None
    value: float | None = None
    choice: int | None = None
    candidates: tuple[float, ...] = ()
    givens: tuple[str, ...] = ()
    message: str | None = None
    reasoning: str | None = None
    assumptions: tuple[str, ...] = ()
    truth: bool | None = None
    over_limit: bool = False
    advice: str | None = None
    fails_in_general: bool = False
    points: Mapping[str, complex] = field(default_factory=dict, compare=False)

    @property
    def is_number(self) -> bool:
        """Whether the answer is a value, as opposed to the truth of a claim or no answer."""
        return self.value is not None and self.truth is None

    def noting(self, note: str | None) -> Solution:
        """The same, with one more remark in its message."""
        return replace(self, message="; ".join(filter(None, [self.message, note])) or None)


class Solver(Protocol):
    name: str

    def solve(self, task: Task) -> Solution:
        """Never raises for a fault of the problem or of a server: the status and the message say what it was."""

    def explain(self, task: Task, solution: Solution) -> Solution:
        """Finish the solution that the pipeline settled on, with what is too slow to do for every reading."""
