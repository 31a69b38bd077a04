"""Parts of a polygon that have no name: "one angle", "the longest side", "the median from A", and the sides a, b, c."""

from __future__ import annotations

from itertools import pairwise

from ....cdl import Call, Name, Node, Number, Points, Symbol
from ....cdl.syntax import walk
from ...unresolved import Unresolved
from ..forms import invented, letters, name_of, term
from .context import Context, meaning, thing
from .polygons import kinds_of
from .sizes import angle_sum


def _alone(context: Context, polygon: Node) -> Points:
    """Where a picture has more in it than the polygon, "one angle" may be some other one."""
    if len(context.refs.at) > len(corners := letters(polygon)):
        raise Unresolved
    return corners


def _measures(corners: Points, part: Node) -> list[Call]:
    if part == Symbol("Corners"):
        turns = zip(corners[-1:] + corners, corners, corners[1:] + corners[:1], strict=False)
        return [term("MeasureOfAngle", "".join(angle)) for angle in turns]
    if part == Symbol("Across"):
        a, b, c, d = corners
        return [term("LengthOfLine", a + c), term("LengthOfLine", b + d)]
    return [term("LengthOfLine", "".join(side)) for side in pairwise(corners + corners[:1])]


@meaning("OneOf")
def one_of(context: Context, polygon: Node, part: Node, amount: Node) -> None:
    """It may be any of them, so each is a reading."""
    corners = _alone(context, polygon)
    context.facts.append(tuple(context.checked(term("Equal", measure, amount)) for measure in _measures(corners, part)))
    if part == Symbol("Edges"):
        context.sides_given.setdefault(corners, []).append(amount)


@thing("ThirdSide")
def third_side(context: Context, triangle: Node) -> Node:
    one, other = context.sides_given.get(letters(triangle), [])
    return term("Sub", term("PerimeterOfTriangle", triangle), term("Add", one, other))


@meaning("Unlettered")
def unlettered(context: Context, polygon: Node) -> None:
    """The rule that says this takes the second side for the base, which only a polygon with no letters allows."""
    context.unlettered(polygon, "base")


@thing("AnAngle")
def an_angle(context: Context, polygon: Node, place: Node) -> Node:
    return _measures(letters(polygon), Symbol("Corners"))[int(str(place))]


@thing("Angles")
def angles(context: Context, polygon: Node) -> Node:
    """Their sum, as a claim about it needs it: `AngleSum` is the number itself."""
    return term("Add", *_measures(letters(polygon), Symbol("Corners")))


@thing("TheCrossing")
def the_crossing(context: Context) -> Node:
    """A name for the point where the diagonals meet, which is the same in a claim as in its givens."""
    return Symbol(invented("Z"))


@thing("AtCrossing")
def at_crossing(context: Context, rectangle: Node) -> Node:
    """An angle between the diagonals of a rectangle with no letters. Either will do, since its sides can swap."""
    a, b, *_ = context.unlettered(rectangle, "diagonals")
    if "Rectangle" not in kinds_of(context, letters(rectangle)):
        raise Unresolved
    return term("MeasureOfAngle", a + invented("Z") + b)


@thing("OtherDiagonal")
def other_diagonal(context: Context, rhombus: Node) -> Node:
    _, b, _, d = context.unlettered(rhombus, "diagonals")
    return term("LengthOfLine", b + d)


@thing("Extreme")
def extreme(context: Context, polygon: Node, part: Node, which: Node) -> Node:
    """The largest or smallest side, diagonal or angle."""
    return term("Max" if which == Symbol("Large") else "Min", *_measures(_alone(context, polygon), part))


@meaning("AnglesAs")
def angles_as(context: Context, polygon: Node, *shares: Node) -> None:
    """The angles of a polygon that has no letters, and of which nothing else is known, are in a ratio."""
    corners = context.unlettered(polygon, "ratio")
    if kinds_of(context, corners):
        raise Unresolved
    for angle, share in zip(_measures(corners, Symbol("Corners")), shares, strict=True):
        whole = term("Mul", angle_sum(context, polygon), share)
        context.add(term("Equal", angle, term("Div", whole, term("Add", *shares))))


