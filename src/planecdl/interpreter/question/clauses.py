"""Cuts a question into clauses. A comma may end a clause or go on with a list, and only the grammar can tell."""

from __future__ import annotations

import time
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ...cdl import Node, Number, Symbol
from ...cdl.parser import parse_unchecked
from ...cdl.syntax import walk
from ...errors import InputError, OutOfTime
from .forms import GOALS, has, head, list_sizes, parts, rewritten, term
from .grammar import Grammar, Matcher
from .partial import PartialParser, Skipped
from .tokens import Token

KEYWORDS = ("bisector", "perpendicular", "parallel", "midpoint")  # classes of words: see `meanings/keywords.py`
_STOPS = {".", "?", "!", ";"}
_COMMAS = {",", "and"}
_CONDITIONS = {"if", "given", "where", "when", "若"}
_BREAKS = _STOPS | _COMMAS | {"then", "if", "given", "且", "则", "若", "(", ")", ":"}
_BEFORE_LIST = {",", "point", "if", "given", "side", "line", "点", "若", "边"}
_AFTER_LIST = _COMMAS | {"two", "three", "两", "三", "四", "五"}
_MOST_ENDS = 8
_SKIP_COST, _PARTIAL_COST = 0.3, 0.1  # in unread tokens: of a word that is skipped, and of its clause
_LONGEST = 80  # tokens, after which any comma ends an unread clause
_ROUND = ("CircleCurve", "ArcCurve", "TangentTo", "IsDiameterOfCircle", "IsRadius", "Cevian", "Mention")
_ARITHMETIC = ("Add", "Sub", "Mul", "Div", "Neg", "Sqrt", "Pow")
_PAIRING = ("Role", "Such", "LiesOn", "Perpendicular", "PerpendicularBisector", "Bisects", "Parallel")


class Clause(NamedTuple):
    """`form` is what the clause says; None where nothing of it was read. `sentence` counts from 0.

    `skipped` is None but for a clause that was read in part, which is allowed only beside a picture. For such a clause,
    `keywords` has the kinds of fact that its words speak of, and `names` the points, lines and angles that it names.
    """

    text: str
    form: Node | None
    sentence: int = 0
    skipped: Skipped | None = None
    keywords: tuple[str, ...] = ()
    names: tuple[str, ...] = ()

    @property
    def loose(self) -> bool:
        return self.skipped is not None

    @property
    def is_read(self) -> bool:
        """Whether a rule fits all of it."""
        return self.form is not None and self.skipped is None

    @property
    def is_goal(self) -> bool:
        return self.form is not None and has(self.form, *GOALS)


def clauses_of(text: str, grammar: Grammar, deadline: float) -> Iterator[Clause]:
    """The clauses of a prepared question. Raises `OutOfTime` once `time.perf_counter()` is past `deadline`."""
    lexicon, asked, claiming, before = grammar.lexicon, False, False, 0
    tokens = lexicon.read(text)
    keys = [token.key for token in tokens]
    keyword_at = {at: keyword for keyword in KEYWORDS for at in lexicon.covered(keyword, tokens)}
    for start, (_, end, form, skipped) in _Segmenter(grammar, tokens, text, deadline).spans():
        words = text[tokens[start].start : tokens[end - 1].end]
        # After the goal, "then take it away" is as idle word by word as "the pond is deep", but names no pond.
        if asked and skipped and not (skipped.is_scenery and (form is not None or lexicon.has("word problem", words))):
            form, skipped = None, None
        # In "prove that AB = CD and AD = BC", the second equation is a claim too, and must not be taken as given.
        claiming &= (_CONDITIONS | _STOPS - {";"} | {"("}).isdisjoint(keys[before : start + 1])
        if claiming and form is not None and not has(form, *GOALS):
            form = term("Prove", form)
        clause = Clause(
            words,
            form,
            sum(key in _STOPS for key in keys[:start]),
            skipped,
            tuple(
                keyword_at[at] for at in range(start, end) if keyword_at.get(at) not in (None, keyword_at.get(at - 1))
            ),
            tuple(
                "∠" * (keys[at - 1] == "∠") + tokens[at].text for at in range(start, end) if tokens[at].kind == "points"
            ),
        )
        asked, before = asked or clause.is_goal, end
        claiming = form is not None and has(form, "Prove")
        yield clause


