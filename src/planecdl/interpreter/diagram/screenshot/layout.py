"""Tells a page's lines of prose from the labels of its diagram, and puts them in reading order."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageOps

from ....answers.units import unit_of
from ....geometry.space import Array
from .. import tuning
from ..ocr import PrintedText, find_text, read_line
from .furniture import figure_glyphs, is_furniture, is_in_figure
from .glyphs import Box, Glyph, GlyphPage, Line, Structure, capital_height

_WORD = re.compile(r"[A-Za-z][a-z]+")
_CHINESE = re.compile(r"[一-鿿]")
_CHOICE = re.compile(r"[(（]?([A-E])[.)）、．:]")
_MARGIN = 16


def read_page(image: Image.Image) -> tuple[list[PrintedText], Image.Image]:
    """Return the lines of prose on a white page in reading order, and its figure alone, turned upright."""
    image, boxes = _upright(ImageOps.expand(image, _MARGIN, "white"))
    if not boxes:
        return [], image
    boxes.sort(key=lambda box: box.height / box.width)  # the line with the most characters comes first
    if (zoom := math.ceil(tuning.MIN_PRINT_HEIGHT / boxes[0].height)) > 1:
        zoom = min(zoom, tuning.MAX_PRINT_ZOOM)  # the glyphs of small print run together, or fall apart
        image = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.BICUBIC)
        boxes = [Box(*(zoom * edge for edge in box)) for box in boxes]
    page = GlyphPage(image)
    if not (longest := _within(boxes[0], page.glyphs)):
        return [], image
    height = capital_height(longest)
    fractions = list(page.fractions(height))
    runs = _runs(boxes, page.glyphs, fractions, height)
    lines = [Line(Box.round([g.box for g in run]), run, page.read(run, fractions)) for run in runs]
    worded = _prose(lines, height)
    worded = [line for line in worded if not is_in_figure(line, worded, page.glyphs, height)]
    if not (prose := [line for line in worded if not is_furniture(line, worded, height)]):
        return [], image
    printed = {glyph for line in worded for glyph in line.glyphs}
    labels = [line for line in lines if line not in worded]
    figure = figure_glyphs([glyph for glyph in page.glyphs if glyph not in printed], labels, prose, height)
    return [line.read for line in _in_order(prose)], page.only(figure, image, margin=2 * height)


def _upright(image: Image.Image) -> tuple[Image.Image, list[Box]]:
    """The page turned so that its longest line of text runs from left to right, and the boxes of its texts."""
    if not len(corners := find_text(image)):
        return image, []
    sides = corners[:, [1, 3]] - corners[:, :1]
    longest = (np.abs(sides).max(1) / np.abs(sides).min(1)).argmax()
    thickness, way = sorted(sides[longest].tolist(), key=abs)
    if abs(way) < tuning.PROSE_ASPECT * abs(thickness):
        return image, []
    if abs(cmath.phase(way)) > tuning.MAX_SKEW:
        image, corners = _turned(image, corners, cmath.phase(way))
    line = image.crop(_box(corners[longest]))
    if np.mean(read_line(line).scores or 0) < tuning.UPRIGHT_SCORE < np.mean(read_line(line.rotate(180)).scores or 0):
        image, corners = _turned(image, corners, math.pi)
    return image, [_box(each) for each in corners]


def _turned(image: Image.Image, corners: Array, angle: float) -> tuple[Image.Image, Array]:
    turned = image.rotate(math.degrees(angle), Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    return turned, (corners - complex(*image.size) / 2) * cmath.rect(1, -angle) + complex(*turned.size) / 2


def _box(corners: Array) -> Box:
    return Box(corners.real.min(), corners.imag.min(), corners.real.max(), corners.imag.max())


def _within(box: Box, glyphs: Sequence[Glyph]) -> list[Glyph]:
    """The glyphs of a text. A stroke of the figure that runs through its box is too tall to be one."""
    return [g for g in glyphs if box.holds(g.box.centre) and g.box.height < tuning.GLYPH_IN_BOX * box.height]


def _runs(boxes: list[Box], glyphs: list[Glyph], fractions: list[Structure], height: float) -> list[list[Glyph]]:
    """The glyphs of each line. The detector breaks a line at a wide space, and may miss a sign or half a fraction."""
    stacked = {glyph for fraction in fractions for glyph in fraction.glyphs}
    flat = [glyph for glyph in glyphs if glyph not in stacked]
    owned: dict[Box, list[Glyph]] = {}
    for glyph in flat:
        if holders := [box for box in boxes if _within(box, [glyph])]:
            owned.setdefault(min(holders, key=lambda box: abs((box.centre - glyph.box.centre).imag)), []).append(glyph)
    pieces = [(float(np.median([g.box.centre.imag for g in run])), run) for run in owned.values()]
    pieces += [(fraction.sign.box.centre.imag, fraction.glyphs) for fraction in fractions]
    rows: list[tuple[float, list[Glyph]]] = []
    for middle, run in sorted(pieces, key=lambda piece: min(glyph.box.left for glyph in piece[1])):
        left = min(glyph.box.left for glyph in run)
        for level, row in rows:
            gap = left - max(glyph.box.right for glyph in row)
            if abs(level - middle) < tuning.SAME_ROW * height and gap < tuning.WORD_GAP * height:
                row += run
                break
        else:
            rows.append((middle, list(run)))
    used = {glyph for _, row in rows for glyph in row}
    for glyph in (g for g in flat if g not in used and g.box.height < tuning.TALLEST_GLYPH * height):
        for level, row in rows:
            box, centre = Box.round([each.box for each in row]), glyph.box.centre
            beside = box.left - height < centre.real < box.right + height and glyph.box.width < 3 * height
            if beside and box.width > tuning.PROSE_ASPECT * height and abs(centre.imag - level) < 1.2 * height:
                row.append(glyph)
                break
    return [row for _, row in rows]


def _is_prose(text: str) -> bool:
    """Whether a text has words, as the labels `12 cm`, `AB = 2x + 5` and `3 ft 4 in` have not."""
    words = [word for word in _WORD.findall(re.sub(r"\\[a-z]+", "", text)) if not unit_of(word) and word != "units"]
    return len(words) > 1 or len(_CHINESE.findall(text)) > 1 or "Find" in words or "求" in text


def _prose(lines: list[Line], height: float) -> list[Line]:
    """The lines with words, the choices, and the lines that go on from those, such as a last `∠ABC = 40°.`"""
    choices = [line for line in lines if _CHOICE.match(line.read.text)]
    lettered = set(_CHOICE.findall(" ".join(line.read.text for line in choices))) >= {"A", "B", "C"}
    prose = [line for line in lines if _is_prose(line.read.text) or (lettered and line in choices)]
    for line in prose:  # the list grows as it is walked
        prose += [other for other in lines if other not in prose and _goes_on(line, other, height)]
    return prose


def _goes_on(line: Line, other: Line, height: float) -> bool:
    """Whether a text is on the same row as a line of prose, or on the next or last one with the same left edge."""
    one, two, text = line.box, other.box, other.read.text.strip()
    if abs((one.centre - two.centre).imag) < tuning.SAME_ROW * height:
        gap = max(two.left - one.right, one.left - two.right)
        after_letter = _CHOICE.fullmatch(line.read.text.strip()) and two.left > one.left
        return gap < tuning.WIDE_GAP * height and bool(after_letter or not re.fullmatch(r"[A-Za-z]'?|[\d.]*\d°?", text))
    near = max(two.top - one.bottom, one.top - two.bottom) < tuning.LINE_GAP * height
    if re.search(
        r"[.?。？,，)）_]$|[a-z]{3}|^(?:is|of|to|be)\b|[一-鿿∠△⊥=]", text
    ):  # it may be indented, or hang under a number
        return near and abs(one.left - two.left) < tuning.WIDE_GAP * height
    return near and two.top > one.top and abs(one.left - two.left) < height / 2 and len(text) > 1


def _in_order(lines: list[Line]) -> list[Line]:
    """From the top down, and from left to right within a row. Choices in columns go by their letters."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.box.centre.imag):
        if rows and line.box.centre.imag < rows[-1][0].box.bottom:
            rows[-1].append(line)
        else:
            rows.append([line])
    ordered = [line for row in rows for line in sorted(row, key=lambda line: line.box.left)]
    letters = [_CHOICE.match(line.read.text) for line in ordered]
    first = next((i for i, found in enumerate(letters) if found and found[1] == "A"), len(ordered))
    if all(letters[first:]):
        ordered[first:] = sorted(ordered[first:], key=lambda line: line.read.text.lstrip("(（")[0])
    return ordered
