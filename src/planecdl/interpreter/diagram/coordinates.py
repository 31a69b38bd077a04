"""Reads the points of a figure that is drawn on a grid, with or without numbered axes, as coordinates."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from fractions import Fraction
from statistics import median

import numpy as np
from PIL import ImageDraw

from ...cdl import Call, parse_statement
from ...geometry.diagram import GRID_SIDE
from ...geometry.figure import Circle, Figure
from . import tuning
from .analysis import PageAnalysis
from .labels import Label, bounds
from .picture import Picture
from .ruling import Grid
from .wiping import Stroke, wiped

_NUMBER = re.compile(r"-?(\d+(?:\.\d)?)")


def may_have_axes(analysis: PageAnalysis) -> bool:
    """Whether a picture has a grid, or rows of texts along a level and an upright line. No text is read for this."""
    texts = analysis.detection.texts
    if analysis.picture.grid or len(texts) < 2 * tuning.AXIS_NUMBERS:
        return bool(analysis.picture.grid)
    slack = texts[0].size.imag / 2
    return all(
        any(_texts_along(span, way, texts, slack) >= tuning.AXIS_NUMBERS for span in analysis.segments)
        for way in (1, 1j)
    )


def without_axes(analysis: PageAnalysis, texts: Iterable[Label]) -> Picture | None:
    """Return the picture with its numbered axes wiped and its grid scaled to them; None if it has none."""
    picture, page, grid = analysis.picture, analysis.page, analysis.picture.grid
    numbers = [(label, Fraction(found[1])) for label in texts if (found := _NUMBER.fullmatch(label.text))]
    numbers = [(label.moved(page.scale, page.shift), number) for label, number in numbers if number]
    spans = [(a * page.scale + page.shift, b * page.scale + page.shift) for a, b in analysis.segments]
    if not numbers or not spans:
        return None
    boxes = [label for label, _ in numbers]
    slack = tuning.TICK_SLACK * grid.spacing if grid else boxes[0].size.imag / 2
    axes = [max(spans, key=lambda span: _texts_along(span, way, boxes, slack)) for way in (1, 1j)]
    crossing = complex(sum(axes[1]).real, sum(axes[0]).imag) / 2
    grid = grid or _grid_of_ticks(crossing, numbers)
    grid = replace(grid, node=grid.node + _nearest(grid.cell(crossing)).conjugate() * grid.spacing)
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
    pen = ImageDraw.Draw(image := wiped(picture.image, strokes))
    for side in _sides_on_axes(grid, [span for span in spans if span not in axes]):
        ends = [(z - picture.corner) / picture.scale for z in side]
        pen.line([(z.real, z.imag) for z in ends], "black", max(round(analysis.to_image[0]), 1))
    return replace(picture, image=image, grid=replace(grid, unit=unit))


def _texts_along(span: tuple[complex, complex], way: complex, texts: Sequence[Label], slack: float) -> int:
    """How many texts stand beside a line, if it runs in a given direction."""
    a, b = span[0] / way, span[1] / way
    if abs((a - b).imag) > slack:
        return -1
    return sum(abs((label.centre / way - a).imag) < tuning.TICK_REACH * label.size.imag for label in texts)


def _grid_of_ticks(origin: complex, numbers: Sequence[tuple[Label, Fraction]]) -> Grid:
    """The grid that is not drawn: its squares have side 1, or that of the smallest number where those are tens."""
    ways = [(label.centre - origin, number) for label, number in numbers]
    step = math.gcd(*(int(number) for _, number in ways))
    pixels = median(max(abs(way.real), abs(way.imag)) / number for way, number in ways)
    return Grid(origin, pixels * (step if step > 2 else 1) or 1)


def _sides_on_axes(grid: Grid, spans: Sequence[tuple[complex, complex]]) -> list[tuple[complex, complex]]:
    """The stretches of the axes that close a figure, and so must not be wiped with them."""
    ends = [z for span in spans for z in span if abs(span[1] - span[0]) > grid.spacing]
    cells = {z: grid.cell(z) for z in ends if ends.count(z) == 1}
    loose = [z for z, cell in cells.items() if min(abs(cell.real), abs(cell.imag)) < tuning.NODE_SLACK]
    if len(loose) != 2:
        return []
    way = cells[loose[1]] - cells[loose[0]]
    if min(abs(way.real), abs(way.imag)) < tuning.NODE_SLACK:
        return [(loose[0], loose[1])]
    return [(loose[0], grid.node), (grid.node, loose[1])]


def on_grid(figure: Figure, grid: Grid, marked: Set[str], *, any_side: bool = False) -> dict[str, Call]:
    """Return a sentence and `Coordinates` for each corner and each `marked` point that is on a node of the grid.

    A circle gets its radius, if its centre and its rim are at whole or half steps.

    `figure` is in the opened picture's pixels. Unless all its corners are on nodes the grid is only paper, and there
    are none. With no axes, the origin is at the figure's lower left, and a square's side is 1 or, with `any_side`,
    an unknown for the question to give.
    """
    places = {name: grid.cell(z.conjugate()) for name, z in figure.points.items()}
    nodes = {name: _nearest(z) for name, z in places.items() if abs(z - _nearest(z)) < tuning.NODE_SLACK}
    corners = {p for line in figure.lines for p in (line[0], line[-1])}
    inner = {p for line in figure.lines for p in line[1:-1]}
    # A slanted line may pass close to a node and miss it.
    ways = {line: places[line[-1]] - places[line[0]] for line in figure.lines}
    slanted = {p for line, z in ways.items() if min(abs(z.real), abs(z.imag)) > tuning.NODE_SLACK for p in line[1:-1]}
    nodes = {name: z for name, z in nodes.items() if name in corners - slanted or name in marked}
    radii = {name: radius for name, circle in figure.circles.items() if (radius := _radius(circle, grid))}
    if (len(nodes) < 2 and not radii) or not corners - inner <= nodes.keys():
        return {}
    origin = 0 if grid.unit or not nodes else bounds(np.array(list(nodes.values())))[0]
    where, found = "on the axes" if grid.unit else "on the grid, whose squares are taken to have side 1", {}
    side = f"*{GRID_SIDE}" * (any_side and not grid.unit)
    where = "on the grid" if side else where
    for name, z in nodes.items():
        x, y = (round(part) * (grid.unit or 1) for part in ((z - origin).real, (z - origin).imag))
        found[f"{name} is drawn at ({x}, {y}) {where}."] = parse_statement(f"Coordinates({name},{x}{side},{y}{side})")
    for name, radius in radii.items():
        length = radius * (grid.unit or 1)
        fact = parse_statement(f"Equal(RadiusOfCircle({name}),{length}{side})")
        found[f"Circle {name} is drawn with radius {length} {where}."] = fact
    return found


def _radius(circle: Circle, grid: Grid) -> Fraction | None:
    """In squares. Only a circle that fits the grid has one that can be read off."""
    centre, halves = 2 * grid.cell(circle.centre.conjugate()), 2 * circle.radius / grid.spacing
    rim = centre + halves * (1 + 1j)
    fits = max(abs(centre - _nearest(centre)), abs(halves - round(halves))) < tuning.NODE_SLACK
    return Fraction(round(halves), 2) if fits and not (round(rim.real) % 2 and round(rim.imag) % 2) else None


def _nearest(z: complex) -> complex:
    return complex(round(z.real), round(z.imag))
