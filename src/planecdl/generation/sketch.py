"""A figure while it is being drawn: named points, the segments between them, and at most one circle."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise

from ..cdl import Points
from ..geometry.figure import Circle, Figure

TINY = 1e-7


class Misfit(Exception):
    """This step cannot be drawn on this figure."""


def require(condition: object) -> None:
    if not condition:
        raise Misfit


def unit(z: complex) -> complex:
    return z / abs(z)


@dataclass
class Sketch:
    """`letters` are the names still free. A `loose` point only ends a ray, so it may slide along it."""

    letters: str
    at: dict[str, complex] = field(default_factory=dict)
    segments: list[tuple[str, str]] = field(default_factory=list)
    loose: set[str] = field(default_factory=set)
    circle: tuple[str, complex, float] | None = None

    def copy(self) -> Sketch:
        return replace(self, at=dict(self.at), segments=list(self.segments), loose=set(self.loose))

    def find(self, z: complex) -> str | None:
        return next((name for name, place in self.at.items() if abs(place - z) < TINY), None)

    def point(self, z: complex, name: str | None = None) -> str:
        """The point at a place, which is new unless one is there."""
        if found := self.find(z):
            self.loose.discard(found)
            return found
        if name is None or name in self.at:
            require(self.letters)
            name, self.letters = self.letters[0], self.letters[1:]
        self.at[name] = z
        return name

    def join(self, *path: str) -> None:
        require(all(a != b for a, b in pairwise(path)))
        self.segments += pairwise(path)
        self.loose.difference_update(path)

    def ray(self, start: str, way: complex, reach: float) -> str:
        """A point in some direction: one already drawn, else where the ray first meets a line, else a loose end."""
        z, way = self.at[start], unit(way)
        ahead = [p for p in self.neighbours(start) if abs(unit(self.at[p] - z) - way) < TINY]
        if ahead:
            return ahead[0]
        hits = [t for a, b in self.segments if (t := _meeting(z, z + way, self.at[a], self.at[b])) and t > TINY]
        hits += [t for t in self._on_circle(z, z + way) if t > TINY]
        end = self.point(z + way * min(hits, default=reach))
        self.join(start, end)
        self.loose.update([] if hits else [end])
        return end

    def along(self, start: str, through: str, distance: float) -> str:
        """The point so far along a ray, which is drawn up to it."""
        z = self.at[start] + unit(self.at[through] - self.at[start]) * distance
        if through in self.loose and self.find(z) is None:
            self.at[through] = z
        self.join(start, end := self.point(z))
        return end

    def draw_circle(self, centre: complex, radius: float) -> str:
        """Its name, which is that of its centre where that is a point."""
        if self.circle is None:
            name = self.find(centre) or "O"
            require(name not in self.at or self.find(centre))
            self.circle = (name, centre, radius)
        require(abs(self.circle[1] - centre) + abs(self.circle[2] - radius) < TINY)
        self.loose.difference_update(self._ring())
        return self.circle[0]

    def scale(self, factor: float) -> None:
        self.at = {name: z * factor for name, z in self.at.items()}
        if self.circle:
            self.circle = (self.circle[0], self.circle[1] * factor, self.circle[2] * factor)

    def neighbours(self, point: str) -> list[str]:
        """The next point along each line that leaves a point."""
        pairs = (pair for line in self.lines() for pair in pairwise(line) if point in pair)
        return [b if a == point else a for a, b in pairs]

    def lines(self) -> list[Points]:
        """Segments that continue each other make one line, which lists all the points on it."""
        runs: list[set[str]] = []
        for a, b in self.segments:
            placed = {p: (z - self.at[a]) / (self.at[b] - self.at[a]) for p, z in self.at.items()}
            straight = {p for p, w in placed.items() if abs(w.imag) < TINY}
            run = {p for p in straight if -TINY < placed[p].real < 1 + TINY}
            same = [other for other in runs if other & run and other <= straight]
            runs = [other for other in runs if other not in same] + [run.union(*same)]
        return [self._in_order(run) for run in runs]

    def name_crossings(self) -> int:
        """Put a point wherever two lines cross, and say how many are new. A line may not cut the circle unnamed."""
        before = len(self.at)
        ends = [(self.at[line[0]], self.at[line[-1]]) for line in self.lines()]
        for (a, b), (c, d) in combinations(ends, 2):
            if (t := _meeting(a, b, c, d)) and TINY < t < 1 - TINY:
                self.point(a + (b - a) * t)
        require(all(self.find(a + (b - a) * t) for a, b in ends for t in self._on_circle(a, b) if 0 < t < 1))
        return len(self.at) - before

    def figure(self) -> Figure:
        circles = {self.circle[0]: Circle(*self.circle[1:], self._ring())} if self.circle else {}
        return Figure(dict(self.at), tuple(self.lines()), circles)

    def _in_order(self, run: set[str]) -> Points:
        a, b = (self.at[p] for p in sorted(run)[:2])
        return tuple(sorted(run, key=lambda p: ((self.at[p] - a) / (b - a)).real))

    def _ring(self) -> Points:
        _, centre, radius = self.circle or ("", 0, math.inf)
        ring = (p for p, z in self.at.items() if abs(abs(z - centre) - radius) < TINY)
        return tuple(sorted(ring, key=lambda p: cmath.phase(self.at[p] - centre)))

    def _on_circle(self, a: complex, b: complex) -> Iterator[float]:
        """How far along the line from a to b it cuts the circle. A tangent does not."""
        if self.circle:
            centre = (self.circle[1] - a) / (b - a)
            if (square := (self.circle[2] / abs(b - a)) ** 2 - centre.imag**2) > TINY:
                yield from (centre.real - math.sqrt(square), centre.real + math.sqrt(square))


def _meeting(a: complex, b: complex, c: complex, d: complex) -> float | None:
    """How far along the line from a to b it meets the segment from c to d."""
    p, q = (c - a) / (b - a), (d - a) / (b - a)
    if abs(p.imag - q.imag) < TINY or min(p.imag, q.imag) > TINY or max(p.imag, q.imag) < -TINY:
        return None
    return (p + (q - p) * p.imag / (p - q).imag).real
