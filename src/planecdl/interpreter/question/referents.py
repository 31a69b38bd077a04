"""What ∠A, arc AB or "the circle" stands for, by the rest of the question and by the picture.

The picture says what is joined to what, and in which order. No length or angle is taken from it.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...cdl import Call, Node, Points, Symbol
from ...cdl.parser import split_points
from ...cdl.syntax import walk
from ...cdl.vocabulary import named_things
from ...geometry.diagram import Diagram
from ...geometry.figure import Figure
from ..outlines import between, in_line, junctions, the_polygon
from ..unresolved import Unresolved
from .forms import has, head, is_invented, letters, parts

NO_PICTURE = Diagram(Figure({}, (), {}))

_NEAR = 0.2  # of the radius
_CENTRAL = 0.08


class Referents:
    def __init__(self, forms: Sequence[Node], drawn: Diagram, formalgeo_arcs: bool = False) -> None:
        self.forms, self._formalgeo_arcs = forms, formalgeo_arcs
        self.drawn, self.figure = drawn, drawn.figure
        self.at = self.figure.points
        self.polygons: list[Points] = []
        self.circles: list[str] = []
        self.has_circle = self.has_half = self.has_sector = self.has_base = self.has_ground = False
        self.has_coordinates = self.has_extremum = self._has_lengths = False
        self._joined_later: set[frozenset[str]] = set()
        self.segments: list[Points] = []
        self._arms: list[Points] = []  # of the angles that the question names
        self.parallel_sets = 0  # of lines with letters of their own
        self.objects: dict[str, set[Points]] = {"Ramp": set(), "Standing": set()}  # a story's things that have names
        self.named: dict[str, None] = {}
        for node in (node for form in forms for node in walk(form)):
            self.has_circle |= head(node) == "NamedCircle" or node == Symbol("TheCircle") or head(node) == "CircleOf"
            self.has_half |= head(node) == "Semicircle"
            self.has_sector |= head(node) in ("TheSector", "Sector", "SectorOf") or node == Symbol("AreaOfSector")
            self.has_coordinates |= head(node) in ("Located", "PointAt", "OnAxis", "Graph")
            self.has_extremum |= head(node) == "AskExtremum"
            self._has_lengths |= head(node) in ("LengthOfLine", "Distance")
            self.has_base |= node == Symbol("Base")
            self.has_ground |= node == Symbol("LevelGround")
            self.parallel_sets += head(node) in ("Parallel", "Parallels") and has(node, "NamedLine")
            if head(node) in ("MeasureOfAngle", "Bisects"):
                angles = (split_points(each.name) for each in walk(parts(node)[-1]) if isinstance(each, Symbol))
                self._arms += (arm for angle in angles if angle and len(angle) == 3 for arm in pairwise(angle))
            if head(node) == "NamedPolygon" and letters(parts(node)[0]) not in self.polygons:
                self.polygons.append(letters(parts(node)[0]))
            elif head(node) == "NamedCircle" and str(parts(node)[0]) not in self.circles:
                self.circles.append(str(parts(node)[0]))
            elif isinstance(node, Symbol) and (points := split_points(node.name)):
                self.named |= dict.fromkeys(p for p in points if not is_invented(p))
                self.segments += [points] * (len(points) == 2)
            elif head(node) in self.objects:
                self.objects[head(node)].add(tuple(sorted(letters(parts(node)[0]))))
            elif head(node) == "Joined":
                self._joined_later.update(frozenset(letters(n)) for n in walk(node) if isinstance(n, Symbol))
        self._spoken = list(self.segments)

    @property
    def lettered(self) -> bool:
        """Whether the question speaks of the picture's points."""
        return len(self.named) > 1

    @property
    def has_only_angles(self) -> bool:
        """Whether ∠A and ∠1 are no more than names for amounts, since there is no figure that they could be part of."""
        return self.drawn is NO_PICTURE and not (self.polygons or self.has_circle or self._spoken or self._arms)

    def the_circle(self, *points: str) -> str:
        """The only circle, or the only one that is drawn through some points."""
        through = [name for name, c in self.figure.circles.items() if points and set(points) <= set(c.points)]
        names = through if len(through) == 1 and len(self.circles) != 1 else self.circles or list(self.figure.circles)
        if len(names) > 1:
            raise Unresolved
        return (names or ["O"])[0]

    def the_polygon(self, corners: int, having: Points = ()) -> Points:
        """The first polygon of a kind that the question names with one of some points, or else the picture's."""
        named = [p for p in self.polygons if len(p) == corners]
        if not named and not self.figure.circles:
            named = [the_polygon(self.drawn, corners)]
        for polygon in named:
            if not having or set(having) & set(polygon):
                return polygon
        raise Unresolved

    def in_line(self, *points: str) -> bool:
        return in_line(self.figure, *points)

    def is_straight_angle(self, a: str, vertex: str, b: str) -> bool:
        """Whether a question that is only about the angles at a point of line AB has both arms of the line in them."""
        arms = [set(arm) for arm in self._arms]
        only_angles = not (self.polygons or self.has_circle or self._has_lengths)
        return only_angles and {a, vertex} in arms and {vertex, b} in arms

    def between(self, a: str, p: str, b: str) -> bool:
        return p in between(self.figure, a, b)

    def line_through(self, points: Sequence[str]) -> Points:
        """The line that has some points: any two fix it, and so does one that has only one line not yet spoken of."""
        lines = [line for line in self.figure.lines if set(points[:2]) <= set(line)]
        if len(points) > 1:
            return lines[0] if lines else tuple(points[:2])
        lines = [line for line in lines if not any(set(pair) <= set(line) for pair in self._spoken)]
        return lines[0] if len(lines) == 1 else ()

    def rays(self, vertex: str) -> list[Points]:
        """The points along each stroke that leaves a point."""
        lines = [(line, line.index(vertex)) for line in self.figure.lines if vertex in line]
        return [side for line, i in lines for side in (line[:i][::-1], line[i + 1 :]) if side]

    def on_one_circle(self, *points: str) -> bool:
        """Where three such points are said to be in line, the sign for "arc" has been lost in copying."""
        return not self.in_line(*points) and any(set(points) <= set(c.points) for c in self.figure.circles.values())

    def placed(self, *points: str) -> bool:
        return all(p in self.at for p in points)

    def in_order(self, p: str, a: str, b: str) -> Points:
        """Three points of the line AB, in the order in which they are drawn."""
        return tuple(sorted((p, a, b), key=lambda q: (self.at[q] * (self.at[b] - self.at[a]).conjugate()).real))

    def ring(self, circle: str) -> Points:
        return self.figure.circles[circle].points if circle in self.figure.circles else ()

    def round_about(self, circle: str, points: Iterable[str]) -> Points:
        """Points of a circle, counter-clockwise as they are drawn."""
        return tuple(sorted(points, key=lambda p: cmath.phase(self.at[p] - self.figure.circles[circle].centre)))

    def off_circle(self, p: str, circle: str) -> bool:
        """Whether the picture plainly shows a point away from a circle."""
        drawn = self.figure.circles.get(circle)
        return bool(drawn and p in self.at and abs(abs(self.at[p] - drawn.centre) / drawn.radius - 1) > _NEAR)

    def off_centre(self, circle: str) -> bool:
        """Whether the picture plainly shows point O away from the middle of circle O."""
        drawn = self.figure.circles.get(circle)
        return bool(drawn and circle in self.at and abs(self.at[circle] - drawn.centre) > _NEAR * drawn.radius)

    def at_centre(self, circle: str, point: str = "") -> bool:
        """Whether the picture marks the middle of circle O with a letter: by default, O."""
        drawn, at = self.figure.circles.get(circle), self.at.get(point or circle, math.inf)
        return bool(drawn and abs(at - drawn.centre) < _CENTRAL * drawn.radius)

    def learn(self, statements: Iterable[Call]) -> None:
        """Notes the segments that some statements speak of."""
        for kind, points in (thing for statement in statements for thing in named_things(statement)):
            self.segments += pairwise(points) if kind in ("line", "angle") else ()

    def corner(self, vertex: str) -> Points:
        """The angle that one letter names: a corner of a polygon in the question, or the only angle there."""
        rays = self.rays(vertex)

        def towards(end: str) -> Points:
            return next((ray for ray in rays if end in ray), (end,))

        corners: dict[frozenset[Points], Points] = {}
        for polygon in (p for p in self.polygons if vertex in p):
            a, c = polygon[polygon.index(vertex) - 1], (polygon * 2)[polygon.index(vertex) + 1]
            corners.setdefault(frozenset([towards(a), towards(c)]), (a, vertex, c))
        if len(corners) == 1:
            return corners.popitem()[1]
        ends = [p for pair in self.segments if vertex in pair for p in pair if p != vertex]
        spoken = list(dict.fromkeys(map(towards, ends)))
        arms = list(dict.fromkeys(rays + spoken)) if len(rays) < 2 else rays
        if len(arms) > 2:  # a stroke may run on past the corner, and the angle is older than what is joined up later
            arms = [arm for arm in arms if arm in spoken or not self._loose(arm)]
        if len(arms) > 2:
            arms = [arm for arm in arms if not any({vertex, p} in self._joined_later for p in arm)]
        if len(arms) > 2:  # and older than a line that the question never speaks of, which was drawn to solve it
            arms = [
                arm for arm in arms if any(self._runs_along(pair, vertex, arm) for pair in self._spoken + self._arms)
            ]
        if len(arms) != 2 or self.in_line(arms[0][0], vertex, arms[1][0]):
            raise Unresolved
        return corners.get(frozenset(arms), (arms[0][0], vertex, arms[1][0]))

    def _runs_along(self, pair: Points, vertex: str, ray: Points) -> bool:
        return not {*pair}.isdisjoint(ray) and (vertex in pair or self.between(pair[0], vertex, pair[1]))

    def _loose(self, ray: Points) -> bool:
        """Whether a ray leads to nothing."""
        return len(ray) == 1 and ray[0] in self.at and not junctions(self.figure, ray)

    def starts_with_circle(self, arc: Points) -> bool:
        """Whether ⌒OAB is FormalGeo's arc AB of circle O, and not the arc from O through A to B."""
        if len(arc) != 3 or self.on_one_circle(*arc):
            return len(arc) == 3 and arc[0] in self.circles and arc[0] not in self.ring(arc[0])
        if arc[0] in self.figure.circles and self.at_centre(arc[0]):  # no arc runs through its own centre
            return True
        is_point = len(self.circles) == 1 or (not self.circles and any(arc[0] in p for p in self.polygons))
        return arc[0] in self.circles or (not is_point and (self._formalgeo_arcs or arc[0] == "O"))

    def arc(self, circle: str, points: Points, major: bool) -> Points:
        """The ends, counter-clockwise, of the shorter or longer arc AB, or of the arc ACB."""
        if circle not in self.figure.circles or not self.placed(*points):
            raise Unresolved
        centre = self.figure.circles[circle].centre
        *via, whole = (
            cmath.phase((self.at[p] - centre) / (self.at[points[0]] - centre or 1)) % math.tau for p in points[1:]
        )
        forwards = via[0] < whole if via else (whole > math.pi) == major
        return (points[0], points[-1]) if forwards else (points[-1], points[0])
