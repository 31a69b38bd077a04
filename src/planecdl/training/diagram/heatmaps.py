"""The maps that the detector is to predict, from a picture's truth."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

import cv2
import numpy as np

from ...generation.rendering.canvas import SHIFT, fixed
from ...generation.rendering.ground_truth import GroundTruth
from ...geometry.figure import arc_path
from ...geometry.space import Array
from ...interpreter.diagram import channels

IGNORE = -1
# For each cell near a letter or label: its classes, and its measures in offset units.
LETTER, SUFFIX, PLACING, STROKES, ROLE = range(5)
OFFSET, BOX, TIP = slice(0, 2), slice(2, 6), slice(6, 8)
Place = Callable[[Array], Array]


def heatmaps(truth: GroundTruth, place: Place, zoom: float, side: int) -> dict[str, Array]:
    """`place` takes the truth's positions to those of a square crop. Heat is in bytes, to travel light."""
    cells = side // channels.COARSE_STRIDE
    here = np.zeros((1 + channels.KINDS, cells, cells), np.float32)
    classes, measures = np.full((5, cells, cells), IGNORE, np.int8), np.zeros((8, cells, cells), np.float16)
    for letter in truth.letters:
        centre, point = place(np.array([letter.centre, letter.point]))
        ys, xs, middles = _bump(here[0], centre, channels.COARSE_STRIDE, 3.2, 3.2)
        classes[LETTER, ys, xs] = channels.LETTERS.index(letter.capital)
        classes[SUFFIX, ys, xs] = channels.SUFFIXES.index(letter.suffix)
        measures[OFFSET, ys, xs] = _pairs(point - middles)
    for note in truth.notes:
        label, size = note.label, note.label.size * zoom
        centre, tip = place(np.array([label.centre, label.tip]))
        ys, xs, middles = _bump(
            here[1 + label.kind], centre, channels.COARSE_STRIDE, max(3.2, size.real / 8), max(3.2, size.imag / 8)
        )
        classes[STROKES, ys, xs] = label.strokes - 1
        extents = np.log(np.maximum([[size.real], [size.imag]], 2) / channels.OFFSET_UNIT).repeat(len(ys), 1)
        measures[BOX, ys, xs] = np.concatenate([_pairs(centre - middles), extents])
        if label.kind == channels.TEXT:
            roles = {about.role for about in note.about}
            classes[ROLE, ys, xs] = roles.pop() if len(roles) == 1 else IGNORE
            classes[PLACING, ys, xs] = label.placing
            measures[TIP, ys, xs] = _pairs(np.full(len(ys), tip - centre))
    known = np.array([part not in truth.unknown for part in ("dots", "shades", "letters", "labels")])
    here = (here * 255).astype(np.uint8)
    return {"fine": _fine(truth, place, side), "here": here, "classes": classes, "measures": measures, "known": known}


def _pairs(ways: Array) -> Array:
    return np.asarray(np.stack([ways.real, ways.imag]) / channels.OFFSET_UNIT)


def _bump(heat: Array, centre: complex, stride: int, across: float, down: float) -> tuple[Array, Array, Array]:
    """Add a Gaussian to a map. Returns the cells where it is strong and the strongest, and their middles."""
    spans = [
        np.arange(max(0, math.floor((c - 3 * s) / stride)), min(len(heat), math.ceil((c + 3 * s) / stride)))
        for c, s in ((centre.imag, down), (centre.real, across))
    ]
    rows, columns = ((span + 0.5) * stride for span in spans)
    bump = np.exp(-0.5 * (((rows[:, None] - centre.imag) / down) ** 2 + ((columns - centre.real) / across) ** 2))
    patch = heat[spans[0][:, None], spans[1]]
    heat[spans[0][:, None], spans[1]] = np.maximum(patch, bump)
    ys, xs = np.nonzero((bump > 0.3) & (bump > patch))
    return spans[0][ys], spans[1][xs], columns[xs] + 1j * rows[ys]


def _fine(truth: GroundTruth, place: Place, side: int) -> Array:
    geometry, cells = truth.geometry, side // channels.FINE_STRIDE
    target = np.zeros((channels.FINE_CHANNELS, cells, cells), np.uint8)

    def paths(each: Iterable[Iterable[complex]]) -> list[Array]:
        return [fixed(place(np.array(path))) for path in each]

    for channel, strokes in (
        (channels.LINE, geometry.segments),
        (channels.CIRCLE, [arc_path(*s) for s in geometry.sweeps]),
    ):
        page = cv2.polylines(np.zeros((side, side), np.uint8), paths(strokes), False, (255,), 2, cv2.LINE_AA, SHIFT)
        target[channel] = cv2.resize(page, (cells, cells), interpolation=cv2.INTER_AREA)
    page = np.zeros((side, side), np.uint8)
    for face, is_shaded in truth.layers():
        cv2.fillPoly(page, paths([face]), (255 * is_shaded,), cv2.LINE_8, SHIFT)
    target[channels.SHADE] = cv2.resize(page, (cells, cells), interpolation=cv2.INTER_AREA)
    for channel, points in ((channels.POINT, geometry.points), (channels.DOT, truth.dots)):
        heat = np.zeros((cells, cells), np.float32)
        for z in place(np.array(points, complex)).tolist():
            _bump(heat, z, channels.FINE_STRIDE, 2.0, 2.0)
        target[channel] = heat * 255
    return target
