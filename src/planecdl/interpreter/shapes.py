"""The squares, semicircles and other shapes that a drawing seems to hold, for words such as "the small square"."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise

from ..cdl import Call, Points, call
from ..geometry.diagram import Diagram
from ..geometry.faces import outline
from ..geometry.figure import Figure, arc_path
from . import directions
from .outlines import between, corners_of, faces_of, outlines, pieces, regions_of, the_polygon
from .unresolved import Unresolved

ROUND_KINDS = ("Circle", "Semicircle", "Quadrant", "Sector")
_SWEEPS = {"Semicircle": 180, "Quadrant": 90}
_CORNERS = {"Triangle": 3, "Quadrilateral": 4, "Square": 4, "Rectangle": 4, "Parallelogram": 4, "Rhombus": 4, "Kite": 4}

_BLUR = 0.007  # of the figure's diagonal: how far a point may be from where it was drawn
_LENGTH_SLACK = 0.02  # of a length, besides the blur
_ANGLE_SLACK, _SWEEP_SLACK = 1.5, 9.0  # degrees
_ROUGHLY = 4.0  # in slacks: a figure's only polygon need not be to scale


@dataclass(frozen=True)
class DrawnShape:
    """A polygon by its corners, a whole circle, or the sector of a circle between two `corners`; counter-clockwise."""

    corners: Points = ()
    circle: str = ""

    @property
    def name(self) -> str:
        return self.circle + "".join(self.corners)


class Drawing:
    """Measures a picture's shapes in its pixels. The measures pick shapes out, and never become values."""

    def __init__(self, drawn: Diagram) -> None:
        self.drawn, self.figure, self.at = drawn, drawn.figure, drawn.figure.points
        low, high = self.figure.bounds()
        self.blur = _BLUR * abs(high - low)

    def differ(self, one: float, other: float) -> float:
        """How far two lengths differ, in units of what the drawing's own inexactness explains."""
        return abs(one - other) / (self.blur + _LENGTH_SLACK * max(one, other))

    def askew(self, one: complex, other: complex, degrees: float = 0) -> float:
        """How far the angle between two lines is from so many degrees, in the same units."""
        slack = _ANGLE_SLACK + math.degrees(self.blur / (min(abs(one), abs(other)) or self.blur))
        return abs(directions.askew(one, other) - degrees) / slack

    def shapes(self, kind: str) -> list[DrawnShape]:
        """All that looks like a kind of shape, the closest likeness first."""
        if kind in ROUND_KINDS:
            return self._round(kind)
        if kind == "Nothing":
            return []
        return [DrawnShape(corners) for corners in self.polygons(corner_count(kind), kind)]

    def polygons(self, count: int, kind: str = "") -> list[Points]:
        """The same for polygons. Where none looks like the kind, one that closes an arc may, or the only one."""
        for figure in (self.figure, self._with_chords):
            cycles = _cycles(figure, count, self if kind.startswith("Regular") else None)
            misfits = {corners: self.likeness(corners, kind)[0] for corners in cycles}
            if found := sorted((corners for corners in misfits if misfits[corners] < 1), key=misfits.__getitem__):
                return found
        with suppress(Unresolved):
            only = the_polygon(self.drawn, count, kind)
            return [only] if self.likeness(only, kind)[0] < _ROUGHLY else []
        return []

    def likeness(self, corners: Points, kind: str) -> tuple[float, Call | None]:
        """How far a polygon is from looking like a kind, and the statement that it is one, from the right corner."""
        if kind in ("", "Triangle", "Quadrilateral") or kind.startswith("Gon"):
            return 0, None
        turns = {turn: self._misfit(turn, kind) for turn in (corners[i:] + corners[:i] for i in range(len(corners)))}
        best = min(turns, key=turns.__getitem__)
        return turns[best], call("RegularPolygon" if kind.startswith("Regular") else kind, best)

    def _misfit(self, corners: Points, kind: str) -> float:
        ways = [directions.way(self.at, side) for side in pairwise(corners + corners[:1])]
        sides = [abs(way) for way in ways]
        even, legs = self.differ(min(sides), max(sides)), self.differ(sides[0], sides[-1])
        if kind.startswith("Regular") or kind == "EquilateralTriangle":
            spans = [abs(way + ways[i - 1]) for i, way in enumerate(ways)]
            return max(even, self.differ(min(spans), max(spans))) / (1 + len(ways) / 12)
        square, first = self.askew(ways[0], ways[1], 90), self.askew(ways[0], ways[-1], 90)
        if len(corners) == 3:
            return {"RightTriangle": square, "IsoscelesTriangle": legs}.get(kind, max(legs, first))
        bases, flanks = self.askew(ways[1], ways[3]), self.askew(ways[0], ways[2])
        tapers = 0 if flanks > 1 else _ROUGHLY
        return max(
            {
                "Parallelogram": (bases, flanks),
                "Rectangle": (bases, flanks, square),
                "Square": (bases, flanks, square, even),
                "Rhombus": (even,),
                "Kite": (legs, self.differ(sides[1], sides[2])),
                "Trapezoid": (bases, tapers),
                "IsoscelesTrapezoid": (bases, tapers, self.differ(sides[0], sides[2])),
                "RightTrapezoid": (bases, tapers, square),
            }[kind]
        )

    @cached_property
    def _with_chords(self) -> Figure:
        """A rectangle with a semicircle on one side is often drawn without that side."""
        chords = [arc.corners for arc in self.arcs if not any(set(arc.corners) <= set(n) for n in self.figure.lines)]
        return replace(self.figure, lines=(*self.figure.lines, *chords))

    @cached_property
    def arcs(self) -> list[DrawnShape]:
        """Each stretch of a circle that is drawn in part."""
        found = []
        for name, circle in self.figure.circles.items():
            ring = circle.points * 2
            for i, last in enumerate(circle.points):
                if last in circle.gaps and (start := ring[i + 1]) not in circle.gaps:
                    found.append(DrawnShape((start, next(p for p in ring[i + 1 :] if p in circle.gaps)), name))
        return found

    def _round(self, kind: str) -> list[DrawnShape]:
        if kind == "Circle":
            whole = [name for name, circle in self.figure.circles.items() if not circle.gaps]
            return [DrawnShape((), name) for name in whole or self.figure.circles]
        arcs = self.arcs + [arc for arc in self._cut_by_radii() if arc not in self.arcs]
        if kind == "Sector":
            return self.arcs or arcs
        arcs = [arc for arc in arcs if abs(math.degrees(self.sweep(arc)) - _SWEEPS[kind]) < _SWEEP_SLACK]
        return [arc for arc in arcs if arc in self.arcs] or arcs

    def _cut_by_radii(self) -> Iterator[DrawnShape]:
        for name, circle in self.figure.circles.items():
            spokes = [
                line for line in self.figure.lines if self.distance(circle.centre, line[0], line[-1]) < 2 * self.blur
            ]
            ends = [p for p in circle.points if any(p in line for line in spokes)]
            for a, b in pairwise(ends + ends[:1]) if len(ends) > 1 else ():
                ring = (circle.points * 2)[circle.points.index(a) :]
                if circle.gaps.isdisjoint(ring[: ring.index(b)]):
                    yield DrawnShape((a, b), name)

    def distance(self, spot: complex, a: str, b: str) -> float:
        """From a spot to a segment."""
        placed = (spot - self.at[a]) / (span := self.at[b] - self.at[a] or 1)
        return abs((placed - min(max(placed.real, 0), 1)) * span)

    def sweep(self, shape: DrawnShape) -> float:
        """The angle of a sector or a whole circle, in radians."""
        if not shape.corners:
            return math.tau
        first, last = (self.at[p] - self.figure.circles[shape.circle].centre for p in shape.corners)
        return cmath.phase(last * first.conjugate()) % math.tau

    def rim(self, shape: DrawnShape) -> list[complex]:
        if not shape.circle:
            return [self.at[p] for p in shape.corners]
        circle = self.figure.circles[shape.circle]
        start = cmath.phase(self.at[shape.corners[0]] - circle.centre) if shape.corners else 0
        path = arc_path(circle.centre, circle.radius, start, self.sweep(shape)).tolist()
        return [*path, circle.centre] if shape.corners else path[:-1]

    def area(self, shape: DrawnShape) -> float:
        return abs(directions.signed_area(self.rim(shape)))

    def middle(self, shape: DrawnShape) -> complex:
        return sum(rim := self.rim(shape)) / len(rim)

    def sides(self, shape: DrawnShape) -> list[float]:
        """A polygon's side lengths in order, or a round shape's radius."""
        if shape.circle:
            return [self.figure.circles[shape.circle].radius]
        return [abs(directions.way(self.at, side)) for side in pairwise(shape.corners + shape.corners[:1])]

    def by_size(self, shapes: Sequence[DrawnShape]) -> list[list[DrawnShape]]:
        """The shapes in groups that look congruent, from the smallest to the largest."""
        groups: list[list[DrawnShape]] = []
        for shape in sorted(shapes, key=self.area):
            if group := next((group for group in groups if self._look_congruent(group[0], shape)), None):
                group.append(shape)
            else:
                groups.append([shape])
        return groups

    def _look_congruent(self, *pair: DrawnShape) -> bool:
        one, other = ([*sorted(self.sides(shape)), math.sqrt(self.area(shape))] for shape in pair)
        return len(one) == len(other) and max(map(self.differ, one, other)) < 1.5

    @cached_property
    def faces(self) -> dict[Call, complex]:
        """A spot within each face, near its rim, so that it is in no hole."""
        spots = {}
        for face in regions_of(self.figure):
            rim = outline(face, self.figure)
            sides = sorted(pairwise(rim + rim[:1]), key=lambda side: -abs(side[1] - side[0]))
            steps = ((a + b) / 2 + 1j * (b - a) / (abs(b - a) or 1) * self.blur * k for k in (2, 1) for a, b in sides)
            spots[face] = next((spot for spot in steps if directions.encloses(rim, spot)), sum(rim) / len(rim))
        return spots

    @property
    def is_lone(self) -> bool:
        """Whether all that is drawn is one triangle, quadrilateral or circle."""
        return len(self.faces) == 1 and len(self.figure.lines) <= 4 and not self.arcs

    @cached_property
    def main_kind(self) -> str:
        """The kind of the one shape that holds all that is drawn, or else `Nothing`."""
        for kind in ("Circle", "Semicircle", "Sector", "Rectangle"):
            for shape in self.shapes(kind) if kind != "Circle" or not self.arcs else ():
                if self.faces and len(self.faces_in(shape)) == len(self.faces):
                    return kind
        return "Nothing"

    def faces_look_equal(self) -> bool:
        sizes = [math.sqrt(abs(directions.signed_area(outline(face, self.figure)))) for face in self.faces]
        return len(sizes) > 1 and self.differ(min(sizes), max(sizes)) < _ROUGHLY

    def faces_in(self, shape: DrawnShape) -> list[Call]:
        rim = self.rim(shape)
        return [face for face, spot in self.faces.items() if directions.encloses(rim, spot)]

    def is_undivided(self, shape: DrawnShape) -> bool:
        return len(self.faces_in(shape)) <= 1

    def holds(self, outer: DrawnShape, inner: DrawnShape) -> bool:
        return self.area(outer) > self.area(inner) and set(self.faces_in(inner)) <= set(self.faces_in(outer))


