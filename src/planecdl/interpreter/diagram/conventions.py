"""What pupils are taught to take from how a figure is drawn, where its values and marks alone do not fix it."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Set
from itertools import combinations, pairwise, product

from ...cdl import Call, Points, call
from ...geometry.diagram import Diagram
from ...geometry.figure import Figure
from .. import directions, looks
from ..orientation import oriented
from ..outlines import outlines
from ..shapes import Drawing
from . import tuning
from .circles import is_central

Assumed = Iterator[tuple[str, Call]]  # each fact, with a sentence that says what was taken from the drawing

_SQUARE = "PerpendicularBetweenLine"


def conventions(drawn: Diagram, spoken_of: Set[str]) -> Iterator[Assumed]:
    """Yield the facts of each convention for a figure whose values are all lengths, the safest convention first.

    Letters come with words that say what a figure is, unless it has too many corners for a name. So of a small figure
    whose points are `spoken_of`, only the foot of a height is taken from the drawing.
    """
    figure, drawing = drawn.figure, Drawing(drawn)
    marked = {frozenset(one) & frozenset(other) for one, other in (f.words for f in drawn.facts if f.name == _SQUARE)}
    corners = {corner: fact for corner, fact in _square_corners(figure) if frozenset([corner]) not in marked}
    if spoken_of and len(figure.lines) < tuning.COMPOUND_LINES and not figure.circles:
        yield _as_square({p: corners[p] for p in corners.keys() - spoken_of if _is_foot(p, drawn)})
        return
    yield (each for facts in (_as_square(corners), _in_line(drawing), _diameters(figure)) for each in facts)
    if len(figure.lines) > 4 or drawing.arcs or any("Distance" in str(fact) for fact in drawn.facts):
        yield _parallel_sides(drawing)
    if not spoken_of and (drawing.arcs or any(len(polygon) > 4 for polygon in outlines(figure))):
        yield _symmetry(drawing)


def _square_corners(figure: Figure) -> Iterator[tuple[str, Call]]:
    """Each point at which a level line meets an upright one, but never in a lone triangle."""
    at = figure.points
    level, upright = ([line for line in figure.lines if _runs(at[line[-1]] - at[line[0]], way)] for way in (1, 1j))
    for one, other in product(level, upright) if len(figure.lines) > 3 or figure.circles else ():
        for corner in set(one) & set(other):
            yield corner, call(_SQUARE, _towards(one, corner), _towards(other, corner))


def _as_square(corners: dict[str, Call]) -> Assumed:
    for corner in sorted(corners):
        yield f"The corner at {corner} is drawn square, and is taken to be.", corners[corner]


def _is_foot(point: str, drawn: Diagram) -> bool:
    """Whether a point ends a stroke whose length is given, and only one other line goes through it."""
    lines = [line for line in drawn.figure.lines if point in line]
    measures = {fact.args[0] for fact in drawn.facts}
    heights = [line for line in lines if not measures.isdisjoint(call("LengthOfLine", w) for w in (line, line[::-1]))]
    return len(lines) == 2 and bool(heights)


def _in_line(drawing: Drawing) -> Assumed:
    for fact in looks.in_line(drawing) if len(drawing.figure.lines) >= tuning.COMPOUND_LINES else ():
        (a, b), ends = fact.words
        yield f"{''.join(set(ends) - {a})} is drawn in line with {a}{b}, and is taken to be.", fact


def _diameters(figure: Figure) -> Assumed:
    """The ends of an arc that face each other across its centre, and the only chord of a circle if it does."""
    for name, circle in figure.circles.items():
        if len(circle.gaps) == 1 and len(circle.points) > 1:
            (end,) = circle.gaps
            start = (circle.points * 2)[circle.points.index(end) + 1]
            sentence = f"Arc {start}{end} is drawn as a semicircle, and is taken to be one."
        elif len(chords := [ends for line in figure.lines if len(ends := set(line) & set(circle.points)) == 2]) == 1:
            start, end = sorted(chords[0])
            sentence = f"{start}{end} is drawn through the middle of circle {name}, and is taken to be a diameter."
        else:
            continue
        if is_central((figure.points[start] + figure.points[end]) / 2, circle.centre, circle.radius, named=False):
            yield sentence, call("IsDiameterOfCircle", (start, end), (name,))


def _parallel_sides(drawing: Drawing) -> Assumed:
    """The sides of the figure's outline that look parallel. A line within it needs its marks."""
    for polygon in outlines(drawing.figure):
        for one, other in combinations(pairwise(polygon + polygon[:1]), 2):
            if drawing.askew(directions.way(drawing.at, one), directions.way(drawing.at, other)) < 1:
                fact = oriented(call("ParallelBetweenLine", one, other), drawing.at)
                yield f"{''.join(one)} and {''.join(other)} are drawn parallel, and are taken to be.", fact


def _symmetry(drawing: Drawing) -> Assumed:
    for fact in looks.symmetry(drawing, diagonal=False):
        one, other = ("".join(length.words[0]) for length in fact.args if isinstance(length, Call))
        yield f"The figure is drawn symmetric, so {one} is taken to equal {other}.", fact


def _runs(span: complex, way: complex) -> bool:
    return abs(math.sin(cmath.phase(span / way))) < tuning.UPRIGHT_SLACK


def _towards(line: Points, corner: str) -> Points:
    return line[-1] if line[0] == corner else line[0], corner
