"""A generated problem in English: its question, and its chain of thought."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from ..cdl import Call, Node, Problem
from .draft import Step, latex

_QUANTITIES = {
    "LengthOfLine": "{}",
    "MeasureOfAngle": "angle {}",
    "AreaOfTriangle": "the area of triangle {}",
    "AreaOfQuadrilateral": "the area of rectangle {}",
    "PerimeterOfQuadrilateral": "the perimeter of rectangle {}",
    "AreaOfCircle": "the area of circle {}",
    "PerimeterOfCircle": "the circumference of circle {}",
}
_CLAUSES = {
    "PerpendicularBetweenLine": ("{} ⊥ {}", "{} is perpendicular to {}"),
    "ParallelBetweenLine": ("{} ∥ {}", "{} is parallel to {}"),
    "IsBisectorOfAngle": ("{} bisects ∠{}", "{} is the bisector of angle {}"),
    "IsMidpointOfLine": ("{} is the midpoint of {}",),
    "IsCentreOfCircle": ("{} is the center of circle {}",),
    "IsTangentOfCircle": ("{} is tangent to circle {}",),
    "EquilateralTriangle": ("triangle {} is equilateral", "{} is an equilateral triangle"),
    "Parallelogram": ("{} is a parallelogram",),
    "Rectangle": ("{} is a rectangle",),
    "Square": ("{} is a square",),
}


def question_for(problem: Problem, rng: Random) -> str:
    """One clause for each given, in order, as in FormalGeo7k: so the benchmark can cut those that the picture shows."""
    assert problem.goal is not None
    sign = rng.choice(["∠", "angle "])
    clauses = ", ".join(_clause(given, rng) for given in problem.text)
    asking = rng.choice(["Find {}.", "Find {}.", "What is {}?"]).format(_name(problem.goal.args[0]))
    return f"As shown in the diagram, {clauses}. {asking}".replace(" angle ", f" {sign}")


def reasoning_for(steps: Sequence[Step]) -> str:
    sentences = []
    for step in steps:
        sides = dict.fromkeys([_name(step.quantity), step.formula, latex(step.value or 0)])
        sentences.append(f"{step.reason}, so {' = '.join(sides)}.")
    return " ".join(sentences)


def _clause(given: Call, rng: Random) -> str:
    if given.name != "Equal":
        return rng.choice(_CLAUSES[given.name]).format(*given.args)
    left, right = map(_name, given.args)
    if left.startswith("angle"):
        right = f"{right}°" if right.isdecimal() else f"({right})°"
    return f"{left} = {right}"


def _name(node: Node) -> str:
    if isinstance(node, Call) and node.name in _QUANTITIES:
        return _QUANTITIES[node.name].format(*node.args)
    return str(node).replace("*", "")
