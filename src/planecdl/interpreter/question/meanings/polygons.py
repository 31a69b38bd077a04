"""Kinds of polygon, their special lines, and folds and rotations."""

from __future__ import annotations

from itertools import pairwise

from ....cdl import Call, Node, Number, Symbol, canonical, parse_statement
from ..drafts import Unresolved, letters, name_of, term
from .ledger import Ledger, meaning
from .lines import upon
from .quantities import chain


@meaning("Kind")
def kind(told: Ledger, polygon: Node, kind: Node) -> None:
    """A polygon of a kind whose special corner or sides are not named."""
    corners = letters(polygon)
    turns = ["".join(corners[i:] + corners[:i]) for i in range(len(corners))]
    readings: dict[Node, Call] = {}
    for reading in (parse_statement(f"{kind}({turn})") for turn in turns):
        readings.setdefault(canonical(reading), reading)
    told.facts.append(tuple(readings.values()))


@meaning("Cevian")
def cevian(told: Ledger, line: Node, kind: Node, *triangle: Node) -> None:
    """A median, altitude or bisector of a triangle, from whichever of its ends is a corner."""
    corners = letters(triangle[0]) if triangle else told.scene.the_polygon(3, letters(line))
    top, foot = sorted(letters(line), key=lambda p: p not in corners)
    if top not in corners or len(corners) != 3 or (foot in corners and kind != Symbol("Altitude")):
        raise Unresolved
    b, c = (corners * 2)[corners.index(top) + 1 :][:2]
    told.about(line)
    if kind == Symbol("Bisector"):
        told.say(f"IsBisectorOfAngle({top}{foot},{c}{top}{b})")
        if not told.scene.placed(foot):  # where it is drawn, it may stop short of the side
            upon(told, Symbol(foot), Symbol(b + c))
    else:
        told.say(f"Is{kind}OfTriangle({top}{foot},{top}{b}{c})")


@meaning("Onto")
def onto(told: Ledger, line: Node, kind: Node, side: Node) -> None:
    """The median or altitude to a side. Its foot is named last, unless that is a corner."""
    corners = {p for polygon in told.scene.polygons[:1] for p in polygon}
    top, foot = sorted(letters(line), key=lambda p: (told.scene.in_line(p, *letters(side)), p not in corners))
    told.about(line)
    told.say(f"Is{kind}OfTriangle({top}{foot},{top}{name_of(side)})")


@meaning("SideMiddle")
def side_middle(told: Ledger, point: Node, polygon: Node) -> None:
    """The midpoint of whichever side a point is drawn on."""
    corners = letters(polygon)
    ((a, b),) = (side for side in pairwise(corners[-1:] + corners) if told.scene.in_line(name_of(point), *side))
    told.say(f"IsMidpointOfLine({name_of(point)},{a}{b})")


@meaning("Regular")
def regular(told: Ledger, polygon: Node) -> None:
    corners = letters(polygon)
    told.add(term("Polygon", polygon))
    for a, b, c in zip(corners, corners[1:], corners[2:] + corners[:1], strict=False):
        told.say(f"Equal({a}{b},{b}{c})")
        told.say(f"Equal(MeasureOfAngle({a}{b}{c}),{180 * (len(corners) - 2)}/{len(corners)})")


@meaning("Crease")
def set_crease(told: Ledger, line: Node) -> None:
    told.crease = line


@meaning("Lands")
def lands(told: Ledger, point: Node, image: Node) -> None:
    """A point is folded onto its mirror image, which the picture must show to be another point."""
    if (name_of(point), name_of(image)) in told.turned_onto:
        return
    if told.crease is None or not told.scene.placed(name_of(point), name_of(image)):
        raise Unresolved
    for end in letters(told.crease):
        told.say(f"Equal({end}{name_of(point)},{end}{name_of(image)})")


@meaning("Turned")
def turned(told: Ledger, shape: Node, image: Node, centre: Node, *angle: Node) -> None:
    """A polygon is turned about a point. Which way is for the picture to show."""
    o, pairs = name_of(centre), list(zip(letters(shape), letters(image), strict=True))
    too_far = any(not isinstance(a, Number) or float(a.text) > 180 for a in angle)
    if too_far or any((p == o) != (q == o) for p, q in pairs):
        raise Unresolved
    told.add(term(f"CongruentBetween{'Triangle' if len(pairs) == 3 else 'Quadrilateral'}", shape, image))
    told.turned_onto = pairs
    moved = [(p, q) for p, q in pairs if p != o]
    for p, q in moved:
        told.say(f"Equal({o}{p},{o}{q})")
    chain(told, *(term("MeasureOfAngle", p + o + q) for p, q in moved), *angle)
