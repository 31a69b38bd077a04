"""What a diagram holds besides its figure. The network learns to see past all of it."""

from __future__ import annotations

import cmath
import math
import random
from itertools import combinations

import numpy as np

from ...geometry.figure import arc_path
from .canvas import Canvas, glyphs
from .scene import Scene
from .styles import TINTS, Style

_LENGTHS = ["{}", "{}", "{}", "{}.5", "{} cm", "{} m", "{} in.", "{} ft", "x", "y", "z", "a", "b", "h", "{}x + 3"]
_LENGTHS += ["2y - {}", "x + {}", "x", "x", "r", "c", "d"]
_ANGLES = ["{}°", "{}°", "{}0°", "x°", "y°", "1", "2", "1", "2", "3", "4", "({}x - 5)°", "α", "β"]


def shade(canvas: Canvas, scene: Scene, style: Style, rng: random.Random) -> None:
    """Fills, hatching and watermarks, which lie under the figure."""
    if rng.random() < 0.1:
        words = glyphs(rng.choice(["example.com", "sample page", "www.maths"]), style.value_font, style.letter)
        canvas.ink(words, _anywhere(scene, rng), (rng.randint(220, 248),) * 3)
    if rng.random() > style.fills:
        return
    regions = [[centre, *arc_path(centre, *rest)] for centre, *rest in scene.sweeps]
    for corners in combinations(list(scene.named.values())[:8], 3):
        if all(_joined(scene, corners[i - 1], corners[i]) for i in range(3)):
            regions.append(list(corners))
    middle = sum(scene.named.values()) / max(len(scene.named), 1)
    ring = sorted(scene.named.values(), key=lambda z: cmath.phase(z - middle))
    if len(ring) > 2 and all(_joined(scene, ring[i - 1], ring[i]) for i in range(len(ring))):
        regions.append(ring)
    tint, hatched = rng.choice(TINTS), style.scan < 1 and rng.random() < 0.5
    for region in rng.sample(regions, min(len(regions), rng.randint(1, 4))):
        if hatched:
            canvas.hatch(region, style.line, rng.randint(7, 13), rng.choice([1, -1]))
        else:
            canvas.fill(region, (rng.randint(120, 210),) * 3 if style.scan < 1 else tint)
            tint = tint if rng.random() < 0.7 else style.paper


