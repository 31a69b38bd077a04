"""What a training picture holds that the network must see past: watermarks, captions, scenery and prose."""

from __future__ import annotations

import cmath
import math
import random

from ...geometry.figure import arc_path
from . import random_texts
from .canvas import Canvas, box_of
from .ground_truth import GroundTruth
from .styles import Style
from .typeset import prose

_NOTES = ["NOT TO SCALE", "Not to scale", "Diagram NOT", "accurately drawn", "Not drawn accurately", "Not drawn"]
_NOTES += ["NOT TO", "SCALE", "accurately", "Fig. 2", "Figure 1", "Diagram 3", "(not to scale)", "North", "wall"]


def watermark(canvas: Canvas, style: Style, rng: random.Random) -> None:
    words = rng.choice(["example.com", "sample page", "www.maths"])
    mask = prose(words, style.value_face.upright, style.letter * rng.uniform(0.8, 1.5))
    canvas.ink(mask, _anywhere(canvas, rng), (rng.randint(205, 248),) * 3)


def captions(canvas: Canvas, truth: GroundTruth, style: Style, rng: random.Random) -> None:
    """Words, or a script that we do not read, wherever there is room."""
    for _ in range(rng.randint(1, 3)):
        at, size = _anywhere(canvas, rng), style.letter * rng.uniform(0.6, 1)
        words = rng.random() < 0.4
        caption = rng.choice(["Figure ", "Note: ", "not "]) + random_texts.sentence(rng, 1)
        if style.habits and rng.random() < 0.6:
            caption, words = rng.choice(_NOTES), True
        mask = prose(caption, style.value_face.upright, size)
        count = rng.randint(1, 4)
        box = box_of(mask) if words else size * complex(count, 1)
        if canvas.clutter(at, box) < 0.1:
            truth.prose.append((at, box))
            if words:
                canvas.ink(mask, at, style.text)
            for k in range(0 if words else count):
                _character(canvas, at + size * (k - (count - 1) / 2), size * 0.4, style, rng)


def paragraph(
    canvas: Canvas, truth: GroundTruth, corner: complex, room: complex, style: Style, rng: random.Random
) -> None:
    """A question, printed in a part of the page that the figure leaves free."""
    size, words = style.letter * rng.uniform(0.6, 1.15), rng.random() < 0.75
    pitch = size * rng.uniform(1.2, 1.7)
    for row in range(int(room.imag // pitch)):
        start = corner + 1j * pitch * (row + 0.5)
        if words:
            mask = prose(random_texts.sentence(rng, int(room.real / size / 2) + 1), style.value_face.upright, size)
            mask = mask[:, : int(room.real)]
            canvas.ink(mask, start + mask.shape[1] / 2, style.text)
            truth.prose.append((start + 2 * size, size * (4 + 1j)))
        for k in range(0 if words else int(room.real // size)):
            _character(canvas, start + size * (k + 0.5), size * 0.4, style, rng)


def scenery(canvas: Canvas, truth: GroundTruth, style: Style, rng: random.Random) -> None:
    """A blot beside a point, as of a tree or a person, or the hatching of the ground."""
    if rng.random() < 0.5 and truth.geometry.segments:
        a, b = rng.choice(truth.geometry.segments)
        slant = cmath.rect(style.letter * 0.35, cmath.phase(b - a) + rng.choice([0.8, -0.8]))
        for k in range(count := int(abs(b - a) / style.letter * 3)):
            canvas.stroke([foot := a + (b - a) * k / count, foot + slant], style.line, 1.5)
        return
    centre = rng.choice(truth.geometry.points or [0j]) + cmath.rect(style.letter, rng.uniform(0, math.tau))
    rim = arc_path(centre, style.letter * rng.uniform(0.4, 1), 0, math.tau).tolist()
    blot = [centre + (z - centre) * rng.uniform(0.5, 1.3) for z in rim]
    canvas.speckle(blot, (rng.randint(0, 140),) * 3, rng.uniform(0.3, 0.9), rng.randrange(99))


def _character(canvas: Canvas, centre: complex, size: float, style: Style, rng: random.Random) -> None:
    for _ in range(7):
        at = centre + size * complex(rng.uniform(-0.7, 0.7), rng.uniform(-0.7, 0.7))
        half = size * rng.uniform(0.3, 0.8) * rng.choice([1, 1, 1j, 1j, 0.7 + 0.7j, 0.7 - 0.7j])
        canvas.stroke([at - half, at + half], style.text, 2)


def _anywhere(canvas: Canvas, rng: random.Random) -> complex:
    return complex(rng.uniform(0, 2 * canvas.middle.real), rng.uniform(0, 2 * canvas.middle.imag))
