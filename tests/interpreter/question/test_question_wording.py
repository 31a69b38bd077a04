"""Questions in people's own words: both languages, any notation, and references to the picture."""

import cmath
import json
import math
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import ROOT

import planecdl
from planecdl.answers.choices import choose
from planecdl.answers.rounding import rounded
from planecdl.cdl import canonical
from planecdl.geometry.diagram import Diagram
from planecdl.geometry.figure import Circle, Figure
from planecdl.interpreter.question import read_question

PAGE = (ROOT / "docs" / "questions.md").read_text(encoding="utf-8")
WHOLE = re.findall(r"^\| (.+) \| (.+) \|$", PAGE.split("## Whole questions")[1].split("##")[0], re.MULTILINE)[1:]
CASES = [
    json.loads(line) for line in (ROOT / "tests" / "cases" / "questions.jsonl").read_text(encoding="utf-8").splitlines()
]

# D is on BC, and E beyond C.
TRIANGLE = Figure(
    {"A": 1 + 3j, "B": 0j, "D": 2 + 0j, "C": 4 + 0j, "E": 6 + 0j},
    (("A", "B"), ("A", "C"), ("A", "D"), tuple("BDCE")),
    {},
)
RIM = {name: cmath.rect(1, math.radians(degrees)) for name, degrees in zip("ACBD", (0, 40, 80, 220), strict=True)}
ROUND = Figure(RIM | {"O": 0j}, (("A", "B"),), {"O": Circle(0j, 1, tuple("ACBD"))})


def said(text, figure=None):
    question = read_question(text)
    assert not question.unread
    reading = question.against(figure and Diagram(figure))
    return {str(canonical(s)) for fact in reading.facts for s in fact} | (
        {str(reading.goal)} if reading.goal else set()
    )


@pytest.mark.parametrize(("question", "answer"), WHOLE)
def test_the_documented_questions(question, answer):
    result = planecdl.solve(question=question)
    assert " ".join(filter(None, [result.answer or result.status, result.unit])) == answer


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_small_cases(case):
    result = planecdl.solve(question=case["question"])
    assert result.status in case["expect"]["status"]
    assert result.value == pytest.approx(case["expect"].get("value"))


@pytest.mark.parametrize(
    "texts",
    [
        ["∠ABC=80°", "angle ABC = 80.0", r"$m\angle ABC = 80^{\circ}$", "∠ＡＢＣ＝８０°", "∠ABC的度数为80度"],
        ["AB∥CD", "AB parallel CD", r"\(\overline{AB} \parallel \overline{CD}\)", "AB平行于CD"],
        ["AB∥CD", r"$\overline{A B} \| \overline{C D}$", "AB || CD"],
        ["AB=CD", r"$\overline{A B} \cong \overline{C D}$", "AB is congruent to CD"],
        ["AB=2x. Find x", "If $A B=2 x$ find $x$", "Find x so that AB=2x"],
        ["AB=2√3", r"AB=2\sqrt{3}", "AB = 2.0√{3.0}", "the length of AB is 2*sqrt(3)"],
        ["AD:DB=2:3", r"\frac{AD}{DB}=\frac{2}{3}", "AD/DB=2/3"],
        ["the area of triangle ABC is 6", r"S_{\triangle ABC}=6", "S△ABC=6", "△ABC的面积为6"],
        ["AB is a diameter of circle O", "AB是⊙O的直径", r"AB is the diameter of $\odot O$"],
        ["PA and PB are tangent to circle O at A and B respectively", "PA、PB分别切⊙O于点A、B"],
        ["DE ⊥ AB at E", "DE⊥AB，垂足为E", "DE is perpendicular to AB, and the foot is E"],
        ["the perpendicular bisector of AB meets AC at D", "AB的垂直平分线交AC于点D"],
        ["rotate △ABC about A by 40° to get △ADE", "将△ABC绕点A旋转40°得到△ADE"],
    ],
)
def test_spellings_and_languages_mean_the_same(texts):
    first, *others = map(said, texts)
    assert first
    assert others == [first] * len(others)


