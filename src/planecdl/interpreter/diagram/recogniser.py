"""Reads the texts of a diagram, each from a strip cut out of the picture at its full resolution."""

from __future__ import annotations

import itertools
import math
import string
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from ...geometry.space import Array
from . import tuning
from .models import open_model

# A stacked fraction is written 1/2, a mixed number 3_1/2, and a unit after a space. `?` stands for anything else.
BLANK = "∅"
ALPHABET = BLANK + string.digits + string.ascii_letters + "+-./()°√π²'= _αβγθ?,δφ"
HEIGHT, WIDTH = 32, 128
WIDTH_STEP = 16
Transcriptions = dict[str, float]  # the likely readings of a text, the best first, each with its cost in nats


def strip(image: Image.Image, centre: complex, size: complex) -> Array:
    """Cut a text out with a little margin, as high as the network's input and squeezed if it is too long."""
    half = size / 2 + complex(0.3, 0.2) * size.imag + 1 + 1j
    low, high = centre - half, centre + half
    box = (max(low.real, 0), max(low.imag, 0), min(high.real, image.width), min(high.imag, image.height))
    across, down = min(HEIGHT / half.imag, WIDTH / half.real) / 2, HEIGHT / half.imag / 2
    left, top = round((box[0] - low.real) * across), round((box[1] - low.imag) * down)
    width, height = round((box[2] - box[0]) * across), round((box[3] - box[1]) * down)
    page = Image.new("RGB", (WIDTH, HEIGHT), "white")
    if width > 0 and height > 0:
        page.paste(image.resize((width, height), Image.Resampling.BICUBIC, box), (left, top))
    return np.asarray(page)


class TextRecogniser:
    def __init__(self, model: Path) -> None:
        self._session = open_model(model, ["characters"])
        self._takes_any_width = not isinstance(self._session.get_inputs()[0].shape[2], int)

    def __call__(self, strips: Sequence[Array]) -> list[Transcriptions]:
        """Return the likely transcriptions of each strip."""
        return [transcribe(columns) for columns in self.columns(strips)]

    def columns(self, strips: Sequence[Array]) -> Array:
        """Return the log-probability of each character, in each column of each strip."""
        batch = np.stack(strips)
        if self._takes_any_width:  # most texts fill less than half of their strip
            used = np.flatnonzero(batch.min(axis=(0, 1)).min(axis=1) < 255).max(initial=0) + 1
            batch = np.ascontiguousarray(batch[:, :, : max(math.ceil(used / WIDTH_STEP), 2) * WIDTH_STEP])
        return np.asarray(self._session.run(None, {"strips": batch})[0])


def transcribe(columns: Array) -> Transcriptions:
    """Return the best path through the columns' log-probabilities, and those that differ from it in one character."""
    best = columns.argmax(1)
    costs = columns.max(1, keepdims=True) - columns
    found = {_collapse(best): 0.0}
    for column, character in np.argwhere((costs < tuning.MAX_TRANSCRIPTION_COST) & (costs > 0)).tolist():
        run = [column]  # one character may be spread over two columns
        run += [c for c in (column - 1, column + 1) if 0 <= c < len(best) and best[c] == best[column] != 0]
        path, cost = best.copy(), float(costs[run, character].sum())
        path[run] = character
        if cost < found.get(text := _collapse(path), tuning.MAX_TRANSCRIPTION_COST):
            found[text] = cost
    doubt = -float(columns.max(1).sum())
    return {text: found[text] + doubt for text in sorted(found, key=found.__getitem__)[: tuning.MAX_TRANSCRIPTIONS]}


def chance(columns: Array, text: str) -> float:
    """Return the probability that a strip reads as a text, summed over all its alignments (CTC's forward pass)."""
    if not set(text) <= set(ALPHABET):
        return 0.0
    states = [0, *(state for character in text for state in (ALPHABET.index(character), 0))]
    skips = [float(i > 1 and state != states[i - 2]) for i, state in enumerate(states)]
    forward = [1.0] + [0.0] * (len(states) - 1)
    for column in np.exp(columns[:, states]).tolist():
        steps = zip(forward, [0, *forward], [0, 0, *forward], skips, column, strict=False)
        forward = [(stay + step + skip * leap) * here for stay, step, leap, skip, here in steps]
    return min(sum(forward[-2:]), 1)


def _collapse(path: Array) -> str:
    return "".join(ALPHABET[character] for character, _ in itertools.groupby(path.tolist()) if character)
