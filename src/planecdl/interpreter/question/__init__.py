"""Reads a question, clause by clause, as TextCDL and a goal."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from importlib import resources

from ...cdl import Call, parse_statement
from ...cdl.typography import tidy
from ...errors import InputError
from .grammar import Grammar, Matcher, Token, tokenize

MAX_LENGTH = 5000

_STOPS = {".", "?", "!", ";"}
_BREAKS = _STOPS | {",", "and"}
_LOOKALIKES = str.maketrans({"Δ": "△", "∆": "△", "∡": "∠", "∢": "∠", "⟂": "⊥", "‖": "∥", "⨀": "⊙", "☉": "⊙", "⌢": "⌒"})
# An equation of FormalGeo7k that lost a number. Whatever it said, it was one more fact about the same figure.
_GARBLED = re.compile(r"(Add|Sub|Mul|Div)\(.*=.*\)")


@dataclass(frozen=True)
class Question:
    """Each of `facts` lists the statements that one clause may mean; nearly always there is one."""

    facts: tuple[tuple[Call, ...], ...] = ()
    goal: Call | None = None
    unread: tuple[str, ...] = ()

    @property
    def statements(self) -> list[Call]:
        """The first reading of each clause, and the goal."""
        return [readings[0] for readings in self.facts] + ([self.goal] if self.goal else [])

    @property
    def blocking(self) -> tuple[str, ...]:
        """The unread clauses that could change what is asked, and so rule out an answer."""
        return tuple(clause for clause in self.unread if not _GARBLED.fullmatch(clause))


@cache
def _english() -> Grammar:
    return Grammar((resources.files(__package__) / "english.grammar").read_text(encoding="utf-8"))


def read_question(text: str) -> Question:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the question is longer than the limit of {MAX_LENGTH:,} characters")
    text = " ".join(tidy(text).translate(_LOOKALIKES).split())
    tokens = tokenize(text)
    matcher, facts, goal, unread = Matcher(_english(), tokens), [], None, []
    start = 0
    while start < len(tokens):
        if tokens[start].key in _BREAKS:
            start += 1
            continue
        end, meanings = _clause(matcher, tokens, start)
        asks = [readings[0] for readings in meanings or () if readings[0].name in ("Value", "Relation")]
        if meanings is None or (asks and goal):
            unread.append(text[tokens[start].start : tokens[end - 1].end])
        elif asks:
            (claim,) = asks[0].args
            goal = claim if isinstance(claim, Call) and claim.name == "Equal" else asks[0]
        else:
            facts += meanings
        start = end
    return Question(tuple(dict.fromkeys(facts)), goal, tuple(unread))


def _clause(matcher: Matcher, tokens: list[Token], start: int) -> tuple[int, list[tuple[Call, ...]] | None]:
    """Where the clause that starts here ends, and what it means; None where it cannot be read."""
    try:
        matches = matcher.match("clause", start)
        for end in sorted(matches, reverse=True):
            if end == len(tokens) or tokens[end].key in _BREAKS:
                parts = filter(None, matches[end].split(" & "))
                return end, [tuple(map(parse_statement, part.split(" | "))) for part in parts]
    except (InputError, RecursionError):
        pass  # it has the form of a clause, but is no statement
    depth = 0
    for end in range(start, len(tokens)):
        depth += (tokens[end].key == "(") - (tokens[end].key == ")")
        if tokens[end].key in _STOPS or (tokens[end].key == "," and depth <= 0):
            return end, None
    return len(tokens), None
