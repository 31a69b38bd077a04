"""The things and quantities in a form, under the names that CDL has for them."""

from __future__ import annotations

from collections.abc import Callable

from ...cdl import Call, Node, Number, Symbol
from ..unresolved import Unresolved
from .forms import has, head, letters, parts, rewritten, said_of, term
from .referents import Referents
from .units import Units

_SHAPES = {3: "Triangle", 4: "Quadrilateral"}


class Namer:
    """`state` is given each fact that comes with a name, as "the diameter AB" does.

    `look_up` names the things that depend on what has been said so far.
    """

    def __init__(
        self, refs: Referents, units: Units, state: Callable[[Node], None], look_up: Callable[[Node], Node | None]
    ) -> None:
        self.refs, self.units, self._state, self._look_up = refs, units, state, look_up

    def named(self, node: Node) -> Node:
        return rewritten(node, self._change)

    def _change(self, node: Node) -> Node | None:
        if node == Symbol("TheCircle"):
            return Symbol(self.refs.the_circle())
        match head(node), parts(node):
            case "UnnamedLine", _:
                return node
            case "Such", (thing, role):
                self._state(said_of(name := self.named(thing), role))
                return name
            case "NamedPolygon" | "NamedCircle", (name,):
                return name
            case "Semicircle" | "SectorOf", (circle,):
                return self.named(circle)
            case "AreaOfCircle" | "PerimeterOfCircle" as measure, (circle,) if self.refs.has_half:
                return self._of_half(measure, circle)
            case "CircleOf", (chord,):
                return Symbol(self.refs.the_circle(*letters(chord)))
            case "ThePolygon", (count,):
                return Symbol("".join(self.refs.the_polygon(int(str(count)))))
            case "Numbered" | "Corner", _ if self.refs.has_only_angles:
                return self._look_up(node)
            case "Numbered", (number,):
                if (angle := self.refs.drawn.angles.get(str(number))) is None:
                    raise Unresolved
                return Symbol("".join(angle))
            case "NamedLine", (name,):
                line = self.refs.drawn.lines.get(str(name))
                return term("WholeLine", line[0] + line[-1]) if line else term("UnnamedLine", node)
            case "Its", (measure,):
                return self._of_the_figure(str(measure))
            case "Corner", (vertex,):
                return Symbol("".join(self.refs.corner(str(vertex))))
            case "Pick", (polygon, *places):
                corners, indices = letters(self.named(polygon)), [int(str(i)) for i in places]
                if max(indices) >= len(corners):  # the words name a corner that the polygon lacks
                    raise Unresolved
                return Symbol("".join(corners[i] for i in indices))
            case "Unit", (amount, unit, power):
                return self.units.given(self.named(amount), str(unit), int(str(power)))
            case "AreaOf" | "PerimeterOf" as measure, (shape,):
                return _of_polygon(measure, self.named(shape))
            case "Diagonals", (polygon,):
                p, q, r, s = letters(self.named(polygon))
                return term("Add", term("LengthOfLine", p + r), term("LengthOfLine", q + s))
            case "Hypotenuse", (polygon,):
                p, q, r = letters(self.named(polygon))
                squares = [term("Pow", term("LengthOfLine", side), Number("2")) for side in (p + q, q + r, r + p)]
                self._state(term("Kind", polygon, "RightTriangle"))
                return term("Sqrt", term("Div", term("Add", *squares), Number("2")))  # whichever side it is
            case "Distance", (point, line):
                top, base = str(self.named(point)), letters(self.named(line))
                if len(base) == 1:
                    return term("LengthOfLine", top + base[0])
                if point == Symbol("TheCircle") and not self.refs.at:
                    self._state(term("IsCentreOfCircle", top, top))
                # "The distance from P to the wall PD" names the distance.
                return (
                    term("LengthOfLine", "".join(base))
                    if top in base
                    else term("HeightOfTriangle", "".join((top, *base)))
                )
            case "Gap", (line, other):
                self._state(term("Parallel", line, other))
                return self.named(term("Distance", letters(self.named(line))[0], other))
            case "Between", lines:
                first, second = (set(letters(self.named(line))) for line in lines)
                (a,), (b,), (c,) = first - second, first & second, second - first
                return term("MeasureOfAngle", a + b + c)
            case "OfArc", (measure, arc, kind):
                return self._of_arc(str(measure), arc, kind == Symbol("Major"))
        return self._look_up(node)

    def _of_the_figure(self, measure: str) -> Node:
        """The area or perimeter of the one polygon, sector or circle that a question or its picture has."""
        if len(self.refs.polygons) + self.refs.has_circle > 1:
            raise Unresolved
        if self.refs.polygons:
            return _of_polygon(measure, Symbol("".join(self.refs.polygons[0])))
        if self.refs.has_sector:
            return self.named(term("TheSector", f"{measure}Sector"))
        if self.refs.has_circle and not any(circle.gaps for circle in self.refs.figure.circles.values()):
            return self.named(
                term(f"{measure}Circle", term("Semicircle", "TheCircle") if self.refs.has_half else "TheCircle")
            )
        return self.named(term("TheFigure", measure))

    def _of_half(self, measure: str, circle: Node) -> Node:
        """A semicircle's perimeter takes in its diameter. Once one is spoken of, "the circle" could mean either."""
        if not has(circle, "Semicircle"):
            raise Unresolved
        half = term("Div", term(measure, name := self.named(circle)), Number("2"))
        drawn = self.refs.figure.circles.get(str(name))
        if drawn and len(drawn.gaps) == 1:  # the ends of what is drawn of it
            (end,) = drawn.gaps
            self._state(term("IsDiameterOfCircle", end + (drawn.points * 2)[drawn.points.index(end) + 1], name))
        return half if measure == "AreaOfCircle" else term("Add", half, term("DiameterOfCircle", name))

    def _of_arc(self, measure: str, arc: Node, major: bool) -> Node:
        points, named, written = letters(arc), self.refs.circles, arc
        centres = named or [c for c in self.refs.figure.circles if self.refs.at_centre(c)] or ["O"]
        if measure == "AreaOfSector" and len(points) == 3 and points[1] in centres and points[0] not in centres:
            arc = Symbol("".join(points := points[::2]))  # sector AOB
        if self.refs.starts_with_circle(points) or (measure == "AreaOfSector" and len(points) == 3):
            return term(measure, arc)
        if not self.refs.has_circle and not self.refs.figure.circles and points == letters(written):
            raise Unresolved
        circle = self.refs.the_circle(*points)
        self._state(term("AllOn", arc, term("CircleCurve", circle)))
        if self.refs.at:
            return term(measure, circle + "".join(self.refs.arc(circle, points, major)))
        if len(points) == 3:  # the inscribed angle stands on the rest of the circle
            rest = term("Div", term("MeasureOfAngle", arc), Number("180"))
            whole = Number("360") if measure == "MeasureOfArc" else term("PerimeterOfCircle", circle)
            return term("Mul", whole, term("Sub", Number("1"), rest))
        self._state(term("IsCentreOfCircle", circle, circle))
        name = circle + "".join(points)
        if measure == "AreaOfSector":
            minor = term("Area", term("Sector", name))
            return term("Sub", term("AreaOfCircle", circle), minor) if major else minor
        curve = term("MajorArc" if major else "MinorArc", name)
        return term("ArcMeasure" if measure == "MeasureOfArc" else "ArcLength", curve)


def _of_polygon(measure: str, polygon: Node) -> Call:
    corners = letters(polygon)
    if len(corners) in _SHAPES:
        return term(measure + _SHAPES[len(corners)], polygon)
    sides = [corners[i - 1] + p for i, p in enumerate(corners)]
    if measure == "AreaOf":
        return term("AreaOfShape", *sides)
    return term("Add", *(term("LengthOfLine", side) for side in sides))
