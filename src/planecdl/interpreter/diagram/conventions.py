"""What pupils are taught to take from how a figure is drawn, where its values and marks alone do not fix it."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator
from itertools import product

from ...cdl import Call, Points, call
from ...geometry.diagram import Diagram
from ...geometry.figure import Figure
from .. import looks
from ..shapes import Drawing
from . import tuning
from .circles import is_central


def compound_shape(figure: Figure) -> Iterator[tuple[str, Call]]:
    """Yield a sentence and a fact for each corner that is drawn square, side in line with another, or semicircle.

    A corner counts only where a level line meets an upright one, as in the rectangles of a compound shape, and never
    in a lone triangle.
    """
    at = figure.points
    level, upright = ([line for line in figure.lines if _runs(at[line[-1]] - at[line[0]], way)] for way in (1, 1j))
    for one, other in product(level, upright) if len(figure.lines) > 3 or figure.circles else ():
        for corner in set(one) & set(other):
            fact = call("PerpendicularBetweenLine", _towards(one, corner), _towards(other, corner))
            yield f"The corner at {corner} is drawn square, and is taken to be.", fact
    for fact in looks.in_line(Drawing(Diagram(figure))) if len(figure.lines) >= tuning.COMPOUND_LINES else ():
        (a, b), ends = fact.words
        yield f"{''.join(set(ends) - {a})} is drawn in line with {a}{b}, and is taken to be.", fact
    for name, circle in figure.circles.items():
        if len(circle.gaps) == 1 and len(circle.points) > 1:
            (end,) = circle.gaps
            start = (circle.points * 2)[circle.points.index(end) + 1]
            if is_central((at[start] + at[end]) / 2, circle.centre, circle.radius, named=False):
                sentence = f"Arc {start}{end} is drawn as a semicircle, and is taken to be one."
                yield sentence, call("IsDiameterOfCircle", (start, end), (name,))


def _runs(span: complex, way: complex) -> bool:
    return abs(math.sin(cmath.phase(span / way))) < tuning.UPRIGHT_SLACK


def _towards(line: Points, corner: str) -> Points:
    return line[-1] if line[0] == corner else line[0], corner
