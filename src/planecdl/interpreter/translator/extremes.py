"""Leaves it to the solver to find "the longest side" or "the smaller angle". The model cannot compare numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...cdl import Call, Node, Points, Symbol, call
from ...cdl.syntax import walk
from .tokens import POLYGONS

_REQUEST = re.compile(
    r"(?i)\b(?:find|calculate|work out|determine|compute|give|what|then|how (?:long|big|large))\b"
    r"(?: (?:is|the|its|value|size|measure|length|degree|of|sine?|cos|cosine|tan|tangent))* "
    r"(?:(?P<large>(?:larg|great|bigg|long)e(?:r|st)|obtuse)|(?:small|short|less)e(?:r|st)|acute)"
    r"(?P<acute> acute)?(?: interior)?(?: one)?(?: of (?:them|(?:the|these|those|its)(?: two| three| four)?))?"
    r"(?: (?P<part>side|leg|diagonal|angle)s?| (?:piece|part|segment|base|parallel side)s?)?"
    r"(?: (?:of|in) (?:the|this) [a-z]+)?(?: is)?[.?: ]*$"
)
_MEASURES = {"angle": "MeasureOfAngle", "side": "LengthOfLine", "leg": "LengthOfLine", "diagonal": "LengthOfLine"}
# These have sides and angles of two sizes only, so a comparative picks among them all.
_TWO_SIZES = ("Parallelogram", "Rectangle", "Rhombus")


def with_extreme_goal(statements: Sequence[Call], text: str) -> list[Call]:
    """The statements, with the side or angle in their goal replaced by the `Max` or `Min` that `text` asks for.

    >>> from planecdl.cdl import parse_problem
    >>> problem = parse_problem("Equal(x+y,90) Equal(x,y+10) Value(x)")
    >>> str(with_extreme_goal(problem.statements, "Find the smaller angle.")[-1])
    'Value(Min(x,y))'
    """
    *facts, goal = statements
    if goal.name != "Value" or not (request := _REQUEST.search(text)):
        return list(statements)
    (asked,) = goal.args
    ratio = asked if isinstance(asked, Call) and asked.name in ("Sin", "Cos", "Tan") else None
    if not (rivals := _rivals(ratio.args[0] if ratio else asked, facts, request)):
        return list(statements)
    extreme = Call("Max" if request["large"] else "Min", tuple(rivals))
    if ratio:
        extreme = Call(ratio.name, (extreme,))
    return [*facts, Call("Value", (extreme,))]


def _rivals(measure: Node, facts: Sequence[Call], request: re.Match[str]) -> Sequence[Node]:
    """The measures among which the request picks; none where that is not clear."""
    part, is_superlative = (request["part"] or "").lower(), bool(re.search(r"(?i)est\b", request[0]))
    if isinstance(measure, Call):
        if measure.name not in _MEASURES.values() or _MEASURES.get(part, measure.name) != measure.name:
            return ()
        for polygon in (fact for fact in facts if fact.name in POLYGONS and part):
            among = _parts(polygon, "acute" if request["acute"] else part)
            is_clear = is_superlative or len(among) == 2 or polygon.name in _TWO_SIZES
            if is_clear and any(_is_same(measure, each) for each in among):
                return among
    return () if is_superlative or not re.search(r"(?i)er\b", request[0]) else _pair(measure, facts)


def _parts(polygon: Call, part: str) -> list[Call]:
    (corners,) = polygon.words
    ring, count = corners * 2, len(corners)
    is_right = polygon.name == "RightTriangle"  # its right angle is at the second corner
    names: dict[str, list[Points]] = {
        "side": [ring[n : n + 2] for n in range(count)],
        "angle": [ring[n : n + 3] for n in range(count)],
        "diagonal": [corners[::2], corners[1::2]] * (count == 4),
        "leg": [corners[:2], corners[1:]] * is_right,
        "acute": [ring[1:4], ring[2:5]] * is_right,
    }
    return [call("MeasureOfAngle" if len(name) == 3 else "LengthOfLine", name) for name in names[part]]


def _pair(measure: Node, facts: Sequence[Call]) -> Sequence[Node]:
    """The measure and the only other of its kind that an equation has beside it."""
    others: list[Node] = []
    for fact in facts:
        alike = [node for node in walk(fact) if _kind(node) == _kind(measure)]
        if _kind(measure) and any(_is_same(measure, node) for node in alike):
            others += (node for node in alike if not any(_is_same(node, known) for known in (measure, *others)))
    return (measure, *others) if len(others) == 1 else ()


def _kind(node: Node) -> str | None:
    if isinstance(node, Symbol):
        return None if node.name == "pi" else "unknown"
    return node.name if isinstance(node, Call) and node.name in _MEASURES.values() else None


def _is_same(one: Node, other: Node) -> bool:
    """A segment or an angle is the same from either end."""
    if isinstance(one, Call) and isinstance(other, Call):
        return one.name == other.name and one.words[0] in (other.words[0], other.words[0][::-1])
    return one == other
