"""Draws constructed figures as a textbook, a program or a pupil would, and knows exactly what it drew."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from ...geometry.faces import describe, outline
from ...geometry.figure import Figure, arc_path
from ...geometry.space import Array
from . import clutter, paper
from .annotate import Annotator
from .canvas import Canvas, Colour, blend, jitter
from .fonts import Fonts
from .ground_truth import GroundTruth, LabelledPicture
from .lettering import choose_names, draw_letters, stamp
from .page_geometry import PageGeometry, arrange, side_by_side
from .school_figures import school_figure
from .school_styles import choose_school_style
from .styles import BLACK, TINTS, Habits, Style, choose_style

_BOOK_ODDS = (44, 48, 8)  # the school styles leave little for that of a drawing program to add
_MOST_LETTERS = 10
_BLACK_TINT, _PALE_TINT = 90, 200  # by their lightest and their darkest channel
_MOTLEY = [BLACK, (31, 119, 180), (255, 127, 14), (44, 160, 44), (214, 39, 40), (148, 103, 189), (0, 0, 255)]


def render(figures: Sequence[Figure], fonts: Fonts, rng: random.Random, school_share: float = 0) -> LabelledPicture:
    """A page with one figure, or now and then with two. `school_share` is the chance of a style not a textbook's."""
    style = choose_school_style(fonts, rng) if rng.random() < school_share else choose_style(fonts, rng, _BOOK_ODDS)
    habits = style.habits
    from_school = rng.random() < (habits.school_figures if habits else 0.15 * school_share)
    geometry, question = _lay_out([school_figure(rng)] if from_school else figures, not from_school, style, rng)
    canvas, truth = Canvas(geometry.size, style.paper), GroundTruth(geometry)
    lattice = paper.choose_lattice(geometry, style, rng)
    if rng.random() < (0.04 if habits else 0.1):
        clutter.watermark(canvas, style, rng)
    if rng.random() < style.fills:
        style = _shade(canvas, truth, style, rng)
    if habits and habits.axes:
        paper.add_axes(geometry, lattice, style)
    loose = draw_strokes(canvas, geometry, style, rng)
    unlettered = rng.random() < (habits.unlettered if habits else 0.4 if style.textbook else 0.12)
    truth.dots = _draw_dots(canvas, geometry, style, bool(habits and unlettered), rng)
    annotator = Annotator(canvas, geometry.figure(), style, rng)
    annotator.marks()
    if question:
        clutter.paragraph(canvas, truth, *question, style, rng)
    names = choose_names(geometry, rng.random() < (0.2 if style.textbook else 0.6), rng)
    if from_school and len(names) > _MOST_LETTERS:
        names = dict(list(names.items())[: rng.randint(2, _MOST_LETTERS)])
    if not unlettered:
        truth.letters = draw_letters(canvas, geometry, style, names, rng)
    if habits and habits.axes:
        paper.number_axes(annotator.writer, lattice, rng)
    annotator.values(loose)
    truth.notes = annotator.notes
    if rng.random() < (0.15 if habits else 0.08):
        clutter.captions(canvas, truth, style, rng)
    if not style.textbook and rng.random() < (0.02 if habits else 0.06):
        clutter.scenery(canvas, truth, style, rng)
    if style.stamp:
        truth.letters += stamp(canvas, truth, style.stamp, names, rng)
    if habits and habits.ruling != "plain":
        paper.rule(canvas, lattice, habits.ruling, rng)
    return LabelledPicture(scanned(canvas.pixels, style.scan, rng), truth, style.scan)


def _lay_out(
    figures: Sequence[Figure], varied: bool, style: Style, rng: random.Random
) -> tuple[PageGeometry, tuple[complex, complex] | None]:
    """The geometry, and the corner and size of the room for a printed question, if there is to be one."""
    margin = style.letter * rng.uniform(1.2, 2.6 if style.values > 5 else 1.6)
    if style.habits:
        margin = style.letter * (rng.uniform(1.6, 2.4) + 2 * bool(style.habits.unit) + style.habits.dimensions)
    if rng.random() < 0.07:
        small = min(rng.choices(figures, k=4), key=lambda figure: len(figure.points))
        left, right = (arrange(small, style.side * rng.uniform(0.5, 0.85), margin, rng, varied) for _ in range(2))
        return side_by_side(left, right, complex(left.size.real - margin / 2, rng.uniform(0, margin))), None
    figure = max(rng.choices(figures, k=rng.randint(1, 2)), key=lambda figure: len(figure.lines))
    geometry = arrange(figure, style.side, margin, rng, varied)
    if rng.random() > 0.06:
        return geometry, None
    width, height = geometry.size.real, geometry.size.imag
    if rng.random() < 0.5:
        extra: complex = width * rng.uniform(0.3, 1.2)
        room = complex(extra.real, height * rng.uniform(0.4, 1))
    else:
        extra = 1j * style.letter * rng.uniform(1.7, 6)
        room = width + extra
    if rng.random() < 0.6:
        return geometry.shifted(extra, geometry.size + extra), (0, room)
    return geometry.shifted(0, geometry.size + extra), (width if extra.real else 1j * height, room)


