"""The geometry of one training picture: a figure placed on a page, with its strokes and its true points."""

from __future__ import annotations

import cmath
import math
import random
from dataclasses import dataclass, field
from itertools import combinations

from ...geometry.figure import Circle, Figure

Segment = tuple[complex, complex]
Sweep = tuple[complex, float, float, float]


@dataclass
class PageGeometry:
    """Everything is in pixels, with y pointing down."""

    size: complex
    named: dict[str, complex]
    segments: list[Segment]
    sweeps: list[Sweep]
    tips: list[Segment] = field(default_factory=list)  # line ends that run past a point, with their direction
    unnamed: list[complex] = field(default_factory=list)
    slack: float = 0.5  # how far a point may lie off a stroke that it is on

    @property
    def points(self) -> list[complex]:
        return [*self.named.values(), *self.unnamed]

    def rays(self, point: complex) -> list[complex]:
        """The unit directions in which straight strokes leave a point."""
        found = []
        for a, b in self.segments:
            if abs(point - a) + abs(point - b) < abs(a - b) + 0.02:
                found += [(end - point) / abs(end - point) for end in (a, b) if abs(end - point) > 3]
        return found

    def shifted(self, shift: complex, size: complex) -> PageGeometry:
        return PageGeometry(
            size,
            {name: z + shift for name, z in self.named.items()},
            [(a + shift, b + shift) for a, b in self.segments],
            [(sweep[0] + shift, *sweep[1:]) for sweep in self.sweeps],
            [(tip + shift, way) for tip, way in self.tips],
            [z + shift for z in self.unnamed],
            self.slack,
        )

    def figure(self) -> Figure:
        """The figure as the reader would trace it, with y pointing up. Points are named by their place in `points`."""
        at, slack = {f"P{i}": z for i, z in enumerate(self.points)}, self.slack
        lines = []
        for a, b in self.segments:
            length = abs(b - a) + 1e-9
            placed = {name: (z - a) * (b - a).conjugate() / length for name, z in at.items()}
            on = [name for name, w in placed.items() if abs(w.imag) < slack and -slack < w.real < length + slack]
            lines.append(tuple(sorted(on, key=lambda name: placed[name].real)))
        circles: dict[str, Circle] = {}
        for centre, radius in dict.fromkeys(sweep[:2] for sweep in self.sweeps):
            ring = [name for name, z in at.items() if abs(abs(z - centre) - radius) < 1.5 * slack]
            ring.sort(key=lambda name: -cmath.phase(at[name] - centre))
            own = [sweep for sweep in self.sweeps if sweep[:2] == (centre, radius)]
            after = {name: centre + (at[name] - centre) * cmath.rect(1, -0.1) for name in ring}
            gaps = frozenset(name for name in ring if not any(_covers(sweep, after[name]) for sweep in own))
            circles[f"O{len(circles)}"] = Circle(centre.conjugate(), radius, tuple(ring), gaps)
        return Figure({name: z.conjugate() for name, z in at.items()}, tuple(x for x in lines if len(x) > 1), circles)

    def add_crossings(self, gap: float) -> None:
        for z in _crossings(self):
            self.add_point(z, gap)

    def add_contacts(self, gap: float) -> None:
        """Add the points where a circle touches a line or another circle."""
        for sweep in self.sweeps:
            centre, radius = sweep[:2]
            feet = [a + (b - a) * t for a, b in self.segments if 0 < (t := ((centre - a) / (b - a)).real) < 1]
            for other in (other for other in self.sweeps if abs(other[0] - centre) > self.slack):
                ends = (other[0] + k * cmath.rect(other[1], cmath.phase(centre - other[0])) for k in (1, -1))
                feet += [z for z in ends if _covers(other, z)]
            for z in feet:
                if abs(abs(z - centre) - radius) < self.slack and _covers(sweep, z):
                    self.add_point(z, gap)

    def is_clear(self, z: complex, gap: float) -> bool:
        return all(abs(z - other) > gap for other in self.points)

    def add_point(self, z: complex, gap: float) -> None:
        if self.is_clear(z, gap):
            self.unnamed.append(z)


