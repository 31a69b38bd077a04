"""Finds which of the detected points are joined by lines, and which lie on circles."""

from __future__ import annotations

import math
from collections.abc import Set
from dataclasses import dataclass, field, replace

import numpy as np

from ...geometry.space import Array
from . import tuning
from .circle_fitting import FittedCircle, drawn_share, fit_circles
from .contacts import hugs_circle, with_meetings, with_smooth_joins
from .detector import Detection, brightness
from .sectors import with_sectors

_ALONG = np.linspace(0, 1, 34)[1:-1]
_ACROSS = np.array([[-1.2], [0], [1.2], [-4], [4]])  # on a stroke, and beside it


@dataclass(frozen=True)
class TracedCircle:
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
    circles: list[TracedCircle]
    dimension_lines: list[tuple[complex, complex]] = field(default_factory=list)  # the ends of those taken out

    def without(self, points: Set[int]) -> Tracing:
        """The tracing less some points that lie on no circle."""
        kept = {p: index for index, p in enumerate(p for p in range(len(self.points)) if p not in points)}
        lines = [left for line in self.lines if len(left := [kept[p] for p in line if p in kept]) > 1]
        circles = [replace(circle, points=[kept[p] for p in circle.points]) for circle in self.circles]
        return Tracing(self.points[list(kept)], self.scores[list(kept)], lines, circles, self.dimension_lines)


def trace(detection: Detection, pixels: Array) -> Tracing:
    """Return the lines and circles through the detected points. `pixels` is the detector's input."""
    fitted = fit_circles(detection.circles)
    points, scores = _complete_points(detection, fitted)
    lines = _lines(detection.lines, points, pixels)
    fitted = [circle for circle in fitted if not _marks_angles(circle, points, lines)]
    fitted = with_sectors(fitted, points, lines, detection)
    if not fitted or (len(fitted) == 1 and len(detection.printed) >= tuning.MIN_LETTERS):
        return Tracing(points, scores, lines, [_traced_circle(detection.circles, points, lines, *c) for c in fitted])
    points, scores = with_meetings(points, scores, lines, fitted, detection)
    lines = _lines(detection.lines, points, pixels)
    lines = [line for line in lines if not hugs_circle(points[line[0]], points[line[-1]], fitted)]
    points = with_smooth_joins(points, lines, fitted, detection)
    strokes = np.maximum(detection.circles, detection.lines)  # an arc fades where it runs along a line
    traced = {circle: _without_strays(_traced_circle(strokes, points, lines, *circle)) for circle in fitted}
    # An arc whose ends were not found would pass for a whole circle.
    kept = [each for c, each in traced.items() if len(each.points) > 1 or drawn_share(strokes, c) > tuning.ARC_COVER]
    return Tracing(points, scores, lines, kept)


def _without_strays(circle: TracedCircle) -> TracedCircle:
    """Less the points of other strokes that lie where the circle is not drawn."""
    kept = [k for k in range(len(circle.points)) if circle.drawn[k] or circle.drawn[k - 1]]
    if not kept:
        return circle
    return replace(circle, points=[circle.points[k] for k in kept], drawn=[circle.drawn[k] for k in kept])


def _marks_angles(circle: FittedCircle, points: Array, lines: list[list[int]]) -> bool:
    """Whether a circle is only the arcs of the angles at a vertex: it is small beside every arm that leaves it."""
    ends = [
        np.abs(points[[line[0], line[-1]]] - circle.centre)
        for line in lines
        if np.abs(points[line] - circle.centre).min() < tuning.CENTRE_GAP
    ]
    arms = [length for pair in ends for length in pair.tolist() if length > tuning.CENTRE_GAP]
    return len(arms) > 1 and circle.radius < min(tuning.ANGLE_RING * min(arms), tuning.MAX_ANGLE_RING)


