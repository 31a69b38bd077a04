"""Lines and circles that are given by an equation in x and y."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import combinations

from ....answers.values import evaluate
from ....cdl import Node, Symbol
from ....cdl.parser import parse_unchecked
from ...unresolved import Unresolved
from ..forms import letters, rewritten, term
from .context import Context, meaning, thing

_LARGEST_DENOMINATOR = 10_000
_PROBES = [(2, 3), (-7, 5)]  # where an equation must agree with the coefficients that were read off it


def _coefficients(context: Context, left: Node, right: Node) -> tuple[Fraction, Fraction, Fraction, Fraction]:
    """The rational k, a, b and c of k(x² + y²) + ax + by + c = 0. A picture's own x and y would mean something else."""

    def at(x: int, y: int) -> Fraction:
        values: dict[Node, Node] = {Symbol("x"): parse_unchecked(str(x)), Symbol("y"): parse_unchecked(str(y))}
        value = evaluate(str(rewritten(term("Sub", left, right), values.get)))
        if value is None or not math.isfinite(value):
            raise Unresolved
        exact = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
        if not math.isclose(exact, value, rel_tol=1e-13, abs_tol=1e-13):
            raise Unresolved
        return exact

    c = at(0, 0)
    k, a, b = (at(1, 0) + at(-1, 0)) / 2 - c, (at(1, 0) - at(-1, 0)) / 2, (at(0, 1) - at(0, -1)) / 2
    if context.refs.at or any(at(x, y) != k * (x * x + y * y) + a * x + b * y + c for x, y in _PROBES):
        raise Unresolved
    return k, a, b, c


@meaning("HasEquation")
def has_equation(context: Context, circle: Node, left: Node, right: Node) -> None:
    k, a, b, c = _coefficients(context, left, right)
    if not k or (squared := (a * a + b * b) / (4 * k * k) - c / k) <= 0:
        raise Unresolved
    context.say(f"IsCentreOfCircle({circle},{circle})")
    context.say(f"Coordinates({circle},{-a / (2 * k)},{-b / (2 * k)})")
    context.say(f"Equal(RadiusOfCircle({circle}),Sqrt({squared}))")


@thing("Graph")
def graph(context: Context, left: Node, right: Node) -> Node:
    """A line, by two new points of it."""
    k, a, b, c = _coefficients(context, left, right)
    if k or not (a or b):
        raise Unresolved
    ends = [context.invent_point(f"{left}={right} at {t}") for t in (0, 1)]
    for t, end in enumerate(ends):
        x, y = (t, -(c + a * t) / b) if b else (-c / a, t)
        context.say(f"Coordinates({end},{x},{y})")
    return term("WholeLine", "".join(ends))


@thing("Enclosed")
def enclosed(context: Context, *lines: Node) -> Node:
    """The triangle that three lines bound."""
    corners = [context.invent_point() for _ in range(3)]
    for corner, pair in zip(corners, combinations(lines, 2), strict=True):
        for line in pair:
            context.say(f"On({corner},Line({''.join(letters(line))}))")
    return Symbol("".join(corners))