@pytest.mark.parametrize(
    ("whole", "clauses"),
    [
        ("AB⊥CD, EF and GH are diameters of ⊙O", ["AB⊥CD", "EF is a diameter of ⊙O", "GH is a diameter of ⊙O"]),
        ("D, E are midpoints of AB, AC, DE∥BC", ["D is the midpoint of AB", "E is the midpoint of AC", "DE∥BC"]),
        ("AB=AC，AB的垂直平分线DE交AC于点E", ["AB=AC", "AB的垂直平分线DE交AC于点E"]),
        ("AC、BD交于点O，点E、F分别是OB、OC的中点", ["AC、BD交于点O", "E是OB的中点", "F是OC的中点"]),
    ],
)
def test_a_comma_ends_a_clause_or_goes_on_with_a_list(whole, clauses):
    assert said(whole) == set().union(*map(said, clauses))


def test_a_list_that_is_cut_short_gives_no_fact():
    assert read_question("D and E are the midpoints of AB and the dotted side").statements == []


@pytest.mark.parametrize(
    ("text", "figure", "statement"),
    [
        ("Find ∠B", TRIANGLE, "Value(MeasureOfAngle(ABD))"),
        ("In △ABC, find ∠A", TRIANGLE, "Value(MeasureOfAngle(CAB))"),
        ("Connect AD. Find ∠A", TRIANGLE, "Value(MeasureOfAngle(BAC))"),
        ("In ⊙O, find the length of arc BA", ROUND, "Value(LengthOfArc(OAB))"),
        ("In ⊙O, find the length of major arc AB", ROUND, "Value(LengthOfArc(OBA))"),
        ("在⊙O中，劣弧AB的长是（）", ROUND, "Value(LengthOfArc(OAB))"),
        ("在⊙O中，弧ADB的度数是（）", ROUND, "Value(MeasureOfArc(OBA))"),
        ("Find the radius", ROUND, "Value(RadiusOfCircle(O))"),
        ("点C是AB的中点", ROUND, "Equal(LengthOfLine(AC),LengthOfLine(BC))"),
    ],
)
def test_the_picture_says_what_is_referred_to(text, figure, statement):
    assert statement in said(text, figure)


def test_one_letter_does_not_name_an_angle_where_three_rays_meet():
    reading = read_question("Find ∠A").against(Diagram(TRIANGLE))
    assert (reading.goal, reading.left_out) == (None, ("Find ∠A",))


