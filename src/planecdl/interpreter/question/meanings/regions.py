"""The shaded region and "the figure": areas and perimeters made of a picture's faces."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

from ....cdl import Call, Node, Number, Points, Symbol, call
from ....geometry.faces import outline
from ....geometry.figure import Figure
from ... import directions
from ...outlines import boundary, corners_of, length_of, pieces, regions_of, the_polygon
from ...unresolved import Unresolved
from ..forms import invented, term
from .context import Context, meaning, thing

_PLAINLY = 60  # degrees, from a half turn
SECTOR_ANGLE = Symbol(invented("t"))  # of a sector that has neither letters nor a picture


@thing("Shaded")
def shaded(context: Context, measure: Node, *colour: Node) -> Node:
    drawn = context.refs.drawn
    faces = [face for face in drawn.shaded if all(drawn.colours.get(face) == str(each) for each in colour)]
    return measure_of_faces(context, faces, str(measure))


@meaning("ShadedPieces")
def shaded_pieces(context: Context, count: Node) -> None:
    """Where the words count more or fewer shaded regions than were seen, some of the shading was misread."""
    faces = context.refs.drawn.shaded
    if int(str(count)) not in (len(faces), len(pieces(faces))):
        raise Unresolved


@thing("Unshaded")
def unshaded(context: Context, measure: Node) -> Node:
    filled = [set(face.words) for face in context.refs.drawn.shaded]
    blank = [face for face in regions_of(context.refs.figure) if set(face.words) not in filled]
    return measure_of_faces(context, blank if filled else [], str(measure))


@thing("TheFigure")
def the_figure(context: Context, measure: Node) -> Node:
    """What is filled in, or else all that is drawn."""
    drawn = context.refs.drawn
    faces = drawn.shaded or regions_of(drawn.figure)
    if not drawn.shaded and (corners := corners_of(drawn.figure, faces)) and corners != the_polygon(drawn):
        raise Unresolved  # a part of it may be only an altitude's
    return measure_of_faces(context, faces, str(measure))


@thing("TheSector")
def the_sector(context: Context, measure: Node) -> Node:
    """The arc of the only sector that is filled in, or else of the only one that is drawn."""
    figure = context.refs.figure
    if not context.refs.at and not context.refs.lettered:
        return _bare_sector(context, str(measure))
    if context.refs.drawn.shaded:
        arcs = [edge for edge in boundary(context.refs.drawn.shaded) if len(edge) == 3]
    else:
        arcs = [(name, *arc) for name, circle in figure.circles.items() for arc in circle.arcs]
    starts, ends = ({(arc[0], arc[i]) for arc in arcs} for i in (1, 2))
    if len(starts - ends) != 1:
        raise Unresolved
    return term(str(measure), "".join((*(starts - ends).pop(), (ends - starts).pop()[1])))


def _bare_sector(context: Context, measure: str) -> Node:
    """With no picture and no letters, it is a share of the circle."""
    circle, degrees = context.refs.the_circle(), SECTOR_ANGLE
    if measure == "MeasureOfArc":
        return degrees
    whole = term("AreaOfCircle" if measure == "AreaOfSector" else "PerimeterOfCircle", circle)
    share = term("Div", term("Mul", whole, degrees), Number("360"))
    return term("Add", share, term("DiameterOfCircle", circle)) if measure == "PerimeterOfSector" else share


def measure_of_faces(context: Context, faces: Sequence[Call], measure: str) -> Node:
    """The `AreaOf` or the `PerimeterOf` some faces together, less what lies loose inside them."""
    if not faces:
        raise Unresolved
    holes = [hole for face in faces for hole in _holes(context.refs.figure, face)]
    for arc in (edge for face in faces for edge in face.words if len(edge) == 3):
        if len(context.refs.ring(arc[0])) == 2 and abs((sweep := _degrees(context.refs.figure, arc)) - 180) > _PLAINLY:
            ends = term("MeasureOfArc", "".join(arc)), Number("180")  # a right angle alone leaves the side open
            context.add(term("Less", *(ends if sweep < 180 else ends[::-1])))
    if measure == "PerimeterOf":
        return length_of(boundary([*faces, *holes]))
    area = _total([_area(context, face) for face in faces])
    return term("Sub", area, _total([_area(context, hole) for hole in holes])) if holes else area


def _degrees(figure: Figure, arc: Points) -> float:
    first, last = (figure.points[p] - figure.circles[arc[0]].centre for p in arc[1:])
    return math.degrees(cmath.phase(last * first.conjugate())) % 360


def _area(context: Context, face: Call) -> Node:
    if face.name == "Circle":
        return term("AreaOfCircle", *face.words[0])
    edges = face.words
    if len(edges) == 2 and edges[0][-2:] == edges[1][-2:]:  # a lune runs counter-clockwise along its outer arc
        edges = tuple(sorted(edges, key=lambda edge: -_bulge(context.refs.figure, edge)))
    context.faces_measured.add(call("AreaOfShape", *edges))
    return term("AreaOfShape", *map("".join, edges))


def _bulge(figure: Figure, edge: Points) -> float:
    """The area between an edge and its chord."""
    return abs(directions.signed_area(outline(call("Shape", edge, edge[:-3:-1]), figure))) if edge[2:] else 0


def _total(terms: Sequence[Node]) -> Node:
    return term("Add", *terms) if len(terms) > 1 else terms[0]


def _holes(figure: Figure, face: Call) -> list[Call]:
    """The faces that lie within a face and share no edge with it, such as a circle in a square."""
    rim = outline(face, figure)
    return [
        inner
        for piece in pieces(regions_of(figure))
        if all(set(face.words) != set(other.words) for other in piece)
        if all(_within(outline(other, figure), rim) for other in piece)
        for inner in piece
        if not any(_within(outline(inner, figure), between) for between in _inner_paths(figure, rim, piece))
    ]


def _inner_paths(figure: Figure, rim: Sequence[complex], but: Sequence[Call]) -> list[list[complex]]:
    return [path for face in regions_of(figure) if face not in but and _within(path := outline(face, figure), rim)]


def _within(path: Sequence[complex], rim: Sequence[complex]) -> bool:
    smaller = abs(directions.signed_area(path)) < 0.99 * abs(directions.signed_area(rim))
    return smaller and directions.encloses(rim, sum(path) / len(path))
