"""From CDL to equations and bounds: the vocabulary's primitives, as terms."""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import Enum
from itertools import combinations, pairwise

from ..cdl import Call, Node, Points
from ..cdl.canonical import walk_edges
from ..cdl.shapes import Arc, Curve, HalfPlane, Region, Straight, WholeCircle
from ..errors import InputError, LimitError, quote
from . import curves, regions, terms
from .arithmetic import DEGREE, operate
from .layout import ORIGIN, X_AXIS, Layout
from .meanings import meaning, value
from .terms import Term, as_term

MAX_CONDITIONS = 2500
# A directed angle is measured from a little below zero, so that a search can unfold one that starts inside out.
_ANGLE_CUT = -0.3
_LEAST_GAP = 1e-4  # between parallel lines, beside their length


class Orientation(Enum):
    """How much the direction in which things are named is taken to say."""

    DIRECTED = "angles and faces run counter-clockwise, and parallel lines point the same way"
    FACES = "only faces run counter-clockwise"
    UNDIRECTED = "nothing but arcs has a direction"


class Constraints:
    """What a figure must satisfy: terms that are zero, terms that are positive, and linear facts.

    `linear` holds pairs of groups of points with the same centroid, and `weighted` sums of points that are zero.
    `polygons` must not cross themselves. `preferred` terms are positive unless the givens force otherwise.
    """

    def __init__(self, layout: Layout, orientation: Orientation = Orientation.FACES) -> None:
        self.layout, self.orientation = layout, orientation
        self.zeros: list[Term] = []
        self.positives: list[Term] = []
        self.non_negatives: list[Term] = []
        self.integers: list[Term] = []
        self.preferred: list[Term] = []
        self.weighted: list[dict[str, float]] = []
        self.linear: list[tuple[Sequence[str], Sequence[str]]] = []
        self.polygons: list[Points] = []
        self.unknowns: dict[str, None] = {}
        self._stated: set[tuple[str, ...]] = set()
        self._kept_apart: set[tuple[str, str]] = set()
        if layout.has_axes:
            self.equal(self.length(ORIGIN, X_AXIS), as_term(layout.axis_length))

    @property
    def directed(self) -> bool:
        return self.orientation is Orientation.DIRECTED

    def add(self, statement: Call) -> None:
        """Records what a construction statement or a fact requires. An error names the statement."""
        try:
            meaning(self, statement)
            if len(self.zeros) + len(self.positives) + len(self.non_negatives) > MAX_CONDITIONS:
                raise LimitError(f"with it there are more than the limit of {MAX_CONDITIONS:,} equations and bounds")
        except InputError as error:
            raise error.at(quote(str(statement))) from None

    def measure(self, node: Node) -> Term:
        """An expression's value in the problem's own units."""
        try:
            return value(self, node).at_degree(0)
        except InputError as error:
            raise error.at(quote(str(node))) from None

    def region(self, node: Call) -> Region:
        """What a call such as `Disk(O)` denotes."""
        region: Region = meaning(self, node)
        return region

    def _once(self, *key: str) -> bool:
        """True the first time that a condition is stated."""
        fresh = key not in self._stated
        self._stated.add(key)
        return fresh

    def apart(self, a: str, b: str) -> None:
        """Requires two points to differ."""
        if (a, b) not in self._kept_apart and not self.layout.in_line(a, b):
            self._kept_apart.update(((a, b), (b, a)))
            self.positives.append(terms.length((a, b)))

    def is_kept_convex(self, corners: Points) -> bool:
        """Whether bounds keep a quadrilateral convex, so that it cannot cross itself."""
        turns = (("left", *min((a, b, c), (b, c, a), (c, a, b))) for a, b, c in _left_turns(corners))
        return len(corners) == 4 and (("convex", *corners) in self._stated or self._stated.issuperset(turns))

    def _turns_left(self, a: str, b: str, c: str) -> None:
        if self._once("left", *min((a, b, c), (b, c, a), (c, a, b))):
            self.positives.append(terms.across((c, a), (c, b)))
            self._kept_apart.update(((a, b), (b, c), (c, a), (b, a), (c, b), (a, c)))

    # The primitives, which `cdl.primitives.Primitives` describes.

    def length(self, a: str, b: str) -> Term:
        return terms.length((a, b))

    def angle(self, a: str, vertex: str, c: str) -> Term:
        if not self.layout.has_shapes:
            return self._undirected_angle(a, vertex, c) / DEGREE
        reflex = self.layout.may_be_reflex(a, vertex, c)
        if not (self.directed or reflex) or self.layout.in_line(a, vertex, c):
            return terms.absolute(terms.turn((vertex, c), (vertex, a))) / DEGREE
        angle = terms.turn((vertex, c), (vertex, a), low=_ANGLE_CUT)
        if reflex:
            self.positives.append(angle)
        else:
            self._turns_left(a, vertex, c)
        return angle / DEGREE

    def _undirected_angle(self, a: str, vertex: str, c: str) -> Term:
        """In radians: at most a half turn, unless it is given as more or is the inside of a polygon's corner."""
        plain, layout = terms.absolute(terms.turn((vertex, c), (vertex, a))), self.layout
        if not (polygon := layout.polygon_at(a, vertex, c)):
            reflex = (a, vertex, c) in layout.given_reflex and not layout.in_line(a, vertex, c)
            return -plain + math.tau if reflex else plain
        bend = terms.turn((a, vertex), (vertex, c)) * terms.sign(terms.signed_area(polygon))
        if {(a, vertex, c), (c, vertex, a)} & layout.given_below_straight:
            self.preferred.append(bend)  # at a reflex corner, such a number is the angle outside the polygon
            return plain
        return -bend + math.pi

    def height(self, p: str, a: str, b: str) -> Term:
        return terms.absolute(terms.across((a, b), (a, p)))

    def area(self, *corners: str) -> Term:
        return terms.absolute(terms.signed_area(corners))

    def enclosed(self, *edges: Points) -> Term:
        path, closed = walk_edges(edges)
        if not closed:
            raise InputError("its edges do not join up into a closed path")
        return terms.absolute(self._signed_curved_area(edges, path))

    def radius(self, circle: str) -> Term:
        return curves.radius(self.layout, circle)

    def arc(self, circle: str, a: str, b: str) -> Term:
        return self.sweep(Arc(circle, a, b, "directed"))

    def sweep(self, curve: Curve) -> Term:
        if isinstance(curve, Straight):
            raise InputError("expected an arc, such as MinorArc(OAB)")
        return as_term(360.0) if isinstance(curve, WholeCircle) else curves.sweep(self.layout, curve) / DEGREE

    def x(self, p: str) -> Term:
        return terms.along((ORIGIN, X_AXIS), (ORIGIN, p))

    def y(self, p: str) -> Term:
        return terms.across((ORIGIN, X_AXIS), (ORIGIN, p))

    def distance(self, p: str, curve: Curve) -> Term:
        return curves.distance(self.layout, p, curve)

    def region_area(self, region: Region) -> Term:
        return regions.area(self.layout, region)

    def region_perimeter(self, region: Region) -> Term:
        return regions.perimeter(self.layout, region)

    def inward_distances(self, p: str, *corners: str) -> list[Term]:
        self.convex(*corners)
        return regions.inward_distances(p, corners)

    def trapezoid_order(self, *corners: str) -> Points:
        return self.layout.trapezoid_order(corners)

    def centre(self, circle: str) -> str:
        return self.layout.centre(circle)

    def equal(self, *quantities: Term) -> None:
        self.zeros += [quantities[0] - other for other in quantities[1:]]

    def less(self, *quantities: Term | float, strict: bool = True) -> None:
        gaps = [(as_term(larger) - smaller).levelled() for smaller, larger in pairwise(quantities)]
        (self.positives if strict else self.non_negatives).extend(gaps)

    def distinct(self, *quantities: Term) -> None:
        self.positives += [terms.absolute((a - b).levelled()) for a, b in combinations(quantities, 2)]

    def integer(self, *quantities: Term) -> None:
        self.integers += [quantity.at_degree(0) for quantity in quantities]

    def on(self, p: str, curve: Curve) -> None:
        if isinstance(curve, Straight):
            self.on_line(p, curve.a, curve.b)
        else:
            self.on_circle(curve.circle, p)
        self.non_negatives += curves.between_ends(self.layout, p, curve)

    def arc_midpoint(self, p: str, arc: Curve) -> None:
        if not isinstance(arc, Arc):
            raise InputError("expected an arc, such as MinorArc(OAB)")
        self.on(p, arc)
        self.equal(self.length(p, arc.a), self.length(p, arc.b))

    def touches(self, one: Curve, other: Curve) -> None:
        curve, circle = (one, other) if isinstance(other, WholeCircle) else (other, one)
        if not isinstance(circle, WholeCircle):
            raise InputError("one of the two must be a whole circle, such as Circle(O)")
        centre, radius = self.centre(circle.circle), self.radius(circle.circle)
        gap = curves.offset(self.layout, centre, curve)
        if isinstance(curve, Straight):
            self.non_negatives += curves.between_ends(self.layout, centre, curve)
        elif isinstance(curve, Arc):
            raise InputError("say how the circles touch, with ExternallyTangent(O,P) or InternallyTangent(O,P)")
        else:  # either the circle reaches just to the other's near side, or it surrounds the other
            self.apart(centre, self.centre(curve.circle))
            around = gap + self.radius(curve.circle) * 2
            gap = terms.select(radius * 2 - terms.absolute(gap) - around, around, gap)
        self.equal(terms.absolute(gap), radius)

    def inside(self, place: str | Region, region: Region) -> None:
        if isinstance(place, str):
            self._off_edge(region)
            self.positives += regions.point_inside(self.layout, place, region)
        else:
            self.non_negatives += regions.region_inside(self.layout, place, region)

    def outside(self, place: str | Region, region: Region) -> None:
        if isinstance(place, str):
            self._off_edge(region)
            self.positives += regions.point_outside(self.layout, place, region)
        else:
            self.non_negatives += regions.regions_apart(self.layout, place, region)

    def _off_edge(self, region: Region) -> None:
        """The point that chooses a half-plane is not on its edge."""
        if isinstance(region, HalfPlane):
            self.positives.append(self.height(region.inner, region.a, region.b))

    def projects_alike(self, p: str, q: str, a: str, b: str) -> None:
        self.zeros.append(terms.along((a, b), (p, q)))

    def reflection(self, image: str, p: str, a: str, b: str) -> None:
        self.projects_alike(image, p, a, b)
        self.zeros.append(terms.across((a, b), (a, image)) + terms.across((a, b), (a, p)))

    def rotation(self, image: str, p: str, centre: str, degrees: Term) -> None:
        if p == centre:
            self.balanced([image], [p])
            return
        arms, reach = ((centre, p), (centre, image)), self.length(centre, p)
        self.equal(terms.along(*arms), reach * operate("Cos", degrees))
        self.equal(terms.across(*arms), reach * operate("Sin", degrees))

    def convex(self, *corners: str) -> None:
        corners = self.layout.true_corners(corners)
        if len(corners) > 3 and self._once("convex", *corners):
            direction = terms.sign(terms.signed_area(corners))
            self.positives += [terms.across((c, a), (c, b)) * direction for a, b, c in _left_turns(corners)]

    def regular(self, *corners: str) -> None:
        # These linear facts leave only the affine images of a regular polygon, and equal lengths make it regular.
        diagonal = 1 + 2 * math.cos(math.tau / len(corners))
        for a, b, c, d in zip(corners, corners[1:], corners[2:], corners[3:], strict=False):
            self.weighted.append({a: -1.0, b: diagonal, c: -diagonal, d: 1.0})
        # The lengths are three chords that point in very different directions, which fixes the shape well.
        step = len(corners) // 3
        a, b, c, d = (corners[i * step % len(corners)] for i in range(4))
        if len(corners) == 4 * step:  # the four points are a square, whose first and third sides are equal already
            self.equal(self.length(a, b), self.length(b, c))
            self.equal(self.length(a, c), self.length(b, d))
        else:
            self.equal(self.length(a, b), self.length(b, c), self.length(c, d))

    def parallel(self, a: str, b: str, c: str, d: str) -> None:
        period = math.tau if self.directed else math.pi
        self.zeros.append(terms.turn((a, b), (c, d), -period / 2, period))
        if not self.layout.has_shapes and len({a, b, c, d}) == 4:  # faces would keep the two lines apart already
            self.preferred.append(self.height(c, a, b) - self.length(a, b) * _LEAST_GAP)

    def perpendicular(self, a: str, b: str, c: str, d: str) -> None:
        self.zeros.append(terms.turn((a, b), (c, d), 0.0, math.pi) - math.pi / 2)

    def on_line(self, p: str, a: str, b: str) -> None:
        if p not in (a, b) and not self.layout.in_line(p, a, b):
            self.zeros.append(terms.across((a, b), (a, p)))

    def in_order(self, *points: str) -> None:
        line = (points[0], points[-1])
        self.zeros += [terms.across(line, (points[0], p)) for p in points[1:-1]]
        self.positives += [terms.along(line, step) for step in pairwise(points)]

    def on_circle(self, circle: str, *points: str) -> None:
        centre, rim = self.centre(circle), self.layout.rim(circle)
        self.apart(centre, rim)
        for p in points:
            if p != rim and self._once("on", circle, p):
                self.equal(self.length(centre, p), self.radius(circle))
        if len(points) > 2 and self.layout.is_directed(circle):
            for corner in _left_turns(points):
                self._turns_left(*corner)
        elif len(points) > 1:
            for side in regions.sides(points):
                self.apart(*side)
            self.convex(*points)

    def balanced(self, these: Sequence[str], those: Sequence[str]) -> None:
        self.linear.append((these, those))

    def similar(self, these: Sequence[str], those: Sequence[str]) -> None:
        self.equal(*map(terms.log_ratio, combinations(these, 2), combinations(those, 2)))

    def bisects(self, d: str, a: str, vertex: str, c: str) -> None:
        first, second = terms.turn((vertex, d), (vertex, a)), terms.turn((vertex, c), (vertex, d))
        self.equal(first, second)
        if self.directed and not self.layout.in_line(a, vertex, c):
            self._turns_left(a, vertex, c)
        if self.directed:
            self._turns_left(a, vertex, d)
        else:
            self.non_negatives.append(terms.along((vertex, d), (vertex, a)))

    def tangent(self, a: str, b: str, circle: str) -> None:
        on = [p for p in (b, a) if p in self.layout.points_on(circle)]
        between = [p for p in self.layout.points_on(circle) if self.layout.in_line(p, a, b)]
        touch = (on or between or [b])[0]
        self.on_circle(circle, touch)
        self.perpendicular(a, b, self.centre(circle), touch)

    def polygon(self, *corners: str) -> None:
        corners = self.layout.true_corners(corners)
        if len(corners) < 3:
            return
        turns = [corners[i:] + corners[:i] for i in range(len(corners))]
        known = ("left" if len(corners) == 3 else "polygon", *min(turns)) in self._stated
        if not known and self._once("either way", *min(turns)):
            for i in range(len(corners)):
                self.apart(corners[i - 1], corners[i])
            self.positives.append(terms.absolute(terms.signed_area(corners)))
            self.polygons += [corners] * (len(corners) > 3)

    def _counter_clockwise(self, corners: Points) -> None:
        if len(corners) == 3:
            self._turns_left(*corners)
        elif self._once("polygon", *min(corners[i:] + corners[:i] for i in range(len(corners)))):
            self.positives.append(terms.signed_area(corners))
            self.polygons.append(corners)
            for i in range(len(corners)):
                self.apart(corners[i - 1], corners[i])

    def face(self, *edges: Points) -> None:
        path, closed = walk_edges(edges)
        for edge in edges:
            if len(edge) == 3:
                self.on_circle(*edge)
        if any(len(edge) == 3 for edge in edges):
            if closed and len(edges) > 2 and self.orientation is not Orientation.UNDIRECTED:
                self.positives.append(self._signed_curved_area(edges, path))
        elif self.orientation is Orientation.UNDIRECTED:
            self.polygon(*path[:-1] if closed else ())
        elif tuple(path) in self.layout.given_reflex:
            pass  # an open angle that is given as straight or reflex does not turn left
        elif len(corners := self.layout.true_corners(tuple(path[:-1] if closed else path))) > 2:
            for i in range(len(corners) if closed else 0):
                if self.layout.must_be_convex(corners[i - 2], corners[i - 1], corners[i]):
                    self._turns_left(corners[i - 2], corners[i - 1], corners[i])
            self._counter_clockwise(corners)
        for edge in edges:
            if len(edge) == 2:
                self.apart(*edge)

    def _signed_curved_area(self, edges: Sequence[Points], path: list[str]) -> Term:
        area = terms.signed_area(path[:-1])
        for edge, start in zip(edges, path, strict=False):
            if len(edge) == 3:
                centre = self.centre(edge[0])
                area += terms.cap((centre, edge[1]), (centre, edge[2])) * (1.0 if edge[1] == start else -1.0)
        return area


def _left_turns(corners: Sequence[str]) -> list[tuple[str, str, str]]:
    """The triples that all turn left in a convex polygon that runs counter-clockwise."""
    turns = [(corners[i - 2], corners[i - 1], corners[i]) for i in range(len(corners))]
    # Without the diagonals from one corner, five points could wind twice round.
    return turns + [(corners[0], b, c) for b, c in pairwise(corners[2:-1])]
