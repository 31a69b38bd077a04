"""The front end: all of a question that is not geometry."""

import math
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import planecdl
from planecdl.interpreter.text import Instructions, Rounding, numbers_in, prepare, split_requests


def packed(text):
    return text.replace(" ", "").strip(".")


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Q7. Find AB. [3 marks]", "Find AB"),
        ("Q.4 Find AB. (CBSE 2019)", "Find AB"),
        ("7 (b) Find AB.", "Find AB"),
        ("Exercise 5.2, no. 8: Find AB.", "Find AB"),
        ("FIND THE AREA OF A CIRCLE WITH RADIUS 3", "find the area of a circle with radius 3"),
        (r"A\hat{B}C = 40°, find Â", "∠ABC=40°, find ∠A"),
        ("AB = 6,4 cm and BC = 0,5", "AB=6.4cm and BC=0.5"),
        ("sides 3,4 cm and 5 cm", "sides 3,4 cm and 5 cm"),
        ("Find AB. Use √3 = 1.73.", "Find AB"),
        ("12) Find AB. (Total for Question 12 is 4 marks)", "Find AB"),
        ("Find AB. Answer: ........ cm [2]", "Find AB"),
        ("3．（本题满分8分）如图，AB=2.（2）求AC", "如图,AB=2.求AC"),
        ("Diagram NOT accurately drawn. Find AB, giving reasons for your answer.", "Find AB"),
        ("Calculate, with reasons, the length of AB. You must show all your working.", "Calculate the length of AB"),
        (r"Find $AB$. Express your answer as a common fraction in terms of $\pi$.", "Find AB"),
        ("求AB（结果保留根号）", "求AB"),
        ("Find AB. [asy] draw((0,0)--(1,0)); [/asy]", "Find AB"),
        ("AB = 1,200 and CD = 2 1/2", "AB=1200 and CD=(2+1/2)"),
        ("A(1,200)", "A(1,200)"),
        ("2.5 is AB", "2.5 is AB"),
        (r"AB = 6\mathrm{~cm}, COS∠A = frac {1.0}{2.0}", "AB=6cm, cos∠A=((1)/(2))"),
        ("in triangle abc ab=5 bc=6 and angle b is 40 deg", "in triangle ABC, AB=5, BC=6 and angle B is 40°"),
        ("a square tile has a side", "a square tile has a side"),
        ("a = 2, ab = 12, bc = 3", "a=2, ab=12, bc=3"),
        ("AB=AC <BAC=40 find <ABC", "AB=AC, ∠BAC=40 find ∠ABC"),
        ("AB < CD, x <3, 2<AB", "AB<CD, x<3, 2<AB"),
        ("AB = 3\nCD = 4", "AB=3, CD=4"),
        ("AB = 3 CD = 4", "AB=3CD=4"),
        ("Find AB as a fraction of BC.", "Find AB as a fraction of BC"),
        ("The length in metres of AB is 2. Find BC.", "The length in metres of AB is 2. Find BC"),
        ("What is the area, in square feet, of ABC?", "What is the area of ABC?"),
        ("Express your answer as a percent.", "Express your answer as a percent"),
        ("AB = 5 cm, to the nearest cm. Find BC.", "AB=5cm, to the nearest cm. Find BC"),
    ],
)
def test_only_the_geometry_is_left(typed, text):
    assert packed(prepare(typed).text) == packed(text)


@pytest.mark.parametrize(
    ("ending", "instructions"),
    [
        (", correct to 3 s.f.", Instructions(Rounding(3, True))),
        (". Give your answer to two significant figures.", Instructions(Rounding(2, True))),
        (" (1 d.p.)", Instructions(Rounding(1))),
        (". Round to the nearest hundred.", Instructions(Rounding(-2))),
        (". Round to the nearest hundredth, if necessary.", Instructions(Rounding(2))),
        (" to the nearest tenth of an inch.", Instructions(Rounding(1), "in")),
        (". Give your answer in square metres.", Instructions(unit="m")),
        (". (Take π = 22/7)", Instructions(pi="22/7")),
        (". Use 3.14 for π.", Instructions(pi="3.14")),
        ("（结果精确到0.1米，参考数据：√3≈1.73，π取3.14）", Instructions(Rounding(1), "m", "3.14")),
        ("（保留三个有效数字）", Instructions(Rounding(3, True))),
    ],
)
def test_instructions_are_read_and_taken_out(ending, instructions):
    prepared = prepare("Find AB" + ending)
    assert (packed(prepared.text), prepared.instructions) == ("FindAB", instructions)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("The circumference of a circle is 154 m. Find its radius. (Take π = 22/7)", 24.5),
        ("A sector has radius 7 and central angle 90°. Find its perimeter. Use π = 22/7.", 25),
        ("A circle has radius 2. Find its area.", 4 * math.pi),
        ("In square ABCD, AB = 1.234 m. Find AB in metres, to the nearest centimetre.", None),
    ],
)
def test_instructions_bear_on_the_value(question, value):
    assert planecdl.solve(question=question).value == pytest.approx(value)


