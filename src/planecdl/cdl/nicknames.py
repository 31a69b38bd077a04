"""The paper's short names for angles and lines, which stand for ordinary names once a document is read."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..errors import InputError
from .entry import POLYGONS
from .parser import POINT, Nickname, parse_statement
from .syntax import Call
from .typed import with_symbols_spelt_out
from .vocabulary import named_things

NICKNAMING = re.compile(r"angle\s*\([^,()]*,(?!\s*[A-Z]\s*,\s*[A-Z]\s*\))|pointsonline\s*\(", re.IGNORECASE)
_VERTEX_ANGLE = re.compile(rf"\b(?:MeasureOf)?Angle\s*\(\s*({POINT.pattern})\s*\)", re.IGNORECASE)


def declare(text: str) -> tuple[Nickname, list[Call]]:
    """Read `Angle(1,GB,BH)` or `PointsonLine(DAE,a)`: the nickname, and the construction that it implies."""
    args = [arg.strip() for arg in text[text.index("(") + 1 : -1].split(",")]
    if text[0] in "pP" and len(args) == 2:
        (run,) = (line := parse_statement(f"Collinear({args[0]})")).words
        return Nickname("line", args[1], (run[0], run[-1])), [line] if len(run) > 2 else []
    if text[0] in "aA" and len(args) == 3:
        first, second = parse_statement(f"Parallel({args[1]},{args[2]})").words
        if len(shared := set(first) & set(second)) == 1:
            (vertex,), (a,), (c,) = shared, set(first) - shared, set(second) - shared
            return Nickname("angle", args[0], (a, vertex, c)), []
    raise InputError("write it as Angle(1,AB,BC) or PointsonLine(ABC,a)")


def _vertices(text: str) -> list[str]:
    text = with_symbols_spelt_out(text)
    return _VERTEX_ANGLE.findall(text) if "angle" in text.lower() else []


def has_vertex_angle(text: str) -> bool:
    """Whether a statement names an angle by its vertex alone, as in `∠C` or `MeasureOfAngle(C)`."""
    return bool(_vertices(text))


def vertex_angles(text: str, figure: Sequence[Call], known: Sequence[Nickname]) -> list[Nickname]:
    """What each angle that a statement names by its vertex stands for, among the other statements."""
    vertices = [v for v in _vertices(text) if not any((n.kind, n.name) == ("angle", v) for n in known)]
    return [Nickname("angle", vertex, corner_at(vertex.upper(), figure)) for vertex in vertices]


def corner_at(vertex: str, figure: Sequence[Call]) -> tuple[str, str, str]:
    """The angle at a point where exactly two segments end. Without a `Shape`, the sides of polygons count too."""
    edges = [edge for s in figure if s.name == "Shape" for edge in s.words if len(edge) == 2]
    if not any(s.name == "Shape" for s in figure):
        given = (s for s in figure if s.name not in ("Equal", "Value"))
        polygons = (letters for s in given for kind, letters in named_things(s) if kind in POLYGONS)
        edges += [side for corners in polygons for side in pairwise(corners + corners[:1])]
    for (run,) in (s.words for s in figure if s.name == "Collinear"):
        edges += pairwise(run)
    before = [a for a, b in edges if b == vertex]
    ends = list(dict.fromkeys(before + [b for a, b in edges if a == vertex]))
    if len(ends) != 2:
        raise InputError(f"{len(ends)} segments end at {vertex}, not 2: name the angle with three points")
    return ends[0], vertex, ends[1]
