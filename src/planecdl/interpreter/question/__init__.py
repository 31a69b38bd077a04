"""Reads a question, clause by clause, as TextCDL and a goal."""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib import resources

from ...cdl import Call, Node, Symbol, call
from ...cdl.syntax import walk
from ...cdl.vocabulary import points_and_circles
from ...geometry.diagram import AREAS, GRID, GRID_SIDE, Diagram
from ..text import MAX_LENGTH, Instructions, Prepared, Rounding, prepare, split_requests
from .clauses import Clause, clauses_of
from .description import describe
from .forms import has, head, is_invented, parts
from .goals import split_goals
from .grammar import Grammar
from .referents import NO_PICTURE, Referents
from .tokens import Lexicon
from .translation import Translation, translate

__all__ = ["MAX_LENGTH", "Question", "Translation", "read_question"]

_GRID = re.compile(r"(?i)\bgrid|lattice|\bdots\b|squared paper|(?:small|unit) square")
_SHARE = re.compile(r"(?i)(?:what|which) (?:fraction|proportion|percent(?:age)?) of [^.]* is (?:shaded|gr[ae]y)")
_ROUND_SHAPES = re.compile(r"(?i)circles|quadrants|\barcs\b|shaded")
_LABEL = re.compile("[a-zα-ω][0-9]?")
# An equation of FormalGeo7k that lost a number. Whatever it said, it was one more fact about the same figure.
_GARBLED = re.compile(r"(Add|Sub|Mul|Div)\(.*=.*\)")
# FormalGeo writes ⌒OAB for arc AB of circle O. Everyone else means the arc through three points, and writes otherwise.
_FORMALGEO_ARC = re.compile("⌒[A-Z]{3}")


