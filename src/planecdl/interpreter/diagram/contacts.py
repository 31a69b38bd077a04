"""Puts one point wherever a circle touches or crosses another stroke.

Two curves that touch run together for a stretch. The detector may put several points along it, or none, and the faces
between the curves then come out wrong.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from ...geometry.space import Array
from . import tuning
from .circle_fitting import FittedCircle, drawn_near
from .detector import Detection

Segment = tuple[complex, complex]


class _Meeting(NamedTuple):
    spot: complex
    circles: tuple[FittedCircle, ...]
    segment: Segment | None
    touches: bool


def with_meetings(
    points: Array, scores: Array, lines: Sequence[Sequence[int]], circles: Sequence[FittedCircle], detection: Detection
) -> tuple[Array, Array]:
    """Return the points and their scores, mended. A point that has a letter, or that a line needs, stays as it is."""
    lines = [line for line in lines if not hugs_circle(points[line[0]], points[line[-1]], circles)]
    marked = detection.has_letter(points, tuning.CLEAR_LETTER)
    on_lines = np.bincount([p for line in lines for p in line], minlength=len(points))
    segments = [(complex(points[line[0]]), complex(points[line[-1]])) for line in lines]
    meetings = [
        meeting
        for meeting in _meetings(segments, circles)
        if all(
            drawn_near(detection.circles, c, meeting.spot, tuning.TOUCH_REACH if meeting.touches else 2)
            for c in meeting.circles
        )
    ]
    kept = np.ones(len(points), bool)
    firm = marked | (on_lines > 1) | np.isin(np.arange(len(points)), [line[k] for line in lines for k in (0, -1)])
    added: list[complex] = []
    for meeting in sorted(meetings, key=lambda meeting: not meeting.touches):
        gaps = np.abs(points - meeting.spot)
        along = kept & (gaps < tuning.SAME_MEETING)
        if meeting.touches:
            along |= kept & _on_both(points, meeting) & (gaps < min(circle.radius for circle in meeting.circles))
            others = [each.spot for each in meetings if abs(each.spot - meeting.spot) > tuning.SAME_MEETING]
            along &= np.abs(points[:, None] - np.array(others, complex)).min(1, initial=np.inf) > gaps
            kept &= ~(along & ~firm)
            along &= firm
        if not along.any() and all(abs(meeting.spot - other) > tuning.SAME_MEETING for other in added):
            on_line = [m.spot for m in meetings if m.segment and abs(m.spot - meeting.spot) < tuning.SAME_MEETING]
            added.append(meeting.spot if meeting.segment or not on_line else on_line[0])
    return np.concatenate([points[kept], added]), np.concatenate([scores[kept], [tuning.MEETING_SCORE] * len(added)])


def with_smooth_joins(
    points: Array, lines: Sequence[Sequence[int]], circles: Sequence[FittedCircle], detection: Detection
) -> Array:
    """Return the points, with each at which a line runs on as an arc put right. Nothing marks such a spot."""
    points, marked = points.copy(), detection.has_letter(points, tuning.CLEAR_LETTER)
    for line in lines:
        for end, start in ((line[0], line[-1]), (line[-1], line[0])):
            if not marked[end] and sum(end in other for other in lines) == 1:
                points[end] = _smooth_join(complex(points[end]), complex(points[start]), circles)
    return points


def _smooth_join(end: complex, start: complex, circles: Sequence[FittedCircle]) -> complex:
    way = (end - start) / abs(end - start)
    for centre, radius in circles:
        placed = (centre - end) / way
        if abs(abs(placed.imag) - radius) < tuning.TANGENT_SLACK and abs(abs(placed) - radius) < tuning.LINE_SLACK:
            return end + placed.real * way if abs(placed.real) < abs(end - start) / 2 else end
    return end


def hugs_circle(a: complex, b: complex, circles: Sequence[FittedCircle]) -> bool:
    """Whether a line is only a stretch of a circle, as where two curves run together and look straight."""
    spots = np.array([a, (a + b) / 2, b])
    return any(circle.gaps(spots).max() < tuning.LINE_SLACK for circle in circles)


def _on_both(points: Array, meeting: _Meeting) -> Array:
    gaps = [circle.gaps(points) for circle in meeting.circles]
    if meeting.segment:
        a, b = meeting.segment
        gaps.append(np.abs(((points - a) / (b - a)).imag * (b - a)))
    return np.asarray(np.max(gaps, axis=0) < 2 * tuning.LINE_SLACK)


def _meetings(segments: Sequence[Segment], circles: Sequence[FittedCircle]) -> Iterator[_Meeting]:
    for large, small in combinations(sorted(circles, key=lambda circle: -circle.radius), 2):
        apart = abs(small.centre - large.centre)
        if apart < tuning.CENTRE_GAP:
            continue
        way = (small.centre - large.centre) / apart
        miss = min(abs(apart - large.radius - small.radius), abs(apart - large.radius + small.radius))
        along = (apart**2 + large.radius**2 - small.radius**2) / (2 * apart)
        if miss < tuning.TANGENT_SLACK:
            yield _Meeting(large.centre + large.radius * way, (large, small), None, touches=True)
        elif abs(along) < large.radius:
            for side in (1j, -1j):
                spot = large.centre + way * (along + side * math.sqrt(large.radius**2 - along**2))
                yield _Meeting(spot, (large, small), None, touches=False)
    for (a, b), circle in product(segments, circles):
        way = (b - a) / abs(b - a)
        placed = (circle.centre - a) / way
        touches = abs(abs(placed.imag) - circle.radius) < tuning.TOUCH_SLACK
        half = 0 if touches else math.sqrt(max(circle.radius**2 - placed.imag**2, 0))
        for along in {placed.real - half, placed.real + half} if touches or half else ():
            if -tuning.LINE_SLACK < along < abs(b - a) + tuning.LINE_SLACK:
                yield _Meeting(a + along * way, (circle,), (a, b), touches)
