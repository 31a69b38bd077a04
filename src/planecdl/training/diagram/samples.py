"""An endless, seeded stream of training samples: crops of pictures with the maps to predict, and strips of text."""

from __future__ import annotations

import cmath
import math
import random

import cv2
import numpy as np
import torch
from PIL import Image

from ...generation.rendering.canvas import jitter
from ...generation.rendering.ground_truth import LabelledPicture
from ...generation.rendering.specimens import specimens
from ...geometry.space import Array
from ...interpreter.diagram import channels
from ...interpreter.diagram.picture import page_side, square_side
from ...interpreter.diagram.recogniser import ALPHABET, HEIGHT, WIDTH, WIDTH_STEP, strip
from ...interpreter.diagram.tuning import PAGE_BORDER
from .corpus import Corpus
from .heatmaps import heatmaps
from .recipe import Recipe

LONGEST_TEXT = 18
STRIPS_A_PICTURE = 4
_INK = 215  # darker pixels are not the margin
Batch = dict[str, torch.Tensor]


class Batches(torch.utils.data.Dataset[Batch]):
    """Batch `i` depends on the seed and on `i` alone, so a resumed run sees what an unbroken one would."""

    def __init__(self, corpus: Corpus, recipe: Recipe) -> None:
        self.corpus, self.recipe = corpus, recipe

    def __getitem__(self, step: int) -> Batch:
        cv2.setNumThreads(0)
        rng, size = random.Random(f"{self.recipe.seed}/{step}"), max(self.recipe.batch_size // self.recipe.reuse, 1)
        pages, texts = [], []
        for _ in range(size):
            drawing = self.corpus.draw(self.recipe, rng)
            image = _worn(drawing.pixels, rng)
            pages.append(sample(drawing, image, self.recipe.crop, rng))
            texts += [(image, drawing.scan, *text) for text in _texts(drawing, rng)]
        for _ in range(size // 8):
            sheet = specimens(self.recipe.fonts, rng)
            image = _worn(sheet.pixels, rng)
            texts += [(image, sheet.scan, *text) for text in _texts(sheet, rng)]
        texts.append((image, 1, -99 - 99j, 9 + 9j, ""))  # blank paper
        count = STRIPS_A_PICTURE * size  # the same in every batch, so that a GPU plans its work once
        strips = [_strip(*text, rng) for text in rng.sample(texts * (count // len(texts) + 1), count)]
        return {k: torch.from_numpy(np.stack([s[k] for s in part])) for part in (pages, strips) for k in part[0]}


def _worn(pixels: Array, rng: random.Random) -> Image.Image:
    """What printing in other inks, shrinking and compressing do to a picture."""
    if (ink := rng.random()) < 0.22:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    elif ink < 0.27:
        pixels = np.ascontiguousarray(pixels[..., rng.sample(range(3), 3)])
    height, width = pixels.shape[:2]
    if min(height, width) > 220 and rng.random() < 0.15:
        small = cv2.resize(pixels, None, fx=(k := rng.uniform(0.4, 0.8)), fy=k, interpolation=cv2.INTER_AREA)
        pixels = cv2.resize(small, (width, height), interpolation=cv2.INTER_CUBIC)
    if rng.random() < 0.15:  # paler or heavier ink
        pixels = cv2.LUT(pixels, (255 * np.linspace(0, 1, 256) ** math.exp(rng.uniform(-0.6, 0.5))).astype(np.uint8))
    if rng.random() < (0.5 if ink < 0.22 else 0.18):
        saved = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 90)])[1]
        pixels = np.asarray(cv2.imdecode(saved, cv2.IMREAD_UNCHANGED))
    return Image.fromarray(pixels)


def sample(drawing: LabelledPicture, image: Image.Image, side: int, rng: random.Random) -> dict[str, Array]:
    """A square of the picture, scaled about as the reader would scale it and a little askew, and its maps."""
    x, y, width, height = cv2.boundingRect((drawing.pixels[..., 1] < _INK).view(np.uint8))
    if min(width, height) < 0.25 * min(image.size):  # the strokes are pale
        x, y, width, height = 0, 0, *image.size
    inked = square_side(width, height)  # the reader cuts the margins off first
    zoom, stretch = page_side(inked) / inked * math.exp(rng.uniform(-0.3, 0.33)), math.exp(rng.gauss(0, 0.06))
    size = (max(8, round(image.width * zoom * stretch)), max(8, round(image.height * zoom / stretch)))
    turn = cmath.rect(1, rng.gauss(0, 0.07) if rng.random() < 0.45 else 0)
    left, top = (
        round(rng.uniform(PAGE_BORDER, side - PAGE_BORDER - length * scale) - start * scale)
        for start, length, scale in ((x, width, zoom * stretch), (y, height, zoom / stretch))
    )
    shift = (complex(left, top) - side * (0.5 + 0.5j)) * turn + side * (0.5 + 0.5j)
    origin = shift + (turn - 1) * (0.5 + 0.5j)  # OpenCV puts a pixel's centre at whole numbers
    matrix = np.array([[turn.real, -turn.imag, origin.real], [turn.imag, turn.real, origin.imag]])
    scaled = np.asarray(image.resize(size, Image.Resampling.BICUBIC))
    pixels = cv2.warpAffine(scaled, matrix, (side, side), borderValue=(255, 255, 255))
    across, down = size[0] / image.width * drawing.scan, size[1] / image.height * drawing.scan

    def place(z: Array) -> Array:
        return np.asarray((z.real * across + 1j * z.imag * down) * turn + shift)

    return {"pixels": pixels, **heatmaps(drawing.truth, place, zoom * drawing.scan, side)}


def _texts(drawing: LabelledPicture, rng: random.Random) -> list[tuple[complex, complex, str]]:
    """Every text that is known, and some of what the detector could take for one."""
    truth = drawing.truth
    found = [(n.label.centre, n.label.size, n.label.text) for n in truth.notes if 0 < len(n.label.text) <= LONGEST_TEXT]
    found += [(centre, size, "?") for centre, size in truth.prose[:1]]
    if (
        printed := [letter for letter in truth.letters if letter.size and len(letter.suffix) < 2]
    ) and rng.random() < 0.25:
        letter = rng.choice(printed)
        found.append((letter.centre, letter.size, letter.capital + letter.suffix))
    if "labels" not in truth.unknown and truth.geometry.points and (not found or rng.random() < 0.12):
        spot = rng.choice(
            [*truth.geometry.points, *(n.label.centre for n in truth.notes if n.label.kind != channels.TEXT)]
        )
        found.append((spot, complex(rng.uniform(8, 22), rng.uniform(10, 22)), ""))
    return found


def _strip(
    image: Image.Image, scan: float, centre: complex, size: complex, text: str, rng: random.Random
) -> dict[str, Array]:
    """The box is as inexact as the detector's would be, and the text may be askew, as in a photograph.

    The reader cuts a batch to its widest text, so each strip has a width beyond which it counts as cut off.
    """
    centre += jitter(0.06 * size.imag, rng) + rng.gauss(0, 0.015) * size.real
    size = complex(size.real * math.exp(rng.gauss(0.04, 0.06)), size.imag * math.exp(rng.gauss(0.04, 0.11)))
    size += (0.6 + 0.2j) * size.imag * (rng.random() < 0.15)  # the reader looks again with more room
    characters = np.zeros(LONGEST_TEXT, np.int64)
    characters[: len(text)] = [ALPHABET.index(character) for character in text]
    pixels = strip(image, centre * scan, size * scan)
    filled = min(HEIGHT * (size.real + 0.6 * size.imag + 2) / (1.4 * size.imag + 2), WIDTH)
    if rng.random() < 0.3:
        turn = cv2.getRotationMatrix2D((filled / 2, HEIGHT / 2), rng.gauss(0, 3), 1)
        pixels = cv2.warpAffine(pixels, turn, (WIDTH, HEIGHT), borderValue=(255, 255, 255))
    least = max(math.ceil(filled / WIDTH_STEP), 2) * WIDTH_STEP
    width = min(least + WIDTH_STEP * rng.choice([0, 0, 1, 2, 8]), WIDTH)
    return {"strips": pixels, "characters": characters, "widths": np.array(width)}
