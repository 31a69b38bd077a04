"""A figure: points in the plane, as complex numbers with y pointing up, and the lines and circles through them."""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..cdl import Points, Problem
from ..cdl.vocabulary import POLYGONS, named_things
from .layout import Layout
from .space import Array


@dataclass(frozen=True)
class Circle:
    """`points` run counter-clockwise. `gaps` holds those after which the circle is not drawn, up to the next."""

    centre: complex
    radius: float
    points: Points = ()
    gaps: frozenset[str] = frozenset()

    @property
    def arcs(self) -> list[tuple[str, str]]:
        """The drawn arcs between neighbouring points."""
        pairs = zip(self.points, self.points[1:] + self.points[:1], strict=True)
        return [(a, b) for a, b in pairs if a != b and a not in self.gaps]


@dataclass(frozen=True)
class Figure:
    """Each of `lines` is one straight stroke, with all the points along it in order."""

    points: Mapping[str, complex]
    lines: tuple[Points, ...]
    circles: Mapping[str, Circle]

    def moved(self, factor: complex, shift: complex = 0) -> Figure:
        """The figure turned and scaled by `factor`, then shifted."""
        circles = {
            name: replace(c, centre=c.centre * factor + shift, radius=c.radius * abs(factor))
            for name, c in self.circles.items()
        }
        return Figure({name: z * factor + shift for name, z in self.points.items()}, self.lines, circles)

    def without(self, points: Set[str]) -> Figure:
        """The figure less some points that lie on no circle."""
        lines = (tuple(p for p in line if p not in points) for line in self.lines)
        kept = {name: z for name, z in self.points.items() if name not in points}
        return Figure(kept, tuple(line for line in lines if len(line) > 1), self.circles)

    def sweeps(self) -> list[tuple[complex, float, float, float]]:
        """The centre, radius, first angle and extent of each drawn piece of a circle."""
        found = []
        for circle in self.circles.values():
            if not circle.gaps:
                found.append((circle.centre, circle.radius, 0.0, math.tau))
            for a, b in circle.arcs if circle.gaps else ():
                start, end = (cmath.phase(self.points[p] - circle.centre) for p in (a, b))
                found.append((circle.centre, circle.radius, start, (end - start) % math.tau))
        return found

    def bounds(self) -> tuple[complex, complex]:
        """The lower left and upper right corners of a box round everything drawn."""
        outline = list(self.points.values())
        for centre, radius, start, extent in self.sweeps():
            outline += [centre + radius * 1j**k for k in range(4) if (k * math.pi / 2 - start) % math.tau <= extent]
        xs, ys = [z.real for z in outline] or [0], [z.imag for z in outline] or [0]
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def openness(self) -> float:
        """How easy the figure is to read: the least gap between a point and any point or line that it is not on."""
        low, high = self.bounds()
        gaps = [abs(a - b) for a, b in combinations(self.points.values(), 2)]
        for a, b in ((self.points[line[0]], self.points[line[-1]]) for line in self.lines):
            placed = [(z - a) / (b - a) for z in self.points.values()] if a != b else []
            gaps += [2 * abs(w.imag * (b - a)) for w in placed if 0 < w.real < 1 and abs(w.imag) > 1e-6]
        return min(gaps, default=0) / (abs(high - low) or 1)


def arc_path(centre: complex, radius: float, start: float, extent: float) -> Array:
    """Points along an arc, close enough together to look smooth where the units are pixels."""
    steps = max(6, int(abs(extent) * math.sqrt(min(radius, 1e4)) * 1.2))
    return np.asarray(centre + radius * np.exp(1j * np.linspace(start, start + extent, steps)))


def figure_of(problem: Problem, layout: Layout, at: Mapping[str, complex]) -> Figure:
    """The figure that a problem describes, given where its points and centres are."""
    lines, arcs = list(layout.runs), set()
    named = [thing for s in problem.construction + problem.facts for thing in named_things(s)]
    for kind, letters in named + (named_things(problem.goal) if problem.goal else []):
        if kind == "arc":
            arcs.add(letters)
        sides = {"line": 1, "angle": 2}.get(kind, len(letters) * (kind in POLYGONS))
        for i in range(sides):
            a, b = letters[i], letters[(i + 1) % len(letters)]
            if not any(a in line and b in line for line in lines):
                lines.append((a, b))
    circles = {}
    for name, ring in layout.circles.items():
        centre, own = at[layout.centre(name)], [arc[1:] for arc in arcs if arc[0] == name]
        ring = tuple(sorted({*ring, *(p for arc in own for p in arc)}, key=lambda p: cmath.phase(at[p] - centre)))
        # A circle is drawn whole unless the faces name only some of its arcs, as they do for a sector.
        spans = [(ring.index(a), ring.index(b)) for a, b in own]
        covered = {ring[(i + k) % len(ring)] for i, j in spans for k in range((j - i) % len(ring))}
        in_faces = any(len(e) == 3 and e[0] == name for s in problem.construction if s.name == "Shape" for e in s.words)
        gaps = frozenset(ring) - covered if in_faces else frozenset()
        circles[name] = Circle(centre, abs(at[layout.rim(name)] - centre), ring, gaps)
    return Figure({p: at[p] for p in layout.points}, tuple(lines), circles)
