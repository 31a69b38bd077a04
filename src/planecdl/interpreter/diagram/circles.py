"""What a drawing shows about its circles with no mark: their centres and their tangents."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Set
from itertools import combinations

from ...cdl import Call, call
from ...geometry.figure import Figure
from . import tuning


def is_central(spot: complex, centre: complex, radius: float, *, named: bool) -> bool:
    """Whether a point lies in the middle of a circle. It may be further off if the question calls it the centre."""
    slack = tuning.NAMED_CENTRE_PIXELS + tuning.NAMED_CENTRE_SLACK * radius if named else tuning.CENTRE_SLACK * radius
    return abs(spot - centre) < slack


def centres(figure: Figure, dotted: Set[str], spoken_of: Set[str] = frozenset()) -> Iterator[Call]:
    """Yield `IsCentreOfCircle` for each circle whose centre is a point of the figure.

    A point in the middle is the centre if the question calls the circle by that point's name (`spoken_of`), or if it
    has a dot, is called O, ends a radius or marks no crossing.
    """
    for name, circle in figure.circles.items():
        for point in sorted(figure.points, key=lambda point: point != name):
            named = point == name and name in spoken_of
            if is_central(figure.points[point], circle.centre, circle.radius, named=named):
                through = [line for line in figure.lines if point in line]
                radii = [line for line in through if point in (line[0], line[-1]) and set(line) & set(circle.points)]
                if named or point in dotted or point == "O" or radii or len(through) < 2:
                    yield call("IsCentreOfCircle", (point,), (name,))
                    break


def tangents(figure: Figure) -> Iterator[Call]:
    """Yield `IsTangentOfCircle` for each line that touches a circle at one point and does not enter it."""
    for name, circle in figure.circles.items():
        for line in figure.lines:
            if len(shared := [p for p in line if p in circle.points]) == 1:
                radius = figure.points[shared[0]] - circle.centre
                way = figure.points[line[-1]] - figure.points[line[0]]
                leaves = max(abs(figure.points[p] - circle.centre) for p in line) > tuning.TANGENT_REACH * circle.radius
                if leaves and abs(math.cos(cmath.phase(way * radius.conjugate()))) < tuning.GRAZING_ANGLE:
                    yield call("IsTangentOfCircle", (line[0] if line[0] != shared[0] else line[-1], *shared), (name,))


def contacts(figure: Figure) -> Iterator[Call]:
    """Yield `ExternallyTangent` or `InternallyTangent` for each two circles that meet at one point and do not cross."""
    for (name, large), (other, small) in combinations(sorted(figure.circles.items(), key=lambda c: -c[1].radius), 2):
        apart = abs(large.centre - small.centre)
        if len(set(large.points) & set(small.points)) == 1:
            if abs(apart - large.radius - small.radius) < tuning.TANGENT_SLACK:
                yield call("ExternallyTangent", (name,), (other,))
            elif abs(apart - large.radius + small.radius) < tuning.TANGENT_SLACK < apart:
                yield call("InternallyTangent", (name,), (other,))
