"""Rulers, strips of paper and set squares. The words say that they are there, and the picture where."""

from __future__ import annotations

from itertools import pairwise

from ....cdl import Node, Points
from .. import looks
from ..drafts import Unresolved
from ..outlines import triangles
from .ledger import Ledger, meaning

_PLAINLY = 5.0  # degrees, for a set square to be of one kind and not the other


@meaning("Ruler")
def ruler(told: Ledger) -> None:
    told.story.ruler = True
    told.later(_lay_ruler)


@meaning("SetSquares")
def set_squares(told: Ledger, count: Node) -> None:
    told.story.set_squares = max(told.story.set_squares, int(str(count)))
    told.later(_lay_set_squares)


@meaning("Acute")
def acute(told: Ledger, angle: Node) -> None:
    if str(angle) not in ("30", "45", "60"):
        raise Unresolved
    told.story.acute.add("45" if str(angle) == "45" else "30")


def _lay_ruler(told: Ledger) -> None:
    one, other = looks.long_edges(told.scene.figure)
    told.say(f"ParallelBetweenLine({one[0]}{one[-1]},{other[0]}{other[-1]})")


def _lay_set_squares(told: Ledger) -> None:
    at, story = told.scene.at, told.story
    found = _right_triangles(told)[: story.set_squares]
    if len(found) < story.set_squares:
        raise Unresolved
    sharpest = [looks.degrees(at, vertex, sharp, other) for sharp, vertex, other in found]
    kinds = [next((kind for kind in ("30", "45") if abs(angle - int(kind)) < _PLAINLY), "") for angle in sharpest]
    if len(found) == len(story.acute) == 1:
        kinds = list(story.acute)
    elif len(found) == 2:  # a pair has one of each kind
        kinds = sorted(("30", "45"), reverse=sharpest[0] > sharpest[1]) if abs(sharpest[0] - sharpest[1]) > 7 else []
    for i, (sharp, vertex, other) in enumerate(found):
        told.say(f"RightTriangle({sharp}{vertex}{other})")
        if kinds and kinds[i] and (kinds[i] == "45" or sharpest[i] < 45 - _PLAINLY):
            told.say(f"Equal(MeasureOfAngle({vertex}{sharp}{other}),{kinds[i]})")


def _right_triangles(told: Ledger) -> list[Points]:
    """The largest triangle at each right angle, from its sharpest corner. A ruler's edge is no side of a set square."""
    scene = told.scene
    found: dict[frozenset[Points], Points] = {}
    edges = looks.long_edges(scene.figure) if told.story.ruler else ()
    for triangle in triangles(scene.figure):
        turns = (triangle[i:] + triangle[:i] for i in range(3))
        a, vertex, c = max(turns, key=lambda turn: looks.degrees(scene.at, *turn))
        on_edge = any({*side} <= {*edge} for side in pairwise((a, vertex, c, a)) for edge in edges)
        if abs(looks.degrees(scene.at, a, vertex, c) - 90) < looks.ROUGHLY and not on_edge:
            arms = frozenset(ray for ray in scene.rays(vertex) if a in ray or c in ray)
            longer = abs(scene.at[a] - scene.at[vertex]) > abs(scene.at[c] - scene.at[vertex])
            found.setdefault(arms, (a, vertex, c) if longer else (c, vertex, a))
    return list(found.values())
