"""Finds the even lines or dots of a grid or of ruled paper, and wipes them: the detector takes them for strokes."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

import numpy as np
from PIL import Image

from ...geometry.space import Array
from . import tuning
from .dot_grid import find_dot_grid

_DARK_GRID = 0.5  # of the figure's ink
_LINE_SLACK = 1.5  # in pixels: how far a line may lie off its place in the grid
_HEAVIER = 1.6  # than the lines of a dark grid, in ink across it, a stroke of the figure is
_LEAST_FIGURE = 3  # in squares: the length of such strokes, without which the grid is the figure


@dataclass(frozen=True)
class Grid:
    """A square grid, in pixels of the opened picture with y pointing down."""

    node: complex  # where two of its lines cross
    spacing: float
    unit: Fraction | None = None  # the side of a square, where numbered axes give it; `node` is then their origin

    def cell(self, spot: complex) -> complex:
        """Return a spot's place in squares from `node`, with y pointing up."""
        return (spot - self.node).conjugate() / self.spacing


class _Ruling(NamedTuple):
    """The level lines of a picture."""

    depth: float  # how much darker than the paper the heavier ones are
    first: float
    spacing: float  # of the heavier ones; 0 where they are askew
    is_pale: bool  # in themselves, as black lines on a grey fill are not


def without_ruling(image: Image.Image) -> tuple[Image.Image, Grid | None]:
    """Return the picture with any ruling wiped, and its grid if that is square and upright."""
    pixels = np.asarray(image)
    if (level := _ruling(pixels)) is None:
        return _without_dots(image)
    plumb = _ruling(pixels.swapaxes(0, 1))
    if not level.is_pale and plumb is None:
        return image, None
    import cv2  # most pictures have no ruling, and need not wait for this

    width = 2 * round(max(image.size) * tuning.RULING_WIDTH / 2) + 5
    paper, depth = _under(pixels, width)
    ink = float(np.percentile(depth, tuning.INK_PERCENTILE))
    grid = None
    if plumb and level.spacing and abs(plumb.spacing / level.spacing - 1) < tuning.SQUARE_GRID:
        grid = Grid(complex(plumb.first, level.first), (plumb.spacing + level.spacing) / 2)
    if grid and level.depth > _DARK_GRID * ink and (plain := _without_thin_grid(pixels, grid, width)):
        return plain, grid
    if not level.is_pale or level.depth > (tuning.GRID_DEPTH if plumb else tuning.RULING_DEPTH) * ink:
        return image, None  # the lines are as dark as the figure, and may be the figure
    run = np.ones((1, 2 * round(max(image.size) * tuning.RULING_RUN / 2) + 1), np.uint8)
    thick = cv2.dilate(depth, _square(3))
    usual = max(tuning.RULING_SPREAD * level.depth, tuning.MARGIN_DEPTH * ink)
    across, down = (np.minimum(cv2.morphologyEx(thick, cv2.MORPH_OPEN, shape), usual) for shape in (run, run.T))
    limits = np.minimum(
        tuning.RULING_SPREAD * (across + down) + tuning.RULING_CONTRAST,
        max(tuning.RULING_DEPTH * ink, (level.depth + ink) / 2),
    )
    # Beside ink only the line's own share goes, so that a glyph keeps its soft edges and gains no stubs.
    by_ink = cv2.dilate((depth > limits).astype(np.uint8), _square(3)) > 0
    own = np.maximum(*(cv2.morphologyEx(depth, cv2.MORPH_OPEN, shape) for shape in (run, run.T)))
    shares = np.where(by_ink, own / np.maximum(depth, 1), across + down > tuning.RULING_CONTRAST / 2) * (
        depth <= limits
    )
    return Image.fromarray((pixels + shares[..., None] * (paper - pixels)).astype(np.uint8)), grid


def _without_dots(image: Image.Image) -> tuple[Image.Image, Grid | None]:
    if (dots := find_dot_grid(np.asarray(image.convert("L")))) is None:
        return image, None
    pixels = np.array(image)
    pixels[dots.ink] = 255
    return Image.fromarray(pixels), Grid(dots.node, dots.spacing)


