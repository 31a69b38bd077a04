"""An endless, seeded stream of training samples: crops of rendered figures, with the maps to predict."""

from __future__ import annotations

import random
from collections.abc import Sequence

import cv2
import numpy as np
import torch

from ...geometry.figure import Figure, arc_path
from ...geometry.space import Array
from ...interpreter.diagram import maps
from .canvas import Canvas
from .recipe import Recipe
from .render import Drawing, render

IGNORE = -100
_CROPS_PER_DRAWING = 2
Batch = dict[str, torch.Tensor]


class Batches(torch.utils.data.Dataset[Batch]):
    """Batch `i` depends on the seed and on `i` alone, so a resumed run sees what an unbroken one would."""

    def __init__(self, figures: Sequence[Figure], recipe: Recipe) -> None:
        self.figures, self.recipe = figures, recipe

    def __getitem__(self, step: int) -> Batch:
        cv2.setNumThreads(0)
        rng = random.Random(f"{self.recipe.seed}/{step}")
        samples: list[dict[str, Array]] = []
        while len(samples) < self.recipe.batch_size:
            figure = max(rng.choices(self.figures, k=rng.randint(1, 2)), key=lambda figure: len(figure.lines))
            drawing = render(figure, self.recipe.fonts, rng)
            large = min(drawing.pixels.shape[:2]) > 1.6 * self.recipe.crop
            samples += [sample(drawing, self.recipe.crop, rng) for _ in range(_CROPS_PER_DRAWING if large else 1)]
        return {k: torch.from_numpy(np.stack([s[k] for s in samples[: self.recipe.batch_size]])) for k in samples[0]}


def sample(drawing: Drawing, side: int, rng: random.Random) -> dict[str, Array]:
    """A square crop near one of the points, and its targets."""
    height, width = drawing.pixels.shape[:2]
    points = np.array(drawing.scene.points) * drawing.zoom
    # Most of a page is blank, so aim at the middle of a point's neighbours.
    focus = points[np.abs(points - rng.choice(points.tolist())) < 0.8 * side].mean()
    left, top = (
        rng.randint(min(size - side, 0), 0) if size <= side
        else int(np.clip(middle - side * rng.uniform(0.25, 0.75), -4, size - side + 4))
        for middle, size in ((focus.real, width), (focus.imag, height))
    )  # fmt: skip
    padded = cv2.copyMakeBorder(drawing.pixels, side, side, side, side, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    pixels = padded[top + side : top + 2 * side, left + side : left + 2 * side]
    corner = complex(left, top)
    return {"pixels": pixels, "fine": _fine(drawing, corner, side), **_coarse(drawing, corner, side)}


def _bump(centre: complex, side: int, stride: int, spread: float) -> Array:
    cells = (np.arange(side // stride, dtype=np.float32) + 0.5) * stride
    return np.outer(*(np.exp(-(((cells - c) / spread) ** 2) / 2) for c in (centre.imag, centre.real)))


def _fine(drawing: Drawing, corner: complex, side: int) -> Array:
    scene, cells = drawing.scene, side // maps.FINE_STRIDE
    strokes = {maps.LINE: scene.segments, maps.CIRCLE: [arc_path(*sweep) for sweep in scene.sweeps]}
    target = np.zeros((maps.FINE_CHANNELS, cells, cells), np.float32)
    for channel, paths in strokes.items():
        canvas = Canvas(complex(side, side), (0, 0, 0))
        for path in paths:  # type: ignore[attr-defined]
            canvas.stroke(np.asarray(path) * drawing.zoom - corner, (255, 255, 255), 3)
        target[channel] = cv2.resize(canvas.pixels, (cells, cells), interpolation=cv2.INTER_AREA)[..., 0] / 255
    for z in scene.points:
        bump = _bump(z * drawing.zoom - corner, side, maps.FINE_STRIDE, 2.0)
        np.maximum(target[maps.POINT], bump, out=target[maps.POINT])
    return target


def _coarse(drawing: Drawing, corner: complex, side: int) -> dict[str, Array]:
    cells = side // maps.COARSE_STRIDE
    here, offset = np.zeros((cells, cells), np.float32), np.zeros((cells, cells, 2), np.float32)
    letter, suffix = np.full((2, cells, cells), IGNORE)
    for label in drawing.labels:
        bump = _bump(label.centre * drawing.zoom - corner, side, maps.COARSE_STRIDE, 3.2)
        ys, xs = np.nonzero((bump > 0.3) & (bump > here))
        np.maximum(here, bump, out=here)
        letter[ys, xs], suffix[ys, xs] = maps.LETTERS.index(label.letter), maps.SUFFIXES.index(label.suffix)
        way = label.point * drawing.zoom - corner - (xs + 0.5 + 1j * (ys + 0.5)) * maps.COARSE_STRIDE
        offset[ys, xs] = np.stack([way.real, way.imag], 1) / maps.OFFSET_UNIT
    return {"here": here, "offset": offset, "letter": letter, "suffix": suffix}
