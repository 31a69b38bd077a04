"""Finds a stacked fraction by its bar. Its pieces are then read one by one, each at the size of any other text."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from ...geometry.space import Array
from .signs import Sign

_DARK = 170
_REACH = 1.7  # of the patch that is searched, up and down, in heights of the text's box


class Pieces(NamedTuple):
    """`before` and `after` hold what stands beside the bar, such as the 2 of 2½ or the x of ½x."""

    over: Sign
    under: Sign
    before: Sign | None
    after: Sign | None


def pieces(image: Image.Image, text: Sign) -> Pieces | None:
    """None unless a text is a fraction or half of one. All boxes are in the image's pixels."""
    reach = round(_REACH * text.size.imag)
    left, top = max(round(text.centre.real) - 2 * reach, 0), max(round(text.centre.imag) - reach, 0)
    window = (left, top, min(left + 4 * reach, image.width), min(top + 2 * reach, image.height))
    if text.size.real > 1.2 * text.size.imag or window[2] <= left or window[3] <= top:
        return None
    dark, middle = np.asarray(image.crop(window).convert("L")) < _DARK, text.centre - complex(left, top)

    def boxed(columns: list[int], rows: list[int]) -> Sign:
        centre = complex(left + sum(columns) / 2, top + sum(rows) / 2)
        return replace(text, centre=centre, size=complex(columns[1] - columns[0], rows[1] - rows[0]))

    for y in np.flatnonzero(dark[:, min(max(int(middle.real), 0), dark.shape[1] - 1)]).tolist():
        start, end = next((run for run in _runs(dark[y]) if run[0] <= middle.real < run[1]), (0, 0))
        if abs(y - middle.imag) > 0.9 * text.size.imag or not 0 < end - start <= reach:
            continue  # a long line belongs to the figure
        bands = _runs(dark[:, start:end].max(1))
        for over, bar, under in zip(bands, bands[1:], bands[2:], strict=False):
            low, high = sorted(last - first for first, last in (over, under))
            thin = bar[0] <= y < bar[1] and 3 * (bar[1] - bar[0]) < min(end - start, low)
            if thin and high < 1.3 * low and under[0] - over[1] < low:
                sides = (_beside(dark, y, edge, way, high) for edge, way in ((start, -1), (end, 1)))
                before, after = (side and boxed(*side) for side in sides)
                return Pieces(boxed([start, end], over), boxed([start, end], under), before, after)
    return None


def _beside(dark: Array, y: int, edge: int, way: int, height: int) -> tuple[list[int], list[int]] | None:
    """The columns and rows of the characters that go on from one end of a bar. A line of the figure is none."""
    columns: list[int] = []
    rows: list[int] = []
    for first, last in _runs(dark[max(y - height // 2, 0) : y + height // 2].max(0))[::way]:
        gap = first - edge if way > 0 else edge - last
        if 0 <= gap < 0.8 * height:
            band = min(_runs(dark[:, first:last].max(1)), key=lambda band: abs(sum(band) / 2 - y))
            runs_on = dark[[band[0] - 1, band[1] % len(dark)], max(first - 2, 0) : last + 2].any()
            if runs_on or band[1] - band[0] > 1.7 * height:
                break
            columns, rows, edge = [*columns, first, last], rows + band, last if way > 0 else first
    return ([min(columns), max(columns)], [min(rows), max(rows)]) if columns else None


def _runs(dark: Array) -> list[list[int]]:
    """Where each stretch of ink starts and ends."""
    return list(np.flatnonzero(np.diff(dark, prepend=False, append=False)).reshape(-1, 2).tolist())
