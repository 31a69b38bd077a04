"""Kinds of polygon, and their special lines."""

from __future__ import annotations

from functools import partial
from itertools import pairwise

from ....cdl import Call, Node, Points, Symbol, canonical, parse_statement
from ... import directions
from ...outlines import corners_of, the_polygon
from ...unresolved import Unresolved
from ..forms import letters, name_of, term
from .context import Context, follows, meaning, thing, thing_of_form
from .lines import bisects_outer, lies_on


@meaning("Kind")
def kind(context: Context, polygon: Node, kind: Node) -> None:
    """A polygon of a kind whose special corner or sides are not named."""
    corners = letters(polygon)
    turns = ["".join(corners[i:] + corners[:i]) for i in range(len(corners))]
    readings: dict[Node, Call] = {}
    for reading in (parse_statement(f"{kind}({turn})") for turn in turns):
        readings.setdefault(canonical(reading), reading)
    context.facts.append(tuple(readings.values()))


@meaning("Cevian")
def cevian(context: Context, line: Node, kind: Node, *triangle: Node) -> None:
    """A median, altitude or bisector of a triangle, from whichever of its ends is a corner."""
    if kind == Symbol("Altitude") and context.refs.has_ground and not context.refs.polygons:
        return  # "the height AB" of something that stands there
    if kind == Symbol("Bisector") and not triangle and {len(polygon) for polygon in context.refs.polygons} == {4}:
        (vertex,) = set(letters(line)) & set(context.refs.polygons[0])
        context.state(term("Bisects", line, term("Corner", vertex)))
        return
    corners = letters(triangle[0]) if triangle else context.refs.the_polygon(3, letters(line))
    top, foot = sorted(letters(line), key=lambda p: p not in corners)
    if top not in corners or len(corners) != 3 or (foot in corners and kind != Symbol("Altitude")):
        raise Unresolved
    b, c = (corners * 2)[corners.index(top) + 1 :][:2]
    context.about(line)
    if kind == Symbol("Outer"):
        bisects_outer(context, line, Symbol(b + top + c))
    elif kind == Symbol("Halving"):
        context.say(f"IsPerpendicularBisectorOfLine({top}{foot},{b}{c})")
    elif kind == Symbol("Bisector"):
        context.say(f"IsBisectorOfAngle({top}{foot},{c}{top}{b})")
        if not context.refs.placed(foot):  # where it is drawn, it may stop short of the side
            lies_on(context, Symbol(foot), Symbol(b + c))
    else:
        context.say(f"Is{kind}OfTriangle({top}{foot},{top}{b}{c})")


@meaning("CevianTo")
def onto(context: Context, line: Node, kind: Node, side: Node) -> None:
    """The median or altitude to a side. Its foot is named last, unless that is a corner."""
    corners = {p for polygon in context.refs.polygons[:1] for p in polygon}
    top, foot = sorted(letters(line), key=lambda p: (context.refs.in_line(p, *letters(side)), p not in corners))
    context.about(line)
    context.say(f"Is{kind}OfTriangle({top}{foot},{top}{name_of(side)})")


@meaning("SideMidpoint")
def side_middle(context: Context, point: Node, polygon: Node) -> None:
    """The midpoint of whichever side a point is drawn on."""
    ((a, b),) = _sides_with(context, name_of(point), letters(polygon))
    context.say(f"IsMidpointOfLine({name_of(point)},{a}{b})")


def _sides_with(context: Context, p: str, corners: Points) -> list[tuple[str, str]]:
    return [side for side in pairwise(corners[-1:] + corners) if context.refs.in_line(p, *side)]


@meaning("Regular")
def regular(context: Context, polygon: Node) -> None:
    context.add(term("RegularPolygon", polygon))


@meaning("IsPart")
def is_part(context: Context, side: Node, part: Node) -> None:
    """A hypotenuse, leg or base tells which corner or sides of its polygon are the special ones."""
    context.later(partial(_settle_part, pair=letters(side), part=str(part)))


def _settle_part(context: Context, pair: Points, part: str) -> None:
    having = [p for p in context.refs.polygons if set(pair) < set(p)]
    special = [p for p in having if kinds_of(context, p)] or (having if part == "Hypotenuse" else [])
    if len(special) != 1:
        return
    corners, (a, b) = special[0], pair
    if context.refs.placed(*corners) and len(corners) == 3 and part != "Hypotenuse":
        return  # the picture shows which corner is the special one
    kinds, others = kinds_of(context, corners), [p for p in corners if p not in pair]
    if len(corners) == 3 and part == "Hypotenuse":
        context.say(f"Equal(MeasureOfAngle({a}{others[0]}{b}),90)")
    elif kinds == {"RightTriangle"} and part == "Leg":
        context.say(f"RightTriangle({others[0]}{a}{b})", f"RightTriangle({a}{b}{others[0]})")
    elif kinds == {"IsoscelesTriangle"}:
        apexes = others if part == "Base" else pair
        context.say(*(f"Equal({','.join(apex + p for p in corners if p != apex)})" for apex in apexes))
    elif any("Trapezoid" in kind for kind in kinds) and abs(corners.index(a) - corners.index(b)) != 2:
        p, q, r, s = (
            corners
            if (set(pair) in ({*corners[:2]}, {*corners[2:]})) == (part == "Base")
            else corners[1:] + corners[:1]
        )
        context.say(f"ParallelBetweenLine({p}{q},{s}{r})")


