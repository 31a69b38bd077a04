"""All that the reader is trained on: figures to draw, and real pictures with their labels."""

from __future__ import annotations

import random
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np

from ...generation.rendering.canvas import Canvas
from ...generation.rendering.ground_truth import GroundTruth, LabelledPicture
from ...generation.rendering.lettering import choose_names, stamp
from ...generation.rendering.render import render
from ...generation.rendering.styles import stamp_scale
from ...geometry.figure import Figure
from ...geometry.space import Array
from ...interpreter.diagram import channels
from ...interpreter.diagram.picture import open_picture
from .recipe import Recipe

GEOMETRY3K, FORMALGEO = "geometry3k", "formalgeo"


@dataclass(frozen=True)
class RealPicture:
    """`image` is relative to the data set's folder."""

    id: str
    image: str
    truth: GroundTruth


@dataclass(frozen=True)
class Corpus:
    figures: list[Figure]
    real: dict[str, list[RealPicture]] = field(default_factory=dict)

    def draw(self, recipe: Recipe, rng: random.Random) -> LabelledPicture:
        """One training picture, real or drawn."""
        shares = {GEOMETRY3K: recipe.geometry3k_share, FORMALGEO: recipe.formalgeo_share}
        (source,) = rng.choices([*shares, ""], [*shares.values(), 1 - sum(shares.values())])
        if not self.real.get(source):
            return render(self.figures, recipe.fonts, rng, recipe.school_share)
        # Most pictures are plain, so favour those with marks and leaders.
        picture = max(rng.choices(self.real[source], k=rng.randint(1, 2)), key=_rarity)
        folder = recipe.geometry3k if source == GEOMETRY3K else recipe.data
        assert folder is not None
        pixels = _pixels(folder / picture.image)
        if source == GEOMETRY3K and rng.random() < 0.45:
            return _stamped(pixels, picture.truth, rng)
        return LabelledPicture(pixels, picture.truth, 1)


def _rarity(picture: RealPicture) -> int:
    labels = [note.label for note in picture.truth.notes]
    return len(picture.truth.geometry.segments) + 4 * sum(
        s.kind > channels.RIGHT_ANGLE or s.placing > channels.BESIDE for s in labels
    )


@cache
def _pixels(path: Path) -> Array:
    return np.asarray(open_picture(path))


def _stamped(pixels: Array, truth: GroundTruth, rng: random.Random) -> LabelledPicture:
    """A book's picture as FormalGeo7k holds it, with letters stamped over it."""
    canvas, truth = Canvas.over(pixels), replace(truth, geometry=truth.geometry.shifted(0, truth.geometry.size))
    names = choose_names(truth.geometry, False, rng) | {letter.point: letter.capital for letter in truth.letters}
    truth.letters = truth.letters + stamp(canvas, truth, stamp_scale(rng), names, rng)
    return LabelledPicture(canvas.pixels, truth, 1)
