"""Lines and circles in the complex plane, in batches, and where they meet."""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple

import numpy as np

from .space import Array

NEGLIGIBLE = 1e-9  # a length or an angle this small, beside 1, is rounding error

_TOUCHING = 1e-13  # curves whose half chord has a square this small, beside their size, only touch
_MANY = 4


class Indeterminate(Exception):
    """The conditions at hand do not narrow a variable down to a few values."""


class Line(NamedTuple):
    """The line through `point` with the unit vector `direction`; for a ray, only the part ahead of the point."""

    point: Array
    direction: Array
    is_ray: bool = False


class Circle(NamedTuple):
    centre: Array
    radius: Array


Locus = Line | Circle


def inscribed_angle(a: Array, b: Array, angle: Array) -> Locus:
    """The points z from which the turn from z - a to z - b is the angle, give or take a half turn."""
    for i, j in combinations(range(len(angle)), 2):
        angle[j, np.abs(np.sin(angle[i] - angle[j])) < NEGLIGIBLE] = np.nan
    straight = np.abs(np.sin(angle)) < NEGLIGIBLE
    if (np.abs(b - a) < NEGLIGIBLE).any() or (straight.any() and not (straight | np.isnan(angle)).all()):
        raise Indeterminate
    if straight.any():
        return Line(a, (b - a) / np.abs(b - a))
    centre = (a + b) / 2 + 0.5j * (b - a) / np.tan(angle)
    return Circle(centre, np.abs(a - centre))


def apollonius(a: Array, b: Array, ratio: Array) -> Locus:
    """The points that are `ratio` times as far from b as from a."""
    even = np.abs(ratio - 1) < NEGLIGIBLE
    if (np.abs(b - a) < NEGLIGIBLE).any() or (even.any() and not (even | np.isnan(ratio)).all()):
        raise Indeterminate
    if even.any():
        return Line((a + b) / 2, 1j * (b - a) / np.abs(b - a))
    return Circle((b - ratio**2 * a) / (1 - ratio**2), np.abs(ratio * (b - a) / (1 - ratio**2)))


def crossed(locus: Locus) -> Locus:
    """The same locus with a new second axis, so that each of its branches meets each of another locus's."""
    first, second = (np.atleast_2d(part)[:, None] for part in locus[:2])
    return Line(first, second, locus.is_ray) if isinstance(locus, Line) else Circle(first, second)


def intersections(first: Locus, second: Locus) -> Array:
    """Where two loci meet, along a new first axis, with NaN for no point. Raises `Indeterminate` if they coincide."""
    if isinstance(first, Line):
        return _two_lines(first, second) if isinstance(second, Line) else _line_and_circle(first, second)
    return _line_and_circle(second, first) if isinstance(second, Line) else _two_circles(first, second)


def _two_lines(first: Line, second: Line) -> Array:
    gap = (second.point - first.point) / second.direction
    heading = first.direction / second.direction
    parallel = np.abs(heading.imag) < NEGLIGIBLE
    distance = gap.imag / heading.imag
    if np.count_nonzero(parallel):
        if parallel.all() or (parallel & (np.abs(gap.imag) < NEGLIGIBLE)).any():
            raise Indeterminate
        distance = np.where(parallel, np.nan, distance)
    if second.is_ray:
        distance[distance * heading.real - gap.real < -NEGLIGIBLE] = np.nan
    return _along(first, distance[None])


def _line_and_circle(line: Line, circle: Circle) -> Array:
    centre = (circle.centre - line.point) / line.direction
    square = (circle.radius - centre.imag) * (circle.radius + centre.imag)
    return _along(line, centre.real + _half_chords(square, circle.radius * (circle.radius + np.abs(centre))))


def _two_circles(first: Circle, second: Circle) -> Array:
    gap = second.centre - first.centre
    distance, r, s = np.abs(gap), first.radius, second.radius
    concentric = distance <= NEGLIGIBLE * r
    if np.count_nonzero(concentric) and (concentric.all() or (concentric & (np.abs(r - s) <= NEGLIGIBLE * r)).any()):
        raise Indeterminate
    foot = (distance + (r - s) * (r + s) / distance) / 2
    half_chords = _half_chords((r - foot) * (r + foot), r * (r + s))
    return np.asarray(first.centre + gap / distance * (foot + 1j * half_chords))


def _half_chords(square: Array, size: Array) -> Array:
    """Both square roots, or a single zero where the curves touch."""
    root = np.sqrt(square)
    touching = (square < _TOUCHING * size) & (square > -NEGLIGIBLE * size)
    if not np.count_nonzero(touching):
        return np.array([root, -root])
    return np.array([np.where(touching, 0, root), np.where(touching, np.nan, -root)])


def _along(line: Line, distance: Array) -> Array:
    if line.is_ray:
        distance[distance < -NEGLIGIBLE] = np.nan
    return np.asarray(line.point + distance * line.direction)


def never_coincide(first: Locus, second: Locus) -> bool:
    """Whether two loci are of different kinds, or differ in the same way in each of many random figures."""
    if isinstance(first, Line) and isinstance(second, Line):
        return _is_constant_apart((first.direction * second.direction.conj()).imag)
    if isinstance(first, Circle) and isinstance(second, Circle):
        apart = np.abs(first.centre - second.centre)
        return _is_constant_apart(apart) or _is_constant_apart(first.radius / second.radius - 1)
    return True


def _is_constant_apart(differences: Array) -> bool:
    sizes = np.abs(differences)
    return sizes.shape[-1] >= _MANY and bool(sizes.max() - (least := sizes.min()) < NEGLIGIBLE < least)
