# A meaning that has several conditions lists them in a tuple.
# mypy: disable-error-code="func-returns-value"
"""The vocabulary table: every name in CDL, with its arguments, symmetries, aliases and meaning.

Checking, the canonical form, construction and the reference page all derive from these rows.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from .entry import Entry
from .primitives import Primitives, Quantity
from .shapes import Arc, Combination, Disk, HalfPlane, Polygon, Sector, Straight, WholeCircle
from .syntax import Call, Points


def _perimeter(g: Primitives, *corners: str) -> Quantity:
    return sum(g.length(corners[i - 1], corners[i]) for i in range(len(corners)))


def _arc_length(g: Primitives, O: str, A: str, B: str) -> Quantity:
    return g.radius(O) * g.arc(O, A, B) * (math.pi / 180)


def _midpoint(g: Primitives, M: str, A: str, B: str) -> None:
    g.balanced([M], [A, B])


def _square_corner(g: Primitives, A: str, B: str, C: str) -> None:
    g.perpendicular(A, B, C, B)


def _equidistant(g: Primitives, O: str, *points: str) -> None:
    g.equal(*(g.length(O, P) for P in points))


def _parallelogram(g: Primitives, A: str, B: str, C: str, D: str) -> None:
    g.balanced([A, C], [B, D])


def _trapezoid(g: Primitives, *corners: str) -> None:
    A, B, C, D = g.trapezoid_order(*corners)
    g.parallel(A, D, B, C)


def _isosceles_trapezoid(g: Primitives, *corners: str) -> None:
    A, B, C, D = g.trapezoid_order(*corners)
    g.parallel(A, D, B, C)
    g.equal(g.angle(A, B, C), g.angle(B, C, D))


def _right_trapezoid(g: Primitives, *corners: str) -> None:
    A, B, C, D = g.trapezoid_order(*corners)
    g.parallel(A, D, B, C)
    if corners[0] == A:
        _square_corner(g, A, B, C)
    else:  # the order of the letters does not say which leg is upright
        g.equal((g.angle(A, B, C) - 90) * (g.angle(B, C, D) - 90), 0)


def _altitude(g: Primitives, top: str, foot: str, B: str, C: str) -> None:
    g.on_line(foot, B, C)
    g.perpendicular(top, foot, B, C)


def _quadrilateral_altitude(g: Primitives, E: str, F: str, *corners: str) -> None:
    A, B, C, D = g.trapezoid_order(*corners)
    g.on_line(E, A, D)
    _altitude(g, E, F, B, C)


def _quadrilateral_midsegment(g: Primitives, E: str, F: str, *corners: str) -> None:
    A, B, C, D = g.trapezoid_order(*corners)
    _midpoint(g, E, A, B)
    _midpoint(g, F, C, D)


def _incentre(g: Primitives, O: str, *corners: str) -> None:
    for i in range(len(corners) - 1):
        g.bisects(O, corners[i - 1], corners[i], corners[i + 1])


def _acute(g: Primitives, A: str, B: str, C: str) -> None:
    for corner in ((A, B, C), (B, C, A), (C, A, B)):
        g.less(g.angle(*corner), 90)


def _circumcircle(g: Primitives, O: str, *corners: str) -> None:
    for corner in corners:
        g.on(corner, WholeCircle(O))
    g.convex(*corners)


def _centres_apart(g: Primitives, O: str, P: str, distance: Quantity) -> None:
    g.equal(g.length(g.centre(O), g.centre(P)), distance)


def _similar(g: Primitives, *letters: str) -> None:
    g.similar(*_halves(letters, mirror=False))


def _congruent(g: Primitives, *letters: str) -> None:
    _similar(g, *letters)
    g.equal(*(_perimeter(g, *half) for half in _halves(letters, mirror=False)))


def _halves(letters: Points, mirror: bool) -> tuple[Points, Points]:
    """Two polygons with their corners paired: a mirror image runs backwards from its first corner."""
    these, those = letters[: len(letters) // 2], letters[len(letters) // 2 :]
    return these, (those[:1] + those[:0:-1] if mirror else those)


def _comparisons(shape: str, first: str, second: str, mirror: bool) -> list[Entry]:
    """Congruence, similarity and the ratio of similarity, for one kind of polygon."""

    def similar(g: Primitives, *letters: str) -> None:
        _similar(g, *sum(_halves(letters, mirror), ()))

    def congruent(g: Primitives, *letters: str) -> None:
        _congruent(g, *sum(_halves(letters, mirror), ()))

    def ratio(g: Primitives, *letters: str) -> Quantity:
        these, those = _halves(letters, mirror)
        return _perimeter(g, *these) / _perimeter(g, *those)

    way, tail, kinds = "Mirror" * mirror, f"{shape}({first},{second})", f"{shape} {shape}".lower()
    shift = -1 if mirror else 1
    turned = f"{first[1:]}{first[0]},{second[shift:]}{second[:shift]}"
    both = f"{turned} {second},{first}"
    paired = "".join(_halves((*first, *second), mirror)[1])
    return [
        Entry("fact", f"{way}CongruentBetween{tail}", kinds, f"{first} ≅ {paired}", congruent, both),
        Entry("fact", f"{way}SimilarBetween{tail}", kinds, f"{first} ∼ {paired}", similar, both),
        Entry("attribute", f"RatioOf{way}Similar{tail}", kinds, f"the size of {first} over {paired}", ratio, turned),
    ]


def _declares(g: Primitives, *letters: str) -> None:
    """Naming the thing is all that the statement does."""


# fmt: off
_ROWS = [
    Entry("construction", "Shape(AB,BC,CA)", "edge+",
          "a smallest face, counter-clockwise; the edge OAB is an arc. Also an open angle, a segment or a point",
          lambda g, *edges: g.face(*edges)),
    Entry("construction", "Collinear(ABC)", "run", "points on one line, in order",
          lambda g, *points: g.in_order(*points), "reverse"),
    Entry("construction", "Cocircular(O,ABC)", "circle ring?", "circle O and the points on it, counter-clockwise",
          lambda g, O, *points: g.on_circle(O, *points), "rotate"),

    Entry("curve", "Segment(AB)", "line", "from A to B, with both ends", lambda g, A, B: Straight(A, B, "segment"),
          "BA"),
    Entry("curve", "Ray(AB)", "line", "from A through B and beyond", lambda g, A, B: Straight(A, B, "ray")),
    Entry("curve", "Line(AB)", "line", "the whole line; as a statement, segment AB is drawn",
          lambda g, A, B: Straight(A, B, "line"), "BA"),
    Entry("curve", "Circle(O)", "circle", "circle O; its name is not a point", lambda g, O: WholeCircle(O)),
    Entry("curve", "MinorArc(OAB)", "arc", "the shorter arc AB of circle O",
          lambda g, O, A, B: Arc(O, A, B, "minor"), "OBA"),
    Entry("curve", "MajorArc(OAB)", "arc", "the longer arc AB of circle O",
          lambda g, O, A, B: Arc(O, A, B, "major"), "OBA"),
    Entry("curve", "Arc(OAB)", "arc", "the arc of circle O from A counter-clockwise to B",
          lambda g, O, A, B: Arc(O, A, B, "directed")),

    Entry("region", "Polygon(ABCD)", "polygon", "3 or more corners in order, either way round",
          lambda g, *corners: Polygon(corners), "rotate reverse", "Triangle Quadrilateral"),
    Entry("region", "Disk(O)", "circle", "the inside of circle O", lambda g, O: Disk(O), aliases="Disc"),
    Entry("region", "Sector(OAB)", "arc", "the minor sector AB of circle O; that of `Arc(OAB)` if a `Shape` or that "
          "arc is named", lambda g, O, A, B: Sector(O, A, B)),
    Entry("region", "HalfPlane(AB,P)", "line point", "the side of line AB that holds P",
          lambda g, A, B, P: HalfPlane(A, B, P), "BA,P"),
    Entry("region", "Union(Disk(O),Polygon(ABC))", "region region+", "what is in any of the regions",
          lambda g, *parts: Combination("union", parts), "commute"),
    Entry("region", "Intersection(Disk(O),HalfPlane(AB,P))", "region region+", "what is in all of the regions",
          lambda g, *parts: Combination("intersection", parts), "commute"),
    Entry("region", "Difference(Polygon(ABC),Disk(O))", "region region+", "the first region without the others",
          lambda g, *parts: Combination("difference", parts), "commute-rest"),

    Entry("fact", "Point(A)", "point", "A is a point", _declares),
    Entry("fact", "Angle(ABC)", "angle", "ABC is an angle", _declares),
    Entry("fact", "Free(x)", "value", "x is an unknown", _declares),
    Entry("fact", "Equal(a,b)", "value value", "a = b", lambda g, a, b: g.equal(a, b), "commute", "Equals"),
    Entry("fact", "Equation(a)", "value", "a = 0", lambda g, a: g.equal(a, 0)),
    Entry("fact", "Less(a,b)", "value value+", "a < b < …", lambda g, *values: g.less(*values)),
    Entry("fact", "LessEqual(a,b)", "value value+", "a ≤ b ≤ …", lambda g, *values: g.less(*values, strict=False)),
    Entry("fact", "Distinct(a,b)", "value value+", "no two of the values are equal",
          lambda g, *values: g.distinct(*values), "commute", "NotEqual"),
    Entry("fact", "Integer(a)", "value+", "each value is whole", lambda g, *values: g.integer(*values), "commute"),

    Entry("fact", "On(P,Line(AB),Circle(O))", "point curve+", "P lies on each curve",
          lambda g, P, *curves: [g.on(P, curve) for curve in curves], "commute-rest"),
    Entry("fact", "SameSide(P,Q,AB)", "point point line", "P and Q are on the same side of line AB",
          lambda g, P, Q, A, B: g.inside(P, HalfPlane(A, B, Q)), "Q,P,AB P,Q,BA"),
    Entry("fact", "OppositeSide(P,Q,AB)", "point point line", "line AB separates P and Q",
          lambda g, P, Q, A, B: g.outside(P, HalfPlane(A, B, Q)), "Q,P,AB P,Q,BA", "OppositeSides"),
    Entry("fact", "Inside(P,Polygon(ABC))", "place region", "a point is strictly inside, or a region lies within",
          lambda g, place, region: g.inside(place, region)),
    Entry("fact", "Outside(P,Disk(O))", "place region", "a point is strictly outside, or two regions do not overlap",
          lambda g, place, region: g.outside(place, region)),
    Entry("fact", "ArcMidpoint(M,MinorArc(OAB))", "point curve", "M is the midpoint of the arc",
          lambda g, M, arc: g.arc_midpoint(M, arc)),
    Entry("fact", "Foot(H,P,AB)", "point point line", "H is the foot of the perpendicular from P to line AB",
          lambda g, H, P, A, B: (g.on_line(H, A, B), g.projects_alike(H, P, A, B)), "H,P,BA"),
    Entry("fact", "Coordinates(A,x,y)", "point value value", "A = (x, y)",
          lambda g, A, x, y: (g.equal(g.x(A), x), g.equal(g.y(A), y))),
    Entry("fact", "Reflection(Q,P,AB)", "point point line", "Q is the mirror image of P in line AB",
          lambda g, Q, P, A, B: g.reflection(Q, P, A, B), "P,Q,AB Q,P,BA"),
    Entry("fact", "Rotation(Q,P,O,a)", "point point point value", "Q is P turned a degrees counter-clockwise about O",
          lambda g, Q, P, O, a: g.rotation(Q, P, O, a)),
    Entry("fact", "Translation(Q,P,AB)", "point point line", "Q is P moved by the vector from A to B",
          lambda g, Q, P, A, B: g.balanced([Q, A], [P, B]), "P,Q,BA"),
    Entry("fact", "Touches(Segment(AB),Circle(O))", "curve curve",
          "a line, ray, segment or circle is tangent to the circle", lambda g, one, other: g.touches(one, other),
          "commute"),
    Entry("fact", "ExternallyTangent(O,P)", "circle circle", "circles O and P touch, each outside the other",
          lambda g, O, P: _centres_apart(g, O, P, g.radius(O) + g.radius(P)), "P,O"),
    Entry("fact", "InternallyTangent(O,P)", "circle circle", "circle P is inside circle O and touches it",
          lambda g, O, P: (_centres_apart(g, O, P, g.radius(O) - g.radius(P)), g.less(g.radius(P), g.radius(O)))),
    Entry("fact", "Incircle(O,ABC)", "circle polygon", "circle O is inside the polygon and touches every side",
          lambda g, O, *corners: g.equal(g.radius(O), *g.inward_distances(g.centre(O), *corners)), "rotate reverse"),
    Entry("fact", "Circumcircle(O,ABC)", "circle polygon", "circle O passes through the polygon's corners",
          _circumcircle, "rotate reverse"),
    Entry("fact", "RegularPolygon(ABCDE)", "polygon", "all sides are equal, and all angles",
          lambda g, *corners: g.regular(*corners), "rotate reverse"),
    Entry("fact", "Convex(ABCDE)", "polygon", "the polygon is convex", lambda g, *corners: g.convex(*corners),
          "rotate reverse"),
    Entry("fact", "Similar(ABC,DEF)", "polygon polygon", "the polygons are similar, corner by corner", _similar),
    Entry("fact", "Congruent(ABC,DEF)", "polygon polygon", "the polygons are congruent, corner by corner", _congruent),
    Entry("fact", "AcuteTriangle(ABC)", "triangle", "all angles are below 90°", _acute, "BCA CBA"),

    Entry("fact", "RightTriangle(ABC)", "triangle", "the right angle is at B", _square_corner),
    Entry("fact", "IsoscelesTriangle(ABC)", "triangle", "AB = AC", _equidistant),
    Entry("fact", "IsoscelesRightTriangle(ABC)", "triangle", "AB = AC and the right angle is at A",
          lambda g, A, B, C: (_equidistant(g, A, B, C), _square_corner(g, C, A, B))),
    Entry("fact", "EquilateralTriangle(ABC)", "triangle", "all sides are equal",
          lambda g, A, B, C: g.equal(g.length(A, B), g.length(B, C), g.length(C, A)), "BCA"),
    Entry("fact", "Kite(ABCD)", "quadrilateral", "AB = AD and CB = CD",
          lambda g, A, B, C, D: (_equidistant(g, A, B, D), _equidistant(g, C, B, D)), "CDAB"),
    Entry("fact", "Parallelogram(ABCD)", "quadrilateral", "opposite sides are parallel", _parallelogram, "BCDA"),
    Entry("fact", "Rhombus(ABCD)", "quadrilateral", "all sides are equal",
          lambda g, A, B, C, D: (_parallelogram(g, A, B, C, D), _equidistant(g, A, B, D)), "BCDA"),
    Entry("fact", "Rectangle(ABCD)", "quadrilateral", "all angles are right",
          lambda g, A, B, C, D: (_parallelogram(g, A, B, C, D), _square_corner(g, A, B, C)), "BCDA"),
    Entry("fact", "Square(ABCD)", "quadrilateral", "all sides are equal and all angles right",
          lambda g, A, B, C, D: (_parallelogram(g, A, B, C, D), _square_corner(g, A, B, C), _equidistant(g, A, B, D)),
          "BCDA"),
    Entry("fact", "Trapezoid(ABCD)", "quadrilateral", "AD ∥ BC, unless AB ∥ CD is given", _trapezoid, "CDAB"),
    Entry("fact", "IsoscelesTrapezoid(ABCD)", "quadrilateral", "a `Trapezoid` whose base angles are equal",
          _isosceles_trapezoid, "CDAB"),
    Entry("fact", "RightTrapezoid(ABCD)", "quadrilateral", "AD ∥ BC and the angles at A and B are right",
          _right_trapezoid),

    Entry("fact", "IsMidpointOfLine(M,AB)", "point line", "M is the midpoint of AB", _midpoint, "M,BA", "Midpoint"),
    Entry("fact", "IsMidpointOfArc(M,OAB)", "point arc", "M is the midpoint of the arc",
          lambda g, M, O, A, B: (g.on_circle(O, A, M, B), g.equal(g.arc(O, A, M), g.arc(O, M, B)))),
    Entry("fact", "ParallelBetweenLine(AB,CD)", "line line", "AB ∥ CD, in the same direction",
          lambda g, A, B, C, D: g.parallel(A, B, C, D), "DC,BA CD,AB", "Parallel"),
    Entry("fact", "PerpendicularBetweenLine(AB,CD)", "line line", "AB ⊥ CD",
          lambda g, A, B, C, D: g.perpendicular(A, B, C, D), "BA,CD CD,AB", "Perpendicular"),
    Entry("fact", "IsPerpendicularBisectorOfLine(CO,AB)", "line line", "CO ⊥ AB, and CO passes through its midpoint",
          lambda g, C, O, A, B: (g.perpendicular(C, O, A, B), _equidistant(g, O, A, B)), "CO,BA OC,AB",
          "PerpendicularBisector"),
    Entry("fact", "IsBisectorOfAngle(BD,ABC)", "line angle", "BD bisects ∠ABC",
          lambda g, B, D, A, C: g.bisects(D, A, B, C), aliases="Bisector"),
    Entry("fact", "IsMedianOfTriangle(AD,ABC)", "line triangle", "D is the midpoint of BC",
          lambda g, A, D, B, C: _midpoint(g, D, B, C), aliases="Median"),
    Entry("fact", "IsAltitudeOfTriangle(AD,ABC)", "line triangle", "D is the foot of the perpendicular from A to BC",
          _altitude, aliases="Altitude"),
    Entry("fact", "IsMidsegmentOfTriangle(DE,ABC)", "line triangle", "D and E are the midpoints of AB and AC",
          lambda g, D, E, A, B, C: (_midpoint(g, D, A, B), _midpoint(g, E, A, C))),
    Entry("fact", "IsCircumcenterOfTriangle(O,ABC)", "point triangle", "O is equally far from the corners",
          _equidistant, "O,BCA", "Circumcenter"),
    Entry("fact", "IsIncenterOfTriangle(O,ABC)", "point triangle", "the angle bisectors meet at O",
          _incentre, "O,BCA", "Incenter"),
    Entry("fact", "IsCentroidOfTriangle(O,ABC)", "point triangle", "the medians meet at O",
          lambda g, O, A, B, C: g.balanced([O], [A, B, C]), "O,BCA", "Centroid"),
    Entry("fact", "IsOrthocenterOfTriangle(O,ABC)", "point triangle", "the altitudes meet at O",
          lambda g, O, A, B, C: (g.projects_alike(O, A, B, C), g.projects_alike(O, B, C, A)), "O,BCA", "Orthocenter"),
    Entry("fact", "IsAltitudeOfQuadrilateral(EF,ABCD)", "line quadrilateral",
          "EF runs from line AD to line BC, perpendicular to BC",
          _quadrilateral_altitude),
    Entry("fact", "IsMidsegmentOfQuadrilateral(EF,ABCD)", "line quadrilateral",
          "E and F are the midpoints of AB and CD",
          _quadrilateral_midsegment, "FE,CDAB"),
    Entry("fact", "IsCircumcenterOfQuadrilateral(O,ABCD)", "point quadrilateral", "O is equally far from the corners",
          _equidistant, "O,BCDA"),
    Entry("fact", "IsIncenterOfQuadrilateral(O,ABCD)", "point quadrilateral", "the angle bisectors meet at O",
          lambda g, O, *corners: g.equal(*g.inward_distances(O, *corners)), "O,BCDA"),
    *_comparisons("Triangle", "ABC", "DEF", mirror=False),
    *_comparisons("Triangle", "ABC", "DEF", mirror=True),
    *_comparisons("Quadrilateral", "ABCD", "EFGH", mirror=False),
    *_comparisons("Quadrilateral", "ABCD", "EFGH", mirror=True),
    Entry("fact", "CongruentBetweenArc(OAB,PCD)", "arc arc", "the arcs have the same measure and radius",
          lambda g, O, A, B, P, C, D: (g.equal(g.arc(O, A, B), g.arc(P, C, D)), g.equal(g.radius(O), g.radius(P))),
          "PCD,OAB"),
    Entry("fact", "SimilarBetweenArc(OAB,PCD)", "arc arc", "the arcs have the same measure",
          lambda g, O, A, B, P, C, D: g.equal(g.arc(O, A, B), g.arc(P, C, D)), "PCD,OAB"),
    Entry("fact", "IsDiameterOfCircle(AB,O)", "line circle", "AB is a diameter",
          lambda g, A, B, O: (g.on_circle(O, A, B), _midpoint(g, g.centre(O), A, B)), "BA,O", "Diameter"),
    Entry("fact", "IsTangentOfCircle(PA,O)", "line circle", "PA touches the circle at A",
          lambda g, P, A, O: g.tangent(P, A, O), aliases="Tangent"),
    Entry("fact", "IsCentreOfCircle(P,O)", "point circle", "point P is the centre of circle O",
          lambda g, P, O: g.balanced([P], [g.centre(O)]), aliases="IsCenterOfCircle Centre Center"),

    Entry("attribute", "LengthOfLine(AB)", "line", "the length of AB", lambda g, A, B: g.length(A, B), "BA", "Length"),
    Entry("attribute", "MeasureOfAngle(ABC)", "angle", "∠ABC in degrees", lambda g, A, B, C: g.angle(A, B, C)),
    Entry("attribute", "PerimeterOfTriangle(ABC)", "triangle", "the sum of the sides", _perimeter, "BCA"),
    Entry("attribute", "AreaOfTriangle(ABC)", "triangle", "the area", lambda g, *P: g.area(*P), "BCA"),
    Entry("attribute", "HeightOfTriangle(ABC)", "triangle", "the distance from A to line BC",
          lambda g, A, B, C: g.height(A, B, C)),
    Entry("attribute", "PerimeterOfQuadrilateral(ABCD)", "quadrilateral", "the sum of the sides", _perimeter, "BCDA"),
    Entry("attribute", "AreaOfQuadrilateral(ABCD)", "quadrilateral", "the area", lambda g, *P: g.area(*P), "BCDA"),
    Entry("attribute", "HeightOfQuadrilateral(ABCD)", "quadrilateral", "the distance from A to line BC",
          lambda g, *corners: g.height(*g.trapezoid_order(*corners)[:3])),
    Entry("attribute", "LengthOfArc(OAB)", "arc", "the length of the arc", _arc_length),
    Entry("attribute", "MeasureOfArc(OAB)", "arc", "the arc in degrees", lambda g, O, A, B: g.arc(O, A, B)),
    Entry("attribute", "RatioOfSimilarArc(OAB,PCD)", "arc arc", "the length of the first arc over that of the second",
          lambda g, O, A, B, P, C, D: _arc_length(g, O, A, B) / _arc_length(g, P, C, D)),
    Entry("attribute", "RadiusOfCircle(O)", "circle", "the radius", lambda g, O: g.radius(O), aliases="Radius"),
    Entry("attribute", "DiameterOfCircle(O)", "circle", "the diameter", lambda g, O: 2 * g.radius(O)),
    Entry("attribute", "PerimeterOfCircle(O)", "circle", "the circumference", lambda g, O: math.tau * g.radius(O),
          aliases="Circumference"),
    Entry("attribute", "AreaOfCircle(O)", "circle", "the area", lambda g, O: math.pi * g.radius(O) * g.radius(O)),
    Entry("attribute", "PerimeterOfSector(OAB)", "arc", "the arc and two radii",
          lambda g, O, A, B: _arc_length(g, O, A, B) + 2 * g.radius(O)),
    Entry("attribute", "AreaOfSector(OAB)", "arc", "the area between the arc and two radii",
          lambda g, O, A, B: _arc_length(g, O, A, B) * g.radius(O) / 2),
    Entry("attribute", "AreaOfShape(AB,BC,OCA)", "edge+", "the area inside a closed path of segments and arcs",
          lambda g, *edges: g.enclosed(*edges)),
    Entry("attribute", "Area(Polygon(ABC))", "region", "the area of a region", lambda g, region: g.region_area(region)),
    Entry("attribute", "Perimeter(Sector(OAB))", "region", "the length of a region's whole boundary",
          lambda g, region: g.region_perimeter(region)),
    Entry("attribute", "ArcLength(MinorArc(OAB))", "curve", "the length of an arc",
          lambda g, arc: g.sweep(arc) * g.radius(arc.circle) * (math.pi / 180)),
    Entry("attribute", "ArcMeasure(MinorArc(OAB))", "curve", "an arc in degrees", lambda g, arc: g.sweep(arc)),
    Entry("attribute", "Distance(P,Line(AB))", "point curve", "from P to the nearest point of the curve",
          lambda g, P, curve: g.distance(P, curve)),
    Entry("attribute", "X(A)", "point", "the x-coordinate", lambda g, A: g.x(A)),
    Entry("attribute", "Y(A)", "point", "the y-coordinate", lambda g, A: g.y(A)),
    Entry("attribute", "Slope(AB)", "line", "the slope", lambda g, A, B: (g.y(B) - g.y(A)) / (g.x(B) - g.x(A)), "BA"),

    Entry("operation", "Add(a,b)", "value+", "a + b, of any number of terms", symmetries="commute"),
    Entry("operation", "Sub(a,b)", "value value", "a − b"),
    Entry("operation", "Mul(a,b)", "value+", "a × b, of any number of factors", symmetries="commute"),
    Entry("operation", "Div(a,b)", "value value", "a / b"),
    Entry("operation", "Neg(a)", "value", "−a"),
    Entry("operation", "Pow(a,b)", "value value", "a to the power b"),
    Entry("operation", "Mod(a,b)", "value value", "the remainder of a / b"),
    Entry("operation", "Abs(a)", "value", "the absolute value"),
    Entry("operation", "Min(a,b)", "value+", "the least of the values", symmetries="commute"),
    Entry("operation", "Max(a,b)", "value+", "the greatest of the values", symmetries="commute"),
    Entry("operation", "Floor(a)", "value", "a rounded down"),
    Entry("operation", "Ceil(a)", "value", "a rounded up", aliases="Ceiling"),
    Entry("operation", "Sqrt(a)", "value", "the square root; also `sqrt(a)` and `√a`"),
    Entry("operation", "Sin(a)", "value", "the sine of a degrees"),
    Entry("operation", "Cos(a)", "value", "the cosine of a degrees"),
    Entry("operation", "Tan(a)", "value", "the tangent of a degrees"),
    Entry("operation", "asin(a)", "value", "the inverse sine, in radians", aliases="arcsin"),
    Entry("operation", "acos(a)", "value", "the inverse cosine, in radians", aliases="arccos"),
    Entry("operation", "atan(a)", "value", "the inverse tangent, in radians", aliases="arctan"),

    Entry("goal", "Value(a)", "value", "find a", aliases="Find"),
    Entry("goal", "Maximum(a)", "value", "the greatest value of a, over all figures that fit"),
    Entry("goal", "Minimum(a)", "value", "the least value of a, over all figures that fit"),
    Entry("goal", "Count(a)", "value", "how many different values a can take"),
    Entry("goal", "SumOfValues(a)", "value", "the sum of the different values that a can take"),
    Entry("goal", "Relation(Square(ABCD))", "statement", "decide whether the statement holds"),
]
# fmt: on

VOCABULARY = {entry.name: entry for entry in _ROWS}
SPELLINGS = {spelling.lower(): entry for entry in _ROWS for spelling in (entry.name, *entry.aliases.split())}


def named_things(node: Call) -> list[tuple[str, Points]]:
    """The kind and letters of every name in a statement, at any depth."""
    found = VOCABULARY[node.name].names_in(node)
    for inner in node.inner_calls:
        found += VOCABULARY[inner.name].names_in(inner)
    return found


def points_and_circles(statements: Sequence[Call]) -> tuple[list[str], list[str]]:
    """The names of the points and of the circles, each sorted. A circle's name is not a point."""
    points: set[str] = set()
    circles: set[str] = set()
    for statement in statements:
        for kind, letters in named_things(statement):
            if kind in ("circle", "arc"):
                circles.add(letters[0])
                points.update(letters[1:])
            else:
                points.update(letters)
    return sorted(points), sorted(circles)
