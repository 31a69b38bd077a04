"""From a figure to its ConsCDL: the lines, the circles and the planar faces."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

from ..cdl import Call, Points, call
from ..cdl.canonical import walk_edges
from .figure import Figure, arc_path

Step = TypeVar("Step")

_STRAIGHT = 0.05  # a smaller turn, in radians, has no side
_BEND = 0.4  # how far an arc is followed, in radians, to tell it from a tangent that leaves the same point


class _Edge(NamedTuple):
    """One direction of a segment or arc between neighbouring points."""

    start: str
    end: str
    name: Points
    heading: float
    bulge: float  # the signed area between the edge and its chord


def describe(figure: Figure) -> list[Call]:
    """The figure's `Shape`, `Collinear` and `Cocircular` statements. It must have a point at every crossing."""
    statements = [call("Shape", *shape) for shape in _shapes(figure)]
    statements += [call("Collinear", line) for line in figure.lines if len(line) > 2]
    statements += [call("Cocircular", (name,), *filter(None, [c.points])) for name, c in figure.circles.items()]
    return list(dict.fromkeys(statements))


def outline(shape: Call, figure: Figure) -> list[complex]:
    """Points round a `Circle`, or the face that a `Shape` describes. An open angle, a segment or a point has none."""
    if shape.name == "Circle":
        whole = figure.circles[shape.words[0][0]]
        return list(arc_path(whole.centre, whole.radius, 0, math.tau).tolist())
    corners, closed = walk_edges(shape.words)
    path: list[complex] = []
    for (*circle, a, b), start in zip(shape.words, corners if closed else [], strict=False):
        piece = [figure.points[a], figure.points[b]]
        if circle:
            centre, radius = figure.circles[circle[0]].centre, figure.circles[circle[0]].radius
            first, last = (cmath.phase(z - centre) for z in piece)
            piece = arc_path(centre, radius, first, (last - first) % math.tau).tolist()
        path += (piece if a == start else piece[::-1])[:-1]
    return path


def _edges(figure: Figure) -> list[_Edge]:
    """Every edge, each followed by its reverse."""
    at, edges = figure.points, []
    for line in figure.lines:
        way = at[line[-1]] - at[line[0]]
        for a, b in pairwise(line):
            edges += [_Edge(a, b, (a, b), cmath.phase(way), 0), _Edge(b, a, (b, a), cmath.phase(-way), 0)]
    extents = {
        (name, a, b): cmath.phase((at[b] - circle.centre) / (at[a] - circle.centre)) % math.tau
        for name, circle in figure.circles.items()
        for a, b in circle.arcs
    }
    # All arcs are followed equally far from a point, so that of two that touch there the smaller bends more.
    reach: dict[str, float] = defaultdict(lambda: math.inf)
    for (name, *ends), extent in extents.items():
        for p in ends:
            reach[p] = min(reach[p], figure.circles[name].radius * min(_BEND, extent / 4))
    for (name, a, b), extent in extents.items():
        centre, radius = figure.circles[name].centre, figure.circles[name].radius
        bulge = radius**2 * (extent - math.sin(extent)) / 2
        for start, end, way in ((a, b, 1), (b, a, -1)):
            heading = (at[start] - centre) * cmath.rect(1, way * (math.pi / 2 + reach[start] / radius))
            edges.append(_Edge(start, end, (name, a, b), cmath.phase(heading), way * bulge))
    return edges


def _walks(edges: list[_Edge], kept: set[int]) -> list[list[int]]:
    """The boundaries that have a face on their left: at each point, take the next edge clockwise."""
    leaving = defaultdict(list)
    for i in sorted(kept, key=lambda i: edges[i].heading):
        leaving[edges[i].start].append(i)
    following = {i ^ 1: fan[k - 1] for fan in leaving.values() for k, i in enumerate(fan)}
    walks = []
    for i in sorted(kept):
        walk = []
        while i in following:
            walk.append(i)
            i = following.pop(i)
        walks += [walk] * bool(walk)
    return walks


def _shapes(figure: Figure) -> list[tuple[Points, ...]]:
    edges, at = _edges(figure), figure.points
    everything = set(range(len(edges)))
    # An edge with the same face on both sides bounds nothing: it is a ray, or a bridge between two parts.
    loose = {i for walk in _walks(edges, everything) for i in walk if i ^ 1 in walk}
    shapes: list[tuple[Points, ...]] = []
    hollows = []
    for walk in _walks(edges, everything - loose):
        face = [edges[i] for i in walk]
        area = sum((at[e.start].conjugate() * at[e.end]).imag / 2 + e.bulge for e in face)
        if area > 0 and len({e.start for e in face}) == len(face):
            shapes.append(tuple(e.name for e in face))
            if all(len(e.name) == 2 for e in face):
                hollows += [(b.name[::-1], a.name[::-1]) for a, b in _corners(face) if _turn(a, b) < -_STRAIGHT]
    # A face does not say which of its corners are reflex. The angle on their outside does, unless a triangle has it.
    stated = {corner for shape in shapes if len(shape) == 3 for corner in _corners(list(shape))}
    shapes += [hollow for hollow in hollows if hollow not in stated]
    for walk in _walks(edges, {i for i in everything if len(edges[i].name) == 2}):
        pairs = [(edges[i], edges[j]) for i, j in _corners(walk) if i in loose or j in loose]
        shapes += [(a.name, b.name) for a, b in pairs if _turn(a, b) > _STRAIGHT]
    sides = {frozenset(edge) for shape in shapes for edge in shape}
    shapes += [(line,) for line in figure.lines if len(line) == 2 and frozenset(line) not in sides]
    joined = set[str]().union(*figure.lines, *(circle.points for circle in figure.circles.values()))
    return shapes + [((p,),) for p in figure.points if p not in joined and p not in figure.circles]


def _corners(walk: list[Step]) -> Iterator[tuple[Step, Step]]:
    return pairwise(walk[-1:] + walk)


def _turn(a: _Edge, b: _Edge) -> float:
    """The sine of the turn to the left from one segment into the next; 0 where either is an arc."""
    return math.sin(b.heading - a.heading) if len(a.name) == len(b.name) == 2 else 0
