"""Finds the arcs of sectors from their radii. A short arc says little about its own centre."""

from __future__ import annotations

import cmath
from collections.abc import Iterator, Sequence
from itertools import combinations, product

import numpy as np

from ...geometry.space import Array
from . import tuning
from .circle_fitting import FittedCircle, cells_of
from .detector import Detection, brightness

_ALONG = np.linspace(0.1, 0.9, 17)


def with_sectors(
    circles: list[FittedCircle], points: Array, lines: Sequence[Sequence[int]], detection: Detection
) -> list[FittedCircle]:
    """Return the circles, with each that is only a sector's arc centred on its vertex, and missed ones added."""
    cells = cells_of(detection.circles)
    if not len(cells):
        return circles
    for sector in _sectors(points, lines, detection):
        if any(abs(each.centre - sector.centre) < tuning.CENTRE_SLACK * sector.radius / 2 for each in circles):
            continue
        on = sector.gaps(cells) < tuning.CIRCLE_CLEAR
        alike = [each for each in circles if on[each.gaps(cells) < tuning.CIRCLE_FIT].all()]
        others = [each for each in circles if each not in alike]
        if not any((each.gaps(cells[on]) < tuning.CIRCLE_FIT).mean() > 0.5 for each in others if on.any()):
            circles = [*others, sector]
    return circles


def _sectors(points: Array, lines: Sequence[Sequence[int]], detection: Detection) -> Iterator[FittedCircle]:
    """Two lines of one length that leave a vertex, with an arc about it from the end of one to that of the other."""
    strokes = np.maximum(detection.circles, detection.lines)
    for one, other in combinations(lines, 2):
        for first, second in product((one, one[::-1]), (other, other[::-1])):
            if first[0] != second[0]:
                continue
            vertex = complex(points[first[0]])
            start, end = points[first[-1]] - vertex, points[second[-1]] - vertex
            radius, extent = (abs(start) + abs(end)) / 2, cmath.phase(end / start)
            bulges = radius * (1 - np.cos(extent / 2)) > tuning.MIN_SECTOR_BULGE
            if bulges and abs(abs(start) - abs(end)) < 2 * tuning.LINE_SLACK:
                arc = vertex + radius * np.exp(1j * (cmath.phase(start) + extent * _ALONG))
                is_curved = brightness(detection.circles, arc).mean() > tuning.ARC_LIGHT
                if is_curved and brightness(strokes, arc).min() > tuning.ARC_LIGHT:
                    yield FittedCircle(vertex, float(radius))
