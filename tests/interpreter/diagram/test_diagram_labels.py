"""Values, marks and names in a picture."""

import cmath
import io
import math
import random
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from generated_problems import random_figure
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import planecdl
from planecdl.answers.values import close, evaluate
from planecdl.cdl import canonical, parse_problem, parse_statement
from planecdl.drawing import draw
from planecdl.drawing.overlay import overlay
from planecdl.geometry.figure import Circle, Figure
from planecdl.interpreter.diagram import channels
from planecdl.interpreter.diagram.assignment import Assignment
from planecdl.interpreter.diagram.circles import centres, tangents
from planecdl.interpreter.diagram.facts import stated
from planecdl.interpreter.diagram.features import Features
from planecdl.interpreter.diagram.labels import Label
from planecdl.interpreter.diagram.leaders import followed
from planecdl.interpreter.diagram.recogniser import ALPHABET, strip
from planecdl.interpreter.diagram.targets import Target, opening, targets_of
from planecdl.interpreter.diagram.values import value_of


@pytest.mark.parametrize(
    ("text", "cdl", "degrees", "unit"),
    [
        ("35°", "35", True, None),
        ("(3x+2)°", "3*x+2", True, None),
        ("4√3 cm", "4*Sqrt(3)", False, "cm"),
        ("5 in.", "5", False, "in"),
        ("3m", "3*m", False, None),
        ("3 m", "3", False, "m"),
        ("1/2x+7", "1/2*x+7", False, None),
        ("2_1/2 ft", "2+1/2", False, "ft"),
        ("2(y²-1)", "2*(y**2-1)", False, None),
        ("6π", "6*pi", False, None),
        ("0.5", "0.5", False, None),
        ("12 units", "12", False, None),
    ],
)
def test_a_text_becomes_cdl(text, cdl, degrees, unit):
    value = value_of(text)
    assert (str(value.amount), value.degrees, value.unit) == (cdl, degrees, unit)


@pytest.mark.parametrize(
    "text", ["", "??", "17.", "(3)", "3)", "07", "note", "l1", "2x+", "5 kg", "A", "+4", "3°°", "1/0"]
)
def test_other_texts_are_no_values(text):
    assert value_of(text) is None


@given(st.text(ALPHABET, max_size=12))
def test_whatever_is_transcribed_is_a_value_or_nothing(text):
    if value := value_of(text):
        assert parse_statement(f"Equal(LengthOfLine(AB),{value.amount})")


@given(st.complex_numbers(max_magnitude=300), st.floats(1, 400), st.floats(1, 90))
def test_a_strip_has_one_shape_wherever_its_box_lies(centre, width, height):
    assert strip(Image.new("RGB", (90, 60)), centre, complex(width, height)).shape == (32, 128, 3)


@given(st.randoms(use_true_random=True))
def test_features_do_not_depend_on_the_pictures_size_or_margins(rng):
    if made := random_figure(rng):
        figure, spot = made[0], complex(rng.uniform(-9, 9), rng.uniform(-9, 9))
        label = Label(channels.TEXT, spot, 2 + 1j, spot, text="12")
        (near, features), (same, moved) = (
            Features(figure.moved(k, shift.conjugate()), []).of(label.moved(k, shift))
            for k, shift in [(1, 0j), (8, 64j)]
        )
        assert near == same
        assert np.allclose(features, moved, atol=1e-4)
        assert all(0 < opening(t, figure) < math.pi for t in targets_of(figure) if t.role == channels.ANGLE)


TRIANGLE = Figure({"A": 0j, "B": 4 + 0j, "C": 3j}, (("A", "B"), ("B", "C"), ("C", "A")), {})


def text(words, at=0j):
    return Label(channels.TEXT, at, 1 + 1j, at, text=words)


def test_mixed_units_are_brought_to_one():
    assignments = [
        Assignment(text(words), Target(channels.SEGMENT, tuple(ends)))
        for words, ends in [("2 ft", "AB"), ("18 in.", "AC")]
    ]
    facts, unit = stated(assignments, [text("A=216 in²")], TRIANGLE, set())
    assert unit == "in"
    assert [evaluate(str(fact.args[1])) for fact in facts] == [24, 18, 216]
    assert facts[2].args[0].name == "AreaOfTriangle"


