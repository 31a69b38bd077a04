"""Joins the translator's readings of a question with the readings of its picture, as candidates."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...cdl import Call, Node, Number, canonical
from ...errors import InputError
from ...geometry.diagram import Diagram
from ..candidates import from_diagrams
from ..protocol import Candidate
from ..question import Question
from ..question.clauses import Clause
from ..question.forms import invented
from ..shapes import Drawing
from ..text import Prepared
from ..unresolved import Unresolved
from .conversions import UnsafeUnits
from .forms import Forms, split_mentions
from .merging import merged
from .placing import Names, placings, renamed
from .readings import Reading, read
from .writing import statements

_MOST_READINGS, _MARGIN = 3, 3.0  # the margin is in nats behind the best
_MOST_PLACINGS = 12
_FAULTS = (InputError, Unresolved, UnsafeUnits)


class Translated:
    """A question as the translator reads it beside a picture."""

    def __init__(self, prepared: Prepared, folder: Path) -> None:
        self._prepared = prepared
        found = read(prepared, folder, picture=True)
        self._readings = [each for each in found[:_MOST_READINGS] if each.score > found[0].score - _MARGIN]

    def likeliest(self) -> Question | None:
        """The best reading before any picture is seen, whose `mentions` and `labels` help to read the picture."""
        for reading in self._readings:
            with suppress(*_FAULTS):
                written = statements(reading.tokens, reading.source, reading.conversions, invented)
                return self._question(reading, *split_mentions(written), {}, None, reading.conversions.unit)
        return None

    def beside(self, diagrams: Sequence[Diagram]) -> list[Candidate]:
        """The candidates for a group of the picture's readings, the likeliest first."""
        found: list[Candidate] = []
        total = sum(math.exp(-diagram.cost) for diagram in diagrams)
        for reading in self._readings:
            for diagram in diagrams:
                with suppress(*_FAULTS):
                    rivals = merged(self._candidates(reading, diagram), most=_MOST_PLACINGS + 1)
                    weight = sum(math.exp(each.score) for each in rivals) * total * math.exp(diagram.cost)
                    if len(rivals) <= _MOST_PLACINGS:
                        found += (replace(each, score=each.score + reading.score - math.log(weight)) for each in rivals)
        return merged(found, _MOST_PLACINGS)

    def _candidates(self, reading: Reading, diagram: Diagram) -> Iterator[Candidate]:
        conversions = reading.conversions.into(diagram.unit)
        mentioned, written = split_mentions(statements(reading.tokens, reading.source, conversions, invented))
        unit = reading.conversions.unit if reading.conversions.is_asked else conversions.unit
        for names in placings(written, diagram):
            question = self._question(reading, mentioned, written, names, diagram, unit)
            for candidate in from_diagrams(question, [diagram]):
                left_out = set(candidate.unread) - set(diagram.unread)
                if candidate.refusal or _is_given(candidate) or any(map(str.isdigit, "".join(left_out))):
                    continue
                yield replace(
                    candidate,
                    origin="translator",
                    assumptions=candidate.assumptions + _taken_for(names),
                    evidence={**candidate.evidence, **reading.evidence, "beside_picture": 1},
                    refusal=reading.refusal,
                )

    def _question(
        self,
        reading: Reading,
        mentioned: Sequence[Node],
        written: Sequence[Call],
        names: Names,
        diagram: Diagram | None,
        unit: str | None,
    ) -> Question:
        arcs = [(arc.circle, *arc.corners) for arc in Drawing(diagram).arcs] if diagram else []
        placed = [renamed(statement, names) for statement in written]
        forms = Forms(placed, reading.source, names.values(), arcs)
        clauses = [Clause("a shape that the question speaks of", form) for form in mentioned]
        clauses += (Clause(str(statement), form) for statement in placed for form in forms.of(statement))
        instructions = self._prepared.instructions._replace(unit=unit)
        return Question(replace(self._prepared, instructions=instructions), tuple(clauses))


def _is_given(candidate: Candidate) -> bool:
    """Nobody asks for a length or an angle that has its number in the picture."""
    assert candidate.problem.goal is not None
    asked = candidate.problem.goal.args[0]
    return isinstance(asked, Call) and any(
        canonical(Call("Value", fact.args[:1])) == canonical(candidate.problem.goal)
        for fact in candidate.problem.image
        if fact.name == "Equal" and isinstance(fact.args[1], Number)
    )


def _taken_for(names: Names) -> tuple[str, ...]:
    letters = ", ".join(sorted(set(names.values())))
    return (f"What the question does not name is taken to be what is drawn at {letters}.",) * bool(names)
