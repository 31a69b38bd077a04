"""Draws a constructed figure as a textbook would, and knows exactly what it drew."""

from __future__ import annotations

import cmath
import math
import random
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image

from ...geometry.figure import Figure, arc_path
from ...geometry.space import Array
from ...interpreter.diagram.maps import LETTERS, STAMPED
from . import marks
from .canvas import Canvas, glyphs
from .recipe import Fonts
from .scene import Scene, arrange
from .styles import BLACK, Style, choose_style


@dataclass(frozen=True)
class Label:
    centre: complex
    letter: str
    suffix: str
    point: complex


@dataclass(frozen=True)
class Drawing:
    """A picture and its truth. The scene and the labels must be multiplied by `zoom` to match the pixels."""

    pixels: Array
    scene: Scene
    labels: list[Label]
    zoom: float


def render(figure: Figure, fonts: Fonts, rng: random.Random) -> Drawing:
    style = choose_style(fonts, rng)
    scene = arrange(figure, style.side, style.letter * rng.uniform(1.1, 1.5), rng)
    canvas = Canvas(scene.size, style.paper)
    marks.shade(canvas, scene, style, rng)
    _draw_figure(canvas, scene, style, rng)
    names = _choose_names(scene, style, rng)
    unlettered = style.stamp and rng.random() < 0.4
    labels = [] if unlettered else _letter(canvas, scene, style, names, rng)
    marks.annotate(canvas, scene, style, rng)
    if style.stamp:
        labels += _stamp(canvas, scene, style, names, 1.0 if unlettered else rng.choice([1, 1, 1, 0.6]), rng)
    return Drawing(_degrade(canvas.pixels, style, rng), scene, labels, style.zoom)


def _draw_figure(canvas: Canvas, scene: Scene, style: Style, rng: random.Random) -> None:
    dashed, overdrawn = rng.choice([0, 0, 0, 0.3]), rng.choice([0, 0, 0, 0.2])
    unsteady = rng.choice([0, 0.5, 1.2 if style.scan < 1 else 0.7])
    for path in [*map(np.array, scene.segments), *(arc_path(*sweep) for sweep in scene.sweeps)]:
        if rng.random() < dashed * (1 if len(path) == 2 else 0.3):
            canvas.stroke(path, style.mark, style.width * 0.85, dash=style.letter * rng.uniform(0.35, 0.7))
        elif len(path) == 2 and rng.random() < overdrawn:  # added later, with a paint program
            width = style.width * rng.uniform(1, 2.6 if style.scan < 1 else 1.4)
            canvas.stroke([z + _slip(1.3, rng) for z in path], BLACK, width)
        else:
            canvas.stroke(path + _slip(unsteady, rng), style.line, style.width)
    loose = [(z, -rays[0]) for z in scene.named.values() if len(rays := scene.rays(z)) == 1]
    loose = [
        (z, way) for z, way in loose if all(abs(abs(z - s[0]) - s[1]) > 2 and abs(z - s[0]) > 2 for s in scene.sweeps)
    ]
    if rng.random() < (0.06 if style.scan < 1 else 0.75):
        for tip, way in scene.tips + loose:
            canvas.arrowhead(tip + way, way, style.letter * rng.uniform(0.55, 0.7), style.line)
    for a, b in scene.segments:  # a letter beside a line can name a point that nothing else marks
        if rng.random() < 0.012 and (z := _clear_spot(scene, a + (b - a) * rng.uniform(0.1, 0.9), 30)):
            scene.named[f"on {len(scene.named)}"] = z
    size, colour = style.width * 0.5 + rng.uniform(1.5, 4), rng.choice([style.line, style.line, BLACK])
    hollow = rng.random() < 0.06
    for z in scene.named.values():
        on_circle = any(abs(abs(z - sweep[0]) - sweep[1]) < 1 for sweep in scene.sweeps)
        centre = any(abs(z - sweep[0]) < 1 for sweep in scene.sweeps)
        if rng.random() < style.dots or (centre and rng.random() < 0.7) or not (scene.rays(z) or on_circle):
            canvas.dot(z, size + 2 * hollow, colour)
            if hollow:
                canvas.dot(z, size - 1, style.paper)
    for sweep in scene.sweeps:
        if rng.random() < 0.6 and sweep[3] > 3 and all(abs(sweep[0] - z) > 12 for z in scene.points):
            scene.named[f"centre {len(scene.named)}"] = sweep[0]
            canvas.dot(sweep[0], size, colour)


def _clear_spot(scene: Scene, z: complex, gap: float) -> complex:
    """The spot, or 0 where a point is too near it."""
    return z if all(abs(z - point) > gap for point in scene.points) else 0


def _slip(size: float, rng: random.Random) -> complex:
    return complex(rng.gauss(0, size), rng.gauss(0, size))


def _choose_names(scene: Scene, style: Style, rng: random.Random) -> dict[complex, str]:
    """Books favour the first letters and O, so the figure's own names are kept about half the time."""
    own = rng.random() < (0.6 if style.scan < 1 else 0.2)
    spare = [c for c in rng.sample(LETTERS, len(LETTERS)) if not own or c not in scene.named] * 9
    names = {z: name if own and name in LETTERS else spare.pop() for name, z in scene.named.items()}
    return names | {z: spare.pop() for z in scene.unnamed if rng.random() < 0.25}