@pytest.mark.parametrize(
    "choices",
    [r"$\textbf{(A)}\ 3 \qquad \textbf{(B)}\ 4 \qquad \textbf{(C)}\ 5$", "(a) 3 (b) 4 (c) 5", "A、3 B、4 C、5"],
)
def test_lettered_choices(choices):
    prepared = prepare(f"What is AC? {choices}")
    assert (prepared.text, prepared.choices) == ("What is AC?", ("3", "4", "5"))


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("AB=3. Find (i) AC and (ii) BC.", {"i": "AB=3. Find AC", "ii": "AB=3. Find BC"}),
        ("(a) If AB=3, find AC. BC=2. (b) Find BD.", {"a": "If AB=3, find AC. BC=2", "b": "BC=2. Find BD"}),
        ("（1）若AB=3，求AC；（2）求BC", {"1": "若AB=3,求AC", "2": "求BC"}),
        ("（1）若AB=3，求AC；（2）在（1）的条件下，求BC", {"1": "若AB=3,求AC", "2": "若AB=3,求BC"}),
        ("（1）AB=3；（2）BC=4，求AC", {}),
    ],
)
def test_each_part_is_a_question_of_its_own(question, parts):
    found = {label: packed(part.text) for label, part in prepare(question).parts}
    assert found == {label: packed(text) for label, text in parts.items()}


def test_numbered_choices():
    assert prepare("Find AB. (1) 3 (2) 4 (3) 5 (4) 6").choices == ("3", "4", "5", "6")


@pytest.mark.parametrize(
    ("request_", "parts"),
    [
        ("Find its area and perimeter.", {"1": "Find its area.", "2": "Find its perimeter."}),
        ("Find x and y.", {"x": "Find x.", "y": "Find y."}),
        ("Find its area. What is its perimeter?", {"1": "Find its area.", "2": "What is its perimeter?"}),
        ("Find the area. Find the perimeter if the side is 3.", {}),
        ("Find the angle between AB and CD.", {}),
        ("Find the sum of its area and perimeter.", {}),
    ],
)
def test_each_thing_that_is_asked_for_is_a_question_with_all_the_facts(request_, parts):
    facts = "ABCD is a square."
    assert dict(split_requests(f"{facts} {request_}")) == {label: f"{facts} {part}" for label, part in parts.items()}


def test_the_numbers_of_a_question():
    assert numbers_in(prepare("$A_1B$ = 1,200.5, and twenty-four").text) == [1200.5, 24]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"(){}$.,<\\\0", "(a) ", "(b) ", "1", "AB", "find ", "to 1 d.p.", r"\frac"])))
def test_any_text_can_be_prepared(pieces):
    assert "\n" not in prepare("".join(pieces)).text


def test_no_grammar_is_loaded():
    code = "import sys, planecdl.interpreter.text; sys.exit('planecdl.interpreter.question' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("20 Find x.", "Find x."),
        ("Question 3 of 10 Find x.", "Find x."),
        ("7 ABC is a triangle.", "ABC is a triangle."),
        ("3 circles touch.", "3 circles touch."),
        ("2 AB = CD.", "2 AB = CD."),
    ],
)
def test_a_bare_problem_number_is_told_from_a_count_or_a_factor(typed, left):
    assert prepare(typed).text == left


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ('<p class="q"><b>7.</b>&nbsp;&ang;A = 40<sup>o</sup>.<br>Find <i>x</i>.</p>', "∠A = 40°. Find x."),
        ("**Question 3:** the area is 5 cm<sup>2</sup>. Find **AB**.", "the area is 5 cm². Find AB."),
        ("AB &lt; CD", "AB < CD"),
    ],
)
def test_html_and_markdown_say_nothing(marked, plain):
    assert prepare(marked).text == prepare(plain).text


def test_a_power_is_no_markdown():
    assert prepare("AB = x**2+y**2, CD = (x+1)**2").text == "AB = x**2+y**2, CD = (x+1)**2"
