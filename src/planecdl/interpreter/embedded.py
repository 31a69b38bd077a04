"""The embedded interpreter: a small network reads the diagram, and a grammar reads the question."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..cdl import Problem
from ..cdl.parser import role_of
from ..errors import InputError
from ..geometry.figure import Figure
from .agreement import oriented, shown
from .drawn import Drawn
from .protocol import Interpretation
from .question import Question, Reading, read_question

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
            return _without_picture(asked, Problem())
        seen: dict[Problem, Figure] = {}
        left_out: dict[Problem, tuple[str, ...]] = {}
        groups = self._read(image, asked, seen, left_out)
        return replace(_interpretation(asked, groups, asked.blocking(picture=True)), seen=seen, left_out=left_out)

    def _read(
        self, image: Source, asked: Question, seen: dict[Problem, Figure], left_out: dict[Problem, tuple[str, ...]]
    ) -> Iterator[list[Problem]]:
        for views in self._reader.read(image, asked.mentions):
            group = {}
            for view in views:
                reading = asked.against(Drawn(view.figure))
                drawn = Problem(tuple(view.construction), tuple(view.facts))
                for problem in _problems(reading, drawn, view.figure.points):
                    group[problem], left_out[problem] = view.figure, reading.left_out
            if not group.keys() <= seen.keys():
                seen.update(group)
                yield list(group)


def add_question(problem: Problem, question: str) -> Interpretation:
    """CDL that has no goal, completed with what a question states and asks."""
    return _without_picture(read_question(question), problem)


def _without_picture(asked: Question, given: Problem) -> Interpretation:
    unclear = asked.alone.left_out
    found = _interpretation(asked, [_problems(asked.alone, given, {})], asked.blocking(picture=False) + unclear)
    return replace(found, unread=found.unread + unclear)


def _interpretation(asked: Question, groups: Iterable[list[Problem]], blocking: tuple[str, ...]) -> Interpretation:
    unit = asked.alone.unit
    return Interpretation(groups, asked.unread, blocking, unit=unit, places=asked.places, choices=asked.choices)


def _problems(reading: Reading, given: Problem, at: Mapping[str, complex]) -> list[Problem]:
    """One problem for each way to settle what the question leaves open."""
    facts = reading.facts + tuple(centre for centre in reading.centres if centre[0] not in given.facts)
    choices = [[oriented(each, at) for each in shown(fact, at)] for fact in facts]
    if math.prod(map(len, choices)) > MAX_READINGS:
        raise InputError(
            f"the question can be read in more than {MAX_READINGS} ways: say which sides and angles are meant"
        )
    goal = reading.goal and oriented(reading.goal, at)
    return [
        Problem(
            given.construction + tuple(s for s in statements if role_of(s) == "construction"),
            given.image,
            given.text + tuple(s for s in statements if role_of(s) != "construction"),
            goal,
        )
        for statements in itertools.product(*choices)
    ]
