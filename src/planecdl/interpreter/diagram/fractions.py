"""Finds a stacked fraction by its bar. Its halves are then read one by one, each at the size of any other text."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from PIL import Image

from ...geometry.space import Array
from .signs import Sign

_DARK = 170
_REACH = 1.7  # of the patch that is searched, in heights of the text's box


def halves(image: Image.Image, text: Sign) -> tuple[Sign, Sign] | None:
    """The boxes over and under the bar, if a text is a fraction or half of one. All are in the image's pixels."""
    reach = round(_REACH * text.size.imag)
    left, top = max(round(text.centre.real) - reach, 0), max(round(text.centre.imag) - reach, 0)
    box = (left, top, min(left + 2 * reach, image.width), min(top + 2 * reach, image.height))
    if text.size.real > 1.2 * text.size.imag or box[2] <= left or box[3] <= top:
        return None
    dark, middle = np.asarray(image.crop(box).convert("L")) < _DARK, text.centre - complex(left, top)
    for y in np.flatnonzero(dark[:, min(max(int(middle.real), 0), dark.shape[1] - 1)]).tolist():
        start, end = next((run for run in _runs(dark[y]) if run[0] <= middle.real < run[1]), (0, 0))
        if abs(y - middle.imag) > 0.9 * text.size.imag or end - start > reach:
            continue  # a long line belongs to the figure
        bands = _runs(dark[:, start:end].max(1))
        for over, bar, under in zip(bands, bands[1:], bands[2:], strict=False):
            heights = [last - first for first, last in (over, under)]
            thin = bar[0] <= y < bar[1] and 3 * (bar[1] - bar[0]) < min(end - start, *heights)
            if thin and max(heights) < 1.3 * min(heights) and under[0] - over[1] < min(heights):
                x, width = left + (start + end) / 2, end - start
                upper, lower = (
                    replace(text, centre=complex(x, top + (first + last) / 2), size=complex(width, last - first))
                    for first, last in (over, under)
                )
                return upper, lower
    return None


def _runs(dark: Array) -> list[list[int]]:
    """Where each stretch of ink starts and ends."""
    return list(np.flatnonzero(np.diff(dark, prepend=False, append=False)).reshape(-1, 2).tolist())
