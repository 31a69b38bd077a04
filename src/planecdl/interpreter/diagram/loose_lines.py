"""Tells the lines that enclose something from loose ones, and takes traced dimension lines out of a figure."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...geometry.space import Array
from . import tuning
from .detector import Detection
from .labels import reach
from .tracing import TracedCircle, Tracing


def enclosing(lines: Sequence[list[int]], circles: Sequence[TracedCircle]) -> list[list[int]]:
    """Return what is left of some lines once everything that leads to a loose end is cut off."""
    kept = list(lines)
    while True:
        strokes = Counter(p for stroke in (*kept, *(circle.points for circle in circles)) for p in stroke)
        joined = [meetings for line in kept if len(meetings := [p for p in line if strokes[p] > 1]) > 1]
        if joined == kept:
            return kept
        kept = joined


def without_dimension_lines(tracing: Tracing, detection: Detection) -> Tracing:
    """Return a tracing less the bars, braces and arrows that stand beside its figure and span a part of it."""
    body = {p for line in enclosing(tracing.lines, tracing.circles) for p in line}
    body.update(p for circle in tracing.circles for p in circle.points)
    lettered = detection.has_letter(tracing.points, tuning.OWNED_SCORE)
    found = [
        line
        for line in tracing.lines
        if body.isdisjoint(line)
        and not lettered[line].any()
        and _has_text(tracing.points[line[0]], tracing.points[line[-1]], detection)
        and _spans(tracing.points[line[0]], tracing.points[line[-1]], tracing.points[list(body)], tracing.circles)
    ]
    if not found:
        return tracing
    ends = [(complex(tracing.points[line[0]]), complex(tracing.points[line[-1]])) for line in found]
    return replace(tracing.without({p for line in found for p in line}), dimension_lines=ends)


def _has_text(a: complex, b: complex, detection: Detection) -> bool:
    """Whether a text stands by the middle of a line."""
    way = (b - a) / abs(b - a)
    return any(
        abs((placed := (text.centre - (a + b) / 2) / way).real) < tuning.DIMENSION_OFF_MIDDLE * abs(b - a)
        and abs(placed.imag) < reach(text.size, 1j * way) + tuning.ARROW_REACH * text.size.imag
        for text in detection.texts
    )


def _spans(a: complex, b: complex, corners: Array, circles: Sequence[TracedCircle]) -> bool:
    """Whether each end of a line is abreast of a corner of the figure, or of the far side of a circle."""
    way = (b - a) / abs(b - a)
    rims = [circle.centre + side * circle.radius * way for circle in circles for side in (-1, 1)]
    spots = np.concatenate([corners, rims])
    return all(np.abs(((spots - end) / way).real).min(initial=np.inf) < tuning.ARROWHEAD_LENGTH for end in (a, b))
