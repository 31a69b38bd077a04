"""The side, diagonal, angle and height of a polygon, where a question does not say which."""

from __future__ import annotations

from contextlib import suppress
from itertools import pairwise

from ....cdl import Node, Number, Points, Symbol, canonical, parse_statement
from ... import directions
from ...orientation import shown
from ...unresolved import Unresolved
from ..forms import has, letters, term
from .context import Context, follows, meaning, thing
from .polygons import kinds_of, on_its_base


def _corners_if(context: Context, polygon: Node, *kinds: str) -> Points:
    if not kinds_of(context, letters(polygon)) & {"RegularPolygon", "Square", *kinds}:
        raise Unresolved
    return letters(polygon)


@thing("Side")
def side_length(context: Context, polygon: Node) -> Node:
    """Only a polygon with equal sides has one side length; and so with the diagonal and the angle."""
    return term("LengthOfLine", "".join(_corners_if(context, polygon, "Rhombus", "EquilateralTriangle")[:2]))


@thing("Diagonal")
def diagonal(context: Context, polygon: Node) -> Node:
    if any(has(form, "OtherDiagonal") for form in context.refs.forms):  # so this is "one diagonal"
        a, _, c, _ = context.unlettered(polygon, "diagonals")
    else:
        a, _, c, _ = _corners_if(context, polygon, "Rectangle", "IsoscelesTrapezoid")
    return term("LengthOfLine", a + c)


@thing("Interior")
def interior(context: Context, polygon: Node) -> Node:
    return term("MeasureOfAngle", "".join(_corners_if(context, polygon, "Rectangle", "EquilateralTriangle")[:3]))


@thing("HeightOf")
def height_of(context: Context, polygon: Node) -> Node:
    """CDL measures a height from the second side, so the polygon is turned until that is its base."""
    corners = letters(polygon)
    if len(corners) == 3 and kinds_of(context, corners) >= {"IsoscelesTriangle"}:
        return of_isosceles(context, polygon, Symbol("Height"))
    if len(corners) == 4 and (turned := on_its_base(context, corners)):
        return term("HeightOfQuadrilateral", "".join(turned))
    if len(corners) == 4 and kinds_of(context, corners) & {"Rhombus", "Square"}:
        return term("HeightOfQuadrilateral", polygon)
    with suppress(Unresolved):
        return the_altitude(context, polygon, Symbol("Height"))
    if not context.refs.placed(*corners) or len(corners) > 4:
        raise Unresolved
    # With no altitude to go by, the base is the side that it is drawn standing on.
    turn = min(
        (corners[i:] + corners[:i] for i in range(len(corners))),
        key=lambda turn: sum(context.refs.at[p].imag for p in turn[1:3]),
    )
    if not directions.level(context.refs.at, turn[1:3]):
        raise Unresolved
    context.assume(f"The height is taken on {''.join(turn[1:3])}, the side that is drawn at the bottom.")
    return term("HeightOfTriangle" if len(corners) == 3 else "HeightOfQuadrilateral", "".join(turn))


@thing("HeightOn")
def height_on(context: Context, side: Node) -> Node:
    """The height on a side of the first polygon that has it."""
    a, b = letters(side)
    first, *_ = (polygon for polygon in context.refs.polygons if {a, b} <= set(polygon))
    return term("HeightOfTriangle", next(p for p in first if p not in (a, b)) + a + b)


@thing("MedianOf")
def median_of(context: Context, trapezoid: Node) -> Node:
    a, b, c, d = on_its_base(context, letters(trapezoid))
    return term("Div", term("Add", term("LengthOfLine", a + d), term("LengthOfLine", b + c)), Number("2"))


@thing("TheAltitude")
def the_altitude(context: Context, polygon: Node, part: Node) -> Node:
    """The height that is drawn in a polygon, or the side that it stands on. With no picture, that is its second."""
    refs, corners = context.refs, letters(polygon)
    if not refs.at and not refs.has_base and kinds_of(context, corners) == {"RightTriangle"}:
        raise Unresolved  # a leg, or the altitude on the hypotenuse
    if "EquilateralTriangle" in kinds_of(context, corners) or (not refs.at and context.unlettered(polygon, "base")):
        height = term("HeightOfTriangle" if len(corners) == 3 else "HeightOfQuadrilateral", polygon)
        return height if part == Symbol("Height") else term("LengthOfLine", "".join(corners[1:3]))
    found = [
        (top + foot, a + b)
        for a, b in (pairwise(corners[-1:] + corners) if refs.placed(*corners) else ())
        for top in corners
        for foot in refs.at
        if foot not in corners and top not in (a, b) and refs.in_line(foot, a, b) and refs.in_line(top, foot)
        if directions.askew(directions.way(refs.at, (top, foot)), directions.way(refs.at, (a, b)))
        > 90 - directions.SAME_WAY
    ]
    if len(found) != 1:
        raise Unresolved
    context.add(term("PerpendicularBetweenLine", *found[0]))
    context.assume("{} is taken for the height on {}, as it is drawn.".format(*found[0]))
    return term("LengthOfLine", found[0][part == Symbol("Base")])


