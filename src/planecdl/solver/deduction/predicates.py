"""The tests that a rule's pattern applies to points that are already bound, such as `same_side(PQAB)`."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import pairwise

from .scene import TOLERANCE, Scene

TESTS: dict[str, Callable[..., bool]] = {}


def test(function: Callable[..., bool]) -> Callable[..., bool]:
    TESTS[function.__name__] = function
    return function


def close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=TOLERANCE)


@test
def ordered(scene: Scene, *points: str) -> bool:
    """Picks one of the namings that a symmetric pattern has."""
    return all(a < b for a, b in pairwise(points))


@test
def first(scene: Scene, *points: str) -> bool:
    """Picks one of the two orders in which two figures can be compared."""
    return points[: len(points) // 2] < points[len(points) // 2 :]


@test
def distinct(scene: Scene, *points: str) -> bool:
    return len(set(points)) == len(points)


@test
def same_side(scene: Scene, p: str, q: str, a: str, b: str) -> bool:
    return scene.side(p, a, b) * scene.side(q, a, b) > 0


@test
def opposite_sides(scene: Scene, p: str, q: str, a: str, b: str) -> bool:
    return scene.side(p, a, b) * scene.side(q, a, b) < 0


@test
def equal(scene: Scene, a: str, b: str, c: str, d: str) -> bool:
    return close(scene.length(a, b), scene.length(c, d))


@test
def parallel(scene: Scene, a: str, b: str, c: str, d: str) -> bool:
    """AB and CD lie on two different parallel lines."""
    turn = (scene.at[b] - scene.at[a]) * (scene.at[d] - scene.at[c]).conjugate()
    return abs(turn.imag) < TOLERANCE * abs(turn) and scene.side(c, a, b) != 0


@test
def perpendicular(scene: Scene, a: str, b: str, c: str, d: str) -> bool:
    turn = (scene.at[b] - scene.at[a]) * (scene.at[d] - scene.at[c]).conjugate()
    return abs(turn.real) < TOLERANCE * abs(turn)


@test
def not_parallel(scene: Scene, *points: str) -> bool:
    return not parallel(scene, *points)


@test
def square_corner(scene: Scene, a: str, vertex: str, c: str) -> bool:
    return vertex not in (a, c) and close(abs(scene.turn(a, vertex, c)), 90)


@test
def in_turn(scene: Scene, *points: str) -> bool:
    """Points on a circle come in this order, counter-clockwise."""
    return all(scene.side(points[0], b, c) > 0 for b, c in pairwise(points[1:]))
