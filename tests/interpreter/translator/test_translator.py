"""The shipped translator, as its callers use it."""

import json
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import planecdl
from planecdl.interpreter.text import prepare
from planecdl.interpreter.translator import translate
from planecdl.solver.numeric import NumericSolver
from planecdl.solver.protocol import Task

FRESH = [json.loads(line) for line in Path(__file__).with_name("fresh.jsonl").read_text(encoding="utf-8").splitlines()]


def best(question):
    """The value and unit of the likeliest reading, before any gate; None where it has no answer."""
    candidates = translate(prepare(question))
    if not candidates or candidates[0].refusal:
        return None
    solution = NumericSolver().solve(Task(candidates[0].problem))
    return (solution.value, candidates[0].unit) if solution.status == "solved" else None


def test_most_fresh_questions_are_read_right():
    cases = [case for case in FRESH if "value" in case["expect"]][::2]
    right = sum((best(case["question"]) or [None])[0] == pytest.approx(case["expect"]["value"]) for case in cases)
    assert right >= 0.8 * len(cases)


@pytest.mark.parametrize(
    ("question", "value", "unit"),
    [
        ("A rectangular rug is 2 m long and 75 cm wide. Find its area in square centimetres.", 15000, "cm²"),
        ("A rectangular rug is 2 m long and 75 cm wide. Find its perimeter.", 5.5, "m"),
        ("A rectangle is 3 m 20 cm long and 2 m wide. Find its perimeter in metres.", 10.4, "m"),
        ("A wheel has a diameter of 50 cm. How many metres does it roll in 200 turns?", 100 * math.pi, "m"),
        ("A circle has a radius of 21 cm. Find its circumference. Take π = 22/7.", 132, "cm"),
        ("The legs of a right triangle are 9 ft and 12 ft. Find the hypotenuse.", 15, "ft"),
    ],
)
def test_the_answer_has_the_unit_and_the_pi_that_were_asked_for(question, value, unit):
    assert best(question) == (pytest.approx(value), unit)


@pytest.mark.parametrize(
    "question",
    [
        "A right triangle has sides 3 and 4. Find the third side.",
        "In right triangle ABC, AB = 3 and BC = 4. Find AC.",
        "An isosceles triangle has sides 5 and 6. Find its perimeter.",
        "Points A, B, C lie on a line. AB = 5 and BC = 3. Find AC.",
        "A chord subtends 80° at the centre. What angle does it subtend at a point of the circle?",
        "Two circles with radii 5 and 2 touch. How far apart are the centres?",
        "An isosceles triangle has one angle of 40°. Find the vertex angle.",
        "A parallelogram ABCD has a corner A of 65°. Find ∠B and ∠C.",
        "A pentagon has one side of 4 cm. Find its perimeter.",
        "In square ABCD, AB is not 5. Find AC.",
        "In square ABCD, AB = 6. Find AC if AB is halved.",
        "A rectangle is 3 by 4. Find its diagonal, then subtract 3.",
        "A rectangle has length 9 and width 4. Find its area and perimeter.",
        "The radius of a circle is at least 5. Find its area.",
        "One angle of a parallelogram is 65°. Find the other three angles.",
        "Each interior angle of a regular polygon is 130°. How many sides does it have?",
        "Find the volume of a cone with radius 6 and height 8.",
        "已知正方形的边长为4，求面积",
        "",
        "word " * 900,
    ],
    ids=lambda question: question[:40],
)
def test_what_is_open_or_beyond_it_gets_no_answer(question):
    assert best(question) is None


def test_a_request_in_a_word_that_it_never_met_is_doubted():
    assert not planecdl.solve(question="A circle has radius 5 and a chord of 8. Find the sagitta.").answered


def test_threads_share_one_model():
    questions = [prepare(case["question"]) for case in FRESH[:4]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(translate, questions)) == list(map(translate, questions))


def test_it_loads_neither_torch_nor_the_grammar():
    program = """
import sys
from planecdl.interpreter.text import prepare
from planecdl.interpreter.translator import translate
assert translate(prepare("A rug is 3 m by 2 m. Find its area."))
assert not {"torch", "transformers", "planecdl.interpreter.question"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
