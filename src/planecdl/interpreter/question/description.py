"""Reads an English question that describes its picture in its own words.

What such a description says of how the shapes lie, the picture shows. So it is enough to read the shapes, their sizes
and the goal, and to pass over the words between them. Every number must be read, and every word that could deny,
compare or change something. In and after the goal, far less may be passed over: see `_Phase`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from itertools import groupby
from typing import NamedTuple

from ...cdl import Node, Symbol
from ...cdl.parser import parse_unchecked
from ...cdl.syntax import walk
from ...errors import InputError
from .clauses import KEYWORDS, Clause, is_sound
from .forms import GOALS, has, head, parts, rewritten, term
from .grammar import Grammar, Matcher
from .nouns import marked
from .partial import Skipped
from .pronouns import polygon_kind, with_subjects
from .tokens import Content, Token

LONGEST = 200  # tokens
_STOPS = {".", "?", "!", ";"}
_CONDITIONS = {"if", "given", "where", "when"}
_PAUSES = _STOPS | _CONDITIONS | {",", ":", "(", ")", "then"}
_FURTHER_STEPS = {"then", "it", "result", "area", "perimeter", "circumference"}
_STORY_THINGS = {Symbol("TheSlope"), Symbol("Tall")}
_RELATING = {"and", "opposite", "next", "with", "whose", "if", "when", "where", "given"}
_INFLECTED = re.compile("(?:s|ed|ing|er|en|fold)$")
_OBJECT = re.compile(" (?:the|each|every|all|both|its?|this|these|them|your|an?) ")
_VAGUE = {Symbol("TheOutline"), Symbol("TheCircle")}
_BEFORE_CLAUSE = _PAUSES | {"and", "that", "with"}
_AFTER_CLAUSE = _BEFORE_CLAUSE - {"that"} | {"as", "so", "which"}
_MADE_OF = {"made", "up", "consists", "consist", "composed", "shape", "out", "plan", "figure", "pair", "set"}
_NO_AREA = {"side", "point", "corner", "center", "diagonal", "diameter", "radius"}
_PHRASE_COST, _CLAUSE_COST, _SKIP_COST = 0.10, 0.11, 1.0
_BY_LOOKS = ("LinesParallel", "RightAngles", "ThePair(Similar)")  # not where the sentence names what it means
_SHAPE_NOUNS = ("singular", "plural")


class _Phase(Enum):
    """Where a word stands, which decides whether it may be passed over."""

    BEFORE = auto()  # the goal
    GOAL = auto()  # in the rest of its sentence, where any word but an idle one could change what is asked
    LABEL = auto()  # the same, where the goal is a label of the picture, which the words can only describe
    AFTER = auto()  # in a condition that follows the goal, or in a later sentence


class _State(NamedTuple):
    at: int
    phase: _Phase = _Phase.BEFORE
    clean: bool = True  # no word has been passed over since the last pause
    tied: bool = False  # the last word was passed over, and what follows belongs to it, as after "of"


class _Step(NamedTuple):
    """A stretch of tokens that is read as a form, or one token that is passed over."""

    start: int
    after: _State
    form: Node | None
    cost: float


def describe(text: str, grammar: Grammar) -> tuple[Clause, ...]:
    """The clauses of a prepared question; none where it cannot be read so, or has not just one goal."""
    tokens = marked(grammar.lexicon.read(text), text, grammar.lexicon)
    if len(tokens) > LONGEST:
        return ()
    reader = _Reader(grammar, tokens, text)
    return tuple(with_subjects(list(reader.clauses(steps)))) if (steps := reader.cheapest()) else ()


class _Reader:
    def __init__(self, grammar: Grammar, tokens: list[Token], text: str) -> None:
        lexicon, is_story = grammar.lexicon, any(token.kind.endswith("thing") for token in tokens)
        self._tokens, self._text, self._keys = tokens, text, [*(token.key for token in tokens), "."]
        self._kinds, self._contents = lexicon.kinds(tokens, word_problem=False), lexicon.contents(tokens, is_story)
        self._idle, self._function = lexicon.covered("idle", tokens), lexicon.covered("function", tokens)
        self._figures = lexicon.covered("figure", tokens) | {i for i, t in enumerate(tokens) if t.kind in _SHAPE_NOUNS}
        self._keywords = {at: keyword for keyword in KEYWORDS for at in lexicon.covered(keyword, tokens)}
        self._nouns = lexicon.nouns_by_position(tokens, text, self._contents) | lexicon.inflected("thing", tokens)
        self._nouns |= {at - 1 for at in self._figures if text[tokens[at - 1].end : tokens[at].start] == " "}
        self._matcher = Matcher(grammar, tokens, [self._run_kind(at) for at in range(len(tokens))])

    def _run_kind(self, at: int) -> str:
        """For `{noun}`, which takes words for objects, and `{filler}`, which takes any that only describe."""
        if self._kinds[at] == "significant" or self._keys[at] in _RELATING or self._tokens[at].kind == "unknown":
            return "significant"
        if self._tokens[at].kind == "points":
            return "binding"
        return (
            "noun" if self._contents[at] in (Content.NOTHING, Content.UNKNOWN) and at not in self._function else "loose"
        )

    def _is_harmless(self, at: int) -> bool:
        """Whether a word is known, or else cannot be a verb or a comparative, as those that tell of a change are."""
        if self._contents[at] is not Content.UNKNOWN:
            return True
        if self._is_order(at) or self._tokens[at].kind not in ("word", "thing", "other thing"):
            return False
        return at in self._nouns or self._tokens[at].text.istitle() or not _INFLECTED.search(self._tokens[at].text)

    def _is_order(self, at: int) -> bool:
        """Whether a word stands as "double" does in "double each side"."""
        opens = self._keys[at - 1] in _PAUSES | {"and", "to"} and at not in self._function
        return opens and bool(_OBJECT.match(self._text, self._tokens[at].end))

    def cheapest(self) -> list[_Step]:
        """The way through all the tokens that passes over the fewest; empty where there is none."""
        best: dict[_State, tuple[float, list[_Step]]] = {_State(0): (0, [])}
        for at in range(len(self._tokens)):
            for state in [state for state in best if state.at == at]:
                cost, path = best.pop(state)
                for step in self._steps(state):
                    if step.after not in best or cost + step.cost < best[step.after][0]:
                        best[step.after] = cost + step.cost, [*path, step]
        ways = [way for state, way in best.items() if state.phase is not _Phase.BEFORE]
        return min(ways, key=lambda way: way[0], default=(0, []))[1]

    def _steps(self, state: _State) -> Iterator[_Step]:
        for group in self._groups(state):
            for end, form in self._forms(group, state.at):
                if self._may_stand(form, group, state, end):
                    yield _Step(
                        state.at,
                        _State(end, _phase(form, state), state.clean and group != "described"),
                        form,
                        _cost(form, group, state.at, end),
                    )
        if self._may_skip(state):
            yield self._skipped(state)

    def _groups(self, state: _State) -> list[str]:
        """The groups of the grammar that may match at a place."""
        describes = state.phase is not _Phase.GOAL or self._keys[state.at - 1] == "("
        groups = {
            "after goal": state.phase is _Phase.GOAL,
            "described": describes,
            "described subject": describes and not state.tied,
            "described goal": self._may_ask(state),
            "label goal": self._may_ask(state),
            "clause": self._may_ask(state)
            or self._keys[state.at - 1] in _BEFORE_CLAUSE
            or self._keys[state.at + 1] == "=",
        }
        return [group for group, allowed in groups.items() if allowed]

    def _may_ask(self, state: _State) -> bool:
        opens = self._keys[state.at - 1] in _BEFORE_CLAUSE and state.clean and not state.tied
        return state.phase is _Phase.BEFORE and (opens or bool(self._matcher.match("asking", state.at)))

    def _forms(self, group: str, start: int) -> Iterator[tuple[int, Node]]:
        try:
            matches = self._matcher.match(group, start)
        except RecursionError:
            return
        for end, output in matches.items():
            if (form := _parsed(output)) is not None and is_sound(form):
                yield end, form

    def _may_stand(self, form: Node, group: str, state: _State, end: int) -> bool:
        """Whether a form means the same whatever the words round it were."""
        before, after = self._keys[state.at - 1], self._keys[end]
        if Symbol("That") in walk(form) and not state.clean:
            return False
        if has(form, *GOALS):
            # A goal that does not say whose height it wants must not be cut off from "of the small triangle".
            vague = has(form, "Its", "OnlyPolygon", "Whole", "Measured") or not _VAGUE.isdisjoint(walk(form))
            if group == "label goal" and after not in _PAUSES:
                return False
            return self._may_ask(state) and not has(form, "AskEach", "Prove") and not (vague and after == "of")
        if group == "clause":
            is_equation = self._keys[state.at + 1] == "=" and not state.tied and not state.clean
            opens = is_equation or (before in _BEFORE_CLAUSE and (not state.tied or "=" in self._keys[state.at : end]))
            return opens and after in _AFTER_CLAUSE
        if has(form, "Pictured") and before == "∠":
            return False
        # In "a sector of a circle with area 6", either may have the area. Only a circle has a radius.
        owned = state.tied and before == "of" and self._keys[state.at - 2] not in _MADE_OF | _NO_AREA
        sizes = {str(parts(node)[0]) for node in walk(form) if head(node) == "Sized"}
        return not (sizes and after == "together") and not (owned and sizes & {"Area", "Perimeter"})

    def _may_skip(self, state: _State) -> bool:
        at, key, content = state.at, self._keys[state.at], self._contents[state.at]
        if self._kinds[at] == "significant" or self._tokens[at].kind in _SHAPE_NOUNS:
            return False
        if self._keys[at + 1 : at + 3] == ["of", "these"]:
            return False  # "two of these shapes" are more than is drawn
        if state.phase is _Phase.BEFORE:
            is_blank = (key, self._keys[at + 1]) == ("(", ")")
            asks_otherwise = is_blank or key == "?" or (self._keys[at - 1] in _BEFORE_CLAUSE and self._asks(at))
            return not asks_otherwise and (self._is_harmless(at) or key in _PAUSES or self._narrates(at))
        if at in self._idle or key in _CONDITIONS:
            return True
        if state.phase is _Phase.GOAL or key in _FURTHER_STEPS or self._matcher.match("asking", at):
            return False
        is_known = content is not Content.UNKNOWN or at in self._nouns
        if state.phase is _Phase.LABEL:
            return is_known and content is not Content.NAME
        return is_known and not self._is_order(at)

    def _asks(self, at: int) -> bool:
        """Whether a word starts a goal. After a comma, "which" does not."""
        return bool(self._matcher.match("asking", at)) and (self._keys[at] != "which" or self._keys[at - 1] in _STOPS)

    def _skipped(self, state: _State) -> _Step:
        at, key = state.at, self._keys[state.at]
        clean = key in _PAUSES or (state.clean and key == "and")
        follows_name = key in ("and", ",") and state.tied and self._contents[at - 1] is Content.NAME
        binds = self._contents[at] is Content.NAME or (self._kinds[at] == "binding" and key not in ("and", "with"))
        phase = _Phase.AFTER if state.phase is not _Phase.BEFORE and key in _STOPS | _CONDITIONS else state.phase
        phase = _Phase.GOAL if phase is _Phase.LABEL and key == "and" else phase  # a second goal may follow
        return _Step(at, _State(at + 1, phase, clean, follows_name or binds), None, _SKIP_COST * (key not in _PAUSES))

    def _narrates(self, at: int) -> bool:
        """Whether a word is in a first sentence that only sets the scene, with no name and no word of geometry."""
        end = next(i for i, key in enumerate(self._keys) if key in _STOPS)
        names = (i for i in range(end) if self._contents[i] is Content.NAME and self._tokens[i - 1].kind != "number")
        return at < end and self._figures.isdisjoint(range(end)) and next(names, None) is None

    def clauses(self, steps: Sequence[_Step]) -> Iterator[Clause]:
        """A clause for each form, and one for all that a sentence has besides."""
        has_height = not {"height", "high", "tall"}.isdisjoint(self._keys)
        for sentence, group in groupby(steps, lambda step: sum(key in _STOPS for key in self._keys[: step.start])):
            own = list(group)
            passed = [step.start for step in own if step.form is None and step.start not in self._function]
            passed = [at for at in passed if self._keys[at] not in _PAUSES]
            names = [at for at in passed if self._tokens[at].kind == "points"]
            for step in own:
                if step.form is not None and names and str(step.form) in _BY_LOOKS:
                    passed.append(step.start)
                elif step.form is not None and step.form != Symbol("Nothing"):
                    yield Clause(self._words(step.start, step.after.at), _with_shapes(step.form, has_height), sentence)
            if passed:
                words = self._words(own[0].start, own[-1].after.at)
                unknown = sum(self._contents[at] is Content.UNKNOWN for at in passed)
                yield Clause(
                    words,
                    None,
                    sentence,
                    Skipped(len(passed), unknown, bool(names), (words,) * (len(names) > 1)),
                    tuple(self._keywords[at] for at in passed if at in self._keywords),
                    tuple("∠" * (self._keys[at - 1] == "∠") + self._tokens[at].text for at in names),
                )

    def _words(self, start: int, end: int) -> str:
        return self._text[self._tokens[start].start : self._tokens[end - 1].end]


def _is_about_one_shape(form: Node) -> bool:
    """The main grammar takes "a circle" for the only one. Such a form is the last resort, unless it names points."""
    is_lettered = any(isinstance(node, Symbol) and node.name.isupper() for node in walk(form))
    return not is_lettered and (has(form, "OnlyPolygon", "Semicircle") or Symbol("TheCircle") in walk(form))


def _phase(form: Node, state: _State) -> _Phase:
    asked = [parts(node)[0] for node in walk(form) if head(node) in GOALS]
    if not asked:
        return state.phase
    is_label = isinstance(asked[0], Symbol) and asked[0].name.islower()
    return _Phase.LABEL if is_label or head(asked[0]) == "InStory" else _Phase.GOAL


def _cost(form: Node, group: str, start: int, end: int) -> float:
    if not _STORY_THINGS.isdisjoint(walk(form)):  # the main grammar has tried these
        return _SKIP_COST * LONGEST
    if has(form, "InStory", "Pictured") or group == "label goal":  # any closer reading is better
        return _SKIP_COST * (end - start + 1)
    if has(form, *GOALS):  # of two goals that leave the same words unread, the longer is the better
        return (_CLAUSE_COST if group == "clause" else _PHRASE_COST) - end / LONGEST**2
    if _is_about_one_shape(form):
        return _SKIP_COST * (end - start)
    return _CLAUSE_COST if group == "clause" else _PHRASE_COST


@cache
def _parsed(output: str) -> Node | None:
    try:
        return parse_unchecked(output)
    except (InputError, RecursionError):
        return None


def _with_shapes(form: Node, has_height: bool) -> Node:
    """The main grammar's terms for "the square" and "the larger circle", as phrases that the picture grounds.

    Beside a height, a width is the level side, and not the shorter one.
    """

    def change(node: Node) -> Node | None:
        match head(node), parts(node):
            case "OnlyPolygon", (count, *kind):
                return term("Drawn", kind[0] if kind else polygon_kind(int(str(count))))
            case "Sized" | "Measured", (Symbol(name="Width"), *rest) if has_height:
                return term(head(node), "Across", *(_with_shapes(each, has_height) for each in rest))
            case "Ranked", (rank,):
                return term("Drawn", "Circle", rank)
            case "Called", names:
                return term("Called", *(parts(name)[0] if head(name) == "NamedPolygon" else name for name in names))
        return None

    return rewritten(form, change)
