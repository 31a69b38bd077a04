"""The things in a figure that a label can be about."""

from __future__ import annotations

import cmath
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise, permutations

from ...cdl import Points
from ...geometry.figure import Figure
from . import channels, tuning


@dataclass(frozen=True)
class Target:
    """A segment's ends, an angle or an arc's ends counter-clockwise, or all of a line's points.

    `between` counts the points or rays within it. A segment with no points is the diameter of `circle`, and one with a
    single point is that point's height over the line `base`. `radii` names the circles by whose radius a length goes
    on past its ends, as the whole height of an arched door does.
    """

    role: int
    points: Points = ()
    between: int = 0
    circle: str = ""
    base: Points = ()
    radii: tuple[str, ...] = ()


def targets_of(figure: Figure) -> list[Target]:
    """Return every line, segment, drawn arc and angle under 180° of a figure."""
    found = []
    for line in figure.lines:
        found.append(Target(channels.WHOLE_LINE, line, len(line) - 2))
        found += [Target(channels.SEGMENT, (line[i], line[j]), j - i - 1) for i, j in combinations(range(len(line)), 2)]
    for name, circle in figure.circles.items():
        ring, count = circle.points, len(circle.points)
        for i, j in permutations(range(count), 2):
            if circle.gaps.isdisjoint((ring * 2)[i : i + (j - i) % count]):
                found.append(Target(channels.ARC, (ring[i], ring[j]), (j - i) % count - 1, name))
    return found + list(_angles(figure))


def arms(target: Target, figure: Figure) -> tuple[complex, complex, complex]:
    """An angle's vertex or an arc's centre, and the ways from it to the two ends, counter-clockwise."""
    first, last = figure.points[target.points[0]], figure.points[target.points[-1]]
    if target.role == channels.ANGLE:
        return (vertex := figure.points[target.points[1]]), last - vertex, first - vertex
    return (centre := figure.circles[target.circle].centre), first - centre, last - centre


def opening(target: Target, figure: Figure) -> float:
    """Return the size of an angle or an arc as it is drawn, in radians."""
    _, first, last = arms(target, figure)
    return cmath.phase(last * first.conjugate()) % math.tau


def reflex_angles(figure: Figure) -> list[Target]:
    """Return the angles over 180° that have no ray within them."""
    rays = Counter(p for line in figure.lines for pair in pairwise(line) for p in pair)
    outermost = [angle for angle in _angles(figure) if angle.between == rays[angle.points[1]] - 2]
    return [Target(channels.ANGLE, angle.points[::-1]) for angle in outermost]


def _angles(figure: Figure) -> Iterator[Target]:
    at = figure.points
    rays: dict[str, list[tuple[float, str]]] = {}
    for line in figure.lines:
        way = at[line[-1]] - at[line[0]]
        for a, b in pairwise(line):
            rays.setdefault(a, []).append((cmath.phase(way), b))
            rays.setdefault(b, []).append((cmath.phase(-way), a))
    for vertex, fan in rays.items():
        fan.sort()
        for i, j in permutations(range(len(fan)), 2):
            if tuning.STRAIGHT_ANGLE < (fan[j][0] - fan[i][0]) % math.tau < math.pi - tuning.STRAIGHT_ANGLE:
                yield Target(channels.ANGLE, (fan[j][1], vertex, fan[i][1]), (j - i) % len(fan) - 1)
