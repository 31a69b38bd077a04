"""Tangents, radii, arcs and inscribed figures."""

from __future__ import annotations

from itertools import pairwise

from ....cdl import Node, Symbol
from ..drafts import Unresolved, head, letters, name_of, parts, term
from .ledger import Ledger, meaning
from .lines import ends, upon


@meaning("Touches")
def touches(told: Ledger, line: Node, circle: Node, *point: Node) -> None:
    if head(circle) != "Rim" and len(letters(circle)) > 1:
        raise Unresolved
    told.about(circle if head(circle) == "Rim" else line)
    circle = parts(circle)[0] if head(circle) == "Rim" else circle
    told.tangents.append((line, circle))
    if head(line) == "Some":
        return
    if point:
        contacts(told, *point)
        return
    a, b = letters(line)
    if not any(told.scene.in_line(p, a, b) for p in told.scene.ring(str(circle))):
        if told.scene.off_rim(b, str(circle)):
            a, b = b, a
        if told.scene.off_rim(b, str(circle)) and not told.scene.placed(a):
            raise Unresolved
        if told.scene.off_rim(b, str(circle)):
            return  # it touches at a point that a later clause may name
    told.say(f"IsTangentOfCircle({a}{b},{circle})")


@meaning("Contacts")
def contacts(told: Ledger, *points: Node) -> None:
    if len(points) > len(told.tangents):
        raise Unresolved
    pairs = list(zip(points, told.tangents[-len(points) :], strict=True))
    for point, (line, circle) in pairs:
        upon(told, point, term("Rim", circle))
        upon(told, point, line)
        if head(line) == "Some":
            continue
        far, *_ = (p for p in letters(line) if p != name_of(point))
        told.say(f"IsTangentOfCircle({far}{name_of(point)},{circle})")


@meaning("Radial")
def radial(told: Ledger, line: Node, circle: Node) -> None:
    if str(circle) not in letters(line):
        raise Unresolved
    (end,) = set(letters(line)) - {str(circle)}
    if not told.scene.off_rim(end, str(circle)):  # books also call a part of a radius "the radius OD"
        upon(told, Symbol(end), term("Rim", circle))


@meaning("Inscribed")
def inscribed(told: Ledger, polygon: Node, circle: Node) -> None:
    told.add(term("Polygon", polygon))
    ends(told, polygon, term("Rim", circle))


@meaning("Incircle")
def incircle(told: Ledger, circle: Node, polygon: Node) -> None:
    corners = letters(polygon)
    sides = list(pairwise(corners[-1:] + corners))
    told.tangents = []  # the points of contact may be listed in any order
    if all(any(told.scene.in_line(p, *side) for p in told.scene.ring(str(circle))) for side in sides):
        for a, b in sides:
            told.say(f"IsTangentOfCircle({a}{b},{circle})")
        return
    told.say(f"IsCentreOfCircle({circle},{circle})")
    told.say(f"IsIncenterOf{'Triangle' if len(corners) == 3 else 'Quadrilateral'}({circle},{name_of(polygon)})")
    told.say(f"Equal(RadiusOfCircle({circle}),HeightOfTriangle({circle}{corners[0]}{corners[1]}))")


@meaning("IsMidpointOfLine")
def middle(told: Ledger, point: Node, line: Node) -> None:
    if told.scene.on_one_rim(*letters(point), *letters(line)):
        arc_middle(told, point, line)
    else:
        told.add(term("IsMidpointOfLine", point, line))


@meaning("ArcMiddle")
def arc_middle(told: Ledger, point: Node, arc: Node) -> None:
    if told.scene.starts_with_circle(letters(arc)):
        told.add(term("IsMidpointOfArc", point, arc))
        return
    (m,), (a, *_, b), circle = letters(point), letters(arc), Symbol(told.scene.the_circle())
    ends(told, Symbol(a + m + b), term("Rim", circle))
    told.say(f"Equal({m}{a},{m}{b})")