def corner_count(kind: str) -> int:
    """3 for `RightTriangle`, and 6 for `Gon6` or `Regular6`."""
    if kind[-1].isdigit():
        return int(kind.removeprefix("Gon").removeprefix("Regular"))
    return _CORNERS.get(kind, 3 if kind.endswith("Triangle") else 4)


def polygons_of(drawn: Diagram, count: int, kind: str = "") -> list[Points]:
    """The polygons with so many corners that a picture may mean, counter-clockwise, the most like `kind` first."""
    return Drawing(drawn).polygons(count, f"Regular{count}" if kind == "RegularPolygon" else kind)


def _cycles(figure: Figure, count: int, regular: Drawing | None) -> list[Points]:
    """Every triangle and quadrilateral whose sides are drawn; of larger polygons, the regular or the plain ones."""
    if count > 4 and not regular:
        faces = faces_of(replace(figure, circles={}))
        plain = [*outlines(figure), *(corners_of(figure, [face]) for face in faces)]
        plain += [corners_of(figure, pair) for piece in pieces(faces) for pair in combinations(piece, 2)]
        return list({frozenset(corners): corners for corners in reversed(plain) if len(corners) == count}.values())
    at, joined = figure.points, defaultdict[str, dict[str, Points]](dict)
    for line in figure.lines:
        for a, b in combinations(line, 2):
            joined[a][b] = joined[b][a] = line

    def turns_evenly(a: str, b: str, c: str) -> bool:
        last = at[b] - at[a]
        return abs(last * cmath.rect(1, math.tau / count) - (at[c] - at[b])) < _ROUGHLY * _LENGTH_SLACK * 2 * abs(last)

    def walks(path: Points) -> Iterator[Points]:
        for p, line in joined[path[-1]].items():
            if len(path) > 1 and (path[-2] in line or (regular and not turns_evenly(path[-2], path[-1], p))):
                continue
            if len(path) == count:
                yield from [path] * (p == path[0] and path[1] not in line)
            elif p > path[0] and p not in path:
                yield from walks((*path, p))

    def is_simple(corners: Points) -> bool:
        passed = [p for a, b in pairwise(corners + corners[:1]) for p in (a, *between(figure, a, b))]
        return len(set(passed)) == len(passed)

    found = (corners for start in list(joined) for corners in walks((start,)))
    return [corners for corners in found if directions.signed_area([at[p] for p in corners]) > 0 and is_simple(corners)]