class _Segment(NamedTuple):
    """The first clause of the best way to read on from some token, and how many tokens that way leaves unread."""

    unread: float
    end: int
    form: Node | None
    skipped: Skipped | None = None


class _Segmenter:
    def __init__(self, grammar: Grammar, tokens: list[Token], text: str, deadline: float) -> None:
        self._grammar, self._text, self._deadline = grammar, text, deadline
        self._matcher, self._tokens = Matcher(grammar, tokens), tokens
        self._keys = [token.key for token in tokens] + ["."] * 4

    @cached_property
    def _partial_parser(self) -> PartialParser:
        return PartialParser(self._grammar, self._tokens, self._text)

    def spans(self) -> list[tuple[int, _Segment]]:
        best, start = self._best(), 0
        spans: list[tuple[int, _Segment]] = []
        while start < len(self._tokens):
            segment = best[start]
            if segment.form is not None or self._keys[start] not in _BREAKS:
                # An unread clause may be the end of a list, and then the clause before it was cut short.
                listed = (segment.form is None or segment.skipped) and spans and self._keys[start - 1] in _COMMAS
                if listed and _may_go_on(spans[-1][1].form):
                    start = spans.pop()[0]
                    words = self._text[self._tokens[start].start : self._tokens[segment.end - 1].end]
                    skipped = segment.skipped and segment.skipped._replace(geometry=True, fragments=(words,))
                    segment = segment._replace(form=None, skipped=skipped)
                spans.append((start, segment))
            start = segment.end
        return spans

    def _best(self) -> dict[int, _Segment]:
        """Worked out from the end: the fewest unread tokens, and among equals the longest clause."""
        count, keys = len(self._tokens), self._keys
        best = {count: _Segment(0, count, None)}
        for start in reversed(range(count)):
            if time.perf_counter() > self._deadline:
                raise OutOfTime("the time ran out while the question was being read")
            if keys[start] in _BREAKS:
                best[start] = _Segment(best[start + 1].unread, start + 1, None)
                if keys[start] == "(" and (found := self._whole(start, best)) and found.unread <= best[start].unread:
                    best[start] = found
            elif start == 0 or keys[start - 1] in _BREAKS:
                found = self._whole(start, best)
                end = found.end if found else self._end_of_unread(start)
                best[start] = found or _Segment(end - start + best[end].unread, end, None)
                if best[start].unread and (found := self._partial(start, best)) and found.unread < best[start].unread:
                    best[start] = found
        return best

    def _whole(self, start: int, best: dict[int, _Segment]) -> _Segment | None:
        try:
            matches = self._matcher.match("clause", start)
            ends = [end for end in matches if self._keys[end] in _BREAKS]
            for end in sorted(ends, key=lambda end: (best[end].unread, not self._ends_list(end), -end))[:_MOST_ENDS]:
                if is_sound(form := parse_unchecked(matches[end])):
                    return _Segment(best[end].unread, end, form)
        except (InputError, RecursionError):
            pass  # it has the form of a clause, but is no statement
        return None

    def _ends_list(self, at: int) -> bool:
        """Whether the name after a comma has a verb in the singular, as in "with hypotenuse AB, CD is an altitude"."""
        if self._keys[at] != "," or not isinstance(self._keys[at + 1], int) or self._keys[at + 2] not in ("is", "lie"):
            return False
        verb = self._tokens[at + 2]
        return isinstance(self._keys[at - 1], int) and self._text[verb.start : verb.end] in ("is", "lies")

    def _partial(self, start: int, best: dict[int, _Segment]) -> _Segment | None:
        parser = self._partial_parser
        try:
            costs = {
                parse: _PARTIAL_COST + _SKIP_COST * len(parse.between) + best[parse.end].unread
                for parse in parser.parses(start, self._end_of_unread(start))
                if self._keys[parse.end] in _BREAKS
            }
            for parse in sorted(costs, key=costs.__getitem__)[:_MOST_ENDS]:
                form = parse_unchecked(output) if (output := parser.output(start, parse)) else None
                skipped = parser.skipped(start, parse)
                if skipped and (form is None or (is_sound(form) and _stands_alone(form, skipped))):
                    return _Segment(costs[parse], parse.end, form, skipped)
        except (InputError, RecursionError):
            pass
        return None

    def _end_of_unread(self, start: int) -> int:
        depth, only_names, keys = 0, True, self._keys
        for end in range(start, len(self._tokens)):
            only_names &= isinstance(keys[end], int) or keys[end] in _BEFORE_LIST
            item = end + 1 + (keys[end + 1] in ("point", "点"))
            in_list = isinstance(keys[end - 1], int) and keys[end - 1] == keys[item] and keys[item + 1] in _AFTER_LIST
            depth += (keys[end] == "(") - (keys[end] == ")")
            goes_on = (depth > 0 or only_names or in_list) and end - start < _LONGEST
            if keys[end] in _STOPS or (keys[end] == "," and not goes_on):
                return end
        return len(self._tokens)


