"""The diagram of a generated problem: black on white and to scale, with the givens that a mark can show."""

from __future__ import annotations

import cmath
import math
from random import Random

from ..cdl import Call, Problem
from ..drawing.marks import mark
from ..drawing.output import to_png
from ..drawing.placement import upright
from ..drawing.sheet import Sheet
from ..geometry.figure import Figure
from .draft import Draft
from .sketch import TINY, require

_MARKED = ("Equal", "ParallelBetweenLine", "PerpendicularBetweenLine", "IsMidpointOfLine")


def can_be_marked(given: Call, draft: Draft) -> bool:
    """A value beside a segment or an angle that is divided could be taken for that of a part."""
    measures = [side for side in given.args if isinstance(side, Call) and side.words]
    return given.name in _MARKED and not any(_is_divided(draft, *measure.words[0]) for measure in measures)


def _is_divided(draft: Draft, a: str, b: str, c: str | None = None) -> bool:
    if c is None:
        return b not in draft.sketch.neighbours(a)
    return any(TINY < draft.turn(a, b, p) / draft.turn(a, b, c) < 1 - TINY for p in draft.sketch.neighbours(b))


def picture_of(figure: Figure, problem: Problem, rng: Random) -> bytes:
    """A PNG, unless the labels do not fit. Most figures rest on their longest line, as in a book."""
    figure = upright(figure).moved(cmath.rect(1, rng.uniform(0, math.tau) if rng.random() < 0.25 else 0))
    low, high = figure.bounds()
    size = 200 + 24 * len(figure.points)
    sheet = Sheet(figure.moved(size / max((high - low).real, (high - low).imag)))
    mark(sheet, Problem(image=problem.image))
    sheet.finish()
    require(not sheet.crowded)
    return to_png(sheet, draft=True)
