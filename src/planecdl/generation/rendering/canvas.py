"""A page to draw on, with complex numbers as positions."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence

import cv2
import numpy as np

from ...geometry.figure import arc_path
from ...geometry.space import Array

Colour = tuple[int, int, int]
_TOO_DARK = 90  # no text shows on a fill whose every channel is darker
SHIFT = 4  # OpenCV takes positions in sixteenths of a pixel


def fixed(path: Sequence[complex] | Array) -> Array:
    # OpenCV puts a pixel's centre at whole numbers; we put its corner there.
    return np.asarray(np.rint((np.asarray(path, complex).view(float).reshape(-1, 2) - 0.5) * 2**SHIFT), np.int32)


def box_of(mask: Array) -> complex:
    return complex(*mask.shape[::-1])


def blend(under: Colour, over: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
    return red, green, blue


def jitter(size: float, rng: random.Random) -> complex:
    return complex(rng.gauss(0, size), rng.gauss(0, size))


class Canvas:
    def __init__(self, size: complex, paper: Colour) -> None:
        self.pixels: Array = np.empty((math.ceil(size.imag), math.ceil(size.real), 3), np.uint8)
        cv2.rectangle(self.pixels, (0, 0), self.pixels.shape[1::-1], paper, -1)

    @classmethod
    def over(cls, pixels: Array) -> Canvas:
        canvas = cls(1 + 1j, (0, 0, 0))
        canvas.pixels = pixels.copy()
        return canvas

    @property
    def middle(self) -> complex:
        return complex(*self.pixels.shape[1::-1]) / 2

    def stroke(self, path: Sequence[complex] | Array, colour: Colour, width: float, dash: float = 0) -> None:
        """`dash` is the length of one dash and its gap."""
        pieces = [fixed(path)]
        if dash:
            points = np.asarray(path, complex)
            walked = np.concatenate([[0], np.cumsum(np.abs(np.diff(points)))])
            starts = np.arange(0, walked[-1], dash)
            ends = np.stack([starts, starts + max(0.62 * dash - width, 0.5)], 1)
            pieces = list(fixed(np.interp(ends.ravel(), walked, points)).reshape(-1, 2, 2))
        # Smoothing makes OpenCV's lines about a pixel wider than asked.
        cv2.polylines(self.pixels, pieces, False, colour, max(1, round(width - 1.2)), cv2.LINE_AA, SHIFT)

    def fill(self, outline: Sequence[complex] | Array, colour: Colour) -> None:
        cv2.fillPoly(self.pixels, [fixed(outline)], colour, cv2.LINE_AA, SHIFT)

    def tint(self, outline: Sequence[complex] | Array, colour: Colour) -> None:
        """Fill with a translucent colour, through which the strokes still show."""
        ys, xs = self._inside(outline)
        self.pixels[ys, xs] = self.pixels[ys, xs] * (np.array(colour, np.float32) / 255)

    def speckle(self, outline: Sequence[complex] | Array, colour: Colour, share: float, seed: int) -> None:
        ys, xs = self._inside(outline)
        grain = np.random.default_rng(seed).random((97, 89))[ys // 2 % 97, xs // 2 % 89] < share
        self.pixels[ys[grain], xs[grain]] = colour

    def _inside(self, outline: Sequence[complex] | Array) -> tuple[Array, ...]:
        inside = np.zeros(self.pixels.shape[:2], np.uint8)
        cv2.fillPoly(inside, [fixed(outline)], (1,), cv2.LINE_8, SHIFT)
        left, top, width, height = cv2.boundingRect(inside)
        ys, xs = np.nonzero(inside[top : top + height, left : left + width])
        return ys + top, xs + left

    def hatch(self, outline: Sequence[complex] | Array, colour: Colour, gap: int, slant: int) -> None:
        ys, xs = self._inside(outline)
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
        """How much is drawn in a box: 0 where it is of one colour, and 1 off the page or on a dark fill."""
        low, high = centre - size / 2, centre + size / 2
        patch = self.pixels[
            max(int(low.imag), 0) : max(int(high.imag), 0), max(int(low.real), 0) : max(int(high.real), 0)
        ]
        if min(low.real, low.imag) < 0 or high.real > self.pixels.shape[1] or high.imag > self.pixels.shape[0]:
            return 1.0
        if not patch.size:
            return 1.0
        mean, spread = cv2.meanStdDev(patch)
        return float(spread.max()) / 255 if mean.max() > _TOO_DARK else 1.0
