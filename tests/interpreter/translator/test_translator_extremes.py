"""A request for the largest or smallest of something has one answer, whichever of them the model picked."""

import pytest

from planecdl.cdl import parse_problem
from planecdl.interpreter.translator.extremes import with_extreme_goal
from planecdl.training.translator.corpus import solve

SCALENE = "Polygon(ABC) Equal(AB,4) Equal(BC,5) Equal(AC,6)"
PARALLELOGRAM = "Parallelogram(ABCD) Equal(MeasureOfAngle(BAD)-MeasureOfAngle(ABC),46)"
RIGHT = "RightTriangle(ABC) Equal(MeasureOfAngle(BAC),35) Equal(AB,2)"


def rewritten(cdl, request):
    return " ".join(map(str, with_extreme_goal(parse_problem(cdl).statements, request)))


@pytest.mark.parametrize(
    ("facts", "picks", "request_", "value"),
    [
        (SCALENE, ["LengthOfLine(AB)", "LengthOfLine(CA)"], "How long is its longest side?", 6),
        (SCALENE, ["Cos(MeasureOfAngle(ABC))", "Cos(MeasureOfAngle(BCA))"], "Find cos of the smallest angle.", 0.75),
        (PARALLELOGRAM, ["MeasureOfAngle(ABC)", "MeasureOfAngle(BAD)"], "Find the obtuse angle.", 113),
        (RIGHT, ["MeasureOfAngle(BAC)", "MeasureOfAngle(ACB)"], "Find the larger acute angle.", 55),
        ("Equal(x+y,180) Equal(x/y,4/5)", ["x", "y"], "What is the greater of the two angles?", 100),
    ],
)
def test_the_solver_finds_the_extreme(facts, picks, request_, value):
    for pick in picks:
        assert solve(rewritten(f"{facts} Value({pick})", request_)) == pytest.approx(value)


@pytest.mark.parametrize(
    ("goal", "request_"),
    [
        ("LengthOfLine(AB)", "Find the second longest side."),
        ("LengthOfLine(AB)", "Find the next shortest side."),
        ("LengthOfLine(AB)", "Find the side opposite the smallest angle."),
        ("MeasureOfAngle(ABC)", "Find the angle opposite the longest side."),
        ("MeasureOfAngle(ABC)", "Find the angle next to the largest angle."),
        ("LengthOfLine(AB)", "The longest side is AC. Find AB."),
        ("LengthOfLine(AB)", "Find the shorter side."),
    ],
)
def test_any_other_goal_stays(goal, request_):
    assert rewritten(f"{SCALENE} Value({goal})", request_).endswith(f"Value({goal})")
