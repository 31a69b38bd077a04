"""Questions with no picture: order, sides, inequalities, extrema, coordinates, regions, and figures with no letters."""

import json

import pytest
from paths import ROOT
from test_question_pictures import answer, picture

import planecdl
from planecdl.interpreter.question import read_question

CASES = [json.loads(line) for line in (ROOT / "tests/cases/grammar.jsonl").read_text(encoding="utf-8").splitlines()]
NORTH = picture("AN AB", "Equal(MeasureOfAngle(NAB),70)", A=0j, N=3j, B=4 + 2j)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["question"][:60])
def test_the_grammar_reads_it_and_it_has_its_answer_or_none(case):
    assert not read_question(case["question"]).blocking(picture=False)
    result = planecdl.solve(question=case["question"])
    assert (result.answer if result.value is None or result.truth is not None else result.value) == pytest.approx(
        case["expect"]
    )


@pytest.mark.parametrize("line", (ROOT / "tests/cases/grammar_refusals.jsonl").read_text(encoding="utf-8").splitlines())
def test_what_only_looks_like_a_known_form_has_no_answer(line):
    assert not planecdl.solve(**json.loads(line)).answered


def test_a_convention_is_listed_as_an_assumption():
    (sentence,) = read_question("Lines AB and CD meet at O, and ∠AOC = 42°. Find ∠BOD.").alone.assumptions
    assert "between" in sentence
    assert read_question("In quadrilateral ABCD, lines AB and CD meet at O. Find ∠BOD.").alone.assumptions == ()


@pytest.mark.parametrize(("ends", "value"), [("B from A", 70), ("A from B", 250)])
def test_a_bearing_is_clockwise_from_the_drawn_north(ends, value):
    assert answer(f"Work out the bearing of {ends}.", NORTH) == pytest.approx(value)


def test_an_extremum_is_not_read_from_a_picture():
    assert read_question("Find the minimum value of AB.").against(NORTH).goal is None
