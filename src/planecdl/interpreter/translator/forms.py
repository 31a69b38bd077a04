"""Rewrites a translation in the grammar's logical forms, so that a picture settles what it settles for the grammar."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from ...cdl import Call, Name, Node, Number, Points, Symbol
from ...cdl.syntax import walk
from ..question.forms import is_invented, term
from ..unresolved import Unresolved
from .placing import ROUND
from .source import Source
from .tokens import POLYGONS

# Terms that the grammar has under another name, with the arguments that come first there.
_TERMS: dict[str, Node] = {
    "SimilarPair": term("ThePair", "Similar"),
    "CongruentPair": term("ThePair", "Congruent"),
    "ParallelPair": Symbol("LinesParallel"),
    "Tangents": Symbol("Tangents"),
    "AllRegular": Symbol("AllRegular"),
    "AllRight": Symbol("SquareCorners"),
    "ShadedArea": term("Shaded", "AreaOf"),
    "ShadedPerimeter": term("Shaded", "PerimeterOf"),
    "UnshadedArea": term("Unshaded", "AreaOf"),
    "FigureArea": term("TheFigure", "AreaOf"),
    "FigurePerimeter": term("TheFigure", "PerimeterOf"),
    "ScaleFactor": Symbol("TheScale"),
}
_RENAMED = {"NumberedAngle": "Numbered", "AngleAt": "Corner"}
# Kinds of polygon whose letters need not start at the special corner, with their names in CDL.
_AT_ANY_CORNER = {
    **{f"Some{kind}": f"{kind}Triangle" for kind in ("Right", "Isosceles", "IsoscelesRight")},
    **{f"Some{kind}": kind for kind in ("Kite", "Trapezoid", "IsoscelesTrapezoid")},
}
_TURNABLE = ("Kite", "Trapezoid", "IsoscelesTrapezoid", "RightTrapezoid")
_EXTENTS = {"Line": "WholeLine", "Segment": "Segment", "Ray": "Ray"}
_OF_ARCS = ("LengthOfArc", "MeasureOfArc", "AreaOfSector", "PerimeterOfSector")
_OF_CURVES = {"ArcLength": "LengthOfArc", "ArcMeasure": "MeasureOfArc", "Area": "AreaOfSector"}
_ARCS = {"MinorArc": "Minor", "MajorArc": "Major", "Sector": "Minor"}
_SORTS = {"Turn": re.compile(r"(?<!right )\bangle\b"), "Edge": re.compile(r"\b(?:side|length|distance|leg)\b")}
_SHAPES = re.compile(r"(?i)\b(square|rectangle|triangle|circle|semicircle|parallelogram)s\b")


def split_mentions(statements: Sequence[Call]) -> tuple[list[Node], list[Call]]:
    """Forms for the shapes that have no letters and of which nothing else is said, and the other statements."""
    uses = Counter(p for statement in statements for p in {p for n in walk(statement) for p in _letters(n)})
    kinds: Counter[str] = Counter()
    others = []
    for statement in statements:
        is_shape = statement.name in POLYGONS or statement.name in ROUND
        if not is_shape or not all(is_invented(p) and uses[p] == 1 for p in statement.words[0]):
            others.append(statement)
        elif statement.name == "RegularPolygon":
            kinds[f"Regular{len(statement.words[0])}"] += 1
        elif statement.name not in ("Polygon", "AcuteTriangle"):
            kinds[ROUND.get(statement.name, statement.name)] += 1
    shown = [Call("Drawn", (Symbol(kind), *[Number(str(n))] * (n > 1))) for kind, n in kinds.items()]
    return [term("Shows", each) for each in shown], others


def _letters(node: Node) -> Points:
    return node.letters if isinstance(node, Name) else ()


class Forms:
    """`placed` are the letters that `placing` chose, and `arcs` those that are drawn, as circle and ends."""

    def __init__(self, statements: Sequence[Call], source: Source, placed: Iterable[str], arcs: Collection[Points]):
        self._source, self._placed, self._arcs = source, set(placed), arcs
        names = {node.name for statement in statements for node in walk(statement) if isinstance(node, Call)}
        self._has_fill = not names.isdisjoint({"ShadedArea", "UnshadedArea", "ShadedPerimeter"})

    def of(self, statement: Call) -> Iterator[Node]:
        """The forms of one statement. Raises `Unresolved` for what cannot be said of a picture."""
        name, words = statement.name, ["".join(word) for word in statement.words]
        first, last = (statement.args[0], statement.args[-1]) if statement.args else (statement, statement)
        if name in _AT_ANY_CORNER or (name in _TURNABLE and not self._placed.issuperset(statement.words[0])):
            yield term("Kind", term("NamedPolygon", words[0]), _AT_ANY_CORNER.get(name, name))
        elif name in POLYGONS:
            yield term("Mention" if name == "Polygon" else name, term("NamedPolygon", words[0]))
        elif name == "Collinear":
            start, *inner, end = statement.words[0]
            yield term("InOrder", term("All", start, *inner, end), "AnyLine")
            yield from (term("LiesOn", point, term("Segment", start + end)) for point in inner)
        elif name in ("Cocircular", "Circumcircle"):
            yield term("AllOn", words[1], term("CircleCurve", _circle(words[0])))
        elif name == "Incircle":
            yield term(name, _circle(words[0]), term("NamedPolygon", words[1]))
        elif name in ("IsDiameterOfCircle", "IsCentreOfCircle", "IsTangentOfCircle"):
            yield term("TangentTo" if name == "IsTangentOfCircle" else name, words[0], _circle(words[1]))
        elif name == "Touches" and isinstance(first, Call) and isinstance(last, Call):
            line, circle = sorted((first, last), key=lambda curve: curve.name == "Circle")
            if line.name not in _EXTENTS or circle.name != "Circle":
                raise Unresolved
            yield term("TangentTo", str(line.args[0]), _circle(str(circle.args[0])))
        elif name == "On":
            yield term("LiesOn", words[0], _place(last))
        elif name == "OnLine":
            yield term("LiesOn", words[0], term("NamedLine", last))
        elif name in ("ParallelLines", "PerpendicularLines"):
            yield term(name.removesuffix("Lines"), term("NamedLine", first), term("NamedLine", last))
        elif name in ("Inside", "Outside") and isinstance(last, Call) and last.name in ("Polygon", "Disk"):
            yield term("LiesIn", words[0], name, str(last.args[0]))
        elif name in ("SameSide", "OppositeSide"):
            yield term("OnSides", term("All", *words[:2]), name, words[2])
        elif name in ("ArcMidpoint", "IsMidpointOfArc"):
            arc = last.words[0] if isinstance(last, Call) else statement.words[1]
            yield term("ArcMidpoint", words[0], "".join(arc[1:]))
        elif name == "Rotation" and isinstance(last, Number):  # which way it turns is for the picture to show
            turn = self._quantity(last)
            yield term("Either", term(name, *words, turn), term(name, *words, Call("Neg", (turn,), True)))
        elif name == "AllEqual":
            nouns = {noun.capitalize() for noun in _SHAPES.findall(self._source.text)}
            if len(nouns) != 1:
                raise Unresolved
            yield term("Alike", term("Drawn", nouns.pop(), "Several"))
        elif name in ROUND:
            yield term("Shows", term("Drawn", ROUND[name]))
        elif name == "Value":
            yield term("Ask", self._quantity(last))
        elif name in ("Maximum", "Minimum", "Count", "SumOfValues"):
            raise Unresolved  # a picture shows only one of the figures that such a goal is about
        else:
            yield self._quantity(statement)

    def _quantity(self, node: Node) -> Node:
        if not isinstance(node, Call):
            return Symbol(str(node)) if isinstance(node, Name) else node
        name, arguments = node.name, [self._quantity(argument) for argument in node.args]
        inner = node.args[-1] if node.args else node
        if name in ("FigureArea", "FigurePerimeter") and self._has_fill:
            return term("Whole", f"{name.removeprefix('Figure')}Of")
        if name == "Marked":
            request = re.split(r"[.?] ", self._source.text)[-1]
            sorts = [sort for sort, words in _SORTS.items() if words.search(request)]
            return term("TheUnknown", *sorts) if len(sorts) == 1 else Symbol("TheUnknown")
        if name in _TERMS:
            return _TERMS[name]
        if name in _RENAMED:
            return term("MeasureOfAngle", term(_RENAMED[name], *arguments))
        if name == "Bearing":
            return term("CompassBearing", *arguments)
        if name in ("Height", "Base"):
            return term("HeightOf", *arguments) if name == "Height" else term("TheAltitude", *arguments, name)
        if name in _OF_ARCS:
            return self._of_arc(name, node.words[0], "")
        if name in _OF_CURVES and isinstance(inner, Call) and inner.name in _ARCS:
            return self._of_arc(_OF_CURVES[name], inner.words[0], "" if inner.name == "Sector" else _ARCS[inner.name])
        if name == "Distance":
            return term(name, arguments[0], _place(inner))
        if name == "Arc":
            raise Unresolved  # its direction was a guess
        return Call(name, tuple(arguments), node.infix)

    def _of_arc(self, measure: str, arc: Points, size: str) -> Node:
        circle, one, other = arc
        for drawn in (arc, (circle, other, one)) if not size else ():
            if drawn in self._arcs or (drawn == arc and self._placed.issuperset((one, other))):
                return term(measure, "".join(drawn))
        return term("OfArc", measure, one + other, size or "Minor")


def _circle(name: str) -> Node:
    return Symbol("TheCircle") if is_invented(name) else term("NamedCircle", name)


def _place(curve: Node) -> Node:
    assert isinstance(curve, Call)
    letters = curve.words[0]
    if curve.name in _EXTENTS:
        return term(_EXTENTS[curve.name], "".join(letters))
    if curve.name == "Circle":
        return term("CircleCurve", _circle(letters[0]))
    return term("ArcCurve", "".join(letters[1:]), _ARCS.get(curve.name, "Minor"), _circle(letters[0]))
