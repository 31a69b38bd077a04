"""Reads one line of print from its glyphs. Fractions, roots and arcs are two-dimensional, so they are taken apart."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from ....geometry.space import Array
from .. import tuning
from ..ocr import PrintedText, read_line

UNREAD = "�"  # stands for a glyph that the recogniser passed over
_MATHS = re.compile(r"[!-~ π°√²△∠]+")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def round(cls, boxes: Sequence[Box]) -> Box:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def holds(self, spot: complex) -> bool:
        return self.left <= spot.real <= self.right and self.top <= spot.imag <= self.bottom

    def gap(self, other: Box) -> float:
        across, down = (
            max(self.left - other.right, other.left - self.right),
            max(self.top - other.bottom, other.top - self.bottom),
        )
        return max(across, down, 0)


class Glyph(NamedTuple):
    """A connected piece of ink."""

    box: Box
    number: int


@dataclass(frozen=True)
class Line:
    box: Box
    glyphs: list[Glyph]
    read: PrintedText


@dataclass(frozen=True)
class Structure:
    """A fraction, a root, an arc, a ▱ or a ≅: its bar or sign, and the text into which its parts go."""

    sign: Glyph
    form: str
    parts: tuple[Sequence[Glyph], ...]

    @property
    def glyphs(self) -> list[Glyph]:
        return [self.sign, *(glyph for part in self.parts for glyph in part)]

    @property
    def box(self) -> Box:
        return Box.round([glyph.box for glyph in self.glyphs])


class GlyphPage:
    """A page as connected pieces of ink."""

    def __init__(self, image: Image.Image) -> None:
        self._grey = np.asarray(image.convert("L"))
        ink = (self._grey < tuning.PRINT_INK).astype(np.uint8)
        _, self._numbers, stats, _ = cv2.connectedComponentsWithStats(ink)
        self.glyphs = [Glyph(Box(x, y, x + w, y + h), i) for i, (x, y, w, h, _) in enumerate(stats.tolist()) if i]

    def fractions(self, height: float) -> Iterator[Structure]:
        """Yield the page's stacked fractions, given the height of its capitals."""
        small = [glyph for glyph in self.glyphs if glyph.box.height < tuning.TALLEST_GLYPH * height]
        for bar in (glyph for glyph in small if _is_flat(glyph.box, height)):
            over, under = (_stacked(bar, small, way, height) for way in (-1, 1))
            found = Structure(bar, r"\frac{{{}}}{{{}}}", (over, under))
            if over and under and found.box.height > tuning.FRACTION_HEIGHT * height:
                yield found

    def read(self, glyphs: Sequence[Glyph], fractions: Sequence[Structure] = ()) -> PrintedText:
        """Read the glyphs of one line, from left to right. `fractions` may hold those of other lines too."""
        height, taken = capital_height(glyphs), set[Glyph]()
        structures = [each for each in fractions if set(each.glyphs) <= set(glyphs)]
        for glyph in glyphs:
            structures += filter(
                None, (self._root(glyph, glyphs), self._arc(glyph, glyphs, height), _congruence(glyph, glyphs, height))
            )
            structures += [Structure(glyph, "▱", ())] * self._is_parallelogram(glyph, height)
        pieces: list[tuple[float, PrintedText]] = []
        for structure in sorted(structures, key=lambda structure: -structure.box.width):
            if taken.isdisjoint(structure.glyphs):
                parts = [self.read(part, fractions) for part in structure.parts[: structure.form.count("{}")]]
                if all(_MATHS.fullmatch(part.text) for part in parts):  # a Chinese character can have such a shape
                    text = structure.form.format(*(part.text for part in parts))
                    score = min((part.weakest for part in parts), default=1) ** (1 / len(text))
                    pieces.append((structure.box.centre.real, PrintedText(text, (score,) * len(text))))
                    taken.update(structure.glyphs)
        taken.update(glyph for glyph in glyphs if _is_overline(glyph, glyphs, height))  # AB says the same without it
        cuts = np.sort([x for x, _ in pieces])
        runs: dict[int, list[Glyph]] = {}
        for glyph in (glyph for glyph in glyphs if glyph not in taken):
            runs.setdefault(int(np.searchsorted(cuts, glyph.box.centre.real)), []).append(glyph)
        line = Box.round([glyph.box for run in runs.values() for glyph in run] or [glyphs[0].box])
        pieces += [(run[0].box.centre.real, self._read_run(run, line, height)) for run in runs.values()]
        texts = [text for _, text in sorted(pieces)]
        return PrintedText(" ".join(t.text for t in texts), tuple(s for t in texts for s in (1.0, *t.scores))[1:])

    def only(self, glyphs: Sequence[Glyph], image: Image.Image, margin: float) -> Image.Image:
        """Return the part of the page's picture round some glyphs, with all others wiped."""
        pixels = np.array(image)
        pixels[self._mask([*set(self.glyphs).difference(glyphs)], self._numbers, grow=2)] = 255
        if glyphs:  # ink that is too pale to make glyphs, such as a card's edge, is cut away
            left, top, right, bottom = (
                max(round(edge), 0) for edge in np.array([-1, -1, 1, 1]) * margin + Box.round([g.box for g in glyphs])
            )
            pixels = pixels[top:bottom, left:right]
        return Image.fromarray(pixels)

    def _mask(self, glyphs: Sequence[Glyph], numbers: Array, grow: int) -> Array:
        """Where some glyphs are, with the pale pixels round their edges."""
        chosen = np.zeros(len(self.glyphs) + 1, np.uint8)
        chosen[[glyph.number for glyph in glyphs]] = 1
        return np.asarray(cv2.dilate(chosen[numbers], np.ones((2 * grow + 1,) * 2, np.uint8)) > 0)

    def _read_run(self, glyphs: Sequence[Glyph], line: Box, height: float) -> PrintedText:
        """Read some glyphs alone, on a strip as high as their line. A sign that is passed over leaves `UNREAD`."""
        box = Box.round([glyph.box for glyph in glyphs])
        window = np.s_[max(int(line.top) - 2, 0) : int(line.bottom) + 2, max(int(box.left) - 2, 0) : int(box.right) + 2]
        numbers = self._numbers[window]
        own = self._mask(glyphs, numbers, grow=2) & (self._mask(glyphs, numbers, grow=0) | (numbers == 0))
        strip = np.where(own, self._grey[window], 255)
        across, down = (round(share * line.height) for share in tuning.PRINT_MARGIN)
        read = read_line(Image.fromarray(np.pad(strip, ((down, down), (across, across)), constant_values=255)))
        places, characters = (
            np.array(read.places) + window[1].start - across,
            list(zip(read.text, read.scores, strict=True)),
        )
        for each in sorted((glyph.box for glyph in glyphs), reverse=True):
            gaps = np.abs(places - each.centre.real)
            if each.height > height / 2 and gaps.min(initial=np.inf) > max(
                tuning.UNREAD_GAP * height, 0.75 * each.width
            ):
                inked = [i for i, character in enumerate(read.text) if not character.isspace()]
                characters.insert([*inked, len(read.text)][int((places < each.centre.real).sum())], (UNREAD, 0.5))
        return PrintedText("".join(c for c, _ in characters), tuple(score for _, score in characters))

    def _ink(self, glyph: Glyph) -> Array:
        left, top, right, bottom = map(int, glyph.box)
        return np.asarray(self._numbers[top:bottom, left:right] == glyph.number)

    def _root(self, glyph: Glyph, line: Sequence[Glyph]) -> Structure | None:
        """A root sign starts half way up, ends in a level bar at the top, and has other glyphs under the bar."""
        box = glyph.box
        inside = [other for other in line if other != glyph and box.holds(other.box.centre)]
        if not inside or max(other.box.height for other in inside) < box.height / 3 or box.width < 0.7 * box.height:
            return None
        ink = self._ink(glyph)
        start, bar = np.flatnonzero(ink[:, 0]).mean() / box.height, ink[:, -max(round(box.width / 3), 1) :]
        covered = Box.round([other.box for other in inside]).right <= box.right + box.height / 10
        slants = ink[0].argmax() - ink[-1].argmax() > box.height / 8  # the stem of an f, over its i, does not
        if 0.3 < start < 0.85 and covered and slants and not bar[round(box.height / 5) + 1 :].any():
            return Structure(glyph, r"\sqrt{{{}}}", (inside,))
        return None

    def _is_parallelogram(self, glyph: Glyph, height: float) -> bool:
        """The recogniser has no ▱. It is hollow, as wide in every row, and leans to the right."""
        if not 0.4 * height < glyph.box.height < glyph.box.width or glyph.box.height < 6:
            return False
        ink = self._ink(glyph)[1:-1]
        lefts, widths = ink.argmax(1), glyph.box.width - ink[:, ::-1].argmax(1) - ink.argmax(1)
        leans = lefts[0] - lefts[-1] > glyph.box.height / 5 and (np.diff(lefts) <= 0).all()
        closed = min(self._ink(glyph)[rows].any(0).sum() for rows in (np.s_[:2], np.s_[-2:])) > 0.8 * widths.max()
        return bool(
            leans and closed and widths.min() > 0.8 * widths.max() and ink[len(ink) // 2].sum() < widths.max() / 2
        )

    def _arc(self, glyph: Glyph, line: Sequence[Glyph], height: float) -> Structure | None:
        """An arc's sign is a wide, flat stroke over or before its letters, higher in the middle than at both ends."""
        box = glyph.box
        if box.width < tuning.ARC_SIGN_WIDTH * height or box.height > box.width / 2.5:
            return None
        tops, under = self._ink(glyph).argmax(0), _stacked(glyph, line, 1, height, overhang=height / 2)
        if min(tops[0], tops[-1]) <= tops[len(tops) // 2]:
            return None
        if under:
            return Structure(glyph, r"\widehat{{{}}}", (under,))
        alone = not any(other != glyph and box.left < other.box.centre.real < box.right for other in line)
        return Structure(glyph, "⌒", ()) if alone and self._ink(glyph).mean() < 0.5 else None


def capital_height(glyphs: Sequence[Glyph]) -> float:
    """Return the height of the taller glyphs of some text, which is about that of its capitals."""
    heights = sorted(glyph.box.height for glyph in glyphs)
    return median(heights[len(heights) // 2 :])


def _is_flat(box: Box, height: float) -> bool:
    return box.width > max(tuning.FRACTION_BAR * height, 2.5 * box.height) and box.height < 0.3 * height


def _is_overline(bar: Glyph, line: Sequence[Glyph], height: float) -> bool:
    if bar.box.width < height or not _is_flat(bar.box, height) or _stacked(bar, line, -1, height):
        return False
    under = _stacked(bar, line, 1, height, overhang=height / 2)
    return bool(under) and all(glyph.box.height > 0.7 * height for glyph in under)


def _congruence(top: Glyph, line: Sequence[Glyph], height: float) -> Structure | None:
    """The recogniser drops ≅. It is a wave or a bar over two bars, all of one width, as those of 三 are not."""
    if not 0.6 * height < top.box.width < 1.6 * height or top.box.height > top.box.width / 2:
        return None
    under = [g for g in line if g.box.top > top.box.top and top.box.left < g.box.centre.real < top.box.right]
    bars = [g for g in under if _is_flat(g.box, height) and abs(g.box.width - top.box.width) < 0.12 * top.box.width]
    return Structure(top, "≅", (bars,)) if len(bars) == len(under) == 2 else None


def _stacked(bar: Glyph, glyphs: Sequence[Glyph], way: int, height: float, overhang: float = 2) -> list[Glyph]:
    """The glyphs that stand just over a bar (`way` is -1) or just under it (1), and no further out than its ends."""

    def gap(box: Box) -> float:
        return box.top - bar.box.bottom if way > 0 else bar.box.top - box.bottom

    level = [g for g in glyphs if g != bar and bar.box.left < g.box.centre.real < bar.box.right]
    near = [g.box for g in level if -height / 3 < gap(g.box) < tuning.STACK_GAP * height and g.box.height > height / 3]
    if not near or (row := Box.round(near)).left < bar.box.left - overhang or row.right > bar.box.right + overhang:
        return []
    return [glyph for glyph in level if row.top <= glyph.box.centre.imag <= row.bottom]