def _letter(canvas: Canvas, scene: Scene, style: Style, names: dict[complex, str], rng: random.Random) -> list[Label]:
    labels, suffixed, spread = [], rng.choice([0] * 9 + [0.4]), rng.uniform(0.1, 0.45)
    for z, letter in names.items():
        if len(scene.rays(z)) > 2 and rng.random() < 0.12:
            continue  # crossings often go without a letter
        mask = glyphs(letter, style.letter_font, style.letter)
        if rng.random() < 0.04:
            mask = _written_in(letter, style, rng)
        box = complex(*mask.shape[::-1])
        spots = []
        for _ in range(rng.choice([4, 10, 10])):
            way = cmath.rect(1, rng.uniform(0, math.tau))
            reach = min(box.real / (abs(way.real) + 1e-9), box.imag / (abs(way.imag) + 1e-9)) / 2
            spots.append(z + way * (reach + style.letter * spread * rng.uniform(0.4, 1.5)))
        others = [p for p in names if p != z]
        centre = min(
            spots, key=lambda s: canvas.clutter(s, box * 1.3) + 0.1 * any(abs(s - p) < abs(s - z) for p in others)
        )
        canvas.ink(mask, centre, style.text)
        suffix = rng.choice(["'", "'", "1", "2"]) if rng.random() < suffixed else ""
        if suffix:
            small = glyphs(suffix, style.letter_font, int(style.letter * (1 if suffix == "'" else 0.65)))
            corner = complex(box.real + small.shape[1], box.imag * (-0.75 if suffix == "'" else 0.75)) / 2
            canvas.ink(small, centre + corner, style.text)
        labels.append(Label(centre, letter, suffix, z))
    return labels


def _written_in(letter: str, style: Style, rng: random.Random) -> Array:
    """A letter added later: typed in another font, or drawn with a mouse."""
    size = int(style.letter * rng.uniform(0.6, 1.1))
    if rng.random() < 0.5:
        return glyphs(letter, rng.choice([style.value_font, "default"]), size)
    mask = np.pad(_hershey(letter, cv2.FONT_HERSHEY_SIMPLEX, size / 26, rng.randint(2, 6))[0], 3)
    skew = np.array([[rng.uniform(0.85, 1), rng.uniform(-0.15, 0.15), 1], [rng.uniform(-0.15, 0.15), 1, 0]])
    return cv2.warpAffine(mask, skew, mask.shape[::-1])


@lru_cache(maxsize=4096)
def _hershey(letter: str, face: int, scale: float, width: int) -> tuple[Array, complex]:
    """A letter in one of OpenCV's stroke fonts, and the way from where it is printed to its centre."""
    mask = np.zeros((160, 160), np.uint8)
    cv2.putText(mask, letter, (30, 110), face, scale, (255,), width)
    x, y, w, h = cv2.boundingRect(mask)
    return mask[y : y + h, x : x + w], complex(x + w / 2 - 30.5, y + h / 2 - 110.5)


def _stamp(
    canvas: Canvas, scene: Scene, style: Style, names: dict[complex, str], share: float, rng: random.Random
) -> list[Label]:
    spots = {z: rng.choice(LETTERS) for z in scene.unnamed if rng.random() < 0.6}
    for a, b in scene.segments if rng.random() < 0.15 else ():
        if rng.random() < 0.4 and (z := _clear_spot(scene, a + (b - a) * rng.random(), 14)):
            scene.unnamed.append(z)
            spots[z] = rng.choice(LETTERS)
    labels, slip, radius = [], rng.choice([0.5, 1, 1.8]), rng.choice([2.4, 3, 3, 3.3])
    for z, letter in (spots | names).items():
        if rng.random() < share:
            letter = letter if rng.random() < 0.9 else rng.choice(LETTERS)
            at = z + _slip(slip if rng.random() < 0.88 else 4.5, rng)  # the tool often missed the point
            mask, to_centre = _hershey(letter, cv2.FONT_HERSHEY_COMPLEX, style.stamp, 1)
            canvas.fill([at + radius * 1.2 * 1j**k for k in range(4)], (255, 0, 0))
            canvas.ink(mask, at + to_centre, (0, 0, 255))
            labels.append(Label(at + to_centre, letter, STAMPED, z))
    return labels


def _degrade(pixels: Array, style: Style, rng: random.Random) -> Array:
    """What scanning, saving and the reader's own scaling do to a page."""
    height, width = pixels.shape[:2]
    if style.scan < 1:
        pixels = pixels[..., 1]
        pixels = cv2.resize(
            pixels, (round(width * style.scan), round(height * style.scan)), interpolation=cv2.INTER_AREA
        )
        if rng.random() < 0.3:  # from a little more contrast to pure black and white
            contrast, middle = rng.choice([1.3, 1.8, 2.5, 30]), rng.uniform(150, 195)
            pixels = np.clip((pixels - np.float32(middle)) * contrast + 160, 0, 255).astype(np.uint8)
        elif rng.random() < 0.2:
            pixels = cv2.GaussianBlur(pixels, (3, 3), rng.uniform(0.4, 0.8))
    if rng.random() < 0.2:
        saved = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 90)])[1]
        pixels = np.asarray(cv2.imdecode(saved, cv2.IMREAD_UNCHANGED))
    size = (round(width * style.zoom), round(height * style.zoom))
    return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC).convert("RGB"))
