"""Ruled, squared and dotted paper, and the numbered axes of a grid."""

from __future__ import annotations

import math
import random
from typing import NamedTuple

import cv2
import numpy as np

from .canvas import Canvas
from .page_geometry import PageGeometry
from .styles import Ruling, Style
from .values import ValueWriter

_RULING_COLOURS = [(150, 150, 150), (150, 150, 150), (120, 160, 215), (110, 190, 215), (140, 190, 150)]


class Lattice(NamedTuple):
    """Where two lines of the paper cross, and how far apart its lines are."""

    node: complex
    spacing: float


def choose_lattice(geometry: PageGeometry, style: Style, rng: random.Random) -> Lattice:
    """The figure's first side often runs from one node to another."""
    spacing = style.side / rng.uniform(4, 13)
    if not geometry.segments or rng.random() < 0.4:
        return Lattice(geometry.size * rng.uniform(0.15, 0.85), spacing)
    a, b = geometry.segments[0]
    length = max(abs((b - a).real), abs((b - a).imag), spacing)
    return Lattice(a, length / round(length / spacing))


def add_axes(geometry: PageGeometry, lattice: Lattice, style: Style) -> None:
    """Axes are strokes like any other: the reader finds them among the traced lines, by their numbers."""
    x, y, inset = lattice.node.real, lattice.node.imag, style.letter / 2
    level = complex(inset, y), complex(geometry.size.real - inset, y)
    plumb = complex(x, geometry.size.imag - inset), complex(x, inset)
    for a, b in (level, plumb):
        geometry.segments = [s for s in geometry.segments if any(abs(((z - a) / (b - a)).imag) > 0.01 for z in s)]
        geometry.segments.append((a, b))
        geometry.tips.append((b, (b - a) / abs(b - a)))
        geometry.unnamed += [a, b]
    geometry.add_crossings(style.side * 0.025)


def number_axes(writer: ValueWriter, lattice: Lattice, rng: random.Random) -> None:
    """Draw the ticks along both axes, most often with their numbers."""
    canvas, size, step, numbered = writer.canvas, writer.size, rng.choice([1, 1, 1, 2, 5]), rng.random() < 0.8
    reach = math.ceil(2 * abs(canvas.middle) / lattice.spacing)
    for way, aside in ((1, 0.9j), (-1j, -1.1)):
        for k in (k for k in range(-reach, reach) if k):
            at = lattice.node + k * way * lattice.spacing
            if canvas.clutter(at, 1.5 * size * (1 + 1j)) < 1:
                canvas.stroke([at - 0.2j * size * way, at + 0.2j * size * way], writer.style.line, 1.5)
                writer.stray(str(k * step), [at + aside * size] * numbered)


def rule(canvas: Canvas, lattice: Lattice, ruling: Ruling, rng: random.Random) -> None:
    """Print the paper's lines or dots through what is drawn. Pale ones stand for what wiping them leaves behind."""
    sheet, size = Canvas(2 * canvas.middle, (255, 255, 255)), 2 * canvas.middle
    strength = rng.uniform(0.1, 1)
    red, green, blue = (round(255 - (255 - level) * strength) for level in rng.choice(_RULING_COLOURS))
    xs, ys = (
        np.arange(start % lattice.spacing, end, lattice.spacing).tolist()
        for start, end in ((lattice.node.real, size.real), (lattice.node.imag, size.imag))
    )
    if ruling == "dotted":
        radius, grey = rng.uniform(0.8, 2.2), (rng.randint(30, 190),) * 3
        for z in (complex(x, y) for x in xs for y in ys):
            sheet.stroke([z, z], grey, 2 * radius + 1)
    else:
        dash = rng.choice([0, 0, 0, 0, 7])
        for y in ys:
            sheet.stroke([complex(0, y), complex(size.real, y)], (red, green, blue), 1.5, dash)
        for x in xs if ruling == "squared" else ():
            sheet.stroke([complex(x, 0), complex(x, size.imag)], (red, green, blue), 1.5, dash)
        if ruling == "lined" and rng.random() < 0.3:
            sheet.stroke([xs[0], complex(xs[0], size.imag)], (235, 150, 150), 1.5)
    canvas.pixels = cv2.multiply(canvas.pixels, sheet.pixels, scale=1 / 255)
