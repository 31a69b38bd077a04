"""What the detector and the tracer found in a picture, at one size."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PIL import Image, ImageDraw

from ...geometry.figure import arc_path
from ...geometry.space import Array
from . import channels, tuning
from .detector import Detection
from .labels import Label, bounds
from .picture import Page, Picture
from .tracing import Tracing

_FINE = 2  # thin strokes are looked for at this many times the size of the page


@dataclass(frozen=True)
class PageAnalysis:
    picture: Picture
    page: Page
    detection: Detection
    tracing: Tracing
    notes: tuple[Label, ...] = ()  # the picture's, on the page

    @property
    def is_diagram(self) -> bool:
        """A diagram has a circle, or a line and a clear point; and it has plain areas, as a texture has not."""
        found = self.tracing.circles or (self.tracing.lines and self.tracing.scores.max() > tuning.CLEAR_POINT)
        rough = np.abs(np.diff(self.page.pixels[::4, :, 1].astype(np.int16))) > tuning.ROUGH_STEP
        plain = self.detection.lines.mean() < tuning.MAX_LINE_COVER and rough.mean() < tuning.MAX_ROUGH_SHARE
        return bool(found and plain)

    @property
    def to_image(self) -> tuple[float, complex]:
        """The scale and shift that take a position on the page to one on the picture's image."""
        return self.page.scale / self.picture.scale, (self.page.shift - self.picture.corner) / self.picture.scale

    @cached_property
    def segments(self) -> list[tuple[complex, complex]]:
        """The ends of each traced line."""
        return [
            (complex(self.tracing.points[line[0]]), complex(self.tracing.points[line[-1]]))
            for line in self.tracing.lines
        ]

    @cached_property
    def arrows(self) -> list[tuple[complex, complex]]:
        """The ends of the dimension arrows that were wiped from the picture, or taken out of its tracing."""
        scale, shift = self.page.scale, self.page.shift
        wiped = [((a - shift) / scale, (b - shift) / scale) for a, b in self.picture.arrows]
        return wiped + self.tracing.dimension_lines

    @cached_property
    def vertices(self) -> Array:
        """The points where lines meet."""
        counts = Counter(p for line in self.tracing.lines for p in line)
        return np.asarray(self.tracing.points[[p for p in counts if counts[p] > 1]])

    def stroke_gaps(self, spots: Array) -> Array:
        """Return how far each spot is from the nearest traced line or circle."""
        gaps = [np.abs(np.abs(spots - circle.centre) - circle.radius) for circle in self.tracing.circles]
        for a, b in self.segments:
            placed = (spots - a) / (b - a)
            gaps.append(np.abs((placed - placed.real.clip(0, 1)) * (b - a)))
        return np.asarray(np.min(gaps, axis=0))

    def extent(self) -> tuple[complex, complex]:
        """Return the corners of the figure and the values beside it, on the opened picture."""
        strokes = self._strokes()
        sizes = [abs(stroke - stroke[0]).max() for stroke in strokes]
        spots = np.concatenate(
            [s for s, size in zip(strokes, sizes, strict=True) if size > tuning.MINOR_STROKE * max(sizes)]
        )
        low, high = bounds(spots)
        figure = Label(channels.TEXT, (low + high) / 2, high - low, low)
        for text in self.detection.texts:
            ends = text.centre + np.array([-0.5, 0.5]) * text.size
            if text.score > tuning.CLEAR_LABEL and figure.gap(ends).min() < text.size.imag:
                spots = np.concatenate([spots, ends])
        return bounds(spots * self.page.scale + self.page.shift)

    @cached_property
    def loose_ink(self) -> Array:
        """The spots of the page that are black or grey, or on an arrow, away from the figure, letters and texts."""
        spots, bar = [self._stray_ink], np.arange(-tuning.ARROWHEAD_LENGTH, tuning.ARROWHEAD_LENGTH, 1 / _FINE) * 1j
        for a, b in self.arrows:  # with a bar across each end, which tells it from the next in a row
            spots += [np.linspace(a, b, round(_FINE * abs(b - a))), *(z + bar * (b - a) / abs(b - a) for z in (a, b))]
        return np.concatenate(spots)

    @cached_property
    def _stray_ink(self) -> Array:
        red, green, blue = self._fine_bands
        lightest, darkest = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
        is_dark = (lightest < tuning.LOOSE_INK_LEVEL) & (lightest - darkest < tuning.LOOSE_INK_CHROMA)
        ink = self._off_figure(is_dark & self._thin)  # a grey fill is no stroke
        for text in self.detection.texts:
            ink = ink[replace(text, size=text.size + tuning.TEXT_PADDING).gap(ink) > 0]
        return ink

    @cached_property
    def free_ink(self) -> Array:
        """The spots of thin strokes in any colour and on any fill, away from the figure and the letters."""
        return self._off_figure(self._thin)

    @cached_property
    def _thin(self) -> Array:
        red, green, blue = self._fine_bands
        darkest, step = np.minimum(np.minimum(red, green), blue), 2 * _FINE
        padded = np.pad(darkest, step, constant_values=255)
        across = np.minimum(padded[step:-step, : -2 * step], padded[step:-step, 2 * step :])
        down = np.minimum(padded[: -2 * step, step:-step], padded[2 * step :, step:-step])
        return np.asarray(np.maximum(np.maximum(across, down), darkest) - darkest > tuning.INK_STEP)

    @cached_property
    def _fine_bands(self) -> list[Array]:
        size = [max(1, round(side * _FINE / self.to_image[0])) for side in self.picture.image.size]
        return [np.asarray(band) for band in self.picture.image.resize(size, Image.Resampling.BOX).split()]

    def _off_figure(self, ink: Array) -> Array:
        ys, xs = np.divmod(np.flatnonzero(ink & self._clear), ink.shape[1])
        return np.asarray((xs + 0.5 + 1j * (ys + 0.5)) / _FINE - self.to_image[1] / self.to_image[0])

    @cached_property
    def _clear(self) -> Array:
        """A mask over `_fine_bands` of where there is no stroke and no letter."""
        corner, texts = -self.to_image[1] / self.to_image[0], self.detection.texts
        pen = ImageDraw.Draw(mask := Image.new("1", self._fine_bands[0].shape[::-1], 1))

        def xy(*spots: complex) -> list[tuple[float, float]]:
            return [(((z - corner) * _FINE).real, ((z - corner) * _FINE).imag) for z in spots]

        for stroke in self._strokes():
            pen.line(xy(*stroke), 0, 3 * _FINE - 1)
        letter = float(np.median([text.size.imag for text in texts] or [tuning.USUAL_TEXT_HEIGHT])) * (1 + 1j)
        points = self.tracing.points[self.tracing.scores > tuning.ADDED_POINT_SCORE]
        for centre in self.detection.printed:
            if np.abs(points - centre).min(initial=np.inf) > tuning.LETTER_REACH * letter.real:
                continue  # it is more likely a piece of a slanted text
            pen.rectangle(xy(centre - tuning.LETTER_BOX * letter / 2, centre + tuning.LETTER_BOX * letter / 2), 0)
        return np.asarray(mask)

    @cached_property
    def unexplained_ink(self) -> float:
        """The area of the loose ink that belongs to no mark either, over the length of the strokes."""
        ink = self._stray_ink
        for mark in self.detection.marks:
            ink = ink[mark.gap(ink) > tuning.TEXT_PADDING.imag]
        length = sum(float(np.abs(np.diff(stroke)).sum()) for stroke in self._strokes())
        return len(ink) / _FINE**2 / (length or 1)

    def _strokes(self) -> list[Array]:
        lines = [self.tracing.points[[line[0], line[-1]]] for line in self.tracing.lines]
        return lines + [arc_path(circle.centre, circle.radius, 0, math.tau) for circle in self.tracing.circles]
