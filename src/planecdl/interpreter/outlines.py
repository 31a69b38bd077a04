"""The polygons of a picture, which a question may speak of without naming them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from ..cdl import Call, Points, call
from ..cdl.canonical import walk_edges
from ..geometry.diagram import Diagram
from ..geometry.faces import describe
from ..geometry.figure import Figure
from . import directions
from .unresolved import Unresolved

_UPRIGHT_KINDS = ("Rectangle", "Square", "RightTriangle", "IsoscelesRightTriangle", "RightTrapezoid")


def faces_of(figure: Figure) -> list[Call]:
    return [s for s in describe(figure) if s.name == "Shape" and len(s.words) > 1 and walk_edges(s.words)[1]]


def regions_of(figure: Figure) -> list[Call]:
    """The faces, and each circle that nothing divides, which has no `Shape`."""
    whole = [name for name, circle in figure.circles.items() if len(circle.points) < 2 and not circle.gaps]
    return faces_of(figure) + [call("Circle", (name,)) for name in whole]


def _either_way(edge: Points) -> Points:
    return edge if len(edge) == 3 else min(edge, edge[::-1])


def boundary(faces: Iterable[Call]) -> list[Points]:
    """The edges that no two of the faces share."""
    edges = [edge for face in faces for edge in face.words]
    sides = list(map(_either_way, edges))
    return [edge for edge in edges if sides.count(_either_way(edge)) == 1]


def length_of(edges: Sequence[Points]) -> Call:
    """The length of some edges together: each a whole circle, a segment or an arc."""
    names = {1: "PerimeterOfCircle", 2: "LengthOfLine", 3: "LengthOfArc"}
    lengths = tuple(call(names[len(edge)], edge) for edge in edges)
    return lengths[0] if len(lengths) == 1 else Call("Add", lengths)


def pieces(faces: Iterable[Call]) -> list[list[Call]]:
    """The faces, in groups that hang together along their edges."""
    groups: list[list[Call]] = []
    for face in faces:
        sides = set(map(_either_way, face.words))
        beside = [group for group in groups if any(_either_way(e) in sides for other in group for e in other.words)]
        groups = [group for group in groups if group not in beside] + [[*(f for g in beside for f in g), face]]
    return groups


def in_line(figure: Figure, *points: str) -> bool:
    return any(set(points) <= set(line) for line in figure.lines)


def corners_of(figure: Figure, faces: Sequence[Call]) -> Points:
    """The polygon that some faces make up, counter-clockwise; empty where they make no single one."""
    edges = boundary(faces)
    if not edges or any(len(edge) != 2 for edge in edges):
        return ()
    after, path = {edge[0]: edge[1] for edge in edges}, [edges[0][0]]
    while after.get(path[-1], path[0]) not in path:
        path.append(after[path[-1]])
    if len(path) != len(edges):
        return ()
    return tuple(p for i, p in enumerate(path) if not in_line(figure, path[i - 1], p, (path * 2)[i + 1]))


def outlines(figure: Figure) -> list[Points]:
    """The polygon round each piece that the straight lines make, the largest first."""
    found = [corners_of(figure, piece) for piece in pieces(faces_of(replace(figure, circles={})))]
    return sorted(filter(None, found), key=lambda polygon: -size(figure, polygon))


def size(figure: Figure, polygon: Points) -> float:
    return abs(directions.signed_area([figure.points[p] for p in polygon]))


def triangles(figure: Figure) -> list[Points]:
    """Every triangle whose sides are drawn, the largest first."""
    joined = {frozenset(pair) for line in figure.lines for pair in combinations(line, 2)}
    found = [
        directions.counter_clockwise(figure.points, three)
        for three in combinations(figure.points, 3)
        if all(frozenset(pair) in joined for pair in combinations(three, 2)) and not in_line(figure, *three)
    ]
    return sorted(found, key=lambda triangle: -size(figure, triangle))


def the_polygon(drawn: Diagram, count: int | None = None, kind: str = "") -> Points:
    """The polygon with so many corners that a picture is of: the one that is filled in, or else its outline."""
    if (filled := corners_of(drawn.figure, drawn.shaded)) and count in (None, len(filled)):
        return filled
    found = outlines(drawn.figure)
    if kind not in _UPRIGHT_KINDS:
        found = [_without_altitudes(drawn.figure, polygon) for polygon in found]
    found = [polygon for polygon in found if count in (None, len(polygon))]
    if len(found) != 1:
        raise Unresolved
    return found[0]


def _without_altitudes(figure: Figure, polygon: Points) -> Points:
    """An altitude that falls outside a polygon adds a right triangle to the outline, and that is cut off."""
    for i, foot in enumerate(polygon):
        beside = polygon[i - 1], (polygon * 2)[i + 1]
        if (
            len(polygon) > 4
            or abs(directions.degrees(figure.points, beside[0], foot, beside[1]) - 90) > directions.SAME_WAY
        ):
            continue
        for top, far in (beside, beside[::-1]):
            for corner in between(figure, foot, far):
                if in_line(figure, top, corner):
                    return _without_altitudes(figure, (*polygon[:i], corner, *polygon[i + 1 :]))
    return polygon


def between(figure: Figure, a: str, b: str) -> Points:
    """The points that a stroke passes on its way from one to another."""
    for line in figure.lines:
        if a in line and b in line:
            first, last = sorted((line.index(a), line.index(b)))
            return line[first + 1 : last]
    return ()


def junctions(figure: Figure, line: Points) -> Points:
    """The points of a line at which something else meets it."""
    strokes = [*figure.lines, *(circle.points for circle in figure.circles.values())]
    return tuple(p for p in line if sum(p in stroke for stroke in strokes) > 1)
