"""The CDL that a question has come to so far, and what its next clause may refer back to."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from ....cdl import Call, Node, Points, Symbol, canonical, parse_statement
from ....cdl.syntax import walk
from ....cdl.vocabulary import points_and_circles
from ...shapes import Drawing
from ...unresolved import Unresolved
from ..forms import EXTENTS, head, invented, is_invented, letters, name_of, parts, rewritten, said_of, spread, term
from ..grounding import Grounding
from ..naming import Namer
from ..referents import Referents
from ..units import Units
from .state import Motion, WordProblem

Fact = tuple[Call, ...]  # the statements that one clause may mean; nearly always there is one

_SETTLED_BY = {
    "RightTriangle": ["Equal(MeasureOfAngle({0}{1}{2}),90)", "Equal(MeasureOfAngle({2}{1}{0}),90)"],
    "IsoscelesTriangle": ["Equal({0}{1},{0}{2})"],
    "Trapezoid": ["Parallel({0}{3},{1}{2})", "Parallel({0}{3},{2}{1})"],
}

_MEANINGS: dict[str, Callable[..., None]] = {}
_LIST_MEANINGS: dict[str, Callable[..., None]] = {}
_THINGS: dict[str, Callable[..., Node]] = {}
_FORM_MEANINGS: dict[str, Callable[..., None]] = {}
_FORM_THINGS: dict[str, Callable[..., Node]] = {}
_Function = TypeVar("_Function", bound=Callable[..., Any])


def _declare(table: dict[str, Any], name: str) -> Callable[[_Function], _Function]:
    def declare(function: _Function) -> _Function:
        table[name] = function
        return function

    return declare


def meaning(name: str) -> Callable[[_Function], _Function]:
    """Declares what a fact of the grammar means. The function takes the context, and then the term's arguments."""
    return _declare(_MEANINGS, name)


def meaning_of_list(name: str) -> Callable[[_Function], _Function]:
    """The same for a fact about a list as a whole, such as its order. Each argument comes as a list."""
    return _declare(_LIST_MEANINGS, name)


def thing(name: str) -> Callable[[_Function], _Function]:
    """The same for a thing or a quantity. The function returns what CDL calls it."""
    return _declare(_THINGS, name)


def meaning_of_form(name: str) -> Callable[[_Function], _Function]:
    """As `meaning`, for a function that takes its arguments as they are written, and not by their names in CDL."""
    return _declare(_FORM_MEANINGS, name)


def thing_of_form(name: str) -> Callable[[_Function], _Function]:
    """As `thing`, for such a function."""
    return _declare(_FORM_THINGS, name)


