"""Regions of a picture that the words describe: the grey parts, an overlap, a frame, what is left."""

from __future__ import annotations

from itertools import pairwise

from ....cdl import Node, Symbol, call
from ....geometry.faces import outline
from ...directions import signed_area
from ...outlines import pieces
from ...unresolved import Unresolved
from ..forms import head, letters, term
from ..grounding import filled
from .context import Context, thing, thing_of_form
from .drawn import grounded
from .regions import measure_of_faces


@thing_of_form("Filled")
def filled_part(context: Context, measure: Node, fill: Node, *within: Node) -> Node:
    """The area or perimeter of all the faces of one fill, or of those within some shapes."""
    drawing = context.grounding.drawing
    faces = filled(drawing, str(fill)) if drawing.drawn.shaded else []
    for form in within:
        inner = {face for shape in grounded(context, form)[1] for face in drawing.faces_in(shape)}
        faces = [face for face in faces if face in inner]
    return measure_of_faces(context, faces, f"{measure}Of")


@thing("Whole")
def whole(context: Context, measure: Node) -> Node:
    """All that is drawn, filled or not."""
    return measure_of_faces(context, list(context.grounding.drawing.faces), str(measure))


@thing("OfThing")
def of_thing(context: Context, measure: Node) -> Node:
    """An object is all that is drawn, unless the drawing has parts of which only some may be the object."""
    drawing = context.grounding.drawing
    is_even = len(drawing.drawn.shaded) in (0, len(drawing.faces)) and len(set(drawing.drawn.colours.values())) < 2
    if not is_even or len(pieces(drawing.faces)) > 1:
        raise Unresolved
    return context.namer.named(term("TheFigure", measure))


@thing("Leftover")
def leftover(context: Context, measure: Node) -> Node:
    """What is left once something is cut out: the shaded part, or the only face."""
    drawing = context.grounding.drawing
    faces = drawing.drawn.shaded or list(drawing.faces)
    sizes = {face: abs(signed_area(outline(face, drawing.figure))) for face in drawing.faces}
    if max(sizes, key=sizes.__getitem__, default=None) not in faces or (len(faces) > 1 and not drawing.drawn.shaded):
        raise Unresolved
    return measure_of_faces(context, faces, str(measure))


@thing_of_form("Overlap")
def overlap(context: Context, measure: Node, *form: Node) -> Node:
    """What two shapes have in common: those of a phrase, or else the only two that the question speaks of."""
    grounding = context.grounding
    one, other = grounded(context, form[0])[1] if form else dict.fromkeys(grounding.all_shapes())
    faces = [face for face in grounding.drawing.faces_in(one) if face in grounding.drawing.faces_in(other)]
    return measure_of_faces(context, faces, str(measure))


@thing("Border")
def border(context: Context, measure: Node) -> Node:
    """A path or a frame: the face that has all the rest of the figure inside it."""
    drawing = context.grounding.drawing
    groups = pieces(drawing.faces)
    (face, *beside) = max(groups, key=lambda group: abs(signed_area(outline(group[0], drawing.figure))))
    area = measure_of_faces(context, [face], str(measure))
    if len(groups) != 2 or beside or head(area) != "Sub" or drawing.drawn.shaded not in ((), (face,)):
        raise Unresolved
    return area


@thing("Bounded")
def bounded(context: Context, measure: Node, path: Node) -> Node:
    """A figure that is named by its corners has an arc for a side, where one is drawn and no segment is."""
    corners, figure = letters(path), context.refs.figure
    if not context.refs.placed(*corners):
        raise Unresolved
    arcs = {frozenset(arc): (name, *arc) for name, circle in figure.circles.items() for arc in circle.arcs}
    edges = [
        side if context.refs.in_line(*side) else arcs.get(frozenset(side), side)
        for side in pairwise(corners + corners[:1])
    ]
    if figure.circles and any(len(edge) == 2 and not context.refs.in_line(*edge) for edge in edges):
        raise Unresolved
    if measure == Symbol("AreaOf"):
        return call("AreaOfShape", *edges)
    return term("Add", *(call("LengthOfArc" if edge[2:] else "LengthOfLine", edge) for edge in edges))
