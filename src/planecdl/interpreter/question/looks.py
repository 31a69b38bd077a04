"""Which way a picture's lines run, to tell which of them the words speak of. Nothing here becomes a value."""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping, Sequence
from itertools import combinations

from ...cdl import Points
from ...geometry.figure import Figure
from .drafts import Unresolved

At = Mapping[str, complex]

SAME_WAY = 4.0  # degrees
ROUGHLY = 12.0


def degrees(at: At, a: str, vertex: str, c: str) -> float:
    return abs(math.degrees(cmath.phase((at[a] - at[vertex]) * (at[c] - at[vertex]).conjugate())))


def way(at: At, line: Sequence[str]) -> complex:
    return at[line[-1]] - at[line[0]]


def askew(one: complex, other: complex) -> float:
    """The angle between two lines, from 0 to 90."""
    turn = abs(math.degrees(cmath.phase(one * other.conjugate())))
    return min(turn, 180 - turn)


def level(at: At, line: Sequence[str]) -> bool:
    return askew(way(at, line), 1) < SAME_WAY


def plumb(at: At, line: Sequence[str]) -> bool:
    return askew(way(at, line), 1j) < SAME_WAY


def slanted(at: At, line: Sequence[str]) -> bool:
    return not level(at, line) and not plumb(at, line)


def counter_clockwise(at: At, corners: Points) -> Points:
    return corners if signed_area([at[p] for p in corners]) > 0 else corners[::-1]


def signed_area(path: Sequence[complex]) -> float:
    return sum((path[i - 1].conjugate() * z).imag for i, z in enumerate(path)) / 2


def encloses(path: Sequence[complex], point: complex) -> bool:
    return abs(sum(cmath.phase((z - point) * (path[i - 1] - point).conjugate()) for i, z in enumerate(path))) > math.pi


def mirrored(at: At, point: complex, line: Sequence[str]) -> complex:
    start, along = at[line[0]], way(at, line) or 1
    return start + along * ((point - start) / along).conjugate()


def side_by_side(figure: Figure, count: int) -> list[Points]:
    """Which lines "l1 ∥ l2 ∥ l3" speaks of: the only lines, just so many, that run the same way."""
    ways = {line: way(figure.points, line) for line in figure.lines}
    families = {tuple(line for line in ways if askew(ways[line], one) < SAME_WAY) for one in ways.values()}
    large = [family for family in families if len(family) >= count]
    if len(large) != 1 or len(large[0]) != count:
        raise Unresolved
    return list(large[0])


def long_edges(figure: Figure) -> tuple[Points, ...]:
    """The longest two lines that run the same way, as a ruler's edges do; or none."""
    ways = {line: way(figure.points, line) for line in figure.lines}
    pairs = [
        (one, other)
        for one, other in combinations(ways, 2)
        if askew(ways[one], ways[other]) < SAME_WAY
        if askew(ways[one], figure.points[other[0]] - figure.points[one[-1]]) > SAME_WAY  # not one line with a gap
    ]
    return max(pairs, key=lambda pair: abs(ways[pair[0]] * ways[pair[1]]), default=())