def _shade(canvas: Canvas, truth: GroundTruth, style: Style, rng: random.Random) -> Style:
    """Fill some faces, and return the style for the strokes, which have the fill's colour where there is no outline."""
    figure, habits = truth.geometry.figure(), style.habits
    faces = [path for shape in describe(figure) if shape.name == "Shape" and (path := outline(shape, figure))]
    discs = [c for c in figure.circles.values() if len(c.points) < 2 and not c.gaps]
    faces += [arc_path(disc.centre, disc.radius, 0, math.tau).tolist() for disc in discs]
    faces = [[z.conjugate() for z in face] for face in rng.sample(faces, len(faces))]
    count = len(faces) if rng.random() < (0.35 if habits else 0.4 * style.textbook) else rng.randint(1, 3)
    if habits and max(habits.tints[0]) < _BLACK_TINT:  # the side between two black faces would not show
        count = 1
    truth.shades, truth.holes = faces[:count], faces[count:]
    grey, (how,) = (rng.randint(90, 215),) * 3, rng.choices(["fill", "hatch", "speckle"], [30 if habits else 3, 2, 1])
    tints = habits.tints if habits else [grey if style.scan < 1 else rng.choice(TINTS)]
    gap, slant, grain = rng.randint(6, 14), rng.choice([1, -1, 1, -1, 0]), rng.uniform(0.15, 0.7)
    for face, is_shaded in truth.layers():
        if not is_shaded:
            canvas.fill(face, style.paper)
        elif style.textbook or how == "fill":
            canvas.fill(face, rng.choice(tints))
        elif how == "hatch":
            canvas.hatch(face, style.line, gap, slant)
        else:
            canvas.speckle(face, style.line, grain, gap)
    if habits and not habits.outlined and how == "fill" and min(tints[0]) < _PALE_TINT:
        return replace(style, line=tints[0] if len(truth.shades) == 1 else blend(tints[0], BLACK, 0.25))
    return style


def _school_stroke(canvas: Canvas, path: Array, style: Style, habits: Habits, dash: float, rng: random.Random) -> None:
    colour: Colour = rng.choice(_MOTLEY) if habits.motley else style.line
    if habits.hairline < 1:  # how dark it comes out depends on how it falls on the pixels
        colour = blend(style.paper, colour, min(1, habits.hairline * rng.uniform(0.7, 1.3)))
    if habits.wobble:
        path = np.linspace(path[0], path[1], 20) if len(path) == 2 else path
        along, size = np.linspace(0, math.pi, len(path)), habits.wobble * np.abs(path - path[0]).max() / 150
        waves = sum(jitter(size / k, rng) * np.sin(k * along) for k in (1, 2, 3, 6))
        path = path + waves + np.linspace(jitter(1.5 * habits.wobble, rng), jitter(1.5 * habits.wobble, rng), len(path))
    if dash:
        canvas.stroke(path, rng.choice([colour, style.mark]), min(style.width, rng.choice([1.5, 3, 4])), dash)
    else:
        canvas.stroke(path, colour, style.width * (rng.uniform(0.4, 1.6) if rng.random() < 0.08 else 1))


def _school_strokes(canvas: Canvas, geometry: PageGeometry, style: Style, habits: Habits, rng: random.Random) -> None:
    """A line that ends within another, as a height does, is often dashed; and so may the last stretch of a line be."""
    dashed, dash = rng.choice([0, 0, 0, 0.15, 0.3]), style.side * rng.uniform(0.016, 0.055)
    for a, b in geometry.segments:
        inner = any(len(geometry.rays(end)) > 2 for end in (a, b))
        stops = [z for z in geometry.named.values() if abs(z - a) + abs(z - b) < abs(a - b) + 0.02 and z not in (a, b)]
        if stops and rng.random() < dashed:
            _school_stroke(canvas, np.array([stops[-1], b]), style, habits, dash, rng)
            b = stops[-1]
        _school_stroke(canvas, np.array([a, b]), style, habits, dash * (rng.random() < dashed * (0.5 + 2 * inner)), rng)
    for sweep in geometry.sweeps:
        _school_stroke(canvas, arc_path(*sweep), style, habits, dash * (rng.random() < dashed / 3), rng)


