"""The shapes of a picture that the words describe and do not name, their measures, and how they lie."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from ....cdl import Call, Node, Number, Symbol, call
from ....cdl.syntax import walk
from ....geometry.diagram import GRID_SIDE
from ....geometry.faces import outline
from ... import looks
from ...directions import signed_area
from ...outlines import pieces, the_polygon
from ...precedence import overrule
from ...shapes import ROUND_KINDS, DrawnShape
from ...unresolved import Contradicted, Unresolved
from ..forms import head, letters, term
from ..grounding import Group, NounPhrase, filled, rectangle_side
from .context import Context, meaning, meaning_of_form, thing, thing_of_form
from .labels import pictured
from .regions import measure_of_faces

_OF_CIRCLE = {"Radius": "RadiusOfCircle", "Diameter": "DiameterOfCircle", "Area": "AreaOfCircle"}
_OF_SECTOR = {"Area": "AreaOfSector", "Perimeter": "PerimeterOfSector", "Arc": "LengthOfArc", "Angle": "MeasureOfArc"}
_OF_POLYGON = {"Area": "AreaOf", "Perimeter": "PerimeterOf", "Height": "HeightOf", "Angle": "Interior"}
_LIKE_BLOCKS = ("Rectangle", "Square")


def take_as_drawn(context: Context, facts: Iterable[Call], sentence: str) -> None:
    for fact in facts:
        context.facts.append((fact,))
        context.assume(sentence)


def _grounded(context: Context, form: Node) -> tuple[NounPhrase, Group]:
    """The shapes of a phrase. All that it says of them is stated."""
    phrase = NounPhrase.of(form, context.grounding.drawing)
    group = context.grounding.shapes(phrase)
    _state_kind(context, phrase, group)
    for size in phrase.sizes:
        if size.measure in ("Area", "Perimeter") and len(group) > len(size.amounts) and _is_collective(phrase):
            raise Unresolved
        if not (pairs := context.grounding.paired(size, group)):
            raise Unresolved
        for shape, amount in pairs:
            context.add(term("Equal", _measure(context, phrase.kind, shape, size.measure), context.namer.named(amount)))
            if overrule(context.refs.drawn.facts, context.facts[-1])[1]:
                raise Contradicted  # the words are about another shape than the one that is drawn
    for one, other in pairwise(group) if "Alike" in phrase.words else ():
        context.facts += [(fact,) for fact in looks.congruent(context.grounding.drawing, one, other)]
    return phrase, group


def _is_collective(phrase: NounPhrase) -> bool:
    """Whether the words leave open, as "the squares have an area of 8" does, if each has it or all together."""
    return "Predicated" in phrase.words and "Each" not in phrase.words


def _state_kind(context: Context, phrase: NounPhrase, group: Group) -> None:
    drawing = context.grounding.drawing
    for shape in group:
        if not shape.circle:
            fact = drawing.likeness(shape.corners, phrase.kind)[1]
        elif phrase.kind == "Semicircle":
            fact = call("IsDiameterOfCircle", shape.corners, (shape.circle,))
        else:
            quarter = term("Equal", call("MeasureOfArc", (shape.circle, *shape.corners)), Number("90"))
            fact = quarter if phrase.kind == "Quadrant" else None
        context.facts += [(fact,)] if fact else []
    for name, shape in zip(phrase.names, group, strict=False) if phrase.kind in ROUND_KINDS else ():
        if len(name) < 3 and context.refs.placed(*name):
            kind = "IsDiameterOfCircle" if name[1:] else "IsCentreOfCircle"
            context.facts.append((call(kind, name, (shape.circle,)),))
    if group and not phrase.names:
        names = ", ".join(
            ("arc " * bool(s.corners) if s.circle else "") + ("".join(s.corners) or s.circle) for s in group
        )
        context.assume(f"The {_in_words(phrase.kind)}{'s are' if group[1:] else ' is'} taken to be {names}, as drawn.")


def _in_words(kind: str) -> str:
    if kind[-1].isdigit():
        return "regular polygon" if kind.startswith("Regular") else "polygon"
    return "".join(f" {letter}".lower() if letter.isupper() else letter for letter in kind).strip()


@thing_of_form("Drawn")
def drawn(context: Context, *modifiers: Node) -> Node:
    _, (shape, *others) = _grounded(context, term("Drawn", *modifiers))
    if others:
        raise Unresolved
    return Symbol(shape.circle or shape.name)


@meaning_of_form("Has")
def has(context: Context, *said: Node) -> None:
    shows(context, term("Has", *said))


@meaning_of_form("Alike")
def alike(context: Context, form: Node) -> None:
    shows(context, term("Alike", form))


@meaning_of_form("Shows")
def shows(context: Context, form: Node) -> None:
    """That the picture has some shapes. The parts of a compound shape need not be drawn in full."""
    phrase, grounding = NounPhrase.of(form, context.grounding.drawing), context.grounding
    drawing = grounding.drawing
    if phrase.kind == "Square" and _has_grid(context) and phrase.words & {"Each", "Small", "Several"}:
        for size in phrase.sizes:
            amount = context.namer.named(size.amounts[0])
            side = {
                "Area": term("Sqrt", amount),
                "Perimeter": term("Div", amount, Number("4")),
                "Diagonal": term("Div", amount, term("Sqrt", Number("2"))),
            }
            grid_side(context, side.get(size.measure, amount))
        return
    try:
        _grounded(context, form)
    except Contradicted:
        raise
    except Unresolved:
        for amount in (amount for size in phrase.sizes for amount in size.amounts):
            pictured(context, context.namer.named(amount))  # the picture says where it belongs
        says_more = phrase.count or "Other" in phrase.words
        if (phrase.kind in ROUND_KINDS and not drawing.figure.circles) or (drawing.is_lone and says_more):
            raise Contradicted from None
        _state_kind(context, phrase, grounding.unclaimed(phrase))
    is_compound = len(drawing.figure.lines) > 4 or drawing.arcs
    if phrase.kind in _LIKE_BLOCKS and is_compound and not _covers_figure(context, phrase):
        square_corners(context)


def _covers_figure(context: Context, phrase: NounPhrase) -> bool:
    """Whether the phrase is about one shape that is drawn whole, so that it says nothing of any other corner."""
    try:
        return len(context.grounding.shapes(phrase)) == 1 and not phrase.is_plural
    except Unresolved:
        return False


def _has_grid(context: Context) -> bool:
    return any(GRID_SIDE in walk(fact) for fact in context.refs.drawn.facts)


@meaning("GridSide")
def grid_side(context: Context, amount: Node) -> None:
    if not _has_grid(context):
        raise Unresolved
    context.add(term("Equal", GRID_SIDE, amount))


@thing_of_form("Measured")
def measured(context: Context, measure: Node, form: Node) -> Node:
    """A measure of one shape, of each of several that are alike, or their total."""
    phrase, group = _grounded(context, form)
    values = [_measure(context, phrase.kind, shape, str(measure)) for shape in group]
    is_filled = "Each" not in phrase.words and not phrase.words.isdisjoint({"Shaded", "Grey", "Black", "White"})
    if len(values) > 1 and ("Total" in phrase.words or (is_filled and measure == Symbol("Area"))):
        return term("Add", *values)
    if len(values) > 1 and "Each" not in phrase.words and str(measure) in ("Area", "Perimeter"):
        raise Unresolved  # of each, or of all?
    if "Alike" not in phrase.words and len(context.grounding.drawing.by_size(group)) > 1:
        raise Unresolved
    return values[0]


def _measure(context: Context, kind: str, shape: DrawnShape, measure: str) -> Node:
    name, named = shape.name, context.namer.named
    if shape.circle:
        table = _OF_CIRCLE | ({"Perimeter": "PerimeterOfCircle"} if not shape.corners else _OF_SECTOR)
        if measure not in table:
            raise Unresolved
        return term(table[measure], shape.circle if table[measure].endswith("Circle") else name)
    if kind in _LIKE_BLOCKS and measure in ("Length", "Width", "Base", "Height", "Across"):
        side = rectangle_side(context.grounding.drawing, shape, "Length" if kind == "Square" else measure)
        if not side:
            raise Unresolved
        return term("LengthOfLine", "".join(side))
    if measure == "Base":
        return named(term("TheAltitude", name, measure))
    if measure not in (*_OF_POLYGON, "Side", "Diagonal", "Hypotenuse"):
        raise Unresolved
    return named(term(_OF_POLYGON.get(measure, measure), name))


@thing_of_form("Filled")
def filled_part(context: Context, measure: Node, fill: Node, *within: Node) -> Node:
    """The area or perimeter of all the faces of one fill, or of those within some shapes."""
    drawing = context.grounding.drawing
    faces = filled(drawing, str(fill)) if drawing.drawn.shaded else []
    for form in within:
        inner = {face for shape in _grounded(context, form)[1] for face in drawing.faces_in(shape)}
        faces = [face for face in faces if face in inner]
    return measure_of_faces(context, faces, f"{measure}Of")


@thing("Whole")
def whole(context: Context, measure: Node) -> Node:
    """All that is drawn, filled or not."""
    return measure_of_faces(context, list(context.grounding.drawing.faces), str(measure))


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


@meaning("FilledAlike")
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


@meaning("Symmetric")
def symmetric(context: Context) -> None:
    facts = looks.symmetry(context.grounding.drawing)
    take_as_drawn(context, facts, "The figure is taken to be symmetric in the way that it is drawn.")


@meaning("OnGrid")
@meaning("AreasShown")
def told_to_reader(context: Context) -> None:
    """`Question.labels` has passed this on to the diagram reader."""


@meaning("InUnit")
def in_unit(context: Context, unit: Node) -> None:
    context.namer.units.given(Number("1"), str(unit), 1)


@meaning("Removed")
def removed(context: Context) -> None:
    """Something is cut out, and the picture must show that it is: it is more than a plain shape."""
    if context.grounding.drawing.is_lone:
        raise Contradicted
    square_corners(context)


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


@thing_of_form("CentresApart")
def centres_apart(context: Context, form: Node) -> Node:
    one, other = _grounded(context, form)[1]
    if not one.circle:
        raise Unresolved
    centres = [context.invent_point(f"centre of {shape.circle}") for shape in (one, other)]
    for centre, shape in zip(centres, (one, other), strict=True):
        context.say(f"IsCentreOfCircle({centre},{shape.circle})")
    return term("LengthOfLine", "".join(centres))


@thing("TheDrawnChord")
def the_drawn_chord(context: Context) -> Node:
    figure = context.refs.figure
    (circle,) = figure.circles.values()
    chords = [ends for line in figure.lines if len(ends := [p for p in line if p in circle.points]) == 2]
    (chord,) = (c for c in chords if context.grounding.drawing.distance(circle.centre, *c) > circle.radius / 10)
    return term("LengthOfLine", "".join(chord))


@thing_of_form("Overlap")
def overlap(context: Context, measure: Node, *form: Node) -> Node:
    """What two shapes have in common: those of a phrase, or else the only two that the question speaks of."""
    grounding = context.grounding
    one, other = _grounded(context, form[0])[1] if form else dict.fromkeys(grounding.all_shapes())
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
