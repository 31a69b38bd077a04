"""Reads the labels that PGDP gives a picture of Geometry3K: its figure, and what is said about each part of it."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ...interpreter.diagram import maps
from .ink import Ink
from .scene import Scene
from .truth import About

_NAME = r"[A-Z]'?\d*"
_PART = re.compile(rf"(Line|Angle|Arc)\(({_NAME}(?:, {_NAME})+)\)")
_VALUED = re.compile(r"Equals\(\w+\(\w+\([^()]*\)\), (?:MeasureOf\(angle (\d+)\)|((?:(?!Of\().)*))\)")
_ON_CIRCLE = re.compile(rf"PointLiesOnCircle\(({_NAME}), Circle\(({_NAME}), (\w+)")
_FROM_LATEX = [
    (r"(\d)\\frac", r"\1_\\frac"),
    (r"\\sqrt\{(\w+)\}", r"√\1"),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2"),
    (r"\^\{?2\}?", "²"),
    (r"\\pi", "π"),
    (" ", ""),
]
_SLACK = 4.0


@dataclass(frozen=True)
class Facts:
    """`values` has one entry for each value or angle's number in the picture, in the reader's spelling."""

    values: list[tuple[str, list[About]]]
    marked: dict[int, list[About]]


def positions(form: dict[str, Any]) -> dict[str, complex]:
    return {name: complex(*xy) + 0.5 + 0.5j for name, xy in form["point_positions"].items()}


def scene_of(form: dict[str, Any], ink: Ink, size: complex) -> Scene:
    at = positions(form)
    pairs = [names for line in form["line_instances"] if len(names := re.findall(_NAME, line)) == 2]
    segments: list[tuple[complex, complex]] = []
    for a, b in sorted(((at[p], at[q]) for p, q in pairs), key=lambda ends: -abs(ends[0] - ends[1])):
        if not any(_lies_on(a, *other) and _lies_on(b, *other) for other in segments):
            segments.append((a, b))
    rims = defaultdict(list)
    for point, centre, radius in (m.groups() for f in form["diagram_logic_forms"] if (m := _ON_CIRCLE.match(f))):
        rims[centre, radius].append(abs(at[point] - at[centre]))
    circles = [(at[centre], float(np.median(radii))) for (centre, _), radii in rims.items()]
    bare = [at[name] for name in form["circle_instances"] if all(name != centre for centre, _ in rims)]
    circles += [(centre, ink.radius(centre)) for centre in bare]
    # PGDP lists every centre, whether or not it is drawn.
    ends = {z for segment in segments for z in segment}
    unseen = {n for n in form["circle_instances"] if at[n] not in ends and not ink.at(np.array([at[n]]))[0]}
    named = {name: z for name, z in at.items() if name not in unseen}
    scene = Scene(size, named, segments, [s for circle in circles for s in ink.sweeps(*circle)], slack=_SLACK)
    scene.add_crossings(3 * _SLACK)
    return scene


def _lies_on(z: complex, a: complex, b: complex) -> bool:
    placed = (z - a) / (b - a or 1)
    return abs(placed.imag * (b - a)) < _SLACK and -0.01 < placed.real < 1.01


def facts_of(form: dict[str, Any]) -> Facts:
    at, facts = positions(form), Facts([], defaultdict(list))
    for fact in form["diagram_logic_forms"]:
        parts = [(kind, tuple(at[p] for p in names.split(", "))) for kind, names in _PART.findall(fact)]
        abouts = [about for kind, points in parts for about in _abouts(kind, points)]
        if (valued := _VALUED.fullmatch(fact)) and abouts:
            text = valued[1] or valued[2]
            for pattern, replacement in _FROM_LATEX:
                text = re.sub(pattern, replacement, text)
            facts.values.append((text, abouts))
        elif fact.startswith("Parallel"):
            facts.marked[maps.PARALLEL] += [About(maps.WHOLE_LINE, points) for _, points in parts]
        elif fact.startswith("Equals"):
            facts.marked[maps.ANGLE_ARC if "Angle" in fact else maps.TICK] += abouts
        elif fact.startswith("Perpendicular"):
            for (_, one), (_, other) in combinations(parts, 2):
                for vertex in set(one) & set(other):
                    a, c = (sum(line) - vertex for line in (one, other))
                    # The mark may stand in any of the four corners.
                    arms = [(a, 2 * vertex - a), (c, 2 * vertex - c)]
                    facts.marked[maps.RIGHT_ANGLE] += [
                        About(maps.ANGLE, (p, vertex, q)) for p in arms[0] for q in arms[1]
                    ]
    return facts


def _abouts(kind: str, points: tuple[complex, ...]) -> list[About]:
    if kind == "Arc":  # PGDP does not say which way round
        return [About(maps.ARC, (points[0], points[-1])), About(maps.ARC, (points[-1], points[0]))]
    return [About(maps.SEGMENT if kind == "Line" else maps.ANGLE, points)]
