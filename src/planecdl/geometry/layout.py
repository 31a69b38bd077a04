"""What a problem's statements say outright about its figure, before anything is constructed."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise

from ..cdl import VOCABULARY, Call, Number, Points, Problem
from ..cdl.canonical import walk_edges
from ..cdl.shapes import Arc, Sector
from ..cdl.syntax import walk
from ..cdl.vocabulary import points_and_circles

# The two unnamed points that stand for the coordinate axes: the origin, and a point on the positive x-axis.
ORIGIN, X_AXIS = "origin", "x-axis"

_ON_AXES = frozenset(("Coordinates", "X", "Y", "Slope"))
_UNDIRECTED_ARCS = ("MinorArc", "MajorArc", "Sector")
_CONVEX = (
    *("Parallelogram", "Rhombus", "Rectangle", "Square", "Trapezoid", "IsoscelesTrapezoid", "RightTrapezoid"),
    *("RegularPolygon", "Convex", "Incircle", "Circumcircle", "IsIncenterOfQuadrilateral"),
)
_MAY_BE_CONCAVE = ("Polygon", "Kite", "AreaOfQuadrilateral", "PerimeterOfQuadrilateral")


class Layout:
    """The points, lines, circles and faces that a problem declares.

    `circles` holds the points that `Cocircular` puts on each circle, in order; `runs` those of each `Collinear`.
    Without a `Shape` (`has_shapes`), the order in which things are named gives them no direction.
    """

    def __init__(self, problem: Problem) -> None:
        self._givens = problem.construction + problem.facts
        self._statements = problem.statements
        self.points, circles = points_and_circles(self._statements)
        self.circles: dict[str, Points] = dict.fromkeys(circles, ())
        self.runs: list[Points] = []
        self.faces: list[Points] = []
        self.given_reflex: set[Points] = set()
        self.given_below_straight: set[Points] = set()
        self._placed_on: dict[str, Points] = dict.fromkeys(circles, ())
        shapes = []
        for statement in self._givens:
            if statement.name == "Collinear":
                self.runs.append(statement.words[0])
            elif statement.name == "Cocircular" and len(statement.words) == 2:
                self.circles[statement.words[0][0]] += statement.words[1]
            elif statement.name == "Shape":
                shapes.append(statement.words)
            elif statement.name == "Equal":
                self._note_angle(statement)
            elif statement.name in ("On", "Circumcircle", "IsDiameterOfCircle"):
                self._note_points_on_circles(statement)
        self.has_shapes = bool(shapes)
        self._lines: dict[str, int] = {}  # for each point, a bit for each run that it is in
        for i, run in enumerate(self.runs):
            for p in run:
                self._lines[p] = self._lines.get(p, 0) | 1 << i
        self._true_corners: dict[Points, Points] = {}
        self._inner_corners: set[Points] = set()
        for edges in shapes:
            path, closed = walk_edges(edges)
            self.faces += [tuple(path[:-1])] * (closed and len(edges) > 2)
            if closed and (len(self.true_corners(tuple(path[:-1]))) > 3 or any(len(edge) == 3 for edge in edges)):
                corners = [(*a, b[1]) for a, b in pairwise(edges[-1:] + edges) if len(a) == len(b) == 2]
                self._inner_corners.update(c for c in corners if not self.must_be_convex(*c))

    def _note_angle(self, equation: Call) -> None:
        for angle, value in (equation.args, equation.args[::-1]):
            if isinstance(angle, Call) and angle.name == "MeasureOfAngle" and isinstance(value, Number):
                (self.given_reflex if float(value.text) >= 180 else self.given_below_straight).add(angle.words[0])

    def _note_points_on_circles(self, statement: Call) -> None:
        if statement.name == "Circumcircle":
            self._placed_on[statement.words[0][0]] += statement.words[1]
        if statement.name == "IsDiameterOfCircle":
            self._placed_on[statement.words[1][0]] += statement.words[0]
        for curve in statement.args:
            if isinstance(curve, Call) and curve.name.endswith(("Circle", "Arc")):
                circle, *ends = curve.words[0]
                self._placed_on[circle] += (*ends, *statement.words[0])

    @cached_property
    def _calls(self) -> list[Call]:
        return [node for statement in self._statements for node in (statement, *statement.inner_calls)]

    # Unnamed points.

    def centre(self, circle: str) -> str:
        return f"centre of {circle}"

    def rim(self, circle: str) -> str:
        """A point on the circle, which is made up where the problem names none."""
        return next(iter(self.points_on(circle)), f"rim of {circle}")

    def points_on(self, circle: str) -> Points:
        """The points that a statement puts on a circle, in no order."""
        return self.circles[circle] + self._placed_on[circle]

    @cached_property
    def has_axes(self) -> bool:
        """Whether the problem speaks of coordinates."""
        return not _ON_AXES.isdisjoint([node.name for node in self._calls])

    @cached_property
    def axis_length(self) -> float:
        """How far from the origin `X_AXIS` lies, in the problem's units: about as far as the figure reaches."""
        given = [s for s in self._givens if s.name == "Coordinates"]
        sizes = [float(node.text) for s in given for node in walk(s) if isinstance(node, Number)]
        lengths = [s for s in self._givens if any(getattr(a, "name", "") == "LengthOfLine" for a in s.args)]
        sizes += [float(arg.text) for s in lengths for arg in s.args if isinstance(arg, Number)]
        return max(sizes, default=0.0) or 1.0

    @property
    def unnamed_points(self) -> list[str]:
        """The points that stand for circles and axes. A circle's `rim` may be a named point too."""
        of_circles = [p for circle in self.circles for p in (self.centre(circle), self.rim(circle))]
        return of_circles + [ORIGIN, X_AXIS] * self.has_axes

    # Directions.

    @cached_property
    def _directed_arcs(self) -> set[Points]:
        directed = (node for node in self._calls if node.name not in _UNDIRECTED_ARCS)
        return {word for node in directed for kind, word in VOCABULARY[node.name].names_in(node) if kind == "arc"}

    def is_directed(self, circle: str) -> bool:
        """Whether the order of a circle's points is counter-clockwise, and not merely their order."""
        if self.has_shapes or any(arc[0] == circle for arc in self._directed_arcs):
            return True
        # Where a figure's mirror image fits as well as it does, one circle may as well run counter-clockwise.
        mirrors = not (self._directed_arcs or self.has_axes or any(node.name == "Rotation" for node in self._calls))
        return mirrors and circle == next((name for name, ring in self.circles.items() if len(ring) > 2), None)

    def sector_arc(self, sector: Sector) -> Arc:
        """The arc that bounds a sector: the minor one, unless the problem gives that arc a direction."""
        name = (sector.circle, sector.a, sector.b)
        return Arc(*name, "directed" if self.has_shapes or name in self._directed_arcs else "minor")

    # Lines and polygons.

    def in_line(self, first: str, *others: str) -> bool:
        """Whether one `Collinear` holds all the points."""
        lines = self._lines.get(first, 0)
        for p in others:
            lines &= self._lines.get(p, 0)
        return lines > 0

    def trapezoid_order(self, corners: Points) -> Points:
        """ABCD as BCDA where it is a trapezoid that is given AB ∥ CD, since FormalGeo's has AD ∥ BC."""
        a, b, c, d = corners
        sides = {frozenset((a, b)), frozenset((c, d))}
        parallel = any(s.name == "ParallelBetweenLine" and set(map(frozenset, s.words)) == sides for s in self._givens)
        named = parallel and any(n.name.endswith("Trapezoid") and set(n.words[0]) == {*corners} for n in self._calls)
        return (b, c, d, a) if named else corners

    def true_corners(self, points: Points) -> Points:
        """A closed path without the points at which it runs straight on."""
        if points not in self._true_corners:
            turns = zip(points[-1:] + points, points, points[1:] + points[:1], strict=False)
            self._true_corners[points] = tuple([p for before, p, after in turns if not self.in_line(p, before, after)])
        return self._true_corners[points]

    def is_convex(self, corners: Points) -> bool:
        """Whether a polygon is a triangle, or is said to be of a kind that is always convex."""
        return len(corners) == 3 or any(s.name in _CONVEX and set(s.words[-1]) == set(corners) for s in self._givens)

    @cached_property
    def _polygon_corners(self) -> dict[Points, Points]:
        """Each corner of a polygon that may be concave, named in the polygon's order, and that polygon."""
        named = [s for s in self._givens if s.name == "Polygon"]
        named += [node for node in self._calls if node.name in _MAY_BE_CONCAVE and node.name != "Polygon"]
        corners: dict[Points, Points] = {}
        for polygon in (self.true_corners(node.words[0]) for node in named):
            for i in range(len(polygon) if len(polygon) > 3 and not self.is_convex(polygon) else 0):
                corners.setdefault((polygon[i - 2], polygon[i - 1], polygon[i]), polygon)
        return corners

    def polygon_at(self, a: str, vertex: str, c: str) -> Points | None:
        """The polygon in which the angle is a corner that may be reflex, running from `a` to the vertex."""
        if polygon := self._polygon_corners.get((a, vertex, c)):
            return polygon
        return self._polygon_corners.get((c, vertex, a), ())[::-1] or None

    def must_be_convex(self, a: str, vertex: str, c: str) -> bool:
        """Whether a smallest face cannot be reflex here: its sides are chords, or one runs on past the vertex."""
        if any(vertex in ring and a in ring and c in ring for ring in self.circles.values()):
            return True
        return any(vertex in run[1:-1] and (a in run or c in run) for run in self.runs)

    def may_be_reflex(self, a: str, vertex: str, c: str) -> bool:
        """Whether a given or a face lets the angle, as named, pass 180°."""
        if (a, vertex, c) in self.given_reflex:
            return True
        return any(
            b == vertex and (a == p or self.in_line(b, a, p)) and (c == q or self.in_line(b, c, q))
            for p, b, q in self._inner_corners
        )