@dataclass(frozen=True)
class Question:
    """A question as the grammar has read it. `against` gives its CDL, which may depend on a picture."""

    prepared: Prepared
    clauses: tuple[Clause, ...]
    formalgeo_arcs: bool = False
    labelled: tuple[tuple[str, Question], ...] = ()
    is_description: bool = False
    may_describe: bool = True  # whether `prepared` asks for just what `clauses` do

    def against(self, drawn: Diagram | None) -> Translation:
        """What the clauses mean, beside a picture or without one. A question with `parts` gives no goal."""
        translation = translate(self.clauses, drawn, self.prepared, self.formalgeo_arcs)
        if self.is_description:  # it rests on the picture, so all that it reads must be found there
            translation = replace(
                translation,
                evidence={**translation.evidence, "described": 1, "as_drawn": float(not self.clauses[0].text)},
            )
            return replace(translation, goal=None) if any(map(_has_amount, translation.left_out)) else translation
        return replace(translation, goal=None) if self.parts else translation

    @cached_property
    def alone(self) -> Translation:
        return self.against(None)

    @property
    def looks(self) -> tuple[Clause, ...]:
        """What may be taken as it is drawn, where the words leave the goal open.

        That is the proportions, where they give no number and ask what share is shaded; and the centres and equal
        radii, where they speak of several circles, or of shading.
        """
        names = ["Proportions"] * bool(_SHARE.search(self.prepared.text) and not _has_amount(self.prepared.text))
        names += ["EqualCircles", "Centres"] * bool(_ROUND_SHAPES.search(self.prepared.text))
        return tuple(Clause("", Symbol(name)) for name in names)

    @cached_property
    def described(self) -> tuple[Question, ...]:
        """The question as a description of its picture, where it can be read so: see `description.py`.

        A second reading adds `looks`.
        """
        if self.prepared.language != "english" or not self.may_describe or self.labelled:
            return ()
        if not (clauses := describe(self.prepared.text, _grammar("english", "picture"))):
            return ()
        readings = [clauses, (*self.looks, *clauses)] if self.looks else [clauses]
        return tuple(replace(self, clauses=each, is_description=True, may_describe=False) for each in readings)

    @cached_property
    def parts(self) -> tuple[tuple[str, Question], ...]:
        """Where several things are asked, a label and a question for each. Empty for a single goal.

        >>> [label for label, _ in read_question("In △ABC, AB = AC and ∠A = 40°. Find ∠B and ∠C.").parts]
        ['∠B', '∠C']
        """
        if not self.labelled:
            return tuple(
                (label, replace(self, clauses=clauses, may_describe=False))
                for label, clauses in split_goals(self.clauses)
            )
        return tuple(
            (f"{label} {inner}".strip(), single)
            for label, part in self.labelled
            for inner, single in part.parts or [("", part)]
        )

    @property
    def choices(self) -> tuple[str, ...]:
        return self.prepared.choices

    @property
    def instructions(self) -> Instructions:
        return self.prepared.instructions

    @property
    def rounding(self) -> Rounding | None:
        return self.instructions.rounding

    @property
    def _forms(self) -> list[Node]:
        return [clause.form for clause in self.clauses if clause.form is not None]

    @property
    def goal(self) -> Call | None:
        return self.alone.goal

    @property
    def statements(self) -> list[Call]:
        """The first reading of each clause, and the goal."""
        return [readings[0] for readings in self.alone.facts] + ([self.goal] if self.goal else [])

    @property
    def mentions(self) -> list[Call]:
        """Statements that name all that a picture should show."""
        found = self.statements + [centre for (centre,) in self.alone.centres]
        found += [call("Circle", (name,)) for name in Referents(self._forms, NO_PICTURE).circles]
        unclear = [clause.form for clause in self.clauses if clause.form and clause.text in self.alone.left_out]
        points = list(Referents(unclear, NO_PICTURE).named)
        shown = []
        for statement in found:
            own, circles = points_and_circles([statement])
            if statement.name == "Line" or any(map(is_invented, own + circles)):
                points += [p for p in own if not is_invented(p)]
            else:
                shown.append(statement)
        return shown + [call("Point", (p,)) for p in points]

    @property
    def labels(self) -> frozenset[str]:
        """The numbers of angles, letters of lines and unknowns that the question uses, and so the picture may.

        `AREAS`, `GRID` and the name of `GRID_SIDE` are among them where it speaks of such things.
        """
        nodes = [node for form in self._forms for node in walk(form)]
        numbered = {str(parts(node)[0]) for node in nodes if head(node) == "Numbered"}
        numbered |= {AREAS} if Symbol("AreasShown") in nodes else set()
        if _GRID.search(self.prepared.text):
            numbered |= (
                {GRID, GRID_SIDE.name} if any(has(form, "GridSide", "Sized") for form in self._forms) else {GRID}
            )
        symbols = Counter(node.name for node in nodes if isinstance(node, Symbol) and _LABEL.fullmatch(node.name))
        units = Counter(str(unit) for node in nodes if head(node) in ("Ask", "Unit") for unit in parts(node)[1:2])
        return frozenset(numbered | (symbols - units).keys())

    @property
    def unread(self) -> tuple[str, ...]:
        """The clauses that no rule fits whole. `Translation.unread` says which of them a reading did not use."""
        return tuple(clause.text for clause in self.clauses if not clause.is_read)

    def blocking(self, picture: bool) -> tuple[str, ...]:
        """The clauses that rule out an answer: those that could change what is asked, and the goals of `parts`."""
        unread = [c for c in self.clauses if not c.is_read and not _GARBLED.fullmatch(c.text)]
        goals = [clause.text for clause in self.clauses if clause.is_goal] if self.parts else []
        return (*(clause.text for clause in unread if not (picture and clause.loose)), *goals[-1:])


def _has_amount(clause: str) -> bool:
    return any(map(str.isdigit, clause))


@cache
def _grammar(language: str, *first: str) -> Grammar:
    """`first` names further files of rules and words, whose rules come before the language's own."""

    def read(name: str) -> str:
        return (resources.files(__package__) / name).read_text(encoding="utf-8")

    rules, common = "".join(read(f"{name}.grammar") for name in (*first, language)), read("common.grammar")
    words = "".join(read(f"{name}.words") for name in (language, *first))
    return Grammar(rules + read(f"{language}.phrases") + common, Lexicon(words, rules + common))


def read_question(text: str, deadline: float = math.inf) -> Question:
    """Parses a question in English or Chinese.

    Raises `LimitError` for a text over `MAX_LENGTH`, and `OutOfTime` once `time.perf_counter()` is past `deadline`.

    >>> [str(statement) for statement in read_question("AB = 3. Find twice AB.").statements]
    ['Equal(LengthOfLine(AB),3)', 'Value(2*LengthOfLine(AB))']
    """

    def read(prepared: Prepared) -> Question:
        clauses = tuple(clauses_of(prepared.text, _grammar(prepared.language), deadline))
        formalgeo_arcs = prepared.language == "english" and bool(_FORMALGEO_ARC.search(text))
        labelled = prepared.parts
        if not labelled and prepared.language == "english" and not all(clause.is_read for clause in clauses):
            # The translator writes one goal, so it needs words of their own for each.
            labelled = tuple((label, replace(prepared, text=own)) for label, own in split_requests(prepared.text))
        return Question(prepared, clauses, formalgeo_arcs, tuple((label, read(part)) for label, part in labelled))

    return read(prepare(text))
