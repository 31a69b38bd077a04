"""Reads the texts that the recogniser was not taught: `A(2, -3)` beside a point, and `Area = 40 cm²`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from . import channels, tuning
from .analysis import PageAnalysis
from .labels import Label, bounds
from .ocr import find_text, read_line
from .picture import Picture
from .values import value_of
from .wiping import Stroke, wiped_beside

_AMOUNT = r"-?(?:\d+(?:\.\d+)?(?:/\d+)?|\d*[a-z])"
POINT_NOTE = re.compile(rf"([A-Z]?)=?\(({_AMOUNT}),({_AMOUNT})\)")
_MEASURE_NOTE = re.compile(r"(?i:(area|perimeter|circumference))[=:](\d+(?:\.\d+)?π?)([a-z]*)\.?(2?)")


def may_have_notes(labels: Collection[Label], analysis: PageAnalysis) -> bool:
    """Whether the recogniser stumbled over brackets more than once, or over a word before an equals sign; or the
    detector passed over words within the figure."""
    texts = [label for label in labels if label.kind == channels.TEXT]
    broken = [
        text
        for text in texts
        if re.search(r"[()]", text.text)
        and not re.fullmatch(r"\(?\w\)", text.text)
        and (text.legibility < tuning.NOTE_CHANCE or not value_of(text.text))
    ]
    has_word = any(re.match(r"(?:[^=]*\?[^=]*|[^=]{3,}|)=\d", text.text) for text in texts)
    return len(broken) > 1 or has_word or _has_words_within(labels, analysis)


def _has_words_within(labels: Collection[Label], analysis: PageAnalysis) -> bool:
    """Whether the ink that is left over within the figure forms one long row, as high as a text."""
    if not len(analysis.tracing.points):
        return False
    (low, high), ink = bounds(analysis.tracing.points), analysis.free_ink
    ink = ink[(low.real < ink.real) & (ink.real < high.real) & (low.imag < ink.imag) & (ink.imag < high.imag)]
    for label in labels:
        ink = ink[label.gap(ink) > tuning.TEXT_PADDING.imag]
    if not len(ink):
        return False
    start, end = bounds(ink)
    width, height = (end - start).real, (end - start).imag
    is_dense = len(np.unique(ink.real.round())) > width / 2
    return bool(is_dense and tuning.USUAL_TEXT_HEIGHT / 2 < height < width / tuning.NOTE_ASPECT)


def without_notes(analysis: PageAnalysis) -> Picture | None:
    """Return the picture with its notes wiped, and listed in `notes`; None if it has none."""
    picture = analysis.picture
    padded = ImageOps.expand(picture.image, tuning.NOTE_MARGIN, "white")  # a text at the very edge is not found
    if not (notes := [note.moved(1, -tuning.NOTE_MARGIN * (1 + 1j)) for note in _notes(padded)]):
        return None
    boxes = [Stroke(n.centre - n.size.real / 2, n.centre + n.size.real / 2, n.size.imag) for n in notes]
    image = wiped_beside(analysis, boxes, analysis.tracing.lines)
    return replace(picture, image=image, notes=tuple(note.moved(picture.scale, picture.corner) for note in notes))


def _notes(image: Image.Image) -> Iterator[Label]:
    """Two notes in a row may be read as one line, so each is boxed by where its own characters were read."""
    for corners in find_text(image):
        low, high = bounds(corners)
        if (size := high - low).real < tuning.PROSE_ASPECT * size.imag:
            continue
        read = read_line(image.crop((low.real, low.imag, high.real, high.imag)))
        text = unicodedata.normalize("NFKC", read.text).replace(" ", "").replace("−", "-").replace("–", "-")
        scores = [score for character, score in zip(read.text, read.scores, strict=True) if character != " "]
        if len(text) != len(read.places):
            continue
        for found in (*POINT_NOTE.finditer(text), *filter(None, [_MEASURE_NOTE.fullmatch(text)])):
            left = read.places[found.start()] - size.imag / 2 if found.start() else 0
            right = read.places[found.end() - 1] + size.imag / 3 if found.end() < len(text) else size.real
            centre = low + complex(left + right, size.imag) / 2
            chance = float(np.min(scores[found.start() : found.end()]))
            box = Label(channels.TEXT, centre, complex(right - left, size.imag), centre, legibility=chance)
            yield replace(box, text=found[0] if found.re is POINT_NOTE else _caption(*found.groups()))


def _caption(measure: str, amount: str, unit: str, power: str) -> str:
    """`Area = 40 cm2` gives `A=40 cm²`, as the recogniser would write it."""
    if measure.lower() == "area":
        return f"A={amount} {unit or 'units'}²"
    return f"P={amount} {unit}{'²' * bool(power)}".strip()
