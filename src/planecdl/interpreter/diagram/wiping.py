"""Paints out what is no part of a figure, so that the detector can look again."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from . import tuning
from .analysis import PageAnalysis


class Stroke(NamedTuple):
    start: complex
    end: complex
    width: float
    is_stem: bool = False


def wiped(image: Image.Image, strokes: Iterable[Stroke]) -> Image.Image:
    """Return a copy of a picture with some straight strokes painted out, in the colour that lies beside them."""
    pixels, pen = np.asarray(image), ImageDraw.Draw(image := image.copy())
    for a, b, width, _ in strokes:
        aside = 1j * (b - a) / (abs(b - a) or 1) * (width / 2 + 2)
        spots = np.linspace(a, b, 9)[:, None] + [aside, -aside]
        rows, columns = spots.imag.clip(0, image.height - 1), spots.real.clip(0, image.width - 1)
        colour = np.percentile(pixels[rows.astype(int), columns.astype(int)], 75, axis=(0, 1)).astype(int)
        pen.line([(a.real - 0.5, a.imag - 0.5), (b.real - 0.5, b.imag - 0.5)], tuple(colour.tolist()), round(width))
    return image


def wiped_beside(analysis: PageAnalysis, strokes: Iterable[Stroke], lines: Iterable[Sequence[int]]) -> Image.Image:
    """The same for an analysed picture, in which some of the traced lines stay as they are."""
    image, (scale, shift) = analysis.picture.image, analysis.to_image
    at, pen = analysis.tracing.points * scale + shift, ImageDraw.Draw(mask := Image.new("1", image.size))
    for line in lines:
        pen.line([(at[p].real - 0.5, at[p].imag - 0.5) for p in line], 1, round(tuning.SIDE_WIDTH * scale))
    return Image.composite(image, wiped(image, strokes), mask)