class Context:
    """The discourse context. It takes a question's logical forms in order, and collects their CDL in `facts`."""

    def __init__(self, refs: Referents, units: Units) -> None:
        self.refs, self.namer = refs, Namer(refs, units, self._aside, self._look_up)
        self.facts: list[Fact] = []
        self.goal: Call | None = None
        self.assumptions: dict[str, None] = {}
        self.on_circle: dict[str, dict[str, None]] = {}
        self.subjects: list[Node] = []  # what "and meets BC at D" would speak of
        self.next_subjects: list[Node] = []
        self.right_angles: list[tuple[Node, Node]] = []
        self.tangents: list[tuple[Node, Node]] = []
        self.on_named_line: dict[str, list[str]] = {}  # the points of each line that has a letter of its own
        self.families: list[list[Points]] = []  # of drawn lines, that have been taken for named parallels
        self.on_compass: dict[str, str] = {}  # a point on the arc that is drawn round each centre
        self.parts_named_by: dict[Points, str] = {}  # which words have picked out the parts of each unlettered polygon
        self.sides_given: dict[Points, list[Node]] = {}  # lengths, where it is not said of which sides
        self.faces_measured: set[Call] = set()  # the `AreaOfShape` of each face of the picture that is spoken of
        self.moving: Node | None = None  # what is folded, turned or translated
        self.has_turned = False
        self.motion: Motion | None = None
        self.word_problem = WordProblem()
        self._waiting: list[Callable[[Context], None]] = []
        self._unused_letters = iter("ACDEFHIJKLMNPQRS")
        self._invented: dict[str, str] = {}

    @cached_property
    def grounding(self) -> Grounding:
        """What the question's descriptions of shapes stand for. Raises `Unresolved` where there is no picture."""
        if not self.refs.at and not self.refs.figure.circles:
            raise Unresolved
        return Grounding(self.refs.forms, Drawing(self.refs.drawn), self.refs.polygons, self.namer.named)

    def invent_point(self, role: str = "") -> str:
        """A name for a point that neither the question nor the picture has. One `role` always gets the same name."""
        if role in self._invented:
            return self._invented[role]
        if (letter := next(self._unused_letters, None)) is None:
            raise Unresolved
        if role:
            self._invented[role] = invented(letter)
        return invented(letter)

    def unlettered(self, polygon: Node, way: str) -> Points:
        """Where a polygon has no letters, "the base" or "one leg" may be whichever we please: but in only one way."""
        if not is_invented((corners := letters(polygon))[0]) or self.parts_named_by.setdefault(corners, way) != way:
            raise Unresolved
        return corners

    def assume(self, sentence: str) -> None:
        """Notes something that was taken from convention or from how the drawing looks."""
        self.assumptions[sentence] = None

    def later(self, work: Callable[[Context], None]) -> None:
        """Puts something off until the other facts are in."""
        self._waiting.append(work)

    def take_waiting(self) -> list[Callable[[Context], None]]:
        waiting, self._waiting = self._waiting, []
        return waiting

    def _look_up(self, node: Node) -> Node | None:
        if head(node) in _FORM_THINGS:
            return _FORM_THINGS[head(node)](self, *parts(node))
        if (name := head(node) or str(node)) not in _THINGS:
            return None
        return _THINGS[name](self, *map(self.namer.named, parts(node)))

    def forget(self) -> None:
        """After a clause that was not read, nothing may refer back to the clauses before it."""
        self.subjects, self.right_angles, self.tangents = [], [], []

    def clause(self, form: Node) -> None:
        if head(form) == "And":
            for part in parts(form):
                self.clause(part)
            return
        self.next_subjects, known = [], len(self.facts)
        self.state(rewritten(form, self._that))
        self.subjects = self.next_subjects or self.subjects
        self.refs.learn(fact[0] for fact in self.facts[known:])

    def _that(self, node: Node) -> Node | None:
        if node == Symbol("That") and not self.subjects:
            raise Unresolved
        return term("All", *self.subjects) if node == Symbol("That") else None

    def state(self, form: Node) -> None:
        if head(form) == "And":
            for part in parts(form):
                self.state(part)
        elif head(form) == "Role":
            self.state(said_of(*parts(form)))
        elif head(form) == "AskEach":
            pass  # each goal is asked in a question of its own
        elif head(form) == "Prove":
            self._prove(*parts(form))
        elif isinstance(form, Symbol) and form.name in _MEANINGS:
            _MEANINGS[form.name](self)
        elif head(form) in _FORM_MEANINGS:
            _FORM_MEANINGS[head(form)](self, *parts(form))
        elif head(form) in _LIST_MEANINGS:
            _LIST_MEANINGS[head(form)](self, *([*map(self.namer.named, spread(part))] for part in parts(form)))
        elif isinstance(form, Call):
            for each in spread(form):
                args = [self.namer.named(part) for part in parts(each)]
                if form.name in _MEANINGS:
                    _MEANINGS[form.name](self, *args)
                elif form.name == "About":
                    self.about(*args)
                elif form.name == "Either":
                    self.facts.append(tuple(map(self.checked, args)))
                elif form.name == "Mention":
                    self._declare_polygons(args)
                elif form.name not in ("Joined", *self.refs.objects):
                    self.add(term(form.name, *args))

    def _declare_polygons(self, names: list[Node]) -> None:
        """Without this, the triangle in "D is on side AB of △ABC" could be flat."""
        for polygon in self.refs.polygons:
            if Symbol("".join(polygon)) in names and not self.refs.placed(*polygon):
                self.say(f"Polygon({''.join(polygon)})")

    def _aside(self, form: Node) -> None:
        """States a fact in passing, so that the clause keeps its subject."""
        subjects = list(self.next_subjects)
        self.state(form)
        self.next_subjects = subjects

    def finish(self) -> list[Fact]:
        """The facts, with those that had to wait for the whole question."""
        for circle, points in self.on_circle.items():
            ring = self.refs.ring(circle)
            missing = [p for p in points if p not in ring]
            drawn = [p for p in missing if self.refs.placed(p) and circle in self.refs.figure.circles]
            if drawn:
                self.say(f"Cocircular({circle},{''.join(self.refs.round_about(circle, [*ring, *drawn]))})")
            for p in missing:
                if p not in drawn:
                    self.say(f"Cocircular({circle},{p})")
        used = {node for s in (*(fact[0] for fact in self.facts), self.goal) if s for node in walk(s)}
        for name, angle in self.refs.drawn.angles.items():
            if Symbol(name) in used:
                self.say(f"Equal(MeasureOfAngle({''.join(angle)}),{name})")
        stated = {canonical(fact[0]) for fact in self.facts if len(fact) == 1}
        settled = [fact for fact in self.facts if len(fact) > 1 and any(follows(each, stated) for each in fact)]
        for corners in (fact[0].words[0] for fact in settled if fact[0].name == "Trapezoid"):
            if not self.refs.placed(*corners):  # its sides must not cross
                self.say(f"Polygon({''.join(corners)})")
        return [fact for fact in dict.fromkeys(self.facts) if fact not in settled]

    def centres(self) -> list[Fact]:
        """That O is the centre of circle O, where the question uses both and does not say otherwise."""
        statements = [fact[0] for fact in self.facts] + [self.goal] * bool(self.goal)
        points = points_and_circles([s for s in statements if s])[0]
        stated = {word[0] for s in statements if s and s.name == "IsCentreOfCircle" for word in s.words}
        refs = self.refs
        names = [
            c
            for c in refs.circles
            if (c in points or (c in refs.figure.circles and c in refs.at)) and not refs.off_centre(c)
        ]
        names += ["O"] * (not refs.circles and "O" in points and refs.at_centre("O"))
        return [(parse_statement(f"IsCentreOfCircle({name},{name})"),) for name in names if name not in stated]

    def checked(self, node: Node) -> Call:
        return parse_statement(str(rewritten(node, lambda n: Symbol(name_of(n)) if head(n) in EXTENTS else None)))

    def add(self, node: Node) -> None:
        self.facts.append((self.checked(node),))

    def say(self, *readings: str) -> None:
        self.facts.append(tuple(map(parse_statement, readings)))

    def about(self, subject: Node) -> None:
        if subject not in self.next_subjects:
            self.next_subjects.append(subject)

    def _prove(self, form: Node) -> None:
        """A claim must come to one statement, and none of it may be taken as given."""
        apart = Context(self.refs, self.namer.units)
        apart.state(form)
        facts = apart.finish()
        ((claim,),) = [fact for fact in facts if fact[0].name != "Polygon"] or facts
        self.goal = claim if claim.name == "Equal" else term("Relation", claim)


def follows(reading: Call, stated: set[Call]) -> bool:
    """Whether the words go on to say which corner or sides make a polygon right, isosceles or a trapezoid."""
    ways = _SETTLED_BY.get(reading.name, ())
    return any(canonical(parse_statement(way.format(*reading.words[0]))) in stated for way in ways)
