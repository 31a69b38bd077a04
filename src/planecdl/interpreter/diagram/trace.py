"""Finds which of the detected points are joined by lines, and which lie on circles."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from ...geometry.space import Array
from . import maps
from .detect import Detection, brightness

_ALONG = np.linspace(0, 1, 34)[1:-1]
_ACROSS = np.array([[-1.2], [0], [1.2], [-4], [4]])  # on a stroke, and beside it
_SLACK = 2.4  # how many pixels a point may lie off a line that it is on
_MAX_CIRCLES = 6


@dataclass(frozen=True)
class Ring:
    """A circle, with its points in the order of rising angle, and whether the arc after each is drawn."""

    centre: complex
    radius: float
    points: list[int]
    drawn: list[bool]


@dataclass(frozen=True)
class Tracing:
    """A figure with no names yet: points are indices into `points`."""

    points: Array
    scores: Array
    lines: list[list[int]]
    rings: list[Ring]


def trace(seen: Detection, pixels: Array) -> Tracing:
    circles = _fit_circles(seen.circles)
    points, scores = _complete_points(seen, circles)
    rings = [_ring(seen.circles, points, centre, radius) for centre, radius in circles]
    return Tracing(points, scores, _lines(seen.lines, points, pixels), rings)


def _complete_points(seen: Detection, circles: list[tuple[complex, float]]) -> tuple[Array, Array]:
    """The detected points, and fainter ones where a letter points at nothing or a circle has its centre."""
    points, scores = seen.points.tolist(), seen.point_scores.tolist()
    for centre, _ in circles:
        if all(abs(centre - p) > 6 for p in points):
            points.append(centre)
            scores.append(0.05)
    for target in seen.targets[seen.label_scores > 0.35]:
        if all(abs(target - p) > 11 for p in points):
            nearby = target + (np.arange(-8, 9)[:, None] + 1j * np.arange(-8, 9)).ravel()
            ink = np.maximum(brightness(seen.lines, nearby), brightness(seen.circles, nearby))
            points.append(nearby[np.argmax(ink - 0.02 * np.abs(nearby - target))])
            scores.append(0.05)
    return np.array(points, complex), np.array(scores)


def _lines(strokes: Array, points: Array, pixels: Array) -> list[list[int]]:
    first, second = np.triu_indices(len(points), 1)
    spans = points[second] - points[first]
    light = np.sort(brightness(strokes, points[first, None] + spans[:, None] * _ALONG), axis=1)
    plain = (light[:, 2] > 0.22) & (light.mean(1) > 0.5)
    for faint in np.flatnonzero(~plain & (light.mean(1) > 0.33) & (np.abs(spans) > 18)):
        plain[faint] = _is_inked(pixels, points[first[faint]], points[second[faint]])
    lit = np.flatnonzero(plain & (np.abs(spans) > 1))
    lit = lit[np.argsort(-np.abs(spans[lit]), kind="stable")]
    # Every point, with each lit segment as the unit interval.
    placed = (points - points[first[lit], None]) / spans[lit, None]
    away = np.abs(placed.imag) * np.abs(spans[lit, None])
    near = (away < _SLACK) & (placed.real > -1e-9) & (placed.real < 1 + 1e-9)
    lines: list[list[int]] = []
    for a, b, where, members, distance in zip(first[lit], second[lit], placed.real, near, away, strict=True):
        if any(a in line and b in line for line in lines):
            continue
        line = sorted(np.flatnonzero(members).tolist(), key=where.__getitem__)
        for other in lines:
            if len(shared := [p for p in line if p in other]) > 1:
                # Two lines meet once. At a narrow angle, a point near the tip belongs to the nearer line.
                tip = min(shared, key=lambda p: distance[p] + distance_to(complex(points[p]), points, other))
                for p in shared:
                    ours = p in (a, b) or distance[p] < distance_to(complex(points[p]), points, other)
                    if p != tip and ours and p not in (other[0], other[-1]):
                        other.remove(p)
                    elif p != tip:
                        line.remove(p)
        if a in line and b in line:
            lines.append(line)
    return lines


def _is_inked(pixels: Array, a: complex, b: complex) -> bool:
    """Whether the picture itself has a thin stroke all the way, where the network is in doubt."""
    spots = np.linspace(a, b, int(abs(b - a) / 1.5))[2:-2] + 1j * (b - a) / abs(b - a) * _ACROSS
    height, width = pixels.shape[:2]
    levels = pixels[spots.imag.astype(int).clip(0, height - 1), spots.real.astype(int).clip(0, width - 1)].min(2)
    contrast = levels[-2:].max(0).astype(int) - levels[:-2].min(0)
    return bool((contrast > 35).mean() > 0.93 and (levels[:-2].min(0) < 215).all())


def distance_to(z: complex, points: Array, line: list[int]) -> float:
    span = points[line[-1]] - points[line[0]]
    return float(abs(((z - points[line[0]]) / span).imag * span))


def _fit_circles(strokes: Array) -> list[tuple[complex, float]]:
    """Circles through random triples of lit cells, each refined on the cells that agree with it."""
    ys, xs = np.nonzero(strokes > 0.5)
    cells = (xs + 0.5 + 1j * (ys + 0.5)) * maps.FINE_STRIDE
    rng = np.random.default_rng(0)
    circles: list[tuple[complex, float]] = []
    while len(cells) > 25 and len(circles) < _MAX_CIRCLES:
        a, b, c = cells[rng.integers(len(cells), size=(3, 120 if circles else 48))]
        with np.errstate(all="ignore"):
            w = (c - a) / (b - a)
            centres = a + (b - a) * (w - np.abs(w) ** 2) / (2j * w.imag)
            sample = cells[:: len(cells) // 120 + 1]
            best = (np.abs(np.abs(sample - centres[:, None]) - np.abs(a - centres)[:, None]) < 2).sum(1).argmax()
        centre, radius = complex(centres[best]), float(abs(a[best] - centres[best]))
        if not radius < 2 * max(strokes.shape) * maps.FINE_STRIDE:
            break
        for _ in range(3):
            on = cells[np.abs(np.abs(cells - centre) - radius) < 3.5]
            x, y, k = np.linalg.lstsq(np.stack([2 * on.real, 2 * on.imag, np.ones(len(on))], 1), np.abs(on) ** 2)[0]
            centre, radius = complex(x, y), math.sqrt(max(k + x * x + y * y, 0))
        if len(on) < max(25, 0.6 * radius) or radius < 6:
            break
        circles.append((centre, radius))
        cells = cells[np.abs(np.abs(cells - centre) - radius) > 6]
    return circles


def _ring(strokes: Array, points: Array, centre: complex, radius: float) -> Ring:
    # A drawn circle is seldom quite round, so ask the map as well as the fit.
    # The map fades at the very end of an arc, so look a little way along it too.
    lit = brightness(strokes, centre + (points - centre) * np.exp(np.array([[-4j], [0], [4j]]) / radius)).max(0) > 0.12
    on = np.flatnonzero(lit & (np.abs(np.abs(points - centre) - radius) < 2 * _SLACK))
    on = on[np.argsort(np.angle(points[on] - centre))]
    starts = np.angle(points[on] - centre)
    turns = np.exp(1j * (starts[:, None] + ((np.roll(starts, -1) - starts - 1e-9) % math.tau)[:, None] * _ALONG[::2]))
    light = brightness(strokes, centre + turns * (radius + np.array([-2, 0, 2]))[:, None, None]).max(0)
    return Ring(centre, radius, on.tolist(), ((light > 0.3).mean(1) > 0.7).tolist())