def _without_thin_grid(pixels: Array, grid: Grid, widest: int) -> Image.Image | None:
    """Wipe a dark grid, which its thinness tells from the figure. None if there are no heavier strokes on it."""
    import cv2

    paper, depth = _under(pixels, 2 * widest + 1)  # the figure's strokes are to count as ink too
    # Most of each row and column has no ink but the grid's.
    columns, rows = (np.percentile(depth, 30, axis, keepdims=True) for axis in (0, 1))
    profile = np.concatenate([columns.ravel(), np.zeros(widest), rows.ravel()])
    if not len(places := _peaks(profile)):
        return None
    usual = float(np.median(profile[places]))
    width = float(np.median(np.convolve(profile, np.ones(widest), "same")[places])) / usual
    ink, span = (depth > usual / 2).astype(np.uint8), max(round(width * _HEAVIER), 2)
    opened = cv2.morphologyEx(ink, cv2.MORPH_OPEN, _square(span), borderValue=(0,))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(opened)
    long = stats[:, cv2.CC_STAT_AREA] > grid.spacing * span / 2  # a crossing of two lines is smaller
    heavy = long[labels.astype(int)] & (labels > 0)
    if heavy.sum() < _LEAST_FIGURE * grid.spacing * span or np.median(paper[[widest, -widest]]) < tuning.BLANK_PAPER:
        return None
    # A line stays where other ink lies on both sides of it, as where a glyph crosses it.
    ys, xs = (
        np.abs((np.arange(length) + 0.5 - first + grid.spacing / 2) % grid.spacing - grid.spacing / 2)
        for length, first in zip(depth.shape, (grid.node.imag, grid.node.real), strict=True)
    )
    lines = np.minimum(ys[:, None], xs) < width / 2 + _LINE_SLACK
    lines |= np.maximum(columns, rows) > tuning.RULING_CONTRAST
    crossed = cv2.morphologyEx(ink * ~lines, cv2.MORPH_CLOSE, _square(2 * round(width / 2 + _LINE_SLACK) + 3)) > 0
    return Image.fromarray(np.where((~lines | heavy | crossed)[..., None], pixels, paper))


def _under(pixels: Array, width: int) -> tuple[Array, Array]:
    """The picture without its strokes that are narrower than `width`, and how much darker than that each pixel is."""
    import cv2

    # A line may lie along the very edge.
    padded = cv2.copyMakeBorder(pixels, width, width, width, width, cv2.BORDER_CONSTANT, value=(255,) * 3)
    paper = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, _square(width))[width:-width, width:-width]
    return paper, reduce(np.maximum, cv2.split(cv2.subtract(paper, pixels)))


def _square(side: int) -> Array:
    return np.ones((side, side), np.uint8)


def _ruling(pixels: Array) -> _Ruling | None:
    """Look for evenly spaced level lines in several narrow strips, so that a page may lie a little askew."""
    height, width = pixels.shape[:2]
    if min(height, width) < 4 * tuning.RULING_STRIP:
        return None
    starts = np.linspace(0, width - tuning.RULING_STRIP, tuning.RULING_STRIPS + 2)[1:-1].astype(int)
    columns = starts[:, None] + np.arange(0, tuning.RULING_STRIP, 3)
    strips = reduce(np.minimum, (pixels[:, columns, channel] for channel in range(3)))
    # The second lightest pixel of a strip's row is dark only where a line runs right across the strip.
    rows = np.sort(strips, axis=2)[..., -2].astype(np.int16)
    reach = round(max(height, width) * tuning.RULING_WIDTH / 2) + 3
    padded = np.pad(rows, ((reach, reach), (0, 0)), constant_values=255)
    depths = np.maximum(np.minimum(padded[: -2 * reach], padded[2 * reach :]) - rows, 0)
    lines = [_peaks(profile) for profile in depths.T]
    ruled = [i for i, places in enumerate(lines) if len(_even(places, height))]
    # A ruling runs on past the figure.
    if len(ruled) < tuning.RULED_SHARE * len(lines) or not {0, len(lines) - 1} & set(ruled):
        return None
    is_pale = bool(np.median(np.concatenate([rows[lines[i], i] for i in ruled])) >= tuning.RULING_LEVEL)
    # The few darkest lines may be the figure's.
    depth = float(np.median([np.sort(depths[lines[i], i])[-max(4, len(lines[i]) // 8)] for i in ruled]))
    # A line that falls between two rows of pixels is paler in each, so a line's weight is summed over its rows.
    weights = np.convolve(np.median(depths[:, ruled], axis=1), np.ones(3), "same")
    places = _peaks(weights)
    heavy = _even(places[weights[places] > tuning.HEAVY_RULING * depth], height)
    if not len(heavy):
        return _Ruling(depth, 0, 0, is_pale)
    counts = np.concatenate([[0], np.cumsum(np.rint(np.diff(heavy) / np.median(np.diff(heavy))))])
    spacing, first = np.polyfit(counts, heavy + 0.5, 1)
    return _Ruling(depth, float(first), float(spacing), is_pale)


def _peaks(profile: Array) -> Array:
    """The darkest row of each stretch of dark rows."""
    edges = np.flatnonzero(np.diff(profile > tuning.RULING_CONTRAST, prepend=False, append=False)).reshape(-1, 2)
    return np.array([start + profile[start:end].argmax() for start, end in edges.tolist()], int)


def _even(places: Array, height: int) -> Array:
    """Those of some lines that are evenly spaced, if they cover most of the picture; else none."""
    if len(places) >= tuning.MIN_RULED_LINES:
        apart = places - places[:, None]
        for gap in np.unique(np.diff(places)).tolist():
            pairs = np.abs(apart - gap) < 1.2 + tuning.RULING_JITTER * gap
            chain = pairs & (pairs.any(0)[:, None] | pairs.any(1))  # each pair has another before or after it
            count = chain.any(1).sum()
            if count >= tuning.MIN_RULED_LINES - 1 and count * gap > tuning.RULED_HEIGHT * height:
                return np.asarray(places[chain.any(0) | chain.any(1)])
    return places[:0]
