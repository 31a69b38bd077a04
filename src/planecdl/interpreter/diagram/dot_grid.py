"""Finds the dots of dotted paper or of a geoboard. The detector would take each for a point."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...geometry.space import Array

_INK = 215  # grey levels below it are ink
_CLEARANCES = (0.012, 0.024, 0.045)  # of the picture's side: how far round a dot, by its size, there is no other ink
_PROBES, _LONE_SHARE = 120, 0.02  # of so many spots at the edge of the ink, this share must be on lone dots
_FEWEST, _MOST = 10, 3000  # lone dots
_OFF_NODE = 0.1  # in spacings
_ON_NODES, _DOTTED_NODES = 0.8, 0.4  # of the lone dots, and of the nodes among them
_LARGER = 1.7  # a dot with so many times the usual ink is a point of the figure


class DotGrid(NamedTuple):
    """A square, upright grid. `ink` indexes the pixels of those of its dots that touch nothing."""

    node: complex
    spacing: float
    ink: tuple[Array, Array]


def find_dot_grid(grey: Array) -> DotGrid | None:
    """Return the grid on which the lone dots of a grey picture lie, or None if they are few or lie on none."""
    dark = grey < _INK
    edges = np.flatnonzero(dark.ravel()[1:] > dark.ravel()[:-1]) + 1
    for clearance in (round(share * max(grey.shape)) + 3 for share in _CLEARANCES):
        # Few pictures have lone dots, so a sample is tried first.
        if len(_lone(dark, edges[:: len(edges) // _PROBES + 1], clearance)) > _LONE_SHARE * _PROBES:
            places = _lone(dark, np.flatnonzero(dark), clearance)
            if _are_many(places, dark.shape[1], clearance) and (grid := _grid(grey, places)):
                return grid
    return None


def _are_many(places: Array, width: int, clearance: int) -> bool:
    """Whether some lone pixels make enough dots for a grid. A figure's few letters are lone too."""
    spots = places % width + 1j * (places // width)
    for _ in range(_FEWEST):
        if not len(spots):
            return False
        spots = spots[np.abs(spots - spots[0]) > clearance]
    return True


def _lone(dark: Array, places: Array, clearance: int) -> Array:
    """Those of some pixels, by their flat index, that have no ink on the square ring round them."""
    padded, along = np.pad(dark, clearance).ravel(), np.arange(-clearance, clearance + 1)
    rows, width = places // dark.shape[1], dark.shape[1] + 2 * clearance
    at = places + (rows + clearance) * 2 * clearance + clearance * dark.shape[1] + clearance
    for side in (-clearance, clearance):
        for ring in (side * width + along, along * width + side):
            clear = ~padded[at[:, None] + ring].any(1)
            at, places = at[clear], places[clear]
    return places


def _grid(grey: Array, places: Array) -> DotGrid | None:
    import cv2  # only a picture with lone dots need wait for this

    _, labels, stats, middles = cv2.connectedComponentsWithStats((grey < _INK).astype(np.uint8))
    lone = np.flatnonzero(np.bincount(labels.ravel()[places], minlength=len(stats)) == stats[:, cv2.CC_STAT_AREA])
    if not _FEWEST <= len(lone) <= _MOST:
        return None
    dots = middles[lone] @ np.array([1, 1j]) + 0.5 + 0.5j
    spacing = float(np.median(np.partition(np.abs(dots[::5, None] - dots), 1)[:, 1]))
    node = complex(dots[np.abs(dots - dots.mean()).argmin()])
    for reach in (2, 5, np.inf):  # the spacing is known better as more dots are fitted
        cells = np.round((dots - node) / spacing)
        on = (np.abs((dots - node) / spacing - cells) < 2 * _OFF_NODE) & (np.abs(cells) <= reach)
        if on.sum() > 2:
            centred = cells[on] - cells[on].mean()
            spacing = float(np.vdot(centred, dots[on]).real / max(np.vdot(centred, centred).real, 1)) or spacing
            node = complex((dots[on] - spacing * cells[on]).mean())
    on = np.abs((dots - node) / spacing - cells) < _OFF_NODE
    if on.mean() < _ON_NODES:
        return None
    columns, rows = np.ptp(cells[on].real) + 1, np.ptp(cells[on].imag) + 1
    if min(columns, rows) < 3 or on.sum() < _DOTTED_NODES * columns * rows:
        return None
    # A dot that is near a stroke is not lone, but goes as well.
    placed = (middles @ np.array([1, 1j]) + 0.5 + 0.5j - node) / spacing
    areas, sides = stats[:, cv2.CC_STAT_AREA], stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(1)
    alike = (areas <= _LARGER * np.median(areas[lone]) + 2) & (sides <= np.median(sides[lone]) + 2)
    wiped = (alike & (np.abs(placed - np.round(placed)) < _OFF_NODE))[labels]
    soft = cv2.dilate(wiped.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    ys, xs = np.nonzero(wiped | (soft & (labels == 0)))
    return DotGrid(node, spacing, (ys, xs))