def _book_strokes(canvas: Canvas, geometry: PageGeometry, style: Style, rng: random.Random) -> None:
    dashed, overdrawn = rng.choice([0, 0, 0, 0.3]), rng.choice([0, 0, 0, 0.2])
    unsteady = rng.choice([0, 0.5, 1.2 if style.scan < 1 else 0.7])
    for path in [*map(np.array, geometry.segments), *(arc_path(*sweep) for sweep in geometry.sweeps)]:
        if rng.random() < dashed * (1 if len(path) == 2 else 0.3):
            canvas.stroke(path, style.mark, style.width * 0.85, dash=style.letter * rng.uniform(0.25, 0.7))
        elif len(path) == 2 and rng.random() < overdrawn:  # added later, with a paint program
            width = style.width * rng.uniform(1, 2.6 if style.scan < 1 else 1.4)
            canvas.stroke([z + jitter(1.3, rng) for z in path], BLACK, width)
        else:
            canvas.stroke(path + jitter(unsteady, rng), style.line, style.width)


def draw_strokes(canvas: Canvas, geometry: PageGeometry, style: Style, rng: random.Random) -> list[complex]:
    """Draw the lines and circles, and return the ends that lead to nothing."""
    if style.habits:
        _school_strokes(canvas, geometry, style, style.habits, rng)
    else:
        _book_strokes(canvas, geometry, style, rng)
    loose = [(z, -rays[0]) for z in geometry.named.values() if len(rays := geometry.rays(z)) == 1]
    loose = geometry.tips + [
        (z, way)
        for z, way in loose
        if all(abs(abs(z - s[0]) - s[1]) > 2 and abs(z - s[0]) > 2 for s in geometry.sweeps)
    ]
    if rng.random() < (0.75 if style.textbook else 0.06 if style.scan < 1 else 0.3):
        for tip, way in loose:
            canvas.arrowhead(tip + way, way, style.letter * rng.uniform(0.55, 0.7), style.line)
    return [tip for tip, _ in loose]


def _draw_dots(canvas: Canvas, geometry: PageGeometry, style: Style, bare: bool, rng: random.Random) -> list[complex]:
    """A `bare` figure has no letters, and seldom marks its centres."""
    for a, b in geometry.segments:  # a letter beside a line can name a point that nothing else marks
        if not bare and rng.random() < 0.012 and geometry.is_clear(z := a + (b - a) * rng.uniform(0.1, 0.9), 30):
            geometry.named[f"on {len(geometry.named)}"] = z
    for centre, _, _, extent in geometry.sweeps:
        if rng.random() < (0.15 if bare else 0.6) and extent > 3 and geometry.is_clear(centre, 12):
            geometry.named[f"centre {len(geometry.named)}"] = centre
    size, colour = style.width * 0.5 + rng.uniform(1.5, 4), rng.choice([style.line, style.line, BLACK])
    hollow, dots = rng.random() < 0.06, []
    for z in geometry.named.values():
        on_circle = any(abs(abs(z - sweep[0]) - sweep[1]) < 1 for sweep in geometry.sweeps)
        central = any(abs(z - sweep[0]) < 1 for sweep in geometry.sweeps)
        dotted = rng.random() < style.dots * (not bare) or (central and rng.random() < (0.3 if bare else 0.7))
        if dotted or not (geometry.rays(z) or on_circle):
            dots.append(z)
            canvas.dot(z, size + 2 * hollow + style.textbook, rng.choice([colour, BLACK]) if style.textbook else colour)
            canvas.dot(z, size - 0.5, (style.habits and style.habits.dot) or colour)
            if hollow:
                canvas.dot(z, size - 1, style.paper)
    return dots


def scanned(pixels: Array, scan: float, rng: random.Random) -> Array:
    """What a small scan in grey does to a page."""
    if scan == 1:
        return pixels
    height, width = pixels.shape[:2]
    pixels = cv2.resize(pixels[..., 1], (round(width * scan), round(height * scan)), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.3:  # from a little more contrast to pure black and white
        contrast, middle = rng.choice([1.3, 1.8, 2.5, 30]), rng.uniform(150, 195)
        pixels = np.clip((pixels - np.float32(middle)) * contrast + 160, 0, 255).astype(np.uint8)
    elif rng.random() < 0.2:
        pixels = cv2.GaussianBlur(pixels, (3, 3), rng.uniform(0.4, 0.8))
    return cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