def _stands_alone(form: Node, skipped: Skipped) -> bool:
    """Whether a form holds whatever the skipped words meant. In "the lawn's area", they say whose area it is."""
    if has(form, "Its") or (has(form, *GOALS) and not skipped.is_scenery):
        return False
    return not (skipped.geometry and Symbol("TheOutline") in walk(form))


def is_sound(form: Node) -> bool:
    return _lists_pair(form) and not any(_asks_for_number(node) or _cuts_equation(node) for node in walk(form))


def _cuts_equation(node: Node) -> bool:
    """In "the slope of y = 2x + √3", the last term must not be added to the slope of y = 2x."""
    return head(node) in _ARITHMETIC and has(node, "Graph", "HasEquation")


def _asks_for_number(node: Node) -> bool:
    """Nobody asks for 12: a "12?" is the end of something else."""
    if head(node) not in ("Ask", "AskEach"):
        return False
    asked = parts(node) if head(node) == "AskEach" else parts(node)[:1]
    return any(all(head(n) in _ARITHMETIC or isinstance(n, Number) or str(n) == "pi" for n in walk(q)) for q in asked)


def _lists_pair(form: Node) -> bool:
    """False for "M is the midpoint of AB, CD", where CD must belong to the next clause."""
    pairs = [parts(node) for node in walk(form) if head(node) in _PAIRING and parts(node)[0] != Symbol("It")]
    if any(
        list_sizes(first) and not list_sizes(role) and head(role) == "IsCentreOfCircle" for first, role, *_ in pairs
    ):
        return False  # a circle has one centre
    # Two lines cross in one point.
    crossings = [
        parts(node) for node in walk(form) if head(node) == "Cross" and not has(node, "CircleCurve", "ArcCurve")
    ]
    if any(list_sizes(point) - list_sizes(line, other) for line, other, point in crossings if line != Symbol("That")):
        return False
    return all(list_sizes(*map(_but_meetings, rest)) <= list_sizes(subject) for subject, *rest in pairs)


def _but_meetings(role: Node) -> Node:
    """One point is where several lines meet, so their list is paired with nothing."""
    return rewritten(role, lambda node: Symbol("It") if head(node) == "Meet" else None)


def _may_go_on(form: Node | None) -> bool:
    """Whether a form puts several things on one line, as "D and E are on AB" does before "and AC"."""
    pairs = [parts(node) for node in walk(form) if head(node) in _PAIRING] if form else []
    return any(list_sizes(first) and not list_sizes(*rest) and not has(rest[0], *_ROUND) for first, *rest in pairs)
