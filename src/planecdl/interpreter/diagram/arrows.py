"""Finds the double-headed arrows that measure a figure. The detector would take them for its lines."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

import numpy as np
from PIL import Image

from ...geometry.space import Array
from . import tuning
from .analysis import PageAnalysis
from .labels import Label
from .loose_lines import enclosing
from .picture import Picture
from .wiping import Stroke, wiped_beside


def without_arrows(analysis: PageAnalysis) -> Picture | None:
    """Return the picture with its dimension arrows wiped, and listed in `arrows`; None if it has none."""
    picture, (scale, shift), lines = analysis.picture, analysis.to_image, analysis.tracing.lines
    texts = [text.moved(scale, shift) for text in analysis.detection.texts]
    lone = [
        (a * scale + shift, b * scale + shift)
        for line, (a, b) in zip(lines, analysis.segments, strict=True)
        if all(other is line or set(line).isdisjoint(other) for other in lines)
    ]
    lone += [(a * scale + shift, b * scale + shift) for a, b in analysis.tracing.dimension_lines]
    # Lines that go on for ever have arrowheads too, but other lines meet them.
    crossings = [
        analysis.tracing.points[p] * scale + shift
        for one, other in permutations(lines, 2)
        for p in set(one[1:-1]).intersection(other)
    ]
    if not texts or not (strokes := _arrows(picture.image, texts, lone, crossings, tuning.LINE_SLACK * scale)):
        return None
    stems = [each for each in strokes if each.is_stem]
    arrows = tuple((a * picture.scale + picture.corner, b * picture.scale + picture.corner) for a, b, *_ in stems)
    return replace(picture, image=wiped_beside(analysis, strokes, _sides(analysis, stems)), arrows=arrows)


def _sides(analysis: PageAnalysis, stems: list[Stroke]) -> list[list[int]]:
    """The figure's own lines. An arrow within the figure ends on them, and they must not go with it."""
    (scale, shift), tracing = analysis.to_image, analysis.tracing
    at = tracing.points * scale + shift

    def is_stem(line: list[int]) -> bool:
        thirds = np.linspace(at[line[0]], at[line[-1]], 4)[1:-1]
        return any(all(_is_on(stem, z, tuning.LINE_SLACK * scale, 0) for z in thirds) for stem in stems)

    return enclosing([line for line in tracing.lines if not is_stem(line)], tracing.circles)


def _arrows(
    image: Image.Image,
    texts: list[Label],
    lone_lines: list[tuple[complex, complex]],
    crossings: list[complex],
    slack: float,
) -> list[Stroke]:
    """Level and upright arrows are looked for in the pixels, and slanted ones among the lines that meet no other."""
    grey, found = image.convert("L"), list[Stroke]()
    dark = np.asarray(grey) < tuning.ARROW_INK
    height = float(np.median([min(text.size.real, text.size.imag) for text in texts]))
    for text in texts:
        level = list(_beside(dark, text.centre, text.size.imag / 2, height))
        mirrored = _beside(dark.T, 1j * text.centre.conjugate(), text.size.real / 2, height)
        upright = [s._replace(start=1j * s.start.conjugate(), end=1j * s.end.conjugate()) for s in mirrored]
        for arrow in filter(None, (level, upright)):
            found += arrow if not any(_is_on(arrow[0], spot, slack) for spot in crossings) else []
    for a, b in lone_lines:
        way, room = (b - a) / abs(b - a), math.ceil(2 * height)
        if min(abs(way.real), abs(way.imag)) > tuning.UPRIGHT_SLACK:
            corner = a - room * (1 + 1j) * way
            matrix = (way.real, -way.imag, corner.real, way.imag, way.real, corner.imag)
            size = (round(abs(b - a)) + 2 * room, 2 * room)
            turned = grey.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor=255)
            strokes = _beside(np.asarray(turned) < tuning.ARROW_INK, complex(*size) / 2, 0, height)
            found += [s._replace(start=corner + s.start * way, end=corner + s.end * way) for s in strokes]
    return list(dict.fromkeys(found))


