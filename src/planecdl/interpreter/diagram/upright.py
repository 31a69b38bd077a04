"""Tells whether a picture is the right way up, by how legible its letters and texts are."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from . import channels, tuning
from .analysis import PageAnalysis
from .labels import Label
from .recogniser import TextRecogniser
from .texts import read_level
from .values import value_of

_NAME = re.compile(r"\w\w?|\?|.*=.*")


def turns_to_try(analysis: PageAnalysis, labels: Iterable[Label], letters_lacking: bool) -> Sequence[int]:
    """Return the quarter turns that are worth a pass of the detector: none, for a picture that reads well.

    On its side a picture is plainly illegible. Upside down, much of it still reads as something.
    """
    if (analysis.picture.grid and analysis.picture.grid.unit) or not (glyphs := _glyphs(analysis, labels)):
        return ()
    if (mean := fmean(score * chance for score, chance in glyphs)) < tuning.SIDEWAYS_LEGIBILITY:
        return 1, 2, 3
    illegible = any(score > tuning.CLEAR_LABEL and chance < tuning.ILLEGIBLE_CHANCE for score, chance in glyphs)
    return (2,) if mean < tuning.UPRIGHT_LEGIBILITY or illegible or letters_lacking else ()


def legibility(analysis: PageAnalysis, recogniser: TextRecogniser) -> float:
    """Return the mean, over a picture's letters and texts, of the chance that each is there and reads as it stands."""
    texts = read_level(
        [text for text in analysis.detection.texts if text.score > tuning.CLEAR_LETTER], analysis, recogniser
    )
    labels = (replace(text.label, legibility=text.label.legibility * _telling(text.label.text)) for text in texts)
    return fmean([score * chance for score, chance in _glyphs(analysis, labels)] or [0])


def _telling(text: str) -> float:
    """How much it says for a way up that a text reads so. The recogniser writes `?` for what it does not know."""
    return 1 if any(map(str.isdigit, text)) else tuning.LETTERS_ONLY * ("?" not in text)


def _glyphs(analysis: PageAnalysis, labels: Iterable[Label]) -> list[tuple[float, float]]:
    """The detector's score for each letter and text, and the chance of its reading. One on its side has none."""
    detection = analysis.detection
    found = list(zip(detection.letter_scores.tolist(), np.exp(detection.letter_logps.max(1)).tolist(), strict=True))
    for text in (label for label in labels if label.kind == channels.TEXT):
        sensible = not text.slanted and bool(value_of(text.text) or _NAME.fullmatch(text.text))
        found.append((text.score, text.legibility * sensible))
    return [(score, chance) for score, chance in found if score > tuning.CLEAR_LETTER]
