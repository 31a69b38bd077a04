"""The embedded interpreter: a small network reads the diagram, and a grammar reads the question."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..cdl import Call, Problem
from ..errors import InputError
from ..geometry.figure import Figure
from .agreement import oriented, shown
from .protocol import Interpretation
from .question import Question, read_question

if TYPE_CHECKING:
    from .diagram.picture import Source
    from .diagram.reader import DiagramReader

MAX_READINGS = 81


class EmbeddedInterpreter:
    name = "embedded"

    def __init__(self, model: Path | None = None) -> None:
        self._model = model

    @cached_property
    def _reader(self) -> DiagramReader:
        from .diagram.reader import DiagramReader  # ONNX Runtime and Pillow load only where there is a picture

        return DiagramReader(self._model)

    def interpret(self, image: Source | None, question: str) -> Interpretation:
        asked = read_question(question)
        if image is None:
            return Interpretation([_problems(asked, (), (), {})], asked.unread, asked.blocking)
        seen: dict[Problem, Figure] = {}
        return Interpretation(self._read(image, asked, seen), asked.unread, asked.blocking, seen)

    def _read(self, image: Source, asked: Question, seen: dict[Problem, Figure]) -> Iterator[list[Problem]]:
        for views in self._reader.read(image, asked.statements):
            group = {
                problem: view.figure
                for view in views
                for problem in _problems(asked, view.construction, view.facts, view.figure.points)
            }
            if not group.keys() <= seen.keys():
                seen.update(group)
                yield list(group)


def _problems(
    asked: Question, construction: Sequence[Call], marked: Sequence[Call], at: Mapping[str, complex]
) -> list[Problem]:
    """One problem for each way to settle what the question leaves open."""
    choices = [[oriented(reading, at) for reading in shown(readings, at)] for readings in asked.facts]
    if math.prod(map(len, choices)) > MAX_READINGS:
        raise InputError(
            f"the question can be read in more than {MAX_READINGS} ways: say which sides and angles are meant"
        )
    goal = asked.goal and oriented(asked.goal, at)
    return [Problem(tuple(construction), tuple(marked), facts, goal) for facts in itertools.product(*choices)]


def add_question(problem: Problem, question: str) -> Interpretation:
    """CDL that has no goal, completed with what a question states and asks."""
    asked = read_question(question)
    group = [replace(p, text=problem.text + p.text) for p in _problems(asked, problem.construction, problem.image, {})]
    return Interpretation([group], asked.unread, asked.blocking)
