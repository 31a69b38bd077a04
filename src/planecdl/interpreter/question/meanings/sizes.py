"""The side, diagonal, angle and height of a polygon, where a question does not say which."""

from __future__ import annotations

from itertools import pairwise

from ....cdl import Node, Points, Symbol
from .. import looks
from ..drafts import Unresolved, letters, term
from .ledger import Ledger, thing
from .polygons import kinds_of, on_its_base


def _corners_if(told: Ledger, polygon: Node, *kinds: str) -> Points:
    if not kinds_of(told, letters(polygon)) & {"Regular", "Square", *kinds}:
        raise Unresolved
    return letters(polygon)


@thing("Side")
def side_length(told: Ledger, polygon: Node) -> Node:
    """Only a polygon with equal sides has one side length; and so with the diagonal and the angle."""
    return term("LengthOfLine", "".join(_corners_if(told, polygon, "Rhombus", "EquilateralTriangle")[:2]))


@thing("Diagonal")
def diagonal(told: Ledger, polygon: Node) -> Node:
    a, _, c, _ = _corners_if(told, polygon, "Rectangle", "IsoscelesTrapezoid")
    return term("LengthOfLine", a + c)


@thing("Interior")
def interior(told: Ledger, polygon: Node) -> Node:
    return term("MeasureOfAngle", "".join(_corners_if(told, polygon, "Rectangle", "EquilateralTriangle")[:3]))


@thing("HeightOf")
def height_of(told: Ledger, polygon: Node) -> Node:
    return term("HeightOfQuadrilateral", "".join(on_its_base(told, letters(polygon)) or letters(polygon)))


@thing("HeightOn")
def height_on(told: Ledger, side: Node) -> Node:
    """The height on a side of the first polygon that has it."""
    a, b = letters(side)
    first, *_ = (polygon for polygon in told.scene.polygons if {a, b} <= set(polygon))
    return term("HeightOfTriangle", next(p for p in first if p not in (a, b)) + a + b)


@thing("MedianOf")
def median_of(told: Ledger, trapezoid: Node) -> Node:
    area = term("AreaOfQuadrilateral", trapezoid)
    return term("Div", area, height_of(told, trapezoid))


@thing("TheAltitude")
def the_altitude(told: Ledger, polygon: Node, part: Node) -> Node:
    """The height that is drawn in a polygon, or the side that it stands on."""
    scene, corners = told.scene, letters(polygon)
    found = [
        (top + foot, a + b)
        for a, b in (pairwise(corners[-1:] + corners) if scene.placed(*corners) else ())
        for top in corners
        for foot in scene.at
        if foot not in corners and top not in (a, b) and scene.in_line(foot, a, b) and scene.in_line(top, foot)
        if looks.askew(looks.way(scene.at, (top, foot)), looks.way(scene.at, (a, b))) > 90 - looks.SAME_WAY
    ]
    if len(found) != 1:
        raise Unresolved
    told.add(term("PerpendicularBetweenLine", *found[0]))
    return term("LengthOfLine", found[0][part == Symbol("Base")])


@thing("OnHypotenuse")
def on_hypotenuse(told: Ledger, triangle: Node) -> Node:
    """The altitude from the right angle, which is the widest corner in the picture."""
    corners = letters(triangle)
    if not told.scene.placed(*corners):
        raise Unresolved
    a, vertex, c = max((corners[i:] + corners[:i] for i in range(3)), key=lambda c: looks.degrees(told.scene.at, *c))
    told.say(f"RightTriangle({a}{vertex}{c})")
    return term("HeightOfTriangle", vertex + c + a)