def annotate(canvas: Canvas, scene: Scene, style: Style, rng: random.Random) -> None:
    """Angle marks, ticks, arrows and values."""
    unit, thin = style.letter * rng.uniform(0.4, 0.65), max(1.5, style.width * 0.7)
    corners = [(z, u, v) for z in scene.points for u, v in combinations(scene.rays(z), 2) if (u / v).real > -0.97]
    square = [(z, u, v) for z, u, v in corners if abs((u / v).real) < 0.05]
    for z, u, v in rng.sample(square, min(len(square), rng.randint(0, 1 + style.values // 2))):
        canvas.stroke([z + unit * u, z + unit * (u + v), z + unit * v], style.mark, thin)
    for _ in range(rng.randint(0, style.values)):
        if corners and rng.random() < (0.7 if style.scan < 1 else 0.45):
            _mark_angle(canvas, style, *rng.choice(corners), rng)
        elif scene.segments and rng.random() < 0.9:
            _mark_segment(canvas, style, *rng.choice(scene.segments), rng)
        else:
            _write(canvas, style, _ANGLES + _LENGTHS, [_anywhere(scene, rng) for _ in range(3)], rng)
    for tip, way in scene.tips:
        if rng.random() < 0.2:
            _write(canvas, style, list("ablmnxyc"), [tip + style.letter * 0.55 * way * k for k in (1, 1j, -1j)], rng)
    if rng.random() < 0.05:
        _scribble(canvas, scene, style, rng)


def _mark_angle(canvas: Canvas, style: Style, z: complex, u: complex, v: complex, rng: random.Random) -> None:
    start, extent = cmath.phase(u), cmath.phase(v / u)
    if rng.random() < (0.75 if style.scan < 1 else 0.3):
        radius = style.letter * rng.uniform(0.4, 1.4)
        for k in range(rng.choice([1, 1, 1, 2, 3])):
            canvas.stroke(arc_path(z, radius + k * style.letter / 6, start, extent), style.mark, style.width * 0.7)
    inside = cmath.rect(style.letter, start + extent / 2)
    if rng.random() < 0.15:
        tail = z + cmath.rect(style.letter * rng.uniform(1.8, 3), rng.uniform(0, math.tau))
        _leader(canvas, style, _write(canvas, style, _ANGLES, [tail], rng), z + inside * 0.7, rng)
    elif rng.random() < 0.8:
        _write(canvas, style, _ANGLES, [z + inside * rng.uniform(0.9, 2.4) for _ in range(3)], rng)


def _mark_segment(canvas: Canvas, style: Style, a: complex, b: complex, rng: random.Random) -> None:
    way, spot, size = (b - a) / abs(b - a), a + (b - a) * rng.uniform(0.2, 0.8), style.letter
    aside, kind, thin = way * 1j * size * rng.choice([1, -1]), rng.random(), max(1.5, style.width * 0.7)
    if kind < 0.2:
        for k in range(rng.choice([1, 1, 2, 3])):
            at = spot + way * k * size / 5
            canvas.stroke([at - aside * 0.35, at + aside * 0.35], style.mark, thin)
    elif kind < 0.3:
        for k in range(rng.choice([1, 1, 2])):
            canvas.arrowhead(spot + way * k * size * 0.6, way, size * 0.7, style.mark, notch=1)
    elif kind < 0.36:  # a dimension line
        shift = aside * rng.uniform(0.5, 1.1)
        canvas.stroke([a + shift, b + shift], style.text, 1.5)
        for end, outward in ((a + shift, -way), (b + shift, way)):
            canvas.arrowhead(end, outward, size * 0.35, style.text)
            canvas.stroke([end - aside * 0.25, end + aside * 0.25], style.text, 1.5)
        canvas.dot((a + b) / 2 + shift, size * 0.45, style.paper)
        _write(canvas, style, _LENGTHS, [(a + b) / 2 + shift], rng)
    elif kind < 0.42:
        _leader(canvas, style, _write(canvas, style, _LENGTHS, [spot + aside * rng.uniform(1.6, 2.6)], rng), spot, rng)
    else:
        _write(canvas, style, _LENGTHS, [spot + aside * k for k in (0.6, -0.6, 1.1, -1.1, 1.7)], rng)


def _leader(canvas: Canvas, style: Style, tail: complex, tip: complex, rng: random.Random) -> None:
    t = np.linspace(0.3, 1, 8)
    path = tail + (tip - tail) * (t + 1j * rng.uniform(-0.9, 0.9) * t * (1 - t))
    canvas.stroke(path, style.text, 1.5)
    canvas.arrowhead(tip, cmath.rect(1, cmath.phase(path[-1] - path[-2])), style.letter * 0.35, style.text)


def _write(canvas: Canvas, style: Style, forms: list[str], spots: list[complex], rng: random.Random) -> complex:
    text = rng.choice(forms).format(rng.choice([rng.randint(1, 12), rng.randint(1, 40)]))
    mask = glyphs(text, style.letter_font if text.isalpha() else style.value_font, int(style.letter * 0.47) * 2)
    spot = min(spots, key=lambda z: round(canvas.clutter(z, complex(*mask.shape[::-1])), 2))
    canvas.ink(mask, spot, style.text)
    return spot


def _scribble(canvas: Canvas, scene: Scene, style: Style, rng: random.Random) -> None:
    """A caption in a script that we do not read, or a bit of scenery."""
    start, size = _anywhere(scene, rng), style.letter * 0.4
    for k in range(rng.randint(1, 4)):
        for _ in range(7):
            at = start + size * complex(2.4 * k + rng.uniform(-0.7, 0.7), rng.uniform(-0.7, 0.7))
            half = size * rng.uniform(0.3, 0.8) * rng.choice([1, 1, 1j, 1j, 0.7 + 0.7j, 0.7 - 0.7j])
            canvas.stroke([at - half, at + half], style.text, 2)


def _anywhere(scene: Scene, rng: random.Random) -> complex:
    return complex(rng.uniform(0, scene.size.real), rng.uniform(0, scene.size.imag))


def _joined(scene: Scene, a: complex, b: complex) -> bool:
    return any(abs(ray - cmath.rect(1, cmath.phase(b - a))) < 0.01 for ray in scene.rays(a))
