"""Translations beside a picture. The translations are given, so that these tests need no weights."""

import math

import pytest

from planecdl.cdl import parse_statement
from planecdl.geometry.diagram import Diagram
from planecdl.geometry.figure import Circle, Figure
from planecdl.interpreter.text import prepare
from planecdl.interpreter.translator import grounding
from planecdl.interpreter.translator.conversions import plan_conversions
from planecdl.interpreter.translator.readings import Reading
from planecdl.interpreter.translator.source import read_source
from planecdl.solver.numeric import NumericSolver
from planecdl.solver.protocol import Task
from planecdl.training.translator.labels import parse_label
from planecdl.training.translator.shorthand import expand
from planecdl.training.translator.targets import target_tokens


def diagram(points, lines, facts="", circles=None, **more):
    figure = Figure(points, tuple(map(tuple, lines.split())), circles or {})
    return Diagram(figure, tuple(map(parse_statement, facts.split())), **more)


def rectangle(facts, **more):
    return diagram({"W": 0j, "X": 200 + 0j, "Y": 200 + 100j, "Z": 100j}, "WX XY YZ ZW", facts, **more)


TRIANGLE = diagram({"W": 0j, "X": 120 + 0j, "Y": 50j}, "WX XY YW", "WX=12 XY=13")
CROSSING = diagram(
    {"A": -100 + 0j, "O": 0j, "B": 100 + 0j, "C": 50 + 80j}, "AOB OC", angles={"1": tuple("COB"), "2": tuple("AOC")}
)
RINGS = diagram({}, "", circles={"U": Circle(0j, 100, ()), "V": Circle(250 + 0j, 40, ())})


@pytest.fixture
def answers(monkeypatch):
    def answers(question, shorthand, picture):
        prepared = prepare(question)
        source = read_source(prepared.text)
        tokens = tuple(target_tokens(parse_label(expand(shorthand)), source))
        reading = Reading(tokens, source, plan_conversions(source, prepared.instructions.unit), 0.0, {})
        monkeypatch.setattr(grounding, "read", lambda *arguments, picture: [reading])
        candidates = grounding.Translated(prepared, None).beside([picture])
        assert not candidates or sum(math.exp(each.score) for each in candidates) == pytest.approx(1)
        return {(round(NumericSolver().solve(Task(c.problem)).value or 0, 3), c.unit) for c in candidates}

    return answers


@pytest.mark.parametrize(
    ("question", "shorthand", "picture", "value", "unit"),
    [
        ("Find the rectangle's area.", "Rectangle(ABCD) ?[ABCD]", rectangle("WX=8 XY=3"), 24, None),
        ("It is 8 by 3. Find WX.", "Rectangle(ABCD) AB=3 BC=8 ?WX", rectangle(""), 8, None),
        ("How high does the ladder reach?", "RightTriangle(ABC) ?AB", TRIANGLE, 5, None),
        ("It has a right angle. Find the missing side.", "RightTriangle(ABC) ?marked", TRIANGLE, 5, None),
        ("WXY is right-angled. Find sin X.", "SomeRight(WXY) ?Sin(∠X)", TRIANGLE, 0.385, None),
        ("∠1 is 58°. Find ∠2.", "∠1=58 ?∠2", CROSSING, 122, None),
        ("The radii are 2 and 5. Find the larger diameter.", "R.O=2 R.P=5 ?Max(D.O,D.P)", RINGS, 10, None),
        ("Its area is 1 m². Find XY.", "Rectangle(ABCD) [ABCD]=1 ?XY", rectangle("WX=200", unit="cm"), 50, "cm"),
        ("Find its area in m².", "Rectangle(ABCD) ?[ABCD]", rectangle("WX=200 XY=50", unit="cm"), 1, "m²"),
    ],
)
def test_the_picture_settles_what_the_words_leave_open(answers, question, shorthand, picture, value, unit):
    assert answers(question, shorthand, picture) == {(value, unit)}


def test_a_side_that_could_be_either_gives_rival_answers(answers):
    found = answers("Find the side.", "Rectangle(ABCD) ?AB*2", rectangle("WX=8 XY=3"))
    assert found == {(16, None), (6, None)}


@pytest.mark.parametrize(
    ("question", "shorthand", "picture"),
    [
        ("Find the square's area.", "Square(ABCD) ?[ABCD]", rectangle("WX=8")),
        ("Find the circle's area.", "?A.O", rectangle("WX=8")),
        ("Find the shaded area.", "?[shaded]", rectangle("WX=8 XY=3")),
        ("∠3 is 58°. Find ∠2.", "∠3=58 ?∠2", CROSSING),
        ("Find its least area.", "Rectangle(ABCD) Minimum([ABCD])", rectangle("WX=8 XY=3")),
    ],
)
def test_what_the_picture_does_not_show_gives_no_candidate(answers, question, shorthand, picture):
    assert answers(question, shorthand, picture) == set()