def test_named_lines_are_parallel_only_where_the_picture_singles_them_out():
    at = {name: complex(i % 2 * (2 + i), i // 2) for i, name in enumerate("ABCDEF")}
    figure = Figure(at, (("A", "B"), ("C", "D"), ("E", "F"), tuple("ACE")), {})
    assert said("l1∥l2∥l3", figure) == said("AB∥CD∥EF")
    assert said("a∥b", Figure(at | {"B": 4, "D": 4 + 1j}, figure.lines, {})) == set()


@pytest.mark.parametrize(
    ("clause", "blocks"),
    [
        ("D is drawn almost on AB", True),
        ("the side opposite ∠A is 5", True),
        ("the figure is scaled up", True),
        ("AB = 2 furlongs", True),
        ("D is drawn on AB and there by the ray", False),
        ("D is not on AB", True),
        ("How much shorter is the path AB?", True),
        ("Two copies of the triangle form a rectangle", True),
        ("D is on AB or on AC", True),
        ("△ABC is moved to △DEF", True),
        ("∠1 is 30° or so", True),
        ("点D不在AB上", True),
        ("AB is greater", True),
    ],
)
def test_only_a_clause_that_describes_the_picture_is_passed_over(clause, blocks):
    question = read_question(clause)
    assert bool(question.blocking(picture=True)) == blocks
    assert question.blocking(picture=False)


@pytest.mark.parametrize(
    "ending",
    [
        "∠B = 90° or 60°. Find AC.",
        "∠B = x + π/2. Find AC.",
        "∠B = 90°. Which cannot be AC?",
        "∠B = 90°. If AB is doubled, find AC.",
        "∠B = 90°. Find AC or ∠A.",
        "∠B = 90°. Find the largest integer below AC.",
        "AC = 90°. Find ∠B.",
        "the area of △ABC is 2^2. Find AC.",
        "∠B = 90°. Prove that AB = BC = AC.",
    ],
)
def test_what_could_be_misread_gives_no_answer(ending):
    assert planecdl.solve(question=f"In triangle ABC, AB = 3, BC = 4, {ending}").status == "unsupported"


def test_an_area_is_converted_by_the_square_of_the_unit():
    result = planecdl.solve(question="In rectangle ABCD, AB = 2 m and BC = 30 cm. Find the area of ABCD in square cm.")
    assert (result.value, result.unit) == (6000, "cm²")


def test_m_is_not_both_metres_and_an_unknown():
    assert not planecdl.solve(question="AB ⊥ BC, AB = 3m, BC = m + 1, AC = 5. Find m.").answered


@pytest.mark.parametrize("text", ["AB=2+3m", "∠ABC=3m"])
def test_m_is_an_unknown_where_it_cannot_be_metres(text):
    assert said(text) == said(text.replace("3m", "3*m"))


def test_a_name_that_repeats_a_point_leaves_no_goal():
    assert read_question("AB=3, DG is the altitude of triangle DDC. Find AB.").against(Diagram(TRIANGLE)).goal is None


def test_rounding_changes_the_answer_and_not_the_value():
    result = planecdl.solve(question="在正方形ABCD中，AB=1，求AC的长（精确到0.01）")
    assert (result.answer, result.value) == ("1.41", pytest.approx(2**0.5))
    assert [rounded(2.4999999999999996, 0), rounded(0.125, 2), rounded(-0.01, 1)] == ["3", "0.13", "0.0"]


@pytest.mark.parametrize("choices", ["(A) 3 (B) 4 (C) 5 (D) 7", "\nA. 3\nB. 4\nC. 5\nD. 7", "Choices: A:3 B:4 C:5"])
def test_choices_may_stand_in_the_question(choices):
    assert planecdl.solve(question=f"In rectangle ABCD, AB = 3 and BC = 4. Find AC. {choices}").choice == 2


@pytest.mark.parametrize(
    ("choices", "unit", "places", "index"),
    [
        (["3", "4"], None, None, None),
        (["3", "4"], None, 0, 0),
        (["3.4", "3.5"], None, None, 1),
        (["3.4", "3.6"], None, None, None),
        (["3.5", "3.46"], None, None, None),
        (["3.5", "3.5 "], None, None, 0),
        (["2√3 m", "2√3 cm"], "cm", None, 1),
        (["200√3 cm", "2√3 cm"], "m", None, 0),
    ],
)
def test_a_choice_is_equal_or_the_only_rounding(choices, unit, places, index):
    assert choose(2 * 3**0.5, choices, unit, places) == index


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.permutations("ABCDEFGHKMN"), st.integers(20, 80), st.integers(20, 80), st.booleans())
def test_any_letters_and_numbers_give_the_third_angle(names, first, second, chinese):
    form = (
        "在△{0}{1}{2}中，∠{0}={3}°，∠{1}={4}°，求∠{2}"
        if chinese
        else "In △{0}{1}{2}, ∠{0}={3}° and ∠{1}={4}°. Find ∠{2}."
    )
    assert planecdl.solve(question=form.format(*names[:3], first, second)).value == 180 - first - second


WORDS = (
    "AB, AC, CD, A, D, O, ABC, ABCD, ∠A, ∠ABC, ⊙O, △ABC, ⌒AB, =, 3, 2cm, °, ⊥, ∥, :, (, ), and, is, the midpoint of, "
    "the bisector of, tangent to, meets, at, on, Find, the radius, the area of, draw, "
    "是, 的, 中点, 切线, 交, 于, 在, 上, 过, 作, 垂足为, 平分线, 求, \\frac, {, }"
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*WORDS.split(", "), ","]), max_size=9), st.sampled_from([None, TRIANGLE, ROUND]))
def test_no_text_breaks_the_reading_or_is_both_read_and_unread(words, figure):
    question = read_question(" ".join(words))
    assert set(question.against(figure and Diagram(figure)).left_out) <= {
        c.text for c in question.clauses if c.form is not None
    }


def test_a_picture_with_its_question_in_plain_words():
    picture = Path(planecdl.__file__).parent / "example" / "diagram.png"
    assert planecdl.solve(picture, "如图，四边形ABCD内接于⊙O，若∠A=75°，则∠C的度数为（）").value == 105
    described = planecdl.solve(picture, "∠A = 70°, and the sides are drawn inside the circle. Find ∠C.")
    assert (described.value, described.unread[0]) == (110, "sides are drawn inside the circle")
    unclear = planecdl.solve(picture, "∠A = 75°. Find ∠O.")
    assert (unclear.status, unclear.unread) == ("unsupported", ("Find ∠O",))
