"""Letters the points of a training picture: as a book prints them, and as an annotation tool stamps them."""

from __future__ import annotations

import cmath
import math
import random
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from ...geometry.space import Array
from ...interpreter.diagram.channels import LETTERS, PARALLEL, STAMPED
from .canvas import Canvas, box_of, jitter
from .ground_truth import GroundTruth, PointLetter
from .page_geometry import PageGeometry
from .styles import Style
from .typeset import Face, typeset

# The stamped capitals, in the Hershey Complex font as OpenCV 4 printed it: a row of square cells for each scale.
_STAMPS = Path(__file__).with_name("stamps.png")
_STAMP_SCALES, _STAMP_CELL, _STAMP_ORIGIN = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0), 40, 5.5 + 30.5j


def choose_names(geometry: PageGeometry, own: bool, rng: random.Random) -> dict[complex, str]:
    """`own` keeps the figure's names, which favour the first letters and O as books do."""
    spare = [c for c in rng.sample(LETTERS, len(LETTERS)) if not own or c not in geometry.named] * 9
    names = {z: name if own and name in LETTERS else spare.pop() for name, z in geometry.named.items()}
    return names | {z: spare.pop() for z in geometry.unnamed if rng.random() < 0.25}


def draw_letters(
    canvas: Canvas, geometry: PageGeometry, style: Style, names: dict[complex, str], rng: random.Random
) -> list[PointLetter]:
    letters, suffixed, spread = [], rng.choice([0] * 4 + [0.4]), rng.uniform(0.1, 0.45)
    added = rng.choice([0.02] * 5 + [0.5]) * (not style.textbook and not style.habits)
    outward = style.habits and rng.random() < 0.7
    for z, name in names.items():
        if len(geometry.rays(z)) > 2 and rng.random() < 0.12:
            continue  # crossings often go without a letter
        suffix = rng.choice(["'", "'", "'", "1", "2"]) if rng.random() < suffixed else ""
        mask, far = typeset(name + suffix, style.letter_face, style.letter, rng), 1.0
        if not suffix and rng.random() < added:
            mask, far = _written_in(name, style, rng), 2.0
        box, spots = box_of(mask), []
        for _ in range(rng.choice([4, 10, 10])):
            way = cmath.rect(1, rng.uniform(0, math.tau))
            reach = min(box.real / (abs(way.real) + 1e-9), box.imag / (abs(way.imag) + 1e-9)) / 2
            if outward and (way / (z - canvas.middle or 1)).real < 0:
                way = -way
            spots.append(z + way * (reach + style.letter * spread * far * rng.uniform(0.4, 1.5)))
        others = [p for p in names if p != z]
        centre = min(
            spots, key=lambda s: canvas.clutter(s, box * 1.3) + 0.2 * any(abs(s - p) < abs(s - z) for p in others)
        )
        canvas.ink(mask, centre, style.text)
        letters.append(PointLetter(centre, box, name, suffix, z))
    return letters


def _written_in(name: str, style: Style, rng: random.Random) -> Array:
    """A letter added later: typed in another font, or drawn with a mouse."""
    size = style.letter * rng.uniform(0.6, 1.2)
    if rng.random() < 0.65:
        font = rng.choice([style.value_face.upright, "default"])
        return typeset(name, Face(font, font, rng.uniform(0.7, 1)), size, rng)
    return typeset(name, Face("default", "default", weight=rng.randint(0, 2), shaky=0.8), size, rng)


@cache
def _stamp(name: str, scale: float) -> tuple[Array, complex]:
    """A stamped letter, and the way from where it is printed to its centre."""
    left, top = LETTERS.index(name) * _STAMP_CELL, _STAMP_SCALES.index(scale) * _STAMP_CELL
    with Image.open(_STAMPS) as sheet:
        mask = np.asarray(sheet.crop((left, top, left + _STAMP_CELL, top + _STAMP_CELL)).convert("L"))
    x, y, w, h = cv2.boundingRect(mask)
    return mask[y : y + h, x : x + w], complex(x + w / 2, y + h / 2) - _STAMP_ORIGIN


def stamp(
    canvas: Canvas, truth: GroundTruth, scale: float, names: dict[complex, str], rng: random.Random
) -> list[PointLetter]:
    """Red dots and blue letters, on the named points, on some others, and on a few that are no points at all."""
    geometry = truth.geometry
    spots = {z: rng.choice(LETTERS) for z in geometry.unnamed if rng.random() < 0.6}
    for label in (note.label for note in truth.notes):  # the tool took many an arrowhead for a point
        if rng.random() < (0.4 if label.kind == PARALLEL else 0.03) and geometry.is_clear(
            z := label.tip + jitter(3, rng), 14
        ):
            spots[z] = rng.choice(LETTERS)
    for a, b in geometry.segments if rng.random() < 0.15 else ():
        if rng.random() < 0.4 and geometry.is_clear(z := a + (b - a) * rng.random(), 14):
            geometry.unnamed.append(z)
            spots[z] = rng.choice(LETTERS)
    letters, miss, radius = [], rng.choice([0.5, 1, 1.8]), rng.choice([2.4, 3, 3, 3.3])
    share = rng.choice([1] * 7 + [0.6])
    for z, name in (spots | names).items():
        if rng.random() < share:
            name = name if rng.random() < 0.9 else rng.choice(LETTERS)
            at = z + jitter(miss if rng.random() < 0.88 else 4.5, rng)  # the tool often missed the point
            mask, to_centre = _stamp(name, scale)
            canvas.fill([at + radius * 1.2 * 1j**k for k in range(4)], (255, 0, 0))
            canvas.ink(mask, at + to_centre, (0, 0, 255))
            letters.append(PointLetter(at + to_centre, box_of(mask), name, STAMPED, z))
    return letters
