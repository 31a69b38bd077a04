"""Finds what a dimension line measures: two points, a circle's diameter, or a height."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Set
from itertools import combinations, product

import numpy as np

from ...geometry.figure import Figure
from ...geometry.space import Array
from . import channels, tuning
from .labels import Label, reach
from .targets import Target


def measured(label: Label, figure: Figure, tips: Set[str], ink: Array, texts: Array) -> Target | None:
    """Return the segment that a text's dimension line spans, if it has one, through the text or beside it.

    `ink` is what nothing else explains, and `texts` holds the centres of all the texts.
    """
    aside, step = tuning.DIMENSION_ASIDE_REACH * min(label.size.real, label.size.imag) + 2, tuning.DIMENSION_STEP
    if label.placing == channels.BESIDE and (label.gap(ink) < aside).sum() < tuning.MIN_DIMENSION_INK:
        return None
    middle, ink = label.centre.conjugate(), ink.conj()
    merits: dict[Target, float] = {}
    for target, a, b in _extents(figure):
        way, length = (b - a) / (abs(b - a) or 1), abs(b - a)
        start, gap = (a - middle) / (way or 1), reach(label.size, way) + 2 * step
        if abs(start.real + length / 2) > tuning.DIMENSION_OFF_MIDDLE * length or length < 4 * step:
            continue
        placed, ends = (ink - middle) / way, (-start.real, start.real + length)
        inline = label.placing != channels.BESIDE and length >= 2 * gap + 4 * step
        through = _merit(placed.real[np.abs(placed.imag) < tuning.DIMENSION_BAND], gap, ends) if inline else 0
        merit = max(
            through, _merit_beside(placed, (texts.conj() - middle) / way, ends, reach(label.size, 1j * way) + aside)
        )
        # Of extents that fit, the nearest is meant; and a drawn one sooner than one that is not.
        merit -= tuning.DIMENSION_ASIDE * abs(start.imag) / length + tuning.DIMENSION_UNDRAWN * (target.between < 0)
        merit -= tuning.EXTENSION_COST * len(tips & set(target.points))
        merits[target] = max(merit - tuning.HEIGHT_COST * bool(target.base), merits.get(target, -math.inf))
    return max(
        (each for each in merits if merits[each] > tuning.MIN_DIMENSION_MERIT), key=merits.__getitem__, default=None
    )


def _merit_beside(placed: Array, texts: Array, ends: tuple[float, float], aside: float) -> float:
    """The merit of a thin, straight stroke that runs along the real axis beside a text at 0."""
    offsets = placed.imag[(np.abs(placed.imag) < aside) & (placed.real > -ends[0]) & (placed.real < ends[1])]
    if len(offsets) < sum(ends) / 2:
        return 0
    placed, band = placed - 1j * np.median(offsets), tuning.DIMENSION_BAND / 2
    if (np.abs(offsets - np.median(offsets)) < band).mean() < 0.5:
        return 0
    rivals = texts[(texts.real > -ends[0]) & (texts.real < ends[1])]
    if (np.abs(rivals.imag - np.median(offsets)) < abs(np.median(offsets)) / 2).any():
        return 0  # the line has a text of its own
    # Dimension lines may follow each other in a row, with a short bar across between each and the next.
    over, under = (placed.real[(side * placed.imag > band) & (side * placed.imag < 3 * band)] for side in (1, -1))
    bars = over[(np.abs(over[:, None] - under) < 1).any(1)]
    slack, head = tuning.DIMENSION_STEP, tuning.ARROWHEAD_LENGTH + tuning.DIMENSION_STEP
    if ((bars > head - ends[0]) & (bars < ends[1] - head)).sum() > 2:
        return 0
    along = placed.real[np.abs(placed.imag) < band]
    for side, end in zip((-1, 1), ends, strict=True):
        if (np.abs(side * bars - end) < slack).any():
            along = along[side * along < end]
    return _merit(along, 0, ends)


def _merit(along: Array, gap: float, ends: tuple[float, float]) -> float:
    """How well a stroke covers the way from a gap round the text to each end, and stops there; 0 if it falls short."""
    step, sides = tuning.DIMENSION_STEP, list(zip((-along, along), ends, strict=True))
    if (
        not len(along)
        or (within := min(_inked(side, gap, end - step) for side, end in sides)) <= tuning.DIMENSION_COVER
    ):
        return 0
    return within - tuning.DIMENSION_OVERRUN * sum(_inked(side, end + step, end + 4 * step) for side, end in sides)


def _extents(figure: Figure) -> Iterator[tuple[Target, complex, complex]]:
    """`between` is -1 for two points that no line joins."""
    for (p, a), (q, b) in combinations(figure.points.items(), 2):
        line = next((line for line in figure.lines if p in line and q in line), None)
        ends = tuple(sorted((p, q), key=line.index)) if line else (p, q)
        yield Target(channels.SEGMENT, ends, abs(line.index(p) - line.index(q)) - 1 if line else -1), a, b
    for name, circle in figure.circles.items():
        for way in (circle.radius, 1j * circle.radius):
            yield Target(channels.SEGMENT, circle=name), circle.centre - way, circle.centre + way
    for line in figure.lines:
        a, b = figure.points[line[0]], figure.points[line[-1]]
        for (first, start), (last, end) in product(_ends(figure, line[0], a - b), _ends(figure, line[-1], b - a)):
            if first or last:
                yield Target(channels.SEGMENT, (line[0], line[-1]), -1, radii=first + last), start, end
        if min(abs((b - a).real), abs((b - a).imag)) < tuning.UPRIGHT_SLACK * abs(b - a):
            for p, z in figure.points.items():
                foot = a + ((z - a) / (b - a)).real * (b - a)
                yield Target(channels.SEGMENT, (p,), -1, base=(line[0], line[-1])), z, foot


def _ends(figure: Figure, point: str, way: complex) -> Iterator[tuple[tuple[str, ...], complex]]:
    """Where a length along a line may end: at its end, or abreast of the far side of an arc that it runs into."""
    yield (), (spot := figure.points[point])
    for name, circle in figure.circles.items():
        lean = abs(math.cos(cmath.phase((spot - circle.centre) * way.conjugate())))
        if point in circle.points and circle.gaps and lean < tuning.GRAZING_ANGLE:
            yield (name,), spot + circle.radius * way / abs(way)


def _inked(along: Array, start: float, end: float) -> float:
    """The share of a stretch that has ink."""
    step = tuning.DIMENSION_STEP
    probes = np.arange(start, end, step)
    return float((np.abs(along - probes[:, None]) < step / 2 + 0.5).any(1).mean()) if len(probes) else 0.0
