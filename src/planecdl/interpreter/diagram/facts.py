"""Says in CDL what a picture's values and marks say."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace
from itertools import pairwise

from ...cdl import Call, Name, Node, Number, Points, Symbol, call
from ...cdl.syntax import walk
from ...geometry.faces import outline
from ...geometry.figure import Figure
from ..conversion import converted
from ..directions import encloses
from ..orientation import oriented
from ..outlines import length_of, outlines, regions_of
from . import channels, tuning
from .assignment import Assignment
from .labels import Label
from .targets import Target, opening
from .values import Value, in_degrees, value_of


def stated(
    assignments: Sequence[Assignment], captions: Sequence[Label], figure: Figure, tips: Set[str]
) -> tuple[list[Call], str | None]:
    """Return the facts that the labels state, and the unit of their lengths: the commonest one that is written.

    `captions` are the texts for which `is_caption` holds, and `tips` the ends of lines that are to be no points.
    """
    valued = [
        _valued(each.target, value, figure)
        for each in assignments
        if not each.is_name and (value := value_of(each.label.text))
    ]
    valued += filter(None, (caption(label, figure) for label in captions))
    units = Counter(value.unit for _, value in valued if value.unit)
    unit = max(units, key=units.__getitem__, default=None)
    facts = [
        _equal(measure, converted(value.amount, value.unit, unit, value.power) if value.unit and unit else value.amount)
        for measure, value in valued
    ]
    return list(dict.fromkeys(facts + _marked(assignments, figure, tips))), unit


def is_caption(label: Label) -> bool:
    """Whether a text says for itself what it measures, as `AB=5` and `40 cm²` do."""
    return value.power > 1 if (value := value_of(label.text)) else "=" in label.text


def _valued(target: Target, value: Value, figure: Figure) -> tuple[Call, Value]:
    """An angle that holds π is in radians, and a reflex one is stated by the angle on its inside."""
    if target.role != channels.ANGLE:
        return _measure(target, value), value
    if not value.degrees and Symbol("pi") in walk(value.amount):
        value = replace(value, amount=in_degrees(value.amount))
    if opening(target, figure) > math.pi:
        return _measure(_inside(target, figure)), replace(
            value, amount=Call("Sub", (Number("360"), value.amount), True)
        )
    return _measure(target), value


def _inside(angle: Target, figure: Figure) -> Target:
    return replace(angle, points=angle.points[::-1]) if opening(angle, figure) > math.pi else angle


def _marked(assignments: Sequence[Assignment], figure: Figure, tips: Set[str]) -> list[Call]:
    """What the right-angle marks, ticks, arcs and arrowheads state."""
    facts = []
    groups: dict[tuple[int, int, int], list[Target]] = defaultdict(list)
    for assignment in assignments:
        if assignment.label.kind == channels.RIGHT_ANGLE:
            a, vertex, c = assignment.target.points
            facts.append(call("PerpendicularBetweenLine", (a, vertex), (c, vertex)))
        elif assignment.label.kind != channels.TEXT:
            groups[assignment.label.kind, assignment.label.strokes, assignment.target.role].append(assignment.target)
    # Many books draw an arc in every angle that they label, and there a single arc only points its angle out.
    labelled = {
        _inside(assignment.target, figure)
        for assignment in assignments
        if assignment.label.kind == channels.TEXT and assignment.target.role == channels.ANGLE
    }
    arced = {assignment.target for assignment in assignments if assignment.label.kind == channels.ANGLE_ARC}
    single = groups.pop((channels.ANGLE_ARC, 1, channels.ANGLE), [])
    if labelled.isdisjoint(single) or len(labelled - arced) > len(labelled & arced):
        groups[channels.ANGLE_ARC, 1, channels.ANGLE] = single
    for (kind, _, _), targets in groups.items():
        for one, other in pairwise(dict.fromkeys(targets)):
            if kind == channels.PARALLEL:
                facts += _parallel(one.points, other.points, figure, tips)
            elif kind == channels.TICK or abs(opening(one, figure) - opening(other, figure)) < tuning.UNLIKE_ANGLES:
                facts.append(_equal(_measure(one), _measure(other)))
    return facts


def _equal(left: Node, right: Node) -> Call:
    return Call("Equal", (left, right))


def _measure(target: Target, value: Value | None = None) -> Call:
    if not target.points:
        return call("DiameterOfCircle", (target.circle,))
    if target.radii:
        radii = (call("RadiusOfCircle", (name,)) for name in target.radii)
        return Call("Add", (call("LengthOfLine", target.points), *radii))
    if target.base:
        return Call("Distance", (Name(target.points), call("Line", target.base)))
    if target.role != channels.ARC:
        return call("LengthOfLine" if target.role == channels.SEGMENT else "MeasureOfAngle", target.points)
    long = value is None or value.unit or Symbol("pi") in walk(value.amount)
    return call("LengthOfArc" if long else "MeasureOfArc", (target.circle, *target.points))


def caption(label: Label, figure: Figure) -> tuple[Call, Value] | None:
    """Return what a caption measures: `AB=x+2` a length, `A=50 cm²` the nearest figure, `50 cm²` the face round it.

    `P=20 cm` is the nearest figure's perimeter, and so is `C=20 cm` a circle's.
    """
    name, _, text = label.text.rpartition("=")
    if (value := value_of(text)) is None or value.degrees:
        return None
    spot = label.centre.conjugate()
    if (name, value.power) in (("A", 2), ("P", 1)) or (name == "C" and value.power == 1 and not outlines(figure)):
        wholes = _wholes(figure, "Area" if name == "A" else "Perimeter")
        return (min(wholes, key=lambda whole: abs(wholes[whole] - spot)), value) if wholes else None
    if name or value.power == 1:
        known = len(set(name)) == len(name) == 2 and set(name) <= figure.points.keys() and value.power == 1
        return (call("LengthOfLine", tuple(name)), value) if known else None
    faces = [face for face in regions_of(figure) if encloses(outline(face, figure), spot)]
    if len(faces) != 1:
        return None
    return Call("AreaOfCircle" if faces[0].name == "Circle" else "AreaOfShape", faces[0].args), value


def _wholes(figure: Figure, measure: str) -> dict[Call, complex]:
    """The `Area` or `Perimeter` of each separate polygon or circle, with its middle."""
    if len(figure.lines) < 2 and not any(circle.gaps for circle in figure.circles.values()):
        return {call(f"{measure}OfCircle", (name,)): circle.centre for name, circle in figure.circles.items()}
    if figure.circles:
        faces = regions_of(figure)
        return {_of_shape(measure, faces[0].words): 0j} if len(faces) == 1 and faces[0].name == "Shape" else {}
    found = {}
    for corners in outlines(figure):
        kind = {3: "Triangle", 4: "Quadrilateral"}.get(len(corners))
        sides = list(pairwise(corners + corners[:1]))
        whole = call(f"{measure}Of{kind}", corners) if kind else _of_shape(measure, sides)
        found[whole] = sum(figure.points[p] for p in corners) / len(corners)
    return found


def _of_shape(measure: str, edges: Sequence[Points]) -> Call:
    return call("AreaOfShape", *edges) if measure == "Area" else length_of(edges)


def _parallel(one: Points, other: Points, figure: Figure, tips: Set[str]) -> list[Call]:
    """Arrows on lines that meet were misread, and say nothing."""
    (a, *_, b), (c, *_, d) = ([p for p in line if p not in tips] for line in (one, other))
    return [] if set(one) & set(other) else [oriented(call("ParallelBetweenLine", (a, b), (c, d)), figure.points)]