def _complete_points(detection: Detection, circles: list[FittedCircle]) -> tuple[Array, Array]:
    """The detected points, and fainter ones where a letter points at nothing, or a circle has its centre or end."""
    points, scores = detection.points.tolist(), detection.point_scores.tolist()
    for centre, _ in circles:
        if all(abs(centre - p) > tuning.CENTRE_GAP for p in points):
            points.append(centre)
            scores.append(tuning.ADDED_POINT_SCORE)
    for end in (end for centre, radius in circles for end in _arc_ends(detection.circles, centre, radius)):
        runs_on = brightness(detection.lines, end + tuning.ARC_END_GAP * np.exp(1j * math.tau * _ALONG)).max() > 0.5
        if runs_on and all(abs(end - p) > 2 * tuning.ARC_END_GAP for p in points):  # it runs smoothly into a line
            points.append(end)
            scores.append(tuning.ADDED_POINT_SCORE)
    for target in detection.targets[detection.letter_scores > tuning.LETTER_ADDS_POINT]:
        if all(abs(target - p) > tuning.LETTER_GAP for p in points):
            nearby = target + (np.arange(-8, 9)[:, None] + 1j * np.arange(-8, 9)).ravel()
            ink = np.maximum(brightness(detection.lines, nearby), brightness(detection.circles, nearby))
            points.append(nearby[np.argmax(ink - 0.02 * np.abs(nearby - target))])
            scores.append(tuning.ADDED_POINT_SCORE)
    return np.array(points, complex), np.array(scores)


def _arc_ends(strokes: Array, centre: complex, radius: float) -> list[complex]:
    """Where the drawn part of a circle starts and stops."""
    rim = centre + radius * np.exp(1j * np.linspace(0, math.tau, 180, endpoint=False))
    lit = np.flatnonzero(brightness(strokes, rim) > 0.5)
    last = np.flatnonzero((np.roll(lit, -1) - lit) % len(rim) > tuning.ARC_END_OPENING / math.tau * len(rim))
    return list(rim[lit[np.concatenate([last, last + 1]) % max(len(lit), 1)]].tolist())


def _lines(strokes: Array, points: Array, pixels: Array) -> list[list[int]]:
    first, second = np.triu_indices(len(points), 1)
    spans = points[second] - points[first]
    light = np.sort(brightness(strokes, points[first, None] + spans[:, None] * _ALONG), axis=1)
    plain = (light[:, 2] > tuning.LINE_WEAKEST) & (light.mean(1) > tuning.LINE_MEAN)
    for faint in np.flatnonzero(
        ~plain & (light.mean(1) > tuning.FAINT_LINE_MEAN) & (np.abs(spans) > tuning.FAINT_LINE_LENGTH)
    ):
        plain[faint] = _is_inked(pixels, points[first[faint]], points[second[faint]])
    lit = np.flatnonzero(plain & (np.abs(spans) > 1))
    lit = lit[np.argsort(-np.abs(spans[lit]), kind="stable")]
    # Every point, with each lit segment as the unit interval.
    placed = (points - points[first[lit], None]) / spans[lit, None]
    away = np.abs(placed.imag) * np.abs(spans[lit, None])
    near = (away < tuning.LINE_SLACK) & (placed.real > -1e-9) & (placed.real < 1 + 1e-9)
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
    return bool(
        (contrast > tuning.INK_CONTRAST).mean() > tuning.INK_COVER and (levels[:-2].min(0) < tuning.INK_LEVEL).all()
    )


def distance_to(z: complex, points: Array, line: list[int]) -> float:
    """Return the distance from a spot to the straight line through a traced one."""
    span = points[line[-1]] - points[line[0]]
    return float(abs(((z - points[line[0]]) / span).imag * span))


def _traced_circle(
    strokes: Array, points: Array, lines: list[list[int]], centre: complex, radius: float
) -> TracedCircle:
    # A drawn circle is seldom quite round, so ask the map as well as the fit.
    # The map fades at the very end of an arc, so look a little way along it too.
    along = centre + (points - centre) * np.exp(np.array([[-4j], [0], [4j]]) / radius)
    lit = brightness(strokes, along).max(0) > tuning.ON_CIRCLE_LIGHT
    # It may fade sooner, so the end of a radius counts as well.
    for line in (line for line in lines if np.abs(points[line] - centre).min() < tuning.CENTRE_GAP):
        lit[[line[0], line[-1]]] = True
    on = np.flatnonzero(lit & (np.abs(np.abs(points - centre) - radius) < 2 * tuning.LINE_SLACK))
    on = on[np.argsort(np.angle(points[on] - centre))]
    starts = np.angle(points[on] - centre)
    turns = np.exp(1j * (starts[:, None] + ((np.roll(starts, -1) - starts - 1e-9) % math.tau)[:, None] * _ALONG[::2]))
    light = brightness(strokes, centre + turns * (radius + np.array([-2, 0, 2]))[:, None, None]).max(0)
    return TracedCircle(centre, radius, on.tolist(), ((light > tuning.ARC_LIGHT).mean(1) > tuning.ARC_COVER).tolist())
