"""Reads a question, clause by clause, as TextCDL and a goal."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources

from ...cdl import Call, Node, Symbol, call
from ...cdl.parser import split_points
from ...cdl.syntax import walk
from ...errors import InputError
from ..drawn import Drawn
from .choices import split_choices
from .clauses import Clause, clauses_of
from .drafts import Unresolved, has, head, parts
from .grammar import Grammar
from .meanings import Fact, Ledger
from .references import Scene
from .spelling import respell
from .tokens import Lexicon
from .units import Units

MAX_LENGTH = 5000

_CHINESE = re.compile("[一-鿿]")
# An equation of FormalGeo7k that lost a number. Whatever it said, it was one more fact about the same figure.
_GARBLED = re.compile(r"(Add|Sub|Mul|Div)\(.*=.*\)")


@dataclass(frozen=True)
class Reading:
    """A question as CDL. `left_out` holds the clauses that refer to something that could not be singled out."""

    facts: tuple[Fact, ...]
    centres: tuple[Fact, ...]
    goal: Call | None
    unit: str | None
    left_out: tuple[str, ...]


@dataclass(frozen=True)
class Question:
    clauses: tuple[Clause, ...] = ()
    choices: tuple[str, ...] = ()

    def against(self, drawn: Drawn | None) -> Reading:
        """What the clauses mean, beside a picture or without one."""
        units, spoilt = Units(), False
        ledger, left_out = Ledger(Scene(self._drafts, drawn), units), []
        # The goal comes last, since its unit depends on the facts.
        for text, draft, _ in sorted(self.clauses, key=lambda c: c.draft is not None and has(c.draft, "Ask")):
            if draft is None:
                ledger.forget()
                continue
            try:
                ledger.clause(draft)
            except (Unresolved, InputError, ValueError) as error:
                ledger.forget()
                left_out.append(text)
                # A name such as △DDC shows a garbled text, and which point goes where decides what the rest means.
                spoilt |= isinstance(error, InputError) or has(draft, "Lands")
        facts, goal = tuple(ledger.finish()), None if spoilt else ledger.goal
        if "m" in units.used and any(Symbol("m") in walk(s) for s in (*(f[0] for f in facts), goal) if s):
            goal, left_out = None, ["m"]  # metres in one place and an unknown in another
        return Reading(facts, tuple(ledger.centres()), goal, units.of(goal), tuple(left_out))

    @cached_property
    def alone(self) -> Reading:
        return self.against(None)

    @property
    def _drafts(self) -> list[Node]:
        return [clause.draft for clause in self.clauses if clause.draft is not None]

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
        found += [call("Circle", (name,)) for name in Scene(self._drafts, None).circles]
        for text, draft, _ in self.clauses:
            if draft is not None and text in self.alone.left_out:
                names = [split_points(node.name) or () for node in walk(draft) if isinstance(node, Symbol)]
                found += [call("Point", (p,)) for name in names for p in name]
        return found

    @property
    def places(self) -> int | None:
        """The number of decimal places that the answer is to be rounded to."""
        asked = [parts(n)[0] for draft in self._drafts for n in walk(draft) if head(n) == "Round"]
        return int(str(asked[-1])) if asked else None

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(clause.text for clause in self.clauses if clause.draft is None)

    def blocking(self, picture: bool) -> tuple[str, ...]:
        """The unread clauses that could change what is asked, and so rule out an answer."""
        unread = [c for c in self.clauses if c.draft is None and not _GARBLED.fullmatch(c.text)]
        return tuple(clause.text for clause in unread if not (picture and clause.describes))


@cache
def _grammar(language: str) -> Grammar:
    def read(name: str) -> str:
        return (resources.files(__package__) / name).read_text(encoding="utf-8")

    return Grammar(read(f"{language}.grammar") + read("common.grammar"), Lexicon(read(f"{language}.words")))


def read_question(text: str) -> Question:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the question is longer than the limit of {MAX_LENGTH:,} characters")
    text, choices = split_choices(text)
    text = respell(text)
    clauses, asked = [], False
    for clause in clauses_of(text, _grammar("chinese" if _CHINESE.search(text) else "english")):
        asks = clause.draft is not None and has(clause.draft, "Ask", "Prove")
        clauses.append(Clause(clause.text, None) if asks and asked else clause)
        asked |= asks
    return Question(tuple(clauses), choices)