def _is_on(stem: Stroke, spot: complex, slack: float, head: float = tuning.DIMENSION_OFF_MIDDLE) -> bool:
    """Whether a spot is on a stem, and more than the share `head` of it from each tip."""
    placed = (spot - stem.start) / (stem.end - stem.start)
    return head < placed.real < 1 - head and abs(placed.imag * (stem.end - stem.start)) < slack


def _beside(dark: Array, centre: complex, half: float, height: float) -> Iterator[Stroke]:
    """Yield a level arrow just over or under a text, about centred on it, and its extension lines."""
    x, reach = min(max(int(centre.real), 0), dark.shape[1] - 1), half + tuning.ARROW_REACH * height
    top = max(round(centre.imag - reach), 0)
    for first, last in (_runs(dark[top : max(round(centre.imag + reach), 0), x]) + top).tolist():
        if last - first > tuning.ARROW_STEM * height + 1:
            continue
        start, end = next(run for run in _runs(dark[first:last].max(0)).tolist() if run[0] <= x < run[1])
        if end - start < 2.5 * height or abs((start + end) / 2 - x) > tuning.DIMENSION_OFF_MIDDLE * (end - start):
            continue
        # How far ink reaches on both sides of the stem, in each column.
        room, head = math.ceil(tuning.ARROWHEAD_HALF * height), round(min(1.3 * height, (end - start) / 3))
        over, under = dark[max(first - room, 0) : first, start:end][::-1], dark[last : last + room, start:end]
        reaches = np.minimum(*((side.T * np.arange(1, len(side) + 1)).max(1, initial=0) for side in (over, under)))
        if _is_head(reaches[:head]) and _is_head(reaches[::-1][:head]) and (reaches[head:-head] < 2).all():
            middle = 1j * (first + last) / 2
            yield Stroke(start + middle, end + middle, last - first + 2, is_stem=True)
            for tip, way, widths in ((start, 1, reaches[:head]), (end, -1, reaches[::-1][:head])):
                length = int(np.flatnonzero(widths)[-1]) + 2
                yield Stroke(
                    tip - way * (last - first + 2) + middle, tip + way * length + middle, last - first + 2 * room
                )
                yield from _extension(dark, tip - (way < 0), first - room, last + room, last - first)
            return


def _is_head(reaches: Array) -> bool:
    """An arrowhead widens steadily from its tip and ends at once, where a dot narrows again. A bar may come first."""
    inked = np.flatnonzero(reaches)
    if len(inked) < tuning.ARROWHEAD_COLUMNS:
        return False
    widths = reaches[: inked[-1] + 1]
    widths = widths[int(widths[: len(widths) // 2].argmin()) :]
    *steps, last = np.diff(widths).tolist()  # the last column may be only partly inked
    steady = all(step in (0, 1) for step in steps) and abs(last) <= 1
    return bool(steady and widths.max() >= max(widths[0] + 1, 2) and 3 * np.count_nonzero(widths) > len(widths))


def _extension(dark: Array, x: int, top: int, bottom: int, width: int) -> Iterator[Stroke]:
    """Yield the upright lines that go on from an arrow's tip, as far as a gap or a corner of the figure."""
    near, far = width + 2, 2 * width + 5
    on = dark[:, max(x - near, 0) : x + near + 1].max(1)
    aside = np.hstack([dark[:, max(x - far, 0) : max(x - near, 0)], dark[:, x + near + 1 : x + far + 1]]).sum(1)
    for start, way in ((top, -1), (bottom, 1)):
        y = start
        while 0 <= y < len(dark) and on[y] and not aside[y]:
            y += way
        if y != start:
            yield Stroke(complex(x + 0.5, start - way), complex(x + 0.5, y - way), 2 * near + 1)


def _runs(dark: Array) -> Array:
    return np.flatnonzero(np.diff(dark, prepend=False, append=False)).reshape(-1, 2)