def arrange(figure: Figure, side: float, margin: float, rng: random.Random, varied: bool = True) -> PageGeometry:
    """Turn a figure as a book would, and scale it to about `side` squared. If `varied`, add and lengthen strokes."""
    turn = cmath.rect(1, rng.uniform(0, math.tau))
    if not varied and rng.random() < 0.9:  # it was made upright
        turn = rng.choice([1, 1, 1, -1, 1j, -1j])
    elif figure.lines and rng.random() < 0.85:
        spans = [figure.points[line[-1]] - figure.points[line[0]] for line in figure.lines]
        (span,) = rng.choices(spans, [abs(s) ** 2 + 1e-9 for s in spans])
        turn = cmath.rect(rng.choice([1, -1]), rng.choice([0, 0, 0, 0, math.pi / 2]) - cmath.phase(span))
    low, high = (figure := figure.moved(turn)).bounds()
    box = high - low
    scale = side / max(math.sqrt(box.real * box.imag), 0.55 * max(box.real, box.imag))
    reach = side * rng.choice([rng.uniform(0.08, 0.25), rng.uniform(0.03, 0.4)]) * (varied and rng.random() < 0.3)
    border = (margin + reach) * (1 + 1j)
    figure = figure.moved(scale, border - low * scale)
    segments = [(figure.points[line[0]], figure.points[line[-1]]) for line in figure.lines]
    geometry = PageGeometry(box * scale + 2 * border, dict(figure.points), [], figure.sweeps())
    if varied and len(geometry.named) > 3 and rng.random() < 0.12:
        p, q = rng.sample(list(geometry.named), 2)
        if not any(p in line and q in line for line in figure.lines):
            segments.append((geometry.named[p], geometry.named[q]))
    share = rng.choice([0.2, 0.5, 1.0])
    for a, b in segments:
        ends, way = [a, b], (b - a) / (abs(b - a) + 1e-9)
        for i, outward in enumerate((-way, way)):
            if reach and rng.random() < share:
                ends[i] += outward * reach * rng.uniform(0.5, 1)
                geometry.tips.append((ends[i], outward))
        geometry.segments.append((ends[0], ends[1]))
    for tip, _ in geometry.tips:
        geometry.add_point(tip, side * 0.025)
    geometry.add_crossings(side * 0.025)
    return _snug(geometry, margin) if reach else geometry


def _snug(geometry: PageGeometry, margin: float) -> PageGeometry:
    """The geometry without the room that was left for lines which did not run on."""
    outline = geometry.points + [centre + radius * 1j**k for centre, radius, *_ in geometry.sweeps for k in range(4)]
    xs, ys = [z.real for z in outline], [z.imag for z in outline]
    low = complex(max(min(xs) - margin, 0), max(min(ys) - margin, 0))
    size = complex(min(max(xs) + margin, geometry.size.real), min(max(ys) + margin, geometry.size.imag)) - low
    return geometry.shifted(-low, size)


def side_by_side(left: PageGeometry, right: PageGeometry, shift: complex) -> PageGeometry:
    size = complex(shift.real + right.size.real, max(left.size.imag, shift.imag + right.size.imag))
    right = right.shifted(shift, size)
    named = left.named | {f"second {name}": z for name, z in right.named.items()}
    strokes = left.segments + right.segments, left.sweeps + right.sweeps
    return PageGeometry(size, named, *strokes, left.tips + right.tips, left.unnamed + right.unnamed)


def _crossings(geometry: PageGeometry) -> list[complex]:
    found = []
    for (a, b), (c, d) in combinations(geometry.segments, 2):
        p, q = (c - a) / (b - a), (d - a) / (b - a)  # with the first segment as the unit interval
        if p.imag * q.imag < -1e-6 and 0 < (t := p.real + (q - p).real * p.imag / (p - q).imag) < 1:
            found.append(a + t * (b - a))
    for sweep in geometry.sweeps:
        for a, b in geometry.segments:
            centre, radius = (sweep[0] - a) / (b - a), sweep[1] / abs(b - a)
            if abs(centre.imag) < 0.98 * radius:
                half = math.sqrt(radius**2 - centre.imag**2)
                hits = [a + t * (b - a) for t in (centre.real - half, centre.real + half) if 0 < t < 1]
                found += [z for z in hits if _covers(sweep, z)]
    for one, other in combinations(geometry.sweeps, 2):
        between = other[0] - one[0]
        if (
            abs(between) > 1
            and abs(cos := (one[1] ** 2 + abs(between) ** 2 - other[1] ** 2) / (2 * one[1] * abs(between))) < 0.98
        ):
            hits = [one[0] + cmath.rect(one[1], cmath.phase(between) + k * math.acos(cos)) for k in (1, -1)]
            found += [z for z in hits if _covers(one, z) and _covers(other, z)]
    return found


def _covers(sweep: Sweep, z: complex) -> bool:
    return (cmath.phase(z - sweep[0]) - sweep[2]) % math.tau <= sweep[3]
