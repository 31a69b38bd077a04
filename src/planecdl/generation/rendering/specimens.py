"""Sheets of texts with no figure, which show the recogniser more of the rare forms than pictures do."""

from __future__ import annotations

import random

from . import random_texts
from .canvas import Canvas, jitter
from .fonts import Fonts
from .ground_truth import Annotation, GroundTruth, LabelledPicture
from .page_geometry import PageGeometry
from .school_styles import choose_school_style
from .values import ValueWriter

_ROWS = 8


def specimens(fonts: Fonts, rng: random.Random) -> LabelledPicture:
    """Return a column of texts in one style, with a few strokes beside and across them."""
    style, notes = choose_school_style(fonts, rng), list[Annotation]()
    canvas = Canvas(size := style.letter * complex(8, 2.6 * _ROWS), style.paper)
    writer = ValueWriter(canvas, style, notes, rng)
    for row in range(_ROWS):
        writer.stray(_text(rng), [complex(size.real / 2, (row + 0.5) * size.imag / _ROWS)])
    for label in (note.label for note in notes if rng.random() < 0.3):
        near, way = (
            label.centre + rng.choice([label.size.real, 1j * label.size.imag]) * rng.gauss(0, 0.7),
            jitter(1, rng),
        )
        canvas.stroke([near - way * style.letter, near + way * style.letter], style.line, min(style.width, 3))
    return LabelledPicture(canvas.pixels, GroundTruth(PageGeometry(size, {}, [], []), notes=notes), 1)


def _text(rng: random.Random) -> str:
    unit = rng.choice(random_texts.UNITS)
    (kind,) = rng.choices(["length", "fraction", "angle", "area", "coordinates", "name"], [6, 2, 4, 1, 1, 0.7])
    if kind in ("length", "angle"):
        text = random_texts.school_angle(rng) if kind == "angle" else random_texts.length(rng, rng.choice([unit, None]))
        return random_texts.named(text, kind == "angle", rng) if rng.random() < 0.12 else text
    if kind == "fraction":  # or the longest of some other numbers
        return max((random_texts.length(rng, "") for _ in range(8)), key=lambda t: ("/" in t, t.isdecimal(), len(t)))
    if kind == "area":
        return rng.choice([random_texts.face_value(unit, rng), random_texts.area(rng), random_texts.equation(rng)])
    return random_texts.coordinates(rng) if kind == "coordinates" else random_texts.line_name(rng)
