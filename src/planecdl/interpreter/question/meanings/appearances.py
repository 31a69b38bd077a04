"""What a question says of things that only the picture picks out: "segments that appear tangent are tangent"."""

from __future__ import annotations

from itertools import combinations, pairwise

import numpy as np

from ....cdl import Call, Node, Points, Symbol
from ....geometry.figure import Figure
from .. import looks
from ..drafts import Unresolved, head, letters, term
from ..outlines import corners_of, faces_of, outlines, the_polygon
from .ledger import Ledger, meaning, thing
from .polygons import paired, regular

_GRAZING = 15.0  # degrees
_EVEN = 0.07  # how far the sides and radii of a regular polygon stray from their mean
_CENTRAL = 0.15  # of the radius
_ALIKE = 0.15  # how far the corners of similar polygons stray, as a share of their spread


@meaning("Tangents")
def tangents(told: Ledger) -> None:
    figure = told.scene.figure
    for name, circle in figure.circles.items():
        for line in figure.lines:
            if len(shared := [p for p in line if p in circle.points]) == 1:
                (touch,) = shared
                if looks.askew(looks.way(figure.points, line), figure.points[touch] - circle.centre) > 90 - _GRAZING:
                    told.say(f"IsTangentOfCircle({line[-1] if line[0] == touch else line[0]}{touch},{name})")


@meaning("AllRegular")
def all_regular(told: Ledger) -> None:
    """Every polygon that looks regular is so, and the circles that it only touches are tangent to it."""
    figure = told.scene.figure
    for polygon in outlines(figure):
        if _looks_regular(figure, polygon):
            regular(told, Symbol("".join(polygon)))
            _centred(told, polygon)
    tangents(told)


@thing("TheRegular")
def the_regular(told: Ledger, *count: Node) -> Node:
    scene, corners = told.scene, int(str(count[0])) if count else None
    if named := [p for p in scene.polygons if corners in (None, len(p))]:
        (polygon,) = named
    elif corners and not scene.at:
        polygon = tuple(told.spare() for _ in range(corners))
    else:
        polygon = the_polygon(scene.drawn, corners, "Square")
    scene.polygons += [polygon] * (not named)
    regular(told, name := Symbol("".join(polygon)))
    if scene.placed(*polygon):
        _centred(told, polygon)
        tangents(told)
    return name


def _looks_regular(figure: Figure, polygon: Points) -> bool:
    corners = np.array([figure.points[p] for p in polygon])
    sizes = np.abs(corners - np.roll(corners, 1)), np.abs(corners - corners.mean())
    return all(np.abs(each / each.mean() - 1).max() < _EVEN for each in sizes)


def _centred(told: Ledger, polygon: Points) -> None:
    """A point in the middle of a regular polygon is its centre, and a line from there to mid-side its apothem."""
    at = told.scene.at
    middle = sum(at[p] for p in polygon) / len(polygon)
    near = _CENTRAL * abs(at[polygon[0]] - middle)
    for centre in (p for p in at if abs(at[p] - middle) < near):
        for corner in polygon[1:3]:
            told.say(f"Equal({centre}{polygon[0]},{centre}{corner})")
        for a, b in pairwise(polygon[-1:] + polygon):
            for foot in (p for p in at if abs(at[p] - (at[a] + at[b]) / 2) < near):
                if told.scene.in_line(a, foot, b) and told.scene.in_line(centre, foot):
                    told.say(f"IsMidpointOfLine({foot},{a}{b})")


@meaning("ThePair")
def the_pair(told: Ledger, likeness: Node) -> None:
    """The two polygons of a picture are similar or congruent."""
    figure = told.scene.figure
    found = outlines(figure)
    if len(found) == 1:  # one lies within the other
        found += [inner for face in faces_of(figure) if len(inner := corners_of(figure, [face])) == len(found[0])]
    if len(found) != 2 or set(found[0]) == set(found[1]):
        raise Unresolved
    alike(told, likeness, *(Symbol("".join(polygon)) for polygon in found))


@thing("TheOther")
def the_other(told: Ledger) -> Node:
    """Of two polygons, the one whose area the picture does not give."""
    areas = [node for fact in told.scene.drawn.facts for node in fact.args if head(node).startswith("AreaOf")]
    given = [{p for word in area.words for p in word} for area in areas if isinstance(area, Call)]
    _, other = sorted(outlines(told.scene.figure), key=lambda polygon: set(polygon) not in given)
    if len(given) != 1 or given[0] == set(other):
        raise Unresolved
    return Symbol("".join(other))


@meaning("Alike")
def alike(told: Ledger, likeness: Node, one: Node, other: Node) -> None:
    """Two polygons are similar or congruent, and the picture shows which corners correspond."""
    these, those = letters(one), letters(other)
    if len(these) != len(those) or not told.scene.placed(*these, *those):
        paired(told, likeness, one, other)
        return
    turns = [way[i:] + way[:i] for way in (those, those[::-1]) for i in range(len(those))]
    errors = {turn: _unlikeness(told.scene.at, these, turn) for turn in turns}
    best = sorted((turn for turn in turns if errors[turn] < min(errors.values()) + _ALIKE / 3), key=errors.__getitem__)
    # Where one lies in a corner of the other, that corner is its own partner.
    best = [turn for turn in best if all(p == q for p, q in zip(these, turn, strict=True) if p in turn)] or best
    if len(these) < 5:
        shape = "Triangle" if len(these) == 3 else "Quadrilateral"
        told.say(*(f"{likeness}Between{shape}({''.join(these)},{''.join(turn)})" for turn in best))
    elif len(best) == 1 and errors[best[0]] < _ALIKE:
        paired(told, likeness, one, Symbol("".join(best[0])))
    else:
        raise Unresolved


def _unlikeness(at: looks.At, these: Points, those: Points) -> float:
    first, second = (np.array([abs(at[a] - at[b]) for a, b in combinations(each, 2)]) for each in (these, those))
    return float(np.abs(first / first.mean() - second / second.mean()).max())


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


@thing("Ranked")
def ranked(told: Ledger, rank: Node) -> Node:
    """The larger or smaller of two circles."""
    circles = told.scene.figure.circles
    if len(circles) != 2 and (told.scene.at or told.scene.circles):
        raise Unresolved
    small, large = sorted(circles, key=lambda name: circles[name].radius) or ("O9", "O")
    return Symbol(large if rank == Symbol("Large") else small)


@meaning("Concentric")
def concentric(told: Ledger, *centre: Node) -> None:
    names = [str(ranked(told, Symbol(rank))) for rank in ("Large", "Small")]
    point = str(centre[0]) if centre else next((name for name in names if told.scene.at_centre(name)), "O9")
    for name in names:
        told.say(f"IsCentreOfCircle({point},{name})")


@meaning("Radii")
def radii(told: Ledger, *sizes: Node) -> None:
    for rank, size in zip(("Small", "Large"), sorted(sizes, key=lambda size: float(str(size))), strict=True):
        told.add(term("Equal", term("RadiusOfCircle", ranked(told, Symbol(rank))), size))
