# A meaning that has several conditions lists them in a tuple.
# mypy: disable-error-code="func-returns-value"
"""The vocabulary table: every name in CDL, with its arguments, symmetries, aliases and meaning.

Checking, the canonical form, construction and the reference page all derive from these rows.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from .primitives import Primitives, Quantity
from .syntax import Call, Points

Role = Literal["construction", "fact", "attribute", "operation", "goal"]

# The kinds of argument that are names, and how many letters each may have.
LETTERS = {
    "point": (1, 1),
    "line": (2, 2),
    "angle": (3, 3),
    "triangle": (3, 3),
    "quadrilateral": (4, 4),
    "polygon": (3, math.inf),
    "circle": (1, 1),
    "arc": (3, 3),
    "run": (2, math.inf),
    "ring": (1, math.inf),
    "edge": (1, 3),
}
POLYGONS = ("triangle", "quadrilateral", "polygon")


@dataclass(frozen=True)
class Entry:
    """One row of the table.

    A letter that stands twice in `form` must be the same point in both places. In `arguments`, the last kind
    may end in `?` (optional) or `+` (repeated). `symmetries` generate the spellings that mean the same:
    rearrangements of the form's letters, or `reverse`, `rotate` (the last argument) and `commute`.
    `meaning` takes the primitives and then the form's letters, each once; an operation has none.
    """

    role: Role
    form: str
    arguments: str
    summary: str
    meaning: Callable[..., Any] | None = None
    symmetries: str = ""
    aliases: str = ""

    @cached_property
    def name(self) -> str:
        return self.form.partition("(")[0]

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return tuple(kind.rstrip("+?") for kind in self.arguments.split())

    @cached_property
    def pattern(self) -> str:
        """The form's letters run together; empty where their number varies."""
        fixed = all(kind in LETTERS and LETTERS[kind][0] == LETTERS[kind][1] for kind in self.kinds)
        return self.form[len(self.name) + 1 : -1].replace(",", "") if fixed else ""

    @cached_property
    def arity(self) -> tuple[int, float]:
        count = len(self.kinds)
        return count - self.arguments.endswith("?"), math.inf if self.arguments.endswith("+") else count

    def kind(self, position: int) -> str:
        return self.kinds[min(position, len(self.kinds) - 1)]

    def bind(self, words: Sequence[Points]) -> Sequence[str | Points] | None:
        """The arguments of `meaning`; None where the words do not repeat the letters that the form repeats."""
        if "edge" in self.kinds:
            return words
        letters = [letter for word in words for letter in word]
        if not self.pattern:
            return letters
        bound: dict[str, str] = {}
        fits = all(bound.setdefault(slot, letter) == letter for slot, letter in zip(self.pattern, letters, strict=True))
        return list(bound.values()) if fits else None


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


def _trapezoid(g: Primitives, A: str, B: str, C: str, D: str) -> None:
    g.parallel(A, D, B, C)


def _altitude(g: Primitives, top: str, foot: str, B: str, C: str) -> None:
    g.on_line(foot, B, C)
    g.perpendicular(top, foot, B, C)


def _incentre(g: Primitives, O: str, *corners: str) -> None:
    for i in range(len(corners) - 1):
        g.bisects(O, corners[i - 1], corners[i], corners[i + 1])