@thing("OnlyPolygon")
def only_polygon(context: Context, count: Node, *of_kind: Node) -> Node:
    """The only polygon with so many corners that the question names, or else the picture's, or a new one."""
    refs, wanted = context.refs, "".join(map(str, of_kind))
    named = [p for p in refs.polygons if len(p) == int(str(count))]
    filled = corners_of(refs.figure, refs.drawn.shaded)
    if named and len(filled) == len(named[0]) and set(filled) != set(named[0]):
        raise Unresolved  # it may be the shaded one
    if named or refs.at:
        (corners,) = named or [the_polygon(refs.drawn, int(str(count)), wanted)]
    elif refs.lettered:
        raise Unresolved
    else:  # any corner may be the special one
        corners = tuple(context.invent_point() for _ in range(int(str(count))))
        context.say(f"{wanted or 'Polygon'}({''.join(corners)})")
    refs.polygons += [corners] * (not named)
    kinds = kinds_of(context, corners)
    if wanted and not kinds:
        kind(context, Symbol("".join(corners)), Symbol(wanted))
    elif wanted and not any(wanted in each for each in kinds):
        raise Unresolved  # "the square" is not the rectangle that was named
    return Symbol("".join(corners))


def kinds_of(context: Context, corners: Points) -> set[str]:
    """What a polygon has been said to be."""
    statements = [
        s for fact in context.facts for s in fact if s.name not in ("Polygon", "Convex", "AcuteTriangle", "Collinear")
    ]
    return {s.name for s in statements if len(s.args) == len(s.words) == 1 and set(s.words[0]) == set(corners)}


def _has_bases(corners: Points, stated: set[Call]) -> bool:
    name, opposite = "".join(corners), "".join(corners[2:] + corners[:2])
    kinds = [parse_statement(f"{kind}Trapezoid({p})") for kind in ("", "Isosceles", "Right") for p in (name, opposite)]
    return follows(kinds[0], stated) or any(canonical(kind) in stated for kind in kinds)


def on_its_base(context: Context, corners: Points) -> Points:
    """A quadrilateral named so that its second side is one of the two that are said or drawn parallel; or none."""
    stated = {canonical(fact[0]) for fact in context.facts if len(fact) == 1}
    turns = [turn for turn in (corners, corners[1:] + corners[:1]) if _has_bases(turn, stated)]
    if len(turns) == 1:
        return turns[0]
    if context.refs.placed(*corners):
        ways = [directions.way(context.refs.at, side) for side in pairwise(corners + corners[:1])]
        first, second = (directions.askew(ways[i], ways[i + 2]) < directions.SAME_WAY for i in (0, 1))
        if first != second:
            return corners if second else corners[1:] + corners[:1]
    return ()


@meaning("Midsegment")
def midsegment(context: Context, line: Node, polygon: Node) -> None:
    """It joins the midpoints of the sides that it is drawn between, or else of any two that it may."""
    corners, pair = letters(polygon), letters(line)
    context.about(line)
    if all(len(_sides_with(context, p, corners)) == 1 for p in pair):
        for p in pair:
            side_middle(context, Symbol(p), polygon)
        return
    shape = "Triangle" if len(corners) == 3 else "Quadrilateral"
    turns = ["".join(corners[i:] + corners[:i]) for i in range(3 if len(corners) == 3 else 2)]
    if len(corners) == 4 and (trapezoid := on_its_base(context, corners)):
        turns = ["".join(trapezoid)]
    context.say(*(f"IsMidsegmentOf{shape}({''.join(ends)},{turn})" for ends in (pair, pair[::-1]) for turn in turns))


@meaning("Base")
def base(context: Context, side: Node, triangle: Node, of_kind: Node) -> None:
    """The hypotenuse of a right triangle, or the base of an isosceles one."""
    (a, b), (top,) = letters(side), set(letters(triangle)) - set(letters(side))
    context.say(f"RightTriangle({a}{top}{b})" if of_kind == Symbol("Right") else f"IsoscelesTriangle({top}{a}{b})")


@thing_of_form("OfThe")
def of_the(context: Context, polygon: Node, measure: Node) -> Node:
    """A measure of "the polygon", after the words that say which that is."""
    corners = letters(context.namer.named(polygon))
    if set(context.refs.polygons) != {corners}:
        raise Unresolved
    return context.namer.named(measure)


@thing("TheOutline")
def the_outline(context: Context) -> Node:
    """The first polygon that the question names, or else the picture's."""
    return Symbol("".join(context.refs.polygons[0] if context.refs.polygons else the_polygon(context.refs.drawn)))