def _from_top(context: Context, triangle: Node, kind: str) -> Points:
    """A right triangle from its right angle, or an isosceles one from its apex: as it is said to be, or drawn."""
    corners = letters(triangle)
    turns = [corners[i:] + corners[:i] for i in range(3)]
    said = {turn: parse_statement(f"{kind}({''.join(turn)})") for turn in turns}
    stated = {canonical(fact[0]) for fact in context.facts if len(fact) == 1}
    found = [turn for turn in turns if canonical(said[turn]) in stated or follows(said[turn], stated)]
    if not found and context.refs.placed(*corners):
        found = [turn for turn in turns if said[turn] in shown(list(said.values()), context.refs.at)]
    (turn,) = found
    context.add(said[turn])
    return turn[1:] + turn[:1] if kind == "RightTriangle" else turn


@thing("OfRight")
def of_right(context: Context, triangle: Node, part: Node) -> Node:
    """The altitude on the hypotenuse; or "one leg" and "the other", of a triangle with no letters."""
    top, a, b = _from_top(context, triangle, "RightTriangle")
    if part == Symbol("Height"):
        return term("HeightOfTriangle", top + a + b)
    context.unlettered(triangle, "legs")
    return term("LengthOfLine", top + (a if part == Symbol("Leg") else b))


@thing("OfIsosceles")
def of_isosceles(context: Context, triangle: Node, part: Node) -> Node:
    top, a, b = _from_top(context, triangle, "IsoscelesTriangle")
    lengths, angles = {"Leg": top + a, "Base": a + b}, {"Apex": b + top + a, "BaseAngle": top + a + b}
    if part == Symbol("Height"):
        return term("HeightOfTriangle", top + a + b)
    return (
        term("LengthOfLine", lengths[name]) if (name := str(part)) in lengths else term("MeasureOfAngle", angles[name])
    )


@thing("LegOf")
def leg_of(context: Context, triangle: Node) -> Node:
    if "IsoscelesTrapezoid" in kinds_of(context, letters(triangle)):
        return term("LengthOfLine", "".join(context.unlettered(triangle, "base")[:2]))
    of_kind = of_right if "RightTriangle" in kinds_of(context, letters(triangle)) else of_isosceles
    return of_kind(context, triangle, Symbol("Leg"))


@thing("OfRectangle")
def of_rectangle(context: Context, rectangle: Node, part: Node) -> Node:
    """Its length, which is drawn the longer, or its width."""
    a, b, c, _ = _corners_if(context, rectangle, "Rectangle")
    sides = [a + b, b + c]
    if context.refs.placed(a, b, c):
        context.assume("The side that is drawn longer is taken for the rectangle's length.")
        sides = sides[
            :: 1 if abs(context.refs.at[a] - context.refs.at[b]) > abs(context.refs.at[b] - context.refs.at[c]) else -1
        ]
    else:
        context.unlettered(rectangle, "length")
    return term("LengthOfLine", sides[part == Symbol("Width")])


@meaning("TwoLengths")
def two_lengths(context: Context, polygon: Node, part: Node, one: Node, other: Node) -> None:
    """The two legs, diagonals, bases or neighbouring sides have two lengths, in either order."""
    if part == Symbol("Legs"):
        top, a, b = _from_top(context, polygon, "RightTriangle")
        first, second = top + a, top + b
    elif part == Symbol("Bases"):
        a, b, c, d = context.unlettered(polygon, "base")
        first, second = a + d, b + c
    elif part == Symbol("Sides"):
        a, b, c, _ = context.unlettered(polygon, "sides")
        first, second = a + b, b + c
    else:
        a, b, c, d = letters(polygon)
        first, second = a + c, b + d
    context.say(f"Equal({first}+{second},({one})+({other}))")
    context.say(f"Equal(({first}-{second})**2,(({one})-({other}))**2)")


@meaning("Sides")
def sides(context: Context, triangle: Node, *lengths: Node) -> None:
    """The three sides of a triangle with no letters."""
    corners = context.unlettered(triangle, "sides")
    for side, length in zip(pairwise(corners + corners[:1]), lengths, strict=True):
        context.add(term("Equal", term("LengthOfLine", "".join(side)), length))


@thing("OfAngles")
def of_angles(context: Context, triangle: Node, which: Node) -> Node:
    """The first, second or third angle of a triangle with no letters. The second is the right one, if any is."""
    a, b, c = context.unlettered(triangle, "angles")
    if kinds_of(context, (a, b, c)) - {"RightTriangle"}:
        raise Unresolved  # which of them are the equal ones is not said
    return term("MeasureOfAngle", [c + a + b, a + b + c, b + c + a][int(str(which)) - 1])


@thing("RadiusOf")
def radius_of(context: Context, triangle: Node, circle: Node) -> Node:
    """Of a triangle's incircle or circumcircle."""
    a, b, c = letters(triangle)
    area, sides = term("AreaOfTriangle", triangle), [term("LengthOfLine", side) for side in (a + b, b + c, c + a)]
    if circle == Symbol("Inside"):
        return term("Div", term("Mul", Number("2"), area), term("Add", *sides))
    return term("Div", term("Mul", *sides), term("Mul", Number("4"), area))


@thing("AngleSum")
def angle_sum(context: Context, polygon: Node) -> Node:
    return Number(str(180 * (len(letters(polygon)) - 2)))
