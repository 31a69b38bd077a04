"""The short way in which the pair files write CDL and answers."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable

from ...cdl import Call, Node, Number, Symbol, parse_expression

_CIRCLE = {"R": "Radius", "D": "DiameterOfCircle", "C": "Circumference", "A": "AreaOfCircle"}
_POLYGON = {3: "{}OfTriangle({})", 4: "{}OfQuadrilateral({})"}
_RELATIONS = (("<=", "LessEqual"), ("<", "Less"), ("=", "Equal"))
_POINT = r"[A-Z][0-9']?"
_LINE = r"[a-z]\d?"
# The terms for what only a picture can settle.
_PICTURE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"∠(\d+)", r"NumberedAngle(\1)"),
        (rf"∠({_POINT})(?![A-Z0-9'])", r"AngleAt(\1)"),
        (r"\[shaded]", "ShadedArea()"),
        (r"\[unshaded]", "UnshadedArea()"),
        (r"\[shape]", "FigureArea()"),
        (r"per\(shaded\)", "ShadedPerimeter()"),
        (r"per\(shape\)", "FigurePerimeter()"),
        (r"\bmarked\b", "Marked()"),
        (r"\bscale\b", "ScaleFactor()"),
        (rf"^(Parallel|Perpendicular)(?=\({_LINE},{_LINE}\))", r"\1Lines"),
        (rf"^On(?=\({_POINT},{_LINE}\))", "OnLine"),
        (r"^(\w+Pair|Tangents|All\w+)$", r"\1()"),
    ]
]

_OPERATIONS: dict[str, Callable[..., float]] = {
    "Add": lambda *terms: sum(terms), "Sub": operator.sub, "Mul": lambda *factors: math.prod(factors),
    "Div": operator.truediv, "Neg": operator.neg, "Pow": math.pow, "Mod": operator.mod, "Sqrt": math.sqrt,
    "Abs": abs, "Min": min, "Max": max, "Floor": math.floor,
    "Sin": lambda a: math.sin(math.radians(a)), "Cos": lambda a: math.cos(math.radians(a)),
    "Tan": lambda a: math.tan(math.radians(a)), "asin": math.asin, "acos": math.acos, "atan": math.atan,
}  # fmt: skip


def expand(short: str) -> str:
    """CDL for its shorthand.

    >>> expand("△ABC A(0,0) ∠ABC=40 R.O<per(ABC) ?[ABC]").split()[1:3]
    ['Coordinates(A,0,0)', 'Equal(MeasureOfAngle(ABC),40)']
    """
    return " ".join(map(_statement, short.split()))


def _statement(text: str) -> str:
    for pattern, replacement in _PICTURE:
        text = pattern.sub(replacement, text)
    text = re.sub(rf"^({_POINT})\((.*,.*)\)$", r"Coordinates(\1,\2)", text.replace("--", ""))
    text = re.sub(rf"△((?:{_POINT})+)", r"Polygon(\1)", text)
    text = re.sub(rf"∠((?:{_POINT})+)", r"MeasureOfAngle(\1)", text)
    text = re.sub(r"\b([RDCA])\.([A-Z])", lambda m: f"{_CIRCLE[m[1]]}({m[2]})", text)
    text = re.sub(r"\[([^]]+)]", lambda m: _of_polygon("Area", m[1]), text)
    text = re.sub(r"\bper\(([^)]+)\)", lambda m: _of_polygon("Perimeter", m[1]), text)
    if text.startswith("?"):
        return f"Value({text[1:]})"
    for sign, name in _RELATIONS:
        if sign in text:
            return f"{name}({text.replace(sign, ',')})"
    return text


def _of_polygon(measure: str, corners: str) -> str:
    return _POLYGON.get(len(re.findall(_POINT, corners)), "{}(Polygon({}))").format(measure, corners)


def evaluate(formula: str) -> float:
    """The value of plain arithmetic, worked out with no use of the solver. `Asin`, `Acos` and `Atan` give degrees."""
    return _value(parse_expression(re.sub(r"A(sin|cos|tan)\(", r"(180/pi)*a\1(", formula)))


def _value(node: Node) -> float:
    if isinstance(node, Number):
        return float(node.text)
    if node == Symbol("pi"):
        return math.pi
    if isinstance(node, Call):
        return _OPERATIONS[node.name](*map(_value, node.args))
    raise ValueError(f"{node} is not a number")
