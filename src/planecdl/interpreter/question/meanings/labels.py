"""What a question says of the picture's own labels: "the missing side", "the two angles are supplementary"."""

from __future__ import annotations

from itertools import pairwise

from ....answers.values import evaluate, same
from ....cdl import Call, Node, Symbol, call, canonical
from ....cdl.syntax import walk
from ... import directions
from ...outlines import regions_of, the_polygon
from ...quantities import is_quantity, quantities_in
from ...unresolved import Unresolved
from ..forms import head, term
from .context import Context, meaning, thing

_QUANTITIES = {"Edge": ("LengthOfLine", "Distance", "DiameterOfCircle", "LengthOfArc"), "Turn": ("MeasureOf",)}


@thing("TheUnknown")
def the_unknown(context: Context, *sort: Node) -> Node:
    """The only `Edge` or `Turn` that the picture labels with an unknown or "?"; or, as `Letter`, the only unknown."""
    picture = context.refs.drawn
    labelled = {
        fact.args[0]: unknowns
        for fact in picture.facts
        if fact.name == "Equal"
        if (unknowns := {n for n in quantities_in(fact.args[1]) if isinstance(n, Symbol)})
    }
    labelled |= {
        call("MeasureOfAngle", a): {Symbol(name)} for name, a in picture.angles.items() if not name.isdecimal()
    }
    if sort == (Symbol("Letter"),):
        found = list(set[Node]().union(*labelled.values()))
    else:
        names = _QUANTITIES[str(sort[0])] if sort else ""
        found = [measure for measure in labelled if head(measure).startswith(names)]
        found = found if labelled or not sort else _unlabelled(context, str(sort[0]))
    if len(found) != 1 or picture.unread:
        raise Unresolved
    return found[0]


def _unlabelled(context: Context, sort: str) -> list[Node]:
    """The angles that are marked and have no value; or else those sides or angles of a lone polygon that have none."""
    picture = context.refs.drawn
    if sort == "Turn" and picture.marked:
        return [call("MeasureOfAngle", angle) for angle in picture.marked]
    corners = the_polygon(picture)
    if len(picture.figure.lines) != len(corners) or picture.figure.circles:
        return []
    known = [node for fact in picture.facts for node in walk(fact) if isinstance(node, Call) and is_quantity(node)]
    if sort == "Edge":
        given = [set(node.words[0]) for node in known if node.name == "LengthOfLine"]
        return [call("LengthOfLine", side) for side in pairwise(corners + corners[:1]) if set(side) not in given]
    vertices = {node.words[0][1] for node in known if node.name == "MeasureOfAngle"}
    vertices |= {fact.words[0][1] for fact in picture.facts if fact.name == "PerpendicularBetweenLine"}
    ring = corners * 2
    return [call("MeasureOfAngle", ring[i : i + 3]) for i in range(len(corners)) if ring[i + 1] not in vertices]


@thing("InStory")
def in_story(context: Context, sort: Node) -> Node:
    """The height, distance or angle that a story asks for, where its picture is one triangle and lacks only that.

    With anything more in the picture, such as an observer's height, the label may be only a part of what is asked.
    One more line may show the level, for an angle of depression.
    """
    figure, at = context.refs.figure, context.refs.at
    (face,) = regions_of(figure)
    if len(face.words) != 3 or len(figure.lines) > 4 or figure.circles or context.refs.drawn.unread:
        raise Unresolved
    if sort != Symbol("Upright"):
        return the_unknown(context, sort)
    (side,) = (line for line in face.words if directions.plumb(at, line))
    context.assume(f"The height is taken to be {''.join(side)}, the side that is drawn upright.")
    return call("LengthOfLine", side)


@meaning("Pictured")
def pictured(context: Context, amount: Node) -> None:
    """An amount that no rule reads adds nothing, if the picture has it as a label."""
    labels = [fact.args[1] for fact in context.refs.drawn.facts if fact.name == "Equal"]
    if quantities_in(amount):
        found = canonical(context.checked(term("Value", amount))) in [canonical(term("Value", n)) for n in labels]
    else:
        values = [evaluate(str(label)) for label in labels if not quantities_in(label)]
        found = any(value is not None and same(value, evaluate(str(amount)) or 0) for value in values)
    if not found:
        raise Unresolved


@meaning("LabelledSum")
def labelled_sum(context: Context, total: Node) -> None:
    """That the picture's only two labelled angles add up to so many degrees."""
    picture = context.refs.drawn
    angles = [fact.args[0] for fact in picture.facts if fact.name == "Equal" and head(fact.args[0]) == "MeasureOfAngle"]
    one, other = dict.fromkeys([*angles, *(call("MeasureOfAngle", angle) for angle in picture.angles.values())])
    context.add(term("Equal", term("Add", one, other), total))