@meaning("AnglesAre")
def angles_are(context: Context, polygon: Node, *sizes: Node) -> None:
    """All the angles of a polygon that has no letters, and of which nothing else is known."""
    corners = context.unlettered(polygon, "ratio")
    if kinds_of(context, corners):
        raise Unresolved
    for angle, size in zip(_measures(corners, Symbol("Corners")), sizes, strict=True):
        context.add(term("Equal", angle, size))


@meaning("SidesAs")
def sides_as(context: Context, triangle: Node, *shares: Node) -> None:
    """The sides of a triangle that has no letters, and of which nothing else is known, are in a ratio."""
    corners = context.unlettered(triangle, "sides")
    if kinds_of(context, corners) or len(corners) != 3:
        raise Unresolved
    for side, share in zip(_measures(corners, Symbol("Edges")), shares, strict=True):
        context.add(term("Equal", side, term("Mul", share, invented("k"))))


@thing("FromCorner")
def from_corner(context: Context, corner: Node, kind: Node) -> Node:
    """The length of a triangle's altitude or median."""
    (a,) = letters(corner)
    (triangle,) = (polygon for polygon in context.refs.polygons if a in polygon)
    b, c = (p for p in triangle if p != a)
    if kind == Symbol("Altitude"):
        return term("HeightOfTriangle", a + b + c)
    ab, ac, bc = (term("Pow", term("LengthOfLine", side), Number("2")) for side in (a + b, a + c, b + c))
    return term("Div", term("Sqrt", term("Sub", term("Mul", Number("2"), term("Add", ab, ac)), bc)), Number("2"))


@thing("ApothemOf")
def apothem_of(context: Context, polygon: Node) -> Node:
    if not kinds_of(context, letters(polygon)) & {"RegularPolygon", "Square", "EquilateralTriangle"}:
        raise Unresolved
    area, perimeter = (context.namer.named(term(measure, name_of(polygon))) for measure in ("AreaOf", "PerimeterOf"))
    return term("Div", term("Mul", Number("2"), area), perimeter)


def _lone_polygon(context: Context) -> Points:
    """The only polygon of a question that has no picture."""
    corners = context.refs.polygons[0] if len(context.refs.polygons) == 1 and not context.refs.at else ()
    return corners if len(set(corners)) == len(corners) else ()


def name_sides(context: Context) -> None:
    """In triangle ABC, a is the side opposite A: but only where nothing else says what a, b or c is."""
    if len(corners := _lone_polygon(context)) != 3:
        return
    sides = {Symbol(p.lower()): "".join(q for q in corners if q != p) for p in corners}
    using = [nodes for fact in context.facts if sides.keys() & (nodes := set(walk(fact[0])))]
    if using and not any(isinstance(node, Name) for nodes in using for node in nodes):
        used = set[Node]().union(*using, walk(context.goal) if context.goal else ())
        for letter in (letter for letter in sides if letter in used):
            context.add(term("Equal", term("LengthOfLine", sides[letter]), letter))
            context.assume(f"{letter} is taken for the side {sides[letter]}, opposite {letter.name.upper()}.")


def sum_angles(context: Context) -> None:
    """Where a question speaks of all a polygon's angles, it means the inner ones, even if one of them is reflex."""
    if not (corners := _lone_polygon(context)) or kinds_of(context, corners):
        return
    spoken = {node for s in (*(fact[0] for fact in context.facts), context.goal) if s for node in walk(s)}
    angles = _measures(corners, Symbol("Corners"))
    if len(angles) > 3 and all(context.checked(term("Value", angle)).args[0] in spoken for angle in angles):
        context.add(term("Equal", term("Add", *angles), angle_sum(context, Symbol("".join(corners)))))
