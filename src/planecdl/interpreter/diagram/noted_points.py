"""Finds the points that written coordinates, such as `A(2, -3)`, stand for, and the axes that go with them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

import numpy as np

from ...answers.values import evaluate
from ...cdl import Call, Name, Number, call
from ...geometry.figure import Figure
from . import channels, tuning
from .analysis import PageAnalysis
from .detector import brightness
from .labels import Label
from .loose_lines import enclosing
from .notes import POINT_NOTE
from .tracing import Tracing
from .values import amount_of

_Pair = Sequence[float | None]  # None for an unknown


def with_notes(analysis: PageAnalysis) -> PageAnalysis:
    """Return the analysis with the picture's notes on its page. Each of coordinates has its `tip` on its point."""
    page = analysis.page
    notes = [note.moved(1 / page.scale, -page.shift / page.scale) for note in analysis.picture.notes]
    placed = [note for note in notes if POINT_NOTE.fullmatch(note.text)]
    if not placed or not (points := _points_of(placed, analysis)):
        return replace(analysis, notes=tuple(notes))
    tracing, others = analysis.tracing, [note for note in notes if note not in placed]
    placed = [replace(note, tip=complex(tracing.points[p])) for note, p in zip(placed, points, strict=True)]
    detection = analysis.detection.with_letters({note.text[0]: note.tip for note in placed if note.text[0] != "("})
    if axes := _axes(tracing, placed):
        # The ticks along an axis mark no equal lengths, and its name is no unknown.
        kept = [each for each in detection.texts if each.size.real > tuning.SLANT_ASPECT * each.size.imag]
        kept += [each for each in detection.marks if each.kind == channels.RIGHT_ANGLE]
        detection = replace(detection, labels=kept)
        tracing, origin = _without_spare_axes(tracing, axes, set(points))
        placed += origin
    return replace(analysis, detection=detection, tracing=tracing, notes=(*others, *placed))


def noted_points(notes: Sequence[Label], figure: Figure) -> dict[str, Label]:
    """Return the note of each point that has one."""
    return {name: note for note in notes[::-1] for name, z in figure.points.items() if note.tip == z.conjugate()}


def coordinates(notes: Sequence[Label], figure: Figure) -> Iterator[Call]:
    """Yield what the notes say of a figure's points, and that those on the axes have a coordinate of 0."""
    for name, note in (noted := noted_points(notes, figure)).items():
        yield Call("Coordinates", (Name((name,)), *map(amount_of, _amounts(note))))
    for origin in noted_points([note for note in notes if not note.size], figure):
        for line in (line for line in figure.lines if origin in line):
            way = figure.points[line[-1]] - figure.points[line[0]]
            for axis, across in (("X", way.real), ("Y", way.imag)):
                if abs(across) < tuning.UPRIGHT_SLACK * abs(way):
                    yield from (Call("Equal", (call(axis, (p,)), Number("0"))) for p in line if p not in noted)


def _amounts(note: Label) -> list[str]:
    return note.text.partition("(")[2].rstrip(")").split(",")


def _pair(note: Label) -> _Pair:
    return [None if each[-1].isalpha() else evaluate(each) for each in _amounts(note)]


def _points_of(notes: Sequence[Label], analysis: PageAnalysis) -> Sequence[int]:
    """The nearest points that lie as the coordinates say; none where there are no such, as if a sign were misread."""
    points, dots = analysis.tracing.points, brightness(analysis.detection.fine[channels.DOT], analysis.tracing.points)
    options = []
    for note in notes:
        gaps = note.gap(points) / note.size.imag
        costs = gaps + np.abs(points - note.centre) / note.size.real - (dots > tuning.DOT_LIGHT)
        options.append({p: costs[p] for p in np.argsort(costs)[:3].tolist() if gaps[p] < tuning.NOTE_REACH})
    pairs = [_pair(note) for note in notes]
    if math.prod(map(len, options)) > tuning.MAX_NOTE_CHOICES:
        return ()
    choices = sorted(product(*options), key=lambda choice: sum(o[p] for o, p in zip(options, choice, strict=True)))
    fitting = (c for c in choices if len(set(c)) == len(c) and _in_order(points[list(c)].tolist(), pairs))
    return next(fitting, ())


def _in_order(spots: Sequence[complex], pairs: Sequence[_Pair]) -> bool:
    """Whether a point with a larger coordinate is drawn further right or higher up, and one with the same is not."""
    for (a, one), (b, other) in combinations(zip(spots, pairs, strict=True), 2):
        for drawn, first, second in zip(((b - a).real, (a - b).imag), one, other, strict=True):
            if first is None or second is None:
                continue
            if abs(drawn) > 2 * tuning.LINE_SLACK if first == second else drawn * (second - first) < 0:
                return False
    return True


def _axes(tracing: Tracing, notes: Sequence[Label]) -> tuple[list[int], list[int]] | None:
    """A level and an upright line that run on to loose ends, and meet where the notes put the origin."""
    at, inner = tracing.points, {p for line in enclosing(tracing.lines, tracing.circles) for p in line}
    loose = {tuple(line): at[line[-1]] - at[line[0]] for line in tracing.lines if not inner >= {line[0], line[-1]}}
    level = [line for line, way in loose.items() if abs(way.imag) < tuning.UPRIGHT_SLACK * abs(way)]
    upright = [line for line, way in loose.items() if abs(way.real) < tuning.UPRIGHT_SLACK * abs(way)]
    spots, pairs = [note.tip for note in notes], [_pair(note) for note in notes]
    found = [
        (list(one), list(other))
        for one, other in product(level, upright)
        if any(_in_order([*spots, at[p]], [*pairs, (0, 0)]) for p in set(one) & set(other))
    ]
    return found[0] if len(found) == 1 else None


def _without_spare_axes(
    tracing: Tracing, axes: tuple[list[int], list[int]], noted: set[int]
) -> tuple[Tracing, list[Label]]:
    """Axes that a figure does not need would only cut it into faces. Those that it needs get a note of no size."""
    others = [line for line in tracing.lines if line not in axes]
    if all({line[0], line[-1]} <= noted for line in others) and (len(others) == 1 or enclosing(others, [])):
        needed = {p for circle in tracing.circles for p in circle.points} | noted
        return replace(tracing, lines=others).without({*axes[0], *axes[1]} - needed), []
    origin = complex(tracing.points[(set(axes[0]) & set(axes[1])).pop()])
    return tracing, [Label(channels.TEXT, origin, 0j, origin, text="(0,0)")]
