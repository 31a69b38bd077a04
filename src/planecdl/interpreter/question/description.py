"""Reads an English question that describes its picture in its own words.

What such a description says of how the shapes lie, the picture shows. So it is enough to read the shapes, their sizes
and the goal, and to pass over the words between them. Every number must be read, and every word that could deny,
compare or change something. In and after the goal, only idle words may be passed over.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from ...cdl import Node, Symbol
from ...cdl.parser import parse_unchecked
from ...cdl.syntax import walk
from ...errors import InputError
from .clauses import KEYWORDS, Clause, is_sound
from .forms import GOALS, has, head, letters, parts, rewritten, term
from .grammar import Grammar, Matcher
from .nouns import marked
from .partial import Skipped
from .tokens import Content, Token

LONGEST = 200  # tokens
_STOPS = {".", "?", "!", ";"}
_PAUSES = _STOPS | {",", ":", "(", ")", "then", "if", "given", "where", "when"}
_BEFORE_CLAUSE = _PAUSES | {"and", "that", "with"}
_AFTER_CLAUSE = _BEFORE_CLAUSE - {"that"} | {"as", "so", "which"}
_MADE_OF = {"made", "up", "consists", "consist", "composed", "shape", "out", "plan", "figure", "pair", "set"}
_NO_AREA = {"side", "point", "corner", "center", "diagonal", "diameter", "radius"}
_PHRASE_COST, _CLAUSE_COST, _SKIP_COST = 0.10, 0.11, 1.0
_BY_LOOKS = ("LinesParallel", "RightAngles")  # of lines that the sentence names, `keywords.py` picks the pair
_SHAPE_NOUNS = ("singular", "plural")
_SHAPES = {"3": "Triangle", "4": "Quadrilateral"}


class _State(NamedTuple):
    at: int
    asked: bool = False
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
    return tuple(_with_subjects(list(reader.clauses(steps)))) if (steps := reader.cheapest()) else ()


class _Reader:
    def __init__(self, grammar: Grammar, tokens: list[Token], text: str) -> None:
        lexicon = grammar.lexicon
        self._tokens, self._text, self._matcher = tokens, text, Matcher(grammar, tokens)
        self._keys = [*(token.key for token in tokens), "."]
        self._kinds, self._contents = lexicon.kinds(tokens, word_problem=False), lexicon.contents(tokens, False)
        self._nouns = lexicon.nouns_by_position(tokens, text, self._contents) | lexicon.inflected("thing", tokens)
        self._nouns |= {at for at, token in enumerate(tokens) if token.text.istitle() or token.text.endswith("ly")}
        self._figures = lexicon.covered("figure", tokens) | {
            at for at, t in enumerate(tokens) if t.kind in _SHAPE_NOUNS
        }
        self._nouns |= {at - 1 for at in self._figures if text[tokens[at - 1].end : tokens[at].start] == " "}
        self._idle, self._function = lexicon.covered("idle", tokens), lexicon.covered("function", tokens)
        self._keywords = {at: keyword for keyword in KEYWORDS for at in lexicon.covered(keyword, tokens)}

    def cheapest(self) -> list[_Step]:
        """The way through all the tokens that passes over the fewest; empty where there is none."""
        best: dict[_State, tuple[float, list[_Step]]] = {_State(0): (0, [])}
        for at in range(len(self._tokens)):
            for state in [state for state in best if state.at == at]:
                cost, path = best.pop(state)
                for step in self._steps(state):
                    if step.after not in best or cost + step.cost < best[step.after][0]:
                        best[step.after] = cost + step.cost, [*path, step]
        return min((way for state, way in best.items() if state.asked), key=lambda way: way[0], default=(0, []))[1]

    def _steps(self, state: _State) -> Iterator[_Step]:
        at, asked = state.at, state.asked
        before = self._keys[at - 1]
        opens = before in _BEFORE_CLAUSE and not state.tied
        asks = bool(self._matcher.match("asking", at)) or (opens and state.clean)
        groups = ["after goal"] if asked and not _STOPS & set(self._keys[self._goal_end(at) : at]) else []
        groups += ["described"] * (not asked or before == "(" or opens)
        groups += ["described subject"] * (not state.tied and (not asked or opens))
        groups += ["described goal"] * asks + ["clause"] * (before in _BEFORE_CLAUSE or asks)
        for group in groups:
            for end, form in self._forms(group, at):
                is_goal = has(form, *GOALS)
                if is_goal and (asked or not asks or has(form, "AskEach", "Prove")):
                    continue
                may_start = opens or (before in _BEFORE_CLAUSE and "=" in self._keys[at:end])
                if group == "clause" and not is_goal and not (may_start and self._keys[end] in _AFTER_CLAUSE):
                    continue
                if self._may_stand(form, state, end):
                    cost = _CLAUSE_COST if group == "clause" else _PHRASE_COST
                    if not is_goal and _is_about_one_shape(form):
                        cost = _SKIP_COST * (end - at)
                    yield _Step(at, _State(end, asked or is_goal, state.clean), form, cost + is_goal * _tail(end))
        yield from self._skip(state)

    def _goal_end(self, at: int) -> int:
        """Near enough: the start of the last word of asking."""
        return next((start for start in reversed(range(at)) if self._matcher.match("asking", start)), at)

    def _forms(self, group: str, start: int) -> Iterator[tuple[int, Node]]:
        try:
            matches = self._matcher.match(group, start)
        except RecursionError:
            return
        for end, output in matches.items():
            if (form := _parsed(output)) is not None and is_sound(form):
                yield end, form

    def _may_stand(self, form: Node, state: _State, end: int) -> bool:
        """Whether a form means the same whatever the words round it were."""
        if Symbol("That") in walk(form) and not state.clean:
            return False
        if has(form, "Sized") and self._keys[end] == "together":
            return False
        # In "a sector of a circle with area 6", either may have the area. Only a circle has a radius.
        owned = self._keys[state.at - 1] == "of" and self._keys[state.at - 2] not in _MADE_OF | _NO_AREA
        sizes = {str(parts(node)[0]) for node in walk(form) if head(node) == "Sized"}
        if owned and state.tied and sizes & {"Area", "Perimeter"}:
            return False
        # A goal that does not say whose height it wants must not be cut off from "of the small triangle".
        cut_off = has(form, *GOALS) and self._keys[end] == "of"
        vague = has(form, "Its", "OnlyPolygon", "Whole") or {Symbol("TheOutline"), Symbol("TheCircle")} & {*walk(form)}
        return not (cut_off and (vague or has(form, "Measured")))

    def _skip(self, state: _State) -> Iterator[_Step]:
        at, key = state.at, self._keys[state.at]
        content = self._contents[at]
        if state.asked and at not in self._idle:
            return
        is_known = content is not Content.UNKNOWN or at in self._nouns or key in _PAUSES
        if self._kinds[at] == "significant" or not (is_known or self._narrates(at)):
            return
        if self._tokens[at].kind in _SHAPE_NOUNS:
            return
        clean = key in _PAUSES or (state.clean and key == "and")
        follows_name = key in ("and", ",") and state.tied and self._contents[at - 1] is Content.NAME
        tied = follows_name or content is Content.NAME or (self._kinds[at] == "binding" and key not in ("and", "with"))
        yield _Step(at, _State(at + 1, state.asked, clean, tied), None, _SKIP_COST * (key not in _PAUSES))

    def _narrates(self, at: int) -> bool:
        """Whether a word is in a sentence that only sets the scene, with no word of geometry and no pronoun for one."""
        start = next((i for i in reversed(range(at)) if self._keys[i] in _STOPS), -1) + 1
        end = next(i for i in range(at, len(self._keys)) if self._keys[i] in _STOPS)
        return start == 0 and not any(
            i in self._figures or self._contents[i] is Content.NAME for i in range(start, end)
        )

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


def _tail(end: int) -> float:
    """Of two goals that leave the same words unread, the longer is the better."""
    return -end / (LONGEST * LONGEST)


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
                return term("Drawn", kind[0] if kind else _SHAPES.get(str(count), f"Gon{count}"))
            case "Sized" | "Measured", (Symbol(name="Width"), *rest) if has_height:
                return term(head(node), "Across", *(_with_shapes(each, has_height) for each in rest))
            case "Ranked", (rank,):
                return term("Drawn", "Circle", rank)
            case "Called", names:
                return term("Called", *(parts(name)[0] if head(name) == "NamedPolygon" else name for name in names))
        return None

    return rewritten(form, change)


def _with_subjects(clauses: list[Clause]) -> Iterator[Clause]:
    """Says what "it" is: the only shape that the last sentence with one speaks of, or the figure that they make up."""
    for i, clause in enumerate(clauses):
        if clause.form is None or not (Symbol("Subject") in walk(clause.form) or has(clause.form, "Its")):
            yield clause
            continue
        earlier = [(c.sentence, phrase) for c in clauses[:i] if c.form for phrase in _phrases_in(c.form)]
        last = [node for sentence, node in earlier if sentence == earlier[-1][0]]
        yield clause._replace(form=_about(clause.form, last, clause.text))


def _phrases_in(form: Node) -> Iterator[Node]:
    for node in dict.fromkeys(walk(form)):
        if head(node) == "Drawn" and Symbol("Subject") not in parts(node):
            yield node
        elif head(node) == "NamedPolygon":
            count = str(len(letters(parts(node)[0])))
            yield term("Drawn", _SHAPES.get(count, f"Gon{count}"), term("Called", *parts(node)))


def _about(form: Node, phrases: Sequence[Node], words: str) -> Node:
    is_plural = words.lower().startswith(("th", "each"))
    fitting = [phrase for phrase in phrases if (Symbol("Several") in parts(phrase)) == is_plural]
    subject = fitting[0] if len(phrases) == len(fitting) == 1 else None

    def change(node: Node) -> Node | None:
        match head(node), parts(node):
            case "Its", (measure,) if subject and "its" in words.lower().split():
                return term("Measured", str(measure).removesuffix("Of"), subject)
            case "Shows", (phrase,) if Symbol("Subject") in parts(phrase) and subject:
                return term("Shows", term("Drawn", *parts(subject), *parts(phrase)[1:], "Predicated"))
            case "Shows", (phrase,) if Symbol("Subject") in parts(phrase) and (
                is_plural or len(fitting) == len(phrases) > 0
            ):
                return term("Mention", "Unclear")
            case "Shows", (phrase,) if Symbol("Subject") in parts(phrase):
                sizes = map(parts, parts(phrase)[1:])
                return term("And", *(term("Equal", term("OfThing", f"{size[0]}Of"), size[1]) for size in sizes))
        return None

    return rewritten(form, change)
