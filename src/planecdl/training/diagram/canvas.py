"""A page to draw on, with complex numbers as positions."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...geometry.figure import arc_path
from ...geometry.space import Array

Colour = tuple[int, int, int]
_SHIFT = 4  # OpenCV takes positions in sixteenths of a pixel


def _fixed(path: Sequence[complex] | Array) -> Array:
    # OpenCV puts a pixel's centre at whole numbers; we put its corner there.
    return np.asarray(np.rint((np.asarray(path, complex).view(float).reshape(-1, 2) - 0.5) * 2**_SHIFT), np.int32)


@lru_cache(maxsize=2048)
def load_font(name: str, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """A font file by name, wherever the system keeps it. `default` is the one that comes with Pillow."""
    return ImageFont.load_default(size) if name == "default" else ImageFont.truetype(name, size)


@lru_cache(maxsize=20000)
def glyphs(text: str, font: str, size: int) -> Array:
    """The ink of a piece of text, from 0 to 255, cropped tight."""
    face = load_font(font, size)
    left, top, right, bottom = face.getbbox(text)
    mask = Image.new("L", (int(right - left) + 2, int(bottom - top) + 2))
    ImageDraw.Draw(mask).text((1 - left, 1 - top), text, fill=255, font=face)
    return np.asarray(mask)


class Canvas:
    def __init__(self, size: complex, paper: Colour) -> None:
        self.pixels: Array = np.empty((math.ceil(size.imag), math.ceil(size.real), 3), np.uint8)
        cv2.rectangle(self.pixels, (0, 0), self.pixels.shape[1::-1], paper, -1)

    def stroke(self, path: Sequence[complex] | Array, colour: Colour, width: float, dash: float = 0) -> None:
        """`dash` is the length of one dash and its gap."""
        pieces = [_fixed(path)]
        if dash:
            points = np.asarray(path, complex)
            walked = np.concatenate([[0], np.cumsum(np.abs(np.diff(points)))])
            starts = np.arange(0, walked[-1], dash)
            ends = np.stack([starts, starts + max(0.62 * dash - width, 0.5)], 1)
            pieces = list(_fixed(np.interp(ends.ravel(), walked, points)).reshape(-1, 2, 2))
        # Smoothing makes OpenCV's lines about a pixel wider than asked.
        cv2.polylines(self.pixels, pieces, False, colour, max(1, round(width - 1.2)), cv2.LINE_AA, _SHIFT)

    def fill(self, outline: Sequence[complex] | Array, colour: Colour) -> None:
        cv2.fillPoly(self.pixels, [_fixed(outline)], colour, cv2.LINE_AA, _SHIFT)

    def hatch(self, outline: Sequence[complex] | Array, colour: Colour, gap: int, slant: int) -> None:
        inside = np.zeros(self.pixels.shape[:2], np.uint8)
        cv2.fillPoly(inside, [_fixed(outline)], (1,), cv2.LINE_8, _SHIFT)
        ys, xs = np.nonzero(inside)
        stripes = (xs + slant * ys) % gap < 2
        self.pixels[ys[stripes], xs[stripes]] = colour

    def dot(self, centre: complex, radius: float, colour: Colour) -> None:
        self.fill(arc_path(centre, radius, 0, math.tau), colour)

    def arrowhead(self, tip: complex, way: complex, size: float, colour: Colour, notch: float = 0.8) -> None:
        self.fill([tip - size * way * k for k in (0, 1 + 0.38j, notch, 1 - 0.38j)], colour)

    def ink(self, mask: Array, centre: complex, colour: Colour) -> None:
        """Print a mask, centred on a position."""
        top, left = round(centre.imag - mask.shape[0] / 2), round(centre.real - mask.shape[1] / 2)
        patch = self.pixels[max(top, 0) : max(top + mask.shape[0], 0), max(left, 0) : max(left + mask.shape[1], 0)]
        cover = mask[max(-top, 0) :, max(-left, 0) :][: patch.shape[0], : patch.shape[1], None] / np.float32(255)
        patch[:] = patch + cover * (np.array(colour, np.float32) - patch)

    def clutter(self, centre: complex, size: complex) -> float:
        """How dark a box is, from 0 to 1."""
        low, high = centre - size / 2, centre + size / 2
        patch = self.pixels[
            max(int(low.imag), 0) : max(int(high.imag), 0), max(int(low.real), 0) : max(int(high.real), 0)
        ]
        return 1 - min(cv2.mean(patch)[:3]) / 255 if patch.size else 1.0