def test_marks_are_equal_only_to_marks_of_as_many_strokes():
    sides = [(1, "AB"), (2, "BC"), (1, "CA")]
    assignments = [
        Assignment(Label(channels.TICK, 0, 0, 0, strokes=n), Target(channels.SEGMENT, tuple(ends))) for n, ends in sides
    ]
    assert list(map(str, stated(assignments, [], TRIANGLE, set())[0])) == ["Equal(LengthOfLine(AB),LengthOfLine(CA))"]


def test_a_crossing_near_the_middle_is_no_centre_and_a_secant_no_tangent():
    at = {"A": -1 + 0j, "B": 1 + 0j, "C": 1j, "D": -1j, "E": 0j, "P": 2 + 1j, "Q": 2 - 2j}
    figure = Figure(at, (tuple("AEB"), tuple("CED"), tuple("CP"), tuple("DQ")), {"K": Circle(0, 1, tuple("BCAD"))})
    assert not list(centres(figure, set()))
    assert list(map(str, centres(figure, {"E"}))) == ["IsCentreOfCircle(E,K)"]
    assert list(map(str, tangents(figure))) == ["IsTangentOfCircle(PC,K)"]


def test_a_stroke_that_stays_on_the_rim_is_no_tangent():
    figure = Figure({"A": 1j, "B": cmath.rect(1, 1.3)}, (tuple("AB"),), {"K": Circle(0, 1, ("A",))})
    assert not list(tangents(figure))


def test_a_point_in_the_middle_of_a_lone_chord_is_the_centre():
    figure = Figure({"A": -1 + 0j, "B": 1 + 0j, "E": 0j}, (tuple("AEB"),), {"K": Circle(0, 1, tuple("BA"))})
    assert list(map(str, centres(figure, set()))) == ["IsCentreOfCircle(E,K)"]


def drawn(cdl):
    return draw(parse_problem(cdl), "png")


RIGHT = "Shape(AB,BC,CA) PerpendicularBetweenLine(BC,AC) Equal(AC,5) Equal(BC,12)"


@pytest.mark.parametrize(
    ("cdl", "question", "answer"),
    [
        (RIGHT, "Find AB.", 13),
        ("Shape(AB,BC,CA) Equal(MeasureOfAngle(ABC),48) Equal(MeasureOfAngle(BCA),57)", "Find ∠CAB.", 75),
        ("Shape(AB,BC,CA) Equal(AB,AC) Equal(MeasureOfAngle(CAB),40)", "Find ∠ABC.", 70),
        ("Shape(AB,BC,CA) Equal(AB,AC) Equal(AB,3*x+2) Equal(AC,17) Equal(BC,20)", "Find x.", 5),
    ],
)
def test_facts_that_are_only_in_the_picture(cdl, question, answer):
    result = planecdl.solve(drawn(cdl), question)
    assert result.value == pytest.approx(answer)
    facts = parse_problem(cdl).facts
    assert set(map(canonical, result.cdl.image)) == set(map(canonical, facts))


def test_arcs_that_point_out_labelled_angles_do_not_make_them_equal():
    picture = drawn("Shape(AB,BC,CA) Equal(MeasureOfAngle(ABC),58) Equal(MeasureOfAngle(BCA),x) Equal(x,55)")
    assert planecdl.solve(picture, "Find x.").status == "underdetermined"


def test_the_questions_own_numbers_overrule_the_pictures():
    result = planecdl.solve(drawn(RIGHT), "AC=6, BC=8, ∠ACB=90°. Find AB.")
    assert result.value == 10
    assert [any(value in sentence for sentence in result.assumptions) for value in ("12", "5")] == [True, True]


class Page:
    """A diagram that is drawn here by hand, and so not to scale."""

    def __init__(self):
        self.image = Image.new("RGB", (1000, 760), "white")
        self.pen = ImageDraw.Draw(self.image)

    def line(self, *path, colour="#006eb9", width=6):
        self.pen.line([(z.real, z.imag) for z in path], colour, width, "curve")
        return self

    def write(self, texts):
        for z, words in texts.items():
            self.pen.text((z.real, z.imag), words, "black", anchor="mm", font_size=50)
        return self

    def arrow(self, tail, tip):
        way = cmath.rect(24, cmath.phase(tip - tail))
        self.pen.polygon([(z.real, z.imag) for z in (tip, tip - way * (1 + 0.35j), tip - way * (1 - 0.35j))], "black")
        return self.line(tail, tip - way / 2, colour="black", width=3)

    def solve(self, question):
        return planecdl.solve(self.image.reduce(2), question)