def _halves(letters: Points, mirror: bool) -> tuple[Points, Points]:
    """Two polygons with their corners paired: a mirror image runs backwards from its first corner."""
    these, those = letters[: len(letters) // 2], letters[len(letters) // 2 :]
    return these, (those[:1] + those[:0:-1] if mirror else those)


def _comparisons(shape: str, first: str, second: str, mirror: bool) -> list[Entry]:
    """Congruence, similarity and the ratio of similarity, for one kind of polygon."""

    def similar(g: Primitives, *letters: str) -> None:
        g.similar(*_halves(letters, mirror))

    def congruent(g: Primitives, *letters: str) -> None:
        similar(g, *letters)
        g.equal(*(_perimeter(g, *half) for half in _halves(letters, mirror)))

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

    Entry("fact", "Point(A)", "point", "A is a point", _declares),
    Entry("fact", "Line(AB)", "line", "AB is a segment", _declares, "BA"),
    Entry("fact", "Arc(OAB)", "arc", "the arc of circle O from A counter-clockwise to B", _declares),
    Entry("fact", "Angle(ABC)", "angle", "ABC is an angle", _declares),
    Entry("fact", "Polygon(ABCD)", "polygon", "ABCD is a polygon", _declares, "rotate"),
    Entry("fact", "Circle(O)", "circle", "O is a circle", _declares),
    Entry("fact", "Free(x)", "value", "x is an unknown", _declares),
    Entry("fact", "Equal(a,b)", "value value", "a = b", lambda g, a, b: g.equal(a, b), "commute", "Equals"),
    Entry("fact", "Equation(a)", "value", "a = 0", lambda g, a: g.equal(a, 0)),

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
    Entry("fact", "Trapezoid(ABCD)", "quadrilateral", "AD ∥ BC", _trapezoid, "CDAB"),
    Entry("fact", "IsoscelesTrapezoid(ABCD)", "quadrilateral", "AD ∥ BC and the base angles are equal",
          lambda g, A, B, C, D: (_trapezoid(g, A, B, C, D), g.equal(g.angle(A, B, C), g.angle(B, C, D))), "CDAB"),
    Entry("fact", "RightTrapezoid(ABCD)", "quadrilateral", "AD ∥ BC and the angles at A and B are right",
          lambda g, A, B, C, D: (_trapezoid(g, A, B, C, D), _square_corner(g, A, B, C))),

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
          lambda g, O, A, B, C: (g.perpendicular(O, A, B, C), g.perpendicular(O, B, C, A)), "O,BCA", "Orthocenter"),
    Entry("fact", "IsAltitudeOfQuadrilateral(EF,ABCD)", "line quadrilateral",
          "EF runs from line AD to line BC, perpendicular to BC",
          lambda g, E, F, A, B, C, D: (g.on_line(E, A, D), _altitude(g, E, F, B, C))),
    Entry("fact", "IsMidsegmentOfQuadrilateral(EF,ABCD)", "line quadrilateral",
          "E and F are the midpoints of AB and CD",
          lambda g, E, F, A, B, C, D: (_midpoint(g, E, A, B), _midpoint(g, F, C, D)), "FE,CDAB"),
    Entry("fact", "IsCircumcenterOfQuadrilateral(O,ABCD)", "point quadrilateral", "O is equally far from the corners",
          _equidistant, "O,BCDA"),
    Entry("fact", "IsIncenterOfQuadrilateral(O,ABCD)", "point quadrilateral", "the angle bisectors meet at O",
          _incentre, "O,BCDA"),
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
          lambda g, A, B, C, D: g.height(A, B, C)),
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

    Entry("operation", "Add(a,b)", "value+", "a + b, of any number of terms", symmetries="commute"),
    Entry("operation", "Sub(a,b)", "value value", "a − b"),
    Entry("operation", "Mul(a,b)", "value+", "a × b, of any number of factors", symmetries="commute"),
    Entry("operation", "Div(a,b)", "value value", "a / b"),
    Entry("operation", "Neg(a)", "value", "−a"),
    Entry("operation", "Pow(a,b)", "value value", "a to the power b"),
    Entry("operation", "Mod(a,b)", "value value", "the remainder of a / b"),
    Entry("operation", "Sqrt(a)", "value", "the square root; also `sqrt(a)` and `√a`"),
    Entry("operation", "Sin(a)", "value", "the sine of a degrees"),
    Entry("operation", "Cos(a)", "value", "the cosine of a degrees"),
    Entry("operation", "Tan(a)", "value", "the tangent of a degrees"),
    Entry("operation", "asin(a)", "value", "the inverse sine, in radians"),
    Entry("operation", "acos(a)", "value", "the inverse cosine, in radians"),
    Entry("operation", "atan(a)", "value", "the inverse tangent, in radians"),

    Entry("goal", "Value(a)", "value", "find a", aliases="Find"),
    Entry("goal", "Relation(Square(ABCD))", "statement", "decide whether the statement holds"),
]
# fmt: on

VOCABULARY = {entry.name: entry for entry in _ROWS}
SPELLINGS = {spelling.lower(): entry for entry in _ROWS for spelling in (entry.name, *entry.aliases.split())}


def named_things(node: Call) -> list[tuple[str, Points]]:
    """The kind and letters of every name in a statement, at any depth."""
    entry, found = VOCABULARY[node.name], []
    if entry.kinds[0] in LETTERS:
        for position, word in enumerate(node.words):
            kind = entry.kind(position)
            found.append((("point", "line", "arc")[len(word) - 1] if kind == "edge" else kind, word))
    for arg in node.args:
        if isinstance(arg, Call):
            found += named_things(arg)
    return found


def points_and_circles(statements: Sequence[Call]) -> tuple[list[str], list[str]]:
    """The names of the points and of the circles, each sorted. A circle's name is not a point."""
    points: set[str] = set()
    circles: set[str] = set()
    for statement in statements:
        for kind, letters in named_things(statement):
            skip = kind in ("circle", "arc")
            circles.update(letters[:skip])
            points.update(letters[skip:])
    return sorted(points), sorted(circles)
