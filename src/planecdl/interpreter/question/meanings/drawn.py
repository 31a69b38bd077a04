"""The shapes of a picture that the words describe and do not name, and their measures."""

from __future__ import annotations

from itertools import pairwise

from ....cdl import Node, Number, Symbol, call
from ... import looks
from ...precedence import overrule
from ...shapes import ROUND_KINDS, DrawnShape
from ...unresolved import Contradicted, Unresolved
from ..forms import term
from ..grounding import Group, NounPhrase, rectangle_side
from .as_drawn import grid_side, has_grid, square_corners
from .context import Context, meaning_of_form, thing, thing_of_form
from .labels import pictured

_OF_CIRCLE = {"Radius": "RadiusOfCircle", "Diameter": "DiameterOfCircle", "Area": "AreaOfCircle"}
_OF_SECTOR = {"Area": "AreaOfSector", "Perimeter": "PerimeterOfSector", "Arc": "LengthOfArc", "Angle": "MeasureOfArc"}
_OF_POLYGON = {"Area": "AreaOf", "Perimeter": "PerimeterOf", "Height": "HeightOf", "Angle": "Interior"}
_LIKE_BLOCKS = ("Rectangle", "Square")


def grounded(context: Context, form: Node) -> tuple[NounPhrase, Group]:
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
    _, (shape, *others) = grounded(context, term("Drawn", *modifiers))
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
    if phrase.kind == "Square" and has_grid(context) and phrase.words & {"Each", "Small", "Several"}:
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
        grounded(context, form)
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


@meaning_of_form("SameMeasure")
def same_measure(context: Context, measure: Node, form: Node) -> None:
    phrase, group = grounded(context, form)
    for pair in pairwise(_measure(context, phrase.kind, shape, str(measure)) for shape in group):
        context.add(term("Equal", *pair))


@thing_of_form("Measured")
def measured(context: Context, measure: Node, form: Node) -> Node:
    """A measure of one shape, of each of several that are alike, or their total."""
    phrase, group = grounded(context, form)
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


@thing_of_form("CentresApart")
def centres_apart(context: Context, form: Node) -> Node:
    one, other = grounded(context, form)[1]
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