def triangle():
    return Page().line(150 + 600j, 850 + 600j, 400 + 130j, 150 + 600j)


def test_the_values_count_and_not_the_drawing():
    page = triangle().write({255 + 560j: "20°", 715 + 565j: "30°", 415 + 235j: "x°"})
    assert page.solve("Find x.").value == 130


def test_a_leader_is_followed_to_its_angle():
    page = triangle().write({255 + 560j: "62°", 840 + 330j: "46°", 415 + 235j: "x°"}).arrow(830 + 370j, 780 + 578j)
    assert page.solve("Find x.").value == 72


def test_a_dimension_line_measures_what_it_runs_along():
    page = Page().line(150 + 330j, 400 + 100j, 850 + 330j, 400 + 560j, 150 + 330j, 850 + 330j).write({500 + 670j: "14"})
    page.write({110 + 300j: "A", 400 + 60j: "B", 890 + 300j: "C", 350 + 580j: "D"})
    page.arrow(455 + 670j, 150 + 670j).arrow(545 + 670j, 850 + 670j)
    assert page.solve("Find AC.").value == pytest.approx(14)
    page = Page().write({500 + 690j: "10"}).arrow(455 + 690j, 220 + 690j).arrow(545 + 690j, 780 + 690j)
    page.pen.ellipse((220, 60, 780, 620), outline="#006eb9", width=6)
    assert page.solve("Find the circumference of the circle.").value == pytest.approx(10 * math.pi)


@pytest.mark.parametrize(
    "question", ["Find the area.", "Find the area of the sector.", "The radius is 6. Find its area."]
)
def test_a_sector_is_not_taken_for_its_circle(question):
    page = Page().write({520 + 690j: "6", 350 + 590j: "70°"})
    page.pen.pieslice((-300, 100, 800, 1200), 290, 360, outline="#006eb9", width=6)
    assert page.solve(question).answer == "7*pi"


def test_a_semicircle_stands_on_its_diameter():
    page = Page().write({500 + 550j: "10"})
    page.pen.pieslice((150, 150, 850, 850), 180, 360, outline="#006eb9", width=6)
    assert page.solve("Find the area of the semicircle.").answer == "25*pi/2"


def test_a_slope_between_coordinates_is_not_taken_for_a_ramp_s():
    page = Page().line(200 + 600j, 800 + 600j, 200 + 150j, 200 + 600j)
    page.write({160 + 630j: "O", 840 + 630j: "B", 200 + 110j: "A"})
    assert page.solve("OA = 3, OB = 4. Find the slope of AB.").answer == "3/4"
    assert page.solve("A(0, 3), B(4, 0). Find the slope of AB.").answer == "-3/4"


def test_the_answer_has_the_pictures_unit():
    page = triangle().write({500 + 650j: "9 cm", 190 + 340j: "6 cm", 720 + 330j: "8 cm"})
    result = page.solve("Find the perimeter of the triangle.")
    assert (result.value, result.unit) == (23, "cm")


def test_two_values_in_a_row_are_those_of_two_parts():
    page = Page().line(60 + 600j, 940 + 600j, 250 + 238j, 60 + 600j).line(250 + 238j, 250 + 600j)
    page.write({30 + 630j: "A", 970 + 630j: "B", 250 + 195j: "C", 250 + 640j: "D", 150 + 640j: "9", 555 + 640j: "16"})
    assert page.solve("Find AB.").value == pytest.approx(25)


def test_a_long_value_is_not_cut_off_with_the_margin():
    page = Page().line(420 + 250j, 580 + 250j, 580 + 450j, 420 + 450j, 420 + 250j)
    page.write({320 + 350j: "14x + 23", 670 + 350j: "20x + 5"})
    assert page.solve("The quadrilateral is a rectangle. Find x.").value == pytest.approx(3)


@pytest.mark.parametrize("gap", [26, 30])
@pytest.mark.parametrize(("over", "under"), ["57", "38", "14", "29"])
def test_a_stacked_fraction_is_read_whole(over, under, gap):
    page = triangle().line(480 + 675j, 520 + 675j, colour="black", width=4)
    page.write({complex(500, 675 - gap): over, complex(500, 675 + gap): under, 110 + 620j: "A", 890 + 620j: "B"})
    assert page.solve("Find AB.").answer == f"{over}/{under}"


