"""Questions that describe a figure without letters, and the shapes of the picture that they are grounded in."""

import cmath
import math
import random
from dataclasses import replace

import pytest

import planecdl
from planecdl.cdl import parse_statement
from planecdl.geometry.diagram import QUESTION_MARK, Diagram
from planecdl.geometry.faces import describe
from planecdl.geometry.figure import Circle, Figure
from planecdl.interpreter.candidates import from_diagrams
from planecdl.interpreter.diagram.circles import contacts, tangents
from planecdl.interpreter.orientation import oriented
from planecdl.interpreter.question import read_question
from planecdl.interpreter.shapes import polygons_of


def picture(lines, facts="", circles=None, shaded="", **at):
    figure = Figure({p: complex(z) for p, z in at.items()}, tuple(map(tuple, lines.split())), circles or {})
    faces = [s for s in describe(figure) if s.name == "Shape"]
    filled = [s for s in faces if "".join(sorted({p for edge in s.words for p in edge[-2:]})) in shaded.split()]
    stated = [oriented(parse_statement(fact), at) for fact in facts.split()]
    return Diagram(figure, (*stated, *tangents(figure), *contacts(figure)), shaded=tuple(filled))


def readings(text, drawn):
    return [from_diagrams(described, [drawn])[0] for described in read_question(text).described]


def answer(text, drawn):
    values = (planecdl.solve(cdl=each.problem).value for each in readings(text, drawn) if not each.refusal)
    return next((value for value in values if value is not None), None)


SQUARES = picture("ABE BGC CD DA EF FG", A=0, B=8, C=8 + 8j, D=8j, E=13, F=13 + 5j, G=8 + 5j)
BRICKS = picture("AEB BHC DFC AD EGF GH", "Equal(AD,8)", A=0, B=12, C=12 + 8j, D=8j, E=4, F=4 + 8j, G=4 + 4j, H=12 + 4j)
DIAMOND = picture("AEB BFC CGD DHA EF FG GH HE", shaded="EFGH", A=0, B=8, C=8 + 8j, D=8j, E=4, F=8 + 4j, G=4 + 8j, H=4j)
ARCHES = picture(  # two semicircles in a third
    "ACB",
    circles={
        "O": Circle(5, 5, ("B", "A"), frozenset("A")),
        "P": Circle(3, 3, ("C", "A"), frozenset("A")),
        "Q": Circle(8, 2, ("B", "C"), frozenset("C")),
    },
    shaded="ABC",
    A=0,
    B=10,
    C=6,
)
WINDOW = picture(
    "DA AB BC",
    "Equal(AB,6) Equal(BC,5)",
    {"O": Circle(3 + 5j, 3, ("C", "D"), frozenset("D"))},
    A=0,
    B=6,
    C=6 + 5j,
    D=5j,
)
RAMP = picture("AB BC CA", "Equal(AB,12) Equal(CA,13) Perpendicular(AB,CB)", A=0, B=9, C=9 + 5j)
QUERIED = replace(RAMP, facts=(*RAMP.facts, parse_statement(f"Equal(BC,{QUESTION_MARK})")))
OBLONG = picture("AB BC CD DA", "Equal(AB,6) Equal(BC,4)", A=0, B=6, C=6 + 4j, D=4j)


@pytest.mark.parametrize(
    ("text", "drawn", "value"),
    [
        ("Two squares with sides of 5 cm and 8 cm stand side by side. Find the perimeter of the shape.", SQUARES, 42),
        ("There are two squares. The smaller one has an area of 9. Find the side of the small square.", SQUARES, 3),
        ("A square of area 25 touches a square of area 64. What is the side length of the left square?", SQUARES, 8),
        ("Three identical rectangles form a larger rectangle. Find the area of the large rectangle.", BRICKS, 96),
        ("The midpoints of a square of side 6 are joined. Find the area of the grey square.", DIAMOND, 18),
        ("What fraction of the large square is shaded?", DIAMOND, 0.5),
        (
            "Semicircles have diameters 4, 6 and 10. Find the perimeter of the shaded part.",
            ARCHES,
            10 * math.pi,
        ),
        ("Semicircles of radius 2, 3 and 5 are shown. Find the shaded area. Use 3.14 for pi.", ARCHES, 6 * 3.14),
        (
            "A door is made from a rectangle and a semicircle. Find the area of the door.",
            WINDOW,
            30 + 4.5 * math.pi,
        ),
        ("Use Pythagoras' theorem to find the length of the missing side.", RAMP, 5),
        ("Find the length indicated.", QUERIED, 5),
        ("A 13 m wire is tied to the top of a pole. How tall is the pole?", RAMP, 5),
        ("The diagram shows a rectangular lawn. Work out the perimeter of the lawn.", OBLONG, 20),
    ],
)
def test_a_description_is_grounded_in_the_picture(text, drawn, value):
    assert answer(text, drawn) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("The picture shows two squares. One side is 5. Find the perimeter of the shape.", SQUARES),
        ("Two squares have an area of 89. Find the area of the small square.", SQUARES),
        ("A square of side 4 stands beside a square. Find the area of the large square.", SQUARES),
        ("Three squares are shown, and the smallest has side 5. Find the area of the small square.", SQUARES),
        ("The rectangle is enlarged. Find the area of the rectangle.", OBLONG),
        ("Each side of the rectangle gets longer. Find the area of the rectangle.", OBLONG),
        ("Find the area of the rectangle, then take it from a dozen.", OBLONG),
        ("Find the area of the rectangle above the diagonal.", OBLONG),
        ("A semicircle is cut from the rectangle. Find the area of the shape.", OBLONG),
        ("Two of these rectangles are joined. Find the total area.", OBLONG),
        ("Another rectangle has a width of 4. Find its area.", OBLONG),
        ("A rectangle has a length of 9. Find the area of the rectangle.", OBLONG),
        ("A 13 m wire is tied 2 m below the top of a pole. How tall is the pole?", RAMP),
        ("Find the angle opposite the missing side.", RAMP),
        ("Find the missing side and the area.", RAMP),
        ("Find the missing side. Find the area of the triangle.", RAMP),
        ("Treble each side. Find the area of the rectangle.", OBLONG),
        ("The sides widen. Find the area of the rectangle.", OBLONG),
    ],
)
def test_words_that_could_change_the_problem_are_not_passed_over(text, drawn):
    assert answer(text, drawn) is None


def test_what_is_taken_from_the_drawing_is_listed():
    (reading,) = readings("The midpoints of a square of side 6 are joined. Find the area of the grey square.", DIAMOND)
    assert any("EFGH" in sentence and "square" in sentence for sentence in reading.assumptions)
    assert any("midpoints" in sentence for sentence in reading.assumptions)
    assert reading.evidence["described"] == 1


def test_shapes_are_found_however_the_picture_is_turned_and_scaled():
    rng = random.Random(0)
    for _ in range(10):
        turned = replace(BRICKS, figure=BRICKS.figure.moved(cmath.rect(rng.uniform(0.1, 50), rng.uniform(0, 7)), 3j))
        rectangles = {"".join(sorted(corners)) for corners in polygons_of(turned, 4, "Rectangle")}
        assert rectangles == {"ABCD", "ADEF", "BCEF", "BEGH", "CFGH"}
        assert ["".join(sorted(corners)) for corners in polygons_of(turned, 4, "Square")] == ["BCEF"]
