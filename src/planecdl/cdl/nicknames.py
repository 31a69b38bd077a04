"""The paper's short names for angles and lines, which stand for ordinary names once a document is read."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..errors import InputError
from .parser import POINT, Nickname, parse_statement
from .syntax import Call

NICKNAMING = re.compile(r"angle\s*\([^,]*,|pointsonline\s*\(", re.IGNORECASE)
_VERTEX_ANGLE = re.compile(rf"MeasureOfAngle\s*\(\s*({POINT.pattern})\s*\)", re.IGNORECASE)


def declare(text: str) -> tuple[Nickname, list[Call]]:
    """Read `Angle(1,GB,BH)` or `PointsonLine(DAE,a)`: the nickname, and the construction that it implies."""
    args = [arg.strip() for arg in text[text.index("(") + 1 : -1].split(",")]
    if text[0] in "pP" and len(args) == 2:
        (run,) = (line := parse_statement(f"Collinear({args[0]})")).words
        return ("line", args[1], (run[0], run[-1])), [line] if len(run) > 2 else []
    if text[0] in "aA" and len(args) == 3:
        first, second = parse_statement(f"Parallel({args[1]},{args[2]})").words
        if len(shared := set(first) & set(second)) == 1:
            (vertex,), (a,), (c,) = shared, set(first) - shared, set(second) - shared
            return ("angle", args[0], (a, vertex, c)), []
    raise InputError("write it as Angle(1,AB,BC) or PointsonLine(ABC,a)")


def vertex_angles(text: str, construction: Sequence[Call], known: Sequence[Nickname]) -> list[Nickname]:
    """What each `MeasureOfAngle(C)` in a statement stands for."""
    vertices = [v for v in _VERTEX_ANGLE.findall(text) if not any(name[:2] == ("angle", v) for name in known)]
    return [("angle", vertex, corner_at(vertex.upper(), construction)) for vertex in vertices]


def corner_at(vertex: str, construction: Sequence[Call]) -> tuple[str, str, str]:
    """The angle at a point where exactly two segments end."""
    edges = [edge for s in construction if s.name == "Shape" for edge in s.words if len(edge) == 2]
    for (run,) in (s.words for s in construction if s.name == "Collinear"):
        edges += pairwise(run)
    before = [a for a, b in edges if b == vertex]
    ends = list(dict.fromkeys(before + [b for a, b in edges if a == vertex]))
    if len(ends) != 2:
        raise InputError(f"{len(ends)} segments end at {vertex}, not 2: name the angle with three points")
    return ends[0], vertex, ends[1]
