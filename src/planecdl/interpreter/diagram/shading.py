"""Finds the faces of a figure that are filled in or hatched, and their colours."""

from __future__ import annotations

import colorsys
from functools import reduce

import numpy as np
from PIL import Image, ImageDraw

from ...cdl import Call
from ...geometry.faces import outline
from ...geometry.figure import Figure
from ...geometry.space import Array
from ..outlines import regions_of
from . import channels, tuning
from .detector import Detection
from .picture import Page

_HUES = {
    15: "Red",
    42: "Orange",
    70: "Yellow",
    165: "Green",
    255: "Blue",
    315: "Purple",
    360: "Red",
}  # up to, in degrees


def shaded(figure: Figure, detection: Detection, page: Page) -> dict[Call, str]:
    """Return each shaded face, with the name of its colour if it has one; none if they leave shading out."""
    # The network finds hatching. A flat tint, which it can miss, is plain from the pixels.
    pixels = page.pixels[:: channels.FINE_STRIDE, :: channels.FINE_STRIDE]
    shade = np.maximum(
        detection.fine[channels.SHADE], _core(reduce(np.minimum, pixels.transpose(2, 0, 1)) < tuning.TINT_LEVEL)
    )
    if (shade > 0.5).sum() < tuning.MIN_SHADE_CELLS:
        return {}
    masks, found = {face: _mask(outline(face, figure), shade.shape) for face in regions_of(figure)}, {}
    taken, covered = np.zeros(shade.shape, bool), np.zeros(shade.shape, bool)
    for face in sorted(masks, key=lambda face: masks[face].sum()):  # a hole comes before the face round it
        if (inside := masks[face] & ~taken).any() and shade[inside].mean() > tuning.SHADED_SHARE:
            found[face] = _colour(*np.median(pixels[inside], axis=0) / 255)
            covered |= inside
        taken |= masks[face]
    # Where the faces and the shading disagree, the figure was misread, and a part of the region is no answer.
    missed, spilt = (shade > 0.5) & ~covered, covered & (shade <= 0.5)
    return {} if _core(missed).sum() + _core(spilt).sum() > tuning.MISSED_SHADING * covered.sum() else found


def _colour(red: float, green: float, blue: float) -> str:
    """The name of a fill; none for hatching, which is mostly bare paper."""
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if value < tuning.BLACK_VALUE:
        return "Black"
    if saturation > tuning.MIN_SATURATION:
        return next(name for end, name in _HUES.items() if 360 * hue <= end)
    return "Grey" if 255 * value < tuning.BLANK_PAPER else ""


def _core(cells: Array) -> Array:
    """What is left of an area without its rim, and without any stroke or text."""
    core, rows = np.zeros_like(cells), cells[:-4] & cells[2:-2] & cells[4:]
    core[2:-2, 2:-2] = rows[:, :-4] & rows[:, 2:-2] & rows[:, 4:]
    return core


def _mask(path: list[complex], shape: tuple[int, ...]) -> Array:
    corners = [(z.real / channels.FINE_STRIDE - 0.5, -z.imag / channels.FINE_STRIDE - 0.5) for z in path]
    ImageDraw.Draw(mask := Image.new("1", (shape[1], shape[0]))).polygon(corners, 1)
    return np.asarray(mask)
