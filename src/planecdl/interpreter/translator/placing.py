"""Finds which of a picture's polygons and circles a translation means by the names that it made up."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ...cdl import Call, Name, Node, Number, Points, call
from ...cdl.syntax import walk
from ...geometry.checking import misfit
from ...geometry.diagram import Diagram
from ..orientation import degrees, shown
from ..outlines import the_polygon
from ..question.forms import is_invented
from ..shapes import Drawing, DrawnShape, polygons_of
from ..unresolved import Unresolved
from . import tokens as t

Names = Mapping[str, str]

ROUND = {"Semicircle": "Semicircle", "QuarterCircle": "Quadrant"}  # with the names that `Drawing` has for them

_MOST_TRIED = 400
_AS_GOOD = 0.15  # of `_strain`
_DEGREES_PER_STRAIN = 60
_ANY_KIND = ("Polygon", "AcuteTriangle")
_RADII = {"RadiusOfCircle": 1, "DiameterOfCircle": 2, "PerimeterOfCircle": math.tau}


def placings(statements: Sequence[Call], diagram: Diagram) -> list[Names]:
    """Each way to give the made-up names those of drawn shapes that the picture fits about as well as any.

    The drawing's proportions only pick the shapes out. Raises `Unresolved` where it has no such shapes, or too many.
    """
    drawing = Drawing(diagram)
    options = [*_polygon_options(statements, drawing), *_circle_options(statements, drawing)]
    found = list(islice(_combined(options, {}, frozenset()), _MOST_TRIED))
    strains = [_strain([renamed(statement, names) for statement in statements], drawing) for names in found]
    kept = [names for names, strain in zip(found, strains, strict=True) if strain <= min(strains) + _AS_GOOD]
    if not kept or len(found) == _MOST_TRIED:
        raise Unresolved
    return kept


def renamed(statement: Call, names: Names) -> Call:
    def changed(node: Node) -> Node:
        if isinstance(node, Name):
            return Name(tuple(names.get(letter, letter) for letter in node.letters))
        return renamed(node, names) if isinstance(node, Call) else node

    return replace(statement, args=tuple(map(changed, statement.args)))


def circles_in(statements: Sequence[Call]) -> dict[str, list[Points]]:
    """Each circle, with the ends of the arcs of it that are spoken of."""
    found: dict[str, list[Points]] = {}
    for node in (node for statement in statements for node in walk(statement) if isinstance(node, Call)):
        for group, argument in zip(t.SIGNATURES[node.name].split(","), node.args, strict=False):
            if group[0] == "o" and isinstance(argument, Name):
                circle, *ends = argument.letters
                found.setdefault(circle, []).extend([tuple(ends)] if ends else [])
    return found


def _combined(options: Sequence[Sequence[Names]], names: Names, taken: frozenset[frozenset[str]]) -> Iterator[Names]:
    """Every choice of one option for each shape, where no two shapes are the same one."""
    if not options:
        yield names
        return
    for option in options[0]:
        shape = frozenset(option.values())
        if shape not in taken and all(names.get(made, drawn) == drawn for made, drawn in option.items()):
            yield from _combined(options[1:], {**names, **option}, taken | {shape})


def _polygon_options(statements: Sequence[Call], drawing: Drawing) -> Iterator[list[Names]]:
    kinds: dict[frozenset[str], Call] = {}
    for statement in statements:
        if statement.name in t.POLYGONS and any(map(is_invented, statement.words[0])):
            kinds.setdefault(frozenset(statement.words[0]), statement)
    for statement in kinds.values():
        corners, kind = statement.words[0], "" if statement.name in _ANY_KIND else statement.name
        drawn = polygons_of(drawing.drawn, len(corners), kind)
        if len(kinds) == 1 and kind not in ("Square", "Rectangle"):
            drawn = _outermost(drawn, drawing.drawn, kind)
        options: list[Names] = []
        for polygon in drawn:
            turns = [way[i:] + way[:i] for way in (polygon, polygon[::-1]) for i in range(len(way))]
            readings = [call(statement.name, turn) for turn in turns]
            for reading in shown(readings, drawing.at) if kind and len(corners) < 5 else readings:
                pairs = list(zip(corners, reading.words[0], strict=True))
                if all(is_invented(made) or made == letter for made, letter in pairs):
                    options.append(dict(pairs))
        yield options


def _outermost(polygons: list[Points], diagram: Diagram, kind: str) -> list[Points]:
    """ "The triangle" is not one of the two into which its own altitude cuts it."""
    with suppress(Unresolved):
        outer = set(the_polygon(replace(diagram, shaded=()), len(polygons[0]) if polygons else 0, kind))
        if all(outer & set(polygon) for polygon in polygons):
            return [polygon for polygon in polygons if set(polygon) == outer] or polygons
    return polygons


def _circle_options(statements: Sequence[Call], drawing: Drawing) -> Iterator[list[Names]]:
    kinds = {s.words[0][0]: ROUND[s.name] for s in statements if s.name in ROUND}
    for circle, arcs in circles_in(statements).items():
        unnamed = next((ends for ends in arcs if all(map(is_invented, ends))), ())
        if not unnamed and not is_invented(circle):
            continue
        shapes = drawing.shapes(kinds.get(circle, "Sector" if unnamed else "Circle"))
        shapes = [shape for shape in shapes if is_invented(circle) or shape.circle == circle]
        if unnamed and (filled := [shape for shape in shapes if _is_filled(shape, drawing)]):
            shapes = filled
        yield [{circle: shape.circle, **dict(zip(unnamed, shape.corners, strict=False))} for shape in shapes]


def _is_filled(shape: DrawnShape, drawing: Drawing) -> bool:
    filled = [set(face.words) for face in drawing.drawn.shaded]
    return any(set(face.words) in filled for face in drawing.faces_in(shape))


def _strain(statements: Sequence[Call], drawing: Drawing) -> float:
    """How far the drawing is from fitting some statements, at the one scale that suits their sizes and its own best."""
    strain, scales = 0.0, []
    for statement in (*statements, *drawing.drawn.facts):
        if statement.name not in ("Equal", "Less"):
            is_said = statement in statements and statement.name in t.FACTS and statement.name not in t.POLYGONS
            is_of_points = is_said and len(statement.words) == len(statement.args)
            strain += off if is_of_points and (off := misfit(statement, drawing.at)) < math.inf else 0
            continue
        with suppress(Unresolved, KeyError, ArithmeticError, ValueError):
            (one, power), (other, other_power) = (_as_drawn(side, drawing) for side in statement.args)
            if power != other_power:
                scales += [math.log(one / other) / (power - other_power)] if statement.name == "Equal" else []
            elif statement.name == "Less":
                strain += one >= other
            else:
                strain += abs(math.log(one / other)) / power if power else abs(one - other) / _DEGREES_PER_STRAIN
    middle = sorted(scales)[len(scales) // 2] if scales else 0
    return strain + sum(abs(scale - middle) for scale in scales)


def _as_drawn(node: Node, drawing: Drawing) -> tuple[float, int]:
    """A quantity in the picture's pixels, and the power of length that it has."""
    if isinstance(node, Number):
        return float(node.text), 0
    if not isinstance(node, Call):
        raise Unresolved
    if node.name in ("Add", "Sub", "Mul", "Div"):
        (one, power), (other, other_power) = (_as_drawn(part, drawing) for part in node.args)
        if node.name in ("Mul", "Div"):
            return (one * other, power + other_power) if node.name == "Mul" else (one / other, power - other_power)
        if power != other_power:
            raise Unresolved
        return one + other if node.name == "Add" else one - other, power
    (letters,) = node.words
    if node.name.endswith("OfCircle"):
        radius = drawing.figure.circles[letters[0]].radius
        return (radius * _RADII[node.name], 1) if node.name in _RADII else (math.pi * radius**2, 2)
    if node.name == "MeasureOfAngle":
        return degrees(drawing.at, *letters), 0
    if node.name == "LengthOfLine":
        return drawing.sides(DrawnShape(letters))[0], 1
    if node.name in ("AreaOfTriangle", "AreaOfQuadrilateral"):
        return drawing.area(DrawnShape(letters)), 2
    if node.name in ("PerimeterOfTriangle", "PerimeterOfQuadrilateral"):
        return sum(drawing.sides(DrawnShape(letters))), 1
    raise Unresolved
