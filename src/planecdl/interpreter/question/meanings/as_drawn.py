"""Words such as "parallel" and "midpoint" that say what kind of fact holds, and leave it to the drawing where."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from ....cdl import Call, Node, Number
from ....cdl.syntax import walk
from ....geometry.diagram import GRID_SIDE
from ... import looks
from ...outlines import the_polygon
from ...shapes import DrawnShape
from ...unresolved import Contradicted, Unresolved
from ..forms import letters, term
from ..grounding import filled
from .context import Context, meaning, meaning_of_form
from .regions import measure_of_faces


def take_as_drawn(context: Context, facts: Iterable[Call], sentence: str) -> None:
    for fact in facts:
        context.facts.append((fact,))
        context.assume(sentence)


@meaning("SquareCorners")
def square_corners(context: Context) -> None:
    drawing = context.grounding.drawing
    facts = [*looks.level_and_upright(drawing), *looks.in_line(drawing)]
    take_as_drawn(context, facts, "The lines that are drawn level and upright are taken to be so.")


@meaning("RightAngles")
def right_angles(context: Context) -> None:
    drawing = context.grounding.drawing
    take_as_drawn(context, looks.right_angles(drawing), "The right angles are taken to be those that are drawn so.")


@meaning("LinesParallel")
def lines_parallel(context: Context) -> None:
    facts = looks.parallels(context.grounding.drawing)
    take_as_drawn(context, facts, "The parallel lines are taken to be those that are drawn so.")


@meaning("Midpoints")
def midpoints(context: Context) -> None:
    polygons = [
        *context.refs.polygons,
        *(shape.corners for shape in context.grounding.all_shapes() if not shape.circle),
    ]
    sides = [side for corners in polygons if context.refs.placed(*corners) for side in pairwise(corners + corners[:1])]
    facts = looks.midpoints(context.grounding.drawing, sides)
    take_as_drawn(context, facts, "The midpoints are taken to be the points that are drawn halfway along a line.")


@meaning("Evenly")
def evenly(context: Context) -> None:
    facts = looks.even_steps(context.grounding.drawing)
    take_as_drawn(context, facts, "A line or circle that is drawn in equal pieces is taken to be so divided.")


@meaning("EqualParts")
def equal_parts(context: Context, *count: Node) -> None:
    """That all the faces have one area, if they are as many as the words say, and look so."""
    drawing = context.grounding.drawing
    areas = [measure_of_faces(context, [face], "AreaOf") for face in drawing.faces]
    if any(len(areas) != int(str(each)) for each in count) or not drawing.faces_look_equal():
        raise Unresolved
    take_as_drawn(context, (term("Equal", *pair) for pair in pairwise(areas)), "The equal parts are all the faces.")


@meaning_of_form("FilledAlike")
def filled_alike(context: Context, fill: Node, *count: Node) -> None:
    """That the faces of one fill have one area."""
    faces = filled(context.grounding.drawing, str(fill))
    if len(faces) < 2 or any(len(faces) != int(str(each)) for each in count):
        raise Unresolved
    for one, other in pairwise(measure_of_faces(context, [face], "AreaOf") for face in faces):
        context.add(term("Equal", one, other))


@meaning("EqualSides")
def equal_sides(context: Context, *polygon: Node) -> None:
    corners = letters(polygon[0]) if polygon else the_polygon(context.refs.drawn)
    for one, other in pairwise(pairwise(corners + corners[:1])):
        context.facts.append((looks.equal("LengthOfLine", one, other),))


@meaning("Centres")
def centres(context: Context) -> None:
    polygons = [shape for shape in context.grounding.all_shapes() if not shape.circle]
    facts = looks.centres(context.grounding.drawing, polygons)
    take_as_drawn(context, facts, "The centres are taken to be where they are drawn.")


@meaning("EqualCircles")
def equal_circles(context: Context) -> None:
    drawing = context.grounding.drawing
    groups = drawing.by_size([DrawnShape((), name) for name in drawing.figure.circles])
    facts = (fact for group in groups for pair in pairwise(group) for fact in looks.congruent(drawing, *pair))
    take_as_drawn(context, facts, "Circles and arcs that are drawn with the same radius are taken to have it.")


@meaning("Proportions")
def proportions(context: Context) -> None:
    drawing = context.grounding.drawing
    facts = [*looks.level_and_upright(drawing), *looks.simple_ratios(drawing)]
    take_as_drawn(context, facts, "A line that is drawn divided in halves, thirds or the like is taken to be.")


@meaning("Symmetric")
def symmetric(context: Context) -> None:
    facts = looks.symmetry(context.grounding.drawing)
    take_as_drawn(context, facts, "The figure is taken to be symmetric in the way that it is drawn.")


@meaning("Removed")
def removed(context: Context) -> None:
    """Something is cut out, and the picture must show that it is: it is more than a plain shape."""
    if context.grounding.drawing.is_lone:
        raise Contradicted
    square_corners(context)


def has_grid(context: Context) -> bool:
    return any(GRID_SIDE in walk(fact) for fact in context.refs.drawn.facts)


@meaning("GridSide")
def grid_side(context: Context, amount: Node) -> None:
    if not has_grid(context):
        raise Unresolved
    context.add(term("Equal", GRID_SIDE, amount))


@meaning("OnGrid")
@meaning("AreasShown")
def told_to_reader(context: Context) -> None:
    """`Question.labels` has passed this on to the diagram reader."""


@meaning("InUnit")
def in_unit(context: Context, unit: Node) -> None:
    context.namer.units.given(Number("1"), str(unit), 1)