@pytest.mark.parametrize("gap", [22, 26, 30])
@pytest.mark.parametrize(("words", "shift", "answer"), [("2", -36, "5/2"), ("3", -40, "7/2"), ("x", 36, None)])
def test_what_stands_beside_a_fraction_is_part_of_it(words, shift, answer, gap):
    page = triangle().line(480 + 675j, 520 + 675j, colour="black", width=4).write({500 + shift + 675j: words})
    page.write({complex(500, 675 - gap): "1", complex(500, 675 + gap): "2", 110 + 620j: "A", 890 + 620j: "B"})
    assert page.solve("Find AB.").answer == answer


def test_numbered_angles_and_named_lines():
    page = Page().line(100 + 250j, 850 + 250j).line(100 + 520j, 850 + 520j).line(300 + 700j, 650 + 80j)
    page.write({890 + 250j: "a", 890 + 520j: "b", 615 + 215j: "1", 375 + 485j: "2"})
    result = page.solve("a∥b, ∠1=55°. Find ∠2.")
    assert result.value == 125
    assert (set(result.seen.angles), set(result.seen.lines)) == ({"1", "2"}, {"a", "b"})


def test_the_arc_beside_an_angles_number_is_no_leader():
    number = Label(channels.TEXT, 50 + 50j, 7 + 12j, 50 + 50j, leader_chance=0.05, roles=(-5.0, -0.1, -5.0, -5.0, -5.0))
    stroke = np.array(
        [58 + step + 50j for step in range(30)] + [87 + complex(x, 50 + y) for x in range(4) for y in range(-3, 4)]
    )
    analysis = SimpleNamespace(
        loose_ink=stroke, vertices=np.zeros(0), stroke_gaps=lambda spots: np.full(len(spots), 20)
    )
    assert followed(analysis, [number])[0].placing == channels.BESIDE
    assert followed(analysis, [replace(number, leader_chance=0.9)])[0].placing == channels.LEADER
    assert followed(analysis, [replace(number, size=14 + 12j)])[0].placing == channels.LEADER


def test_a_named_line_that_meets_nothing_keeps_its_ends():
    page = triangle().line(100 + 690j, 850 + 690j).write({890 + 690j: "a"})
    assert len(page.solve("Find x.").seen.lines["a"]) == 2


@pytest.mark.parametrize(
    ("tint", "name", "unlike"),
    [("#ffe4af", "shaded", "green"), ("#b0b0b0", "shaded", "green"), ("#a0c8dc", "blue", "red")],
)
def test_a_shaded_face_is_told_from_its_neighbour(tint, name, unlike):
    page = Page()
    page.pen.polygon([(200, 600), (800, 600), (800, 200)], tint)
    page.line(200 + 600j, 800 + 600j, 800 + 200j, 200 + 200j, 200 + 600j, 800 + 200j)
    page.write({160 + 640j: "A", 840 + 640j: "B", 840 + 160j: "C", 160 + 160j: "D"})
    assert page.solve(f"ABCD is a rectangle, AB=6, BC=4. Find the area of the {name} region.").value == 12
    assert page.solve(f"ABCD is a rectangle, AB=6, BC=4. Find the area of the {unlike} region.").value is None


def test_the_overlay_shows_the_facts():
    picture = Image.open(io.BytesIO(drawn(RIGHT))).convert("RGB")
    plain = Image.open(io.BytesIO(draw(parse_problem(RIGHT), "png", plain=True))).convert("RGB")

    def orange(image):
        shown = Image.open(io.BytesIO(overlay(image, planecdl.interpret(image, "Find AB.").seen)))
        return (np.asarray(shown) == (0xD9, 0x48, 0x0F)).all(2).sum()

    assert orange(plain) == 0 < 100 < orange(picture)


def test_drawn_values_are_read_back_and_never_wrongly():
    rng, tally = random.Random(0), Counter()
    for _ in range(25):
        a, b, angle = rng.randint(6, 30), rng.randint(10, 24), rng.randint(40, 110)
        picture = drawn(f"Shape(AB,BC,CA) Equal(AB,{a}) Equal(BC,{b}) Equal(MeasureOfAngle(ABC),{angle})")
        result = planecdl.solve(picture, "Find AC.")
        tally[close(result.value, abs(a - cmath.rect(b, math.radians(angle)))) if result.answered else None] += 1
    assert tally[False] == 0
    assert tally[True] >= 21
