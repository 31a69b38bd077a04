"""Reads the points of a figure that is drawn on a grid, with or without numbered axes, as coordinates."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import replace
from fractions import Fraction

from ...cdl import Call, parse_statement
from ...geometry.diagram import GRID_SIDE
from ...geometry.figure import Figure
from . import tuning
from .analysis import PageAnalysis
from .arrows import Stroke, wiped
from .labels import Label
from .picture import Picture
from .ruling import Grid

_NUMBER = re.compile(r"-?(\d+(?:\.\d)?)")


def without_axes(analysis: PageAnalysis, texts: Iterable[Label]) -> Picture | None:
    """Return the picture with its numbered axes wiped and its grid scaled to them; None if it has none."""
    picture, page, grid = analysis.picture, analysis.page, analysis.picture.grid
    if grid is None:
        return None
    numbers = [(label, Fraction(found[1])) for label in texts if (found := _NUMBER.fullmatch(label.text))]
    numbers = [(label.moved(page.scale, page.shift), number) for label, number in numbers if number]
    spans = [(a * page.scale + page.shift, b * page.scale + page.shift) for a, b in analysis.segments]
    spacing = grid.spacing
    axes = [max(spans, key=lambda span: _numbers_along(span, way, numbers, spacing), default=None) for way in (1, 1j)]
    if axes[0] is None or axes[1] is None:
        return None
    crossing = grid.cell(complex(sum(axes[1]).real, sum(axes[0]).imag) / 2)
    grid = replace(grid, node=grid.node + _nearest(crossing).conjugate() * grid.spacing)
    # A number stands beside its own line of the grid, so that its value over its place is the side of a square.
    across, up = Counter[Fraction](), Counter[Fraction]()
    ticks = []
    for label, number in numbers:
        place = grid.cell(label.centre)
        for votes, along, aside in ((across, place.real, place.imag), (up, place.imag, place.real)):
            beside = abs(aside) * grid.spacing < tuning.TICK_REACH * label.size.imag
            if beside and round(along) and abs(along - round(along)) < tuning.TICK_SLACK:
                votes[number / abs(round(along))] += 1
                ticks.append(label)
    unit = max(across + up, key=(across + up).__getitem__, default=None)
    if unit is None or any(votes[unit] < max(2, 0.6 * votes.total()) for votes in (across, up)):
        return None
    origin, far = (grid.node - picture.corner) / picture.scale, sum(picture.image.size)
    strokes = [
        Stroke(origin - far * way, origin + far * way, tuning.AXIS_WIDTH * analysis.to_image[0]) for way in (1, 1j)
    ]
    for tick in (tick.moved(1 / picture.scale, -picture.corner / picture.scale) for tick in ticks):
        strokes.append(Stroke(tick.centre - tick.size.real / 2, tick.centre + tick.size.real / 2, tick.size.imag))
    return replace(picture, image=wiped(picture.image, strokes), grid=replace(grid, unit=unit))


def _numbers_along(
    span: tuple[complex, complex], way: complex, numbers: list[tuple[Label, Fraction]], spacing: float
) -> int:
    """How many numbers stand beside a line, if it runs in a given direction."""
    a, b = span[0] / way, span[1] / way
    if abs((a - b).imag) > tuning.TICK_SLACK * spacing:
        return -1
    return sum(abs((label.centre / way - a).imag) < tuning.TICK_REACH * label.size.imag for label, _ in numbers)


def on_grid(figure: Figure, grid: Grid, marked: Set[str], *, any_side: bool = False) -> dict[str, Call]:
    """Return a sentence and `Coordinates` for each corner and each `marked` point that is on a node of the grid.

    `figure` is in the opened picture's pixels. Unless all its corners are on nodes the grid is only paper, and there
    are none. With no axes, the origin is at the figure's lower left, and a square's side is 1 or, with `any_side`,
    an unknown for the question to give.
    """
    places = {name: grid.cell(z.conjugate()) for name, z in figure.points.items()}
    nodes = {name: _nearest(z) for name, z in places.items() if abs(z - _nearest(z)) < tuning.NODE_SLACK}
    corners = {p for line in figure.lines for p in (line[0], line[-1])}
    inner = {p for line in figure.lines for p in line[1:-1]}
    nodes = {name: z for name, z in nodes.items() if name in corners - inner or name in marked}
    if len(nodes) < 2 or not corners - inner <= nodes.keys():
        return {}
    origin = 0 if grid.unit else complex(min(z.real for z in nodes.values()), min(z.imag for z in nodes.values()))
    where, found = "on the axes" if grid.unit else "on the grid, whose squares are taken to have side 1", {}
    side = f"*{GRID_SIDE}" * (any_side and not grid.unit)
    where = "on the grid" if side else where
    for name, z in nodes.items():
        x, y = (round(part) * (grid.unit or 1) for part in ((z - origin).real, (z - origin).imag))
        found[f"{name} is drawn at ({x}, {y}) {where}."] = parse_statement(f"Coordinates({name},{x}{side},{y}{side})")
    return found


def _nearest(z: complex) -> complex:
    return complex(round(z.real), round(z.imag))
