"""The embedded interpreter: small networks read the diagram, and a grammar or a translator reads the question."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from ..cdl import Problem
from ..errors import NoDiagramError
from ..geometry.diagram import Diagram
from .candidates import from_diagrams, from_text
from .protocol import NO_GOAL, Candidate, Interpretation, Refusal
from .question import Question, read_question

if TYPE_CHECKING:
    from .diagram.picture import Source
    from .diagram.reader import DiagramReader, Look

Groups = Iterator[list[Candidate]]

_DESCRIBED_GROUPS = 5  # a description is a second try already, and gets few more looks at the picture
_PICTURE_GROUPS = 2  # the likeliest, and the one that adds the conventions of school drawings
_TRANSLATED = "The grammar does not read this wording, so a small learned model translated it."


class EmbeddedInterpreter:
    """`model` is the `reader.onnx`, and `translator` the folder, of other models than those that ship."""

    name = "embedded"

    def __init__(self, model: Path | None = None, translator: Path | None = None) -> None:
        self._model, self._translator = model, translator

    @cached_property
    def reader(self) -> DiagramReader:
        from .diagram.reader import DiagramReader  # ONNX Runtime and Pillow load only where there is a picture

        return DiagramReader(self._model)

    def interpret(self, image: Source | None, question: str, deadline: float = math.inf) -> Interpretation:
        """The readings of a problem. With a picture and no question, the question is looked for in the picture."""
        printed, doubt = None, 0.0
        if image is not None and not question:
            from .diagram.screenshot import read_screenshot

            if (screenshot := read_screenshot(image)).question:
                image, printed, doubt = screenshot.diagram, screenshot.question, screenshot.doubt

        whole = read_question(printed or question, deadline)

        def interpretation(asked: Question) -> Interpretation:
            # The translator writes one goal, so it cannot take a part whose words ask for the others too.
            has_own_words = asked is whole or asked.prepared.text != whole.prepared.text
            words = self._from_words(asked, translate=has_own_words)
            groups = words if image is None else self._with_picture(image, asked, words, has_own_words)
            groups = _noted(groups, {"text_doubt": doubt}) if printed else groups
            # "The angles are shown. Find x." is one goal, though the grammar takes its first sentence for another.
            is_single = image is not None and asked.parts and asked.described
            parts = () if is_single else tuple((label, interpretation(part)) for label, part in asked.parts)
            return Interpretation(groups, asked.rounding, asked.choices, parts, question=printed)

        return interpretation(whole)

    def look(self, image: Source, question: str) -> Diagram | None:
        """The likeliest reading of a picture; None where it holds no diagram."""
        asked = read_question(question)
        with suppress(NoDiagramError):
            return next(self.reader.read(image, asked.mentions, asked.labels))[0]
        return None

    def _from_words(self, asked: Question, translate: bool) -> Groups:
        """The grammar's readings and, only where it does not read the question whole, the translator's."""
        yield (by_grammar := from_text(asked, Problem()))
        if translate and by_grammar[0].refusal:
            from . import translator

            if group := translator.translate(asked.prepared, self._translator or translator.SHIPPED):
                yield from _noted([group], {}, (_TRANSLATED,))

    def _with_picture(self, image: Source, asked: Question, words: Groups, translate: bool) -> Groups:
        """The grammar's readings beside the picture, then the translator's, and last those of the words alone."""
        from .diagram.reader import Look

        try:
            yield from self._from_picture(look := Look(image), asked)
            if translate and (asked.unread or not any(clause.is_goal for clause in asked.clauses)):
                yield from _noted(self._translated_picture(look, asked), {}, (_TRANSLATED,))
        except NoDiagramError as error:
            yield [Candidate(Problem(), "text", refusal=Refusal(str(error), "error", no_diagram=True))]
            why = "The picture holds no diagram"
        else:
            why = "No reading of the picture gives a confident answer"
        if asked.clauses and not asked.alone.left_out:
            note = f"{why}, so the answer comes from the words alone."
            yield from _noted(words, {"picture_ignored": 1}, (note,))

    def _translated_picture(self, look: Look, asked: Question) -> Groups:
        """The translator's readings of the question, beside the picture's likeliest."""
        from .translator import SHIPPED
        from .translator.grounding import Translated

        translated = Translated(asked.prepared, self._translator or SHIPPED)
        if likeliest := translated.likeliest():
            readings = self.reader.read(look, likeliest.mentions, likeliest.labels)
            yield from filter(None, map(translated.beside, islice(readings, _PICTURE_GROUPS)))

    def _from_picture(self, look: Look, asked: Question) -> Groups:
        """The grammar's readings. Where it passes over some words, those of a description come after its first."""
        groups = self._against(look, asked)
        for first in islice(groups, 1):
            yield first
            is_partial = first[0].refusal or first[0].evidence["clauses_loose"] or first[0].evidence["facts_dropped"]
            for described in asked.described[not is_partial :] if is_partial or asked.looks else ():
                yield from islice(self._against(look, described), _DESCRIBED_GROUPS)
        yield from groups

    def _against(self, look: Look, asked: Question) -> Groups:
        known: set[Problem] = set()
        contradicted = []
        for diagrams in self.reader.read(look, asked.mentions, asked.labels):
            group = from_diagrams(asked, diagrams)
            if known.issuperset(problems := [candidate.problem for candidate in group]):
                continue
            known.update(problems)
            if asked.blocking(picture=True) or group[0].refusal == NO_GOAL:
                yield group  # the words are at fault, so another look at the picture would not help
                return
            if group[0].evidence["contradicts_picture"]:
                contradicted.append(group)  # one that puts 38° on an angle that is drawn obtuse is the last resort
            else:
                yield group
        yield from contradicted


def add_question(problem: Problem, question: str, deadline: float = math.inf) -> Interpretation:
    """CDL that has no goal, completed with what a question states and asks."""

    def interpretation(asked: Question) -> Interpretation:
        # A language model can still answer where the question's goal was not found.
        group = [
            replace(each, origin="user", refusal=None if each.refusal == NO_GOAL else each.refusal)
            for each in from_text(asked, problem)
        ]
        parts = tuple((label, interpretation(part)) for label, part in asked.parts)
        return Interpretation([group], asked.rounding, asked.choices, parts)

    return interpretation(read_question(question, deadline))


def _noted(groups: Iterable[list[Candidate]], evidence: dict[str, float], assumptions: tuple[str, ...] = ()) -> Groups:
    """The same candidates, with more evidence and assumptions."""
    for group in groups:
        yield [
            replace(each, evidence={**each.evidence, **evidence}, assumptions=each.assumptions + assumptions)
            for each in group
        ]
