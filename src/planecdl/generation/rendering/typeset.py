"""Sets a diagram's texts as mathematics: italic unknowns, roots, powers and stacked fractions."""

from __future__ import annotations

import math
import random
import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...geometry.space import Array

_EM = 44  # everything is set at this size, and scaled afterwards
_PLAINER = {"−": "-", "–": "-", "′": "'", "ℓ": "l", "·": ".", "∘": "o"}
_PIECE = re.compile(
    r"(?P<over>\d*√\d+|\d*π|\d+|[a-z]|\([^()]*\))/(?P<under>\d+)|√(?P<root>\d+)| (?P<unit>[^²]*)"
    r"|(?<![\d.])(?P<thousands>\d+)(?=\d{3}(?!\d))|(?P<point>\.)(?=\d\d?(?!\d))|."
)
_VULGAR = {unicodedata.normalize("NFKC", glyph).replace("⁄", "/"): glyph for glyph in "½¼¾"}


@dataclass(frozen=True)
class Face:
    """`spacing` is the room round a label or before a unit, as a share of the size."""

    upright: str
    italic: str
    squeeze: float = 1.0
    spacing: float = 0.2
    symbols: str = "default"  # the font for what the others lack
    weight: int = 0  # how many pixels thicker its strokes are, at the size in which it is set
    decimal: str = "."
    shaky: float = 0  # from 0 for print to 1 for a careless hand


@dataclass(frozen=True)
class _Box:
    ink: Array
    above: int  # rows above the baseline
    advance: float


@cache
def load_font(name: str) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """A font file by name, wherever the system keeps it. `default` is the one that comes with Pillow."""
    return ImageFont.load_default(_EM) if name == "default" else ImageFont.truetype(name, _EM)


def typeset(text: str, face: Face, size: float, rng: random.Random) -> Array:
    """The ink of a text in the reader's spelling, from 0 to 255, cropped tight."""
    ink = _formula(text, face, rng).ink
    if face.weight:
        ink = cv2.dilate(np.pad(ink, 2), np.ones((face.weight + 1,) * 2, np.uint8))
    if face.shaky:
        ink = _shaken(ink, face.shaky, rng)
    x, y, width, height = cv2.boundingRect(ink)
    return _scaled(ink[y : y + height + 1, x : x + width + 1], size / _EM * face.squeeze, size / _EM)


def turned(mask: Array, angle: float) -> Array:
    """A mask turned clockwise by some radians, cropped tight."""
    ink = np.asarray(Image.fromarray(mask).rotate(-math.degrees(angle), Image.Resampling.BICUBIC, expand=True))
    x, y, width, height = cv2.boundingRect(ink)
    return ink[y : y + height + 1, x : x + width + 1]


def _shaken(ink: Array, amount: float, rng: random.Random) -> Array:
    """Bend and slant the characters, so that no two are alike."""
    ink = np.pad(ink, 12)
    height, width = ink.shape
    knots = np.random.default_rng(rng.getrandbits(32)).normal(0, 1.7 * amount, (height // 18 + 2, width // 18 + 2, 2))
    ys, xs = np.indices(ink.shape, np.float32)
    shifts = cv2.resize(knots.astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC)
    xs += shifts[..., 0] + (ys - height / 2) * rng.uniform(-0.15, 0.3) * amount
    return cv2.remap(ink, xs, ys + shifts[..., 1], cv2.INTER_LINEAR)


def prose(text: str, font: str, size: float) -> Array:
    return _scaled(_row([_glyph(character, font) for character in text]).ink, size / _EM, size / _EM)


def _scaled(ink: Array, across: float, down: float) -> Array:
    size = (max(1, round(ink.shape[1] * across)), max(1, round(ink.shape[0] * down)))
    return cv2.resize(ink, size, interpolation=cv2.INTER_AREA)


@cache
def _glyph(character: str, font: str, spare: str = "default") -> _Box:
    face = load_font(font)
    if character != " " and bytes(face.getmask(character)) in (bytes(face.getmask("\uffff")), b""):  # the font lacks it
        if character in _PLAINER:
            return _glyph(_PLAINER[character], font)
        return _glyph(character, spare, spare) if font != spare else _glyph("?", "default")
    _, top, right, bottom = (round(edge) for edge in face.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right + 8, max(bottom - top, 1)))
    ImageDraw.Draw(mask).text((6, -top), character, fill=255, font=face, anchor="ls")
    return _Box(np.asarray(mask), -top, face.getlength(character))


def _gap(width: float) -> _Box:
    return _Box(np.zeros((1, 1), np.uint8), 1, width)


def _row(boxes: list[_Box]) -> _Box:
    above = max(box.above for box in boxes)
    lefts = np.cumsum([0, *(box.advance for box in boxes)]).round().astype(int).tolist()
    height = above + max(box.ink.shape[0] - box.above for box in boxes)
    ink = np.zeros((height, max(x + box.ink.shape[1] for x, box in zip(lefts, boxes, strict=False))), np.uint8)
    for left, box in zip(lefts, boxes, strict=False):
        patch = ink[above - box.above :, left:][: box.ink.shape[0], : box.ink.shape[1]]
        np.maximum(patch, box.ink, out=patch)
    return _Box(ink, above, lefts[-1])


def _resized(box: _Box, across: float, down: float, lift: float = 0) -> _Box:
    return _Box(_scaled(box.ink, across, down), round(box.above * down + lift), box.advance * across)


def _formula(text: str, face: Face, rng: random.Random) -> _Box:
    boxes, (form,) = (
        [],
        rng.choices(["stacked", "inline", "vulgar"], [6, 2, 3 if re.search(r"\b\d/\d\b|_", text) else 0]),
    )
    stacked = "/" in text and form == "stacked"
    for piece in _PIECE.finditer(text):
        if piece["over"] and stacked:
            over, under = (_formula(half.strip("()"), face, rng) for half in (piece["over"], piece["under"]))
            boxes.append(_fraction(over, under, scale=rng.uniform(0.65, 1)))
        elif piece["over"] and form == "vulgar" and piece["over"].isdecimal():
            boxes.append(_vulgar(piece["over"], piece["under"], face, rng))
        elif piece["over"]:
            boxes += [
                _formula(piece["over"], face, rng),
                _glyph("/", face.upright),
                _formula(piece["under"], face, rng),
            ]
        elif piece[0] == "_":
            boxes.append(_gap(_EM * rng.uniform(0.25, 0.4) if form == "inline" else rng.choice([1, 1, 4, 10])))
        elif piece["thousands"]:
            boxes += [_glyph(digit, face.upright) for digit in piece[0] + rng.choice(["", ",", ",", " "])]
        elif piece["point"]:
            boxes.append(_glyph(face.decimal, face.upright))
        elif piece["root"]:
            boxes.append(_root(_formula(piece["root"], face, rng), rng))
        elif piece["unit"]:
            # Only its upright letters tell 3 metres from 3 times m, so m always has its space.
            room = max(face.spacing, 0.2 * (piece["unit"] == "m")) * _EM * 1.3
            font = face.italic if piece["unit"] != "m" and rng.random() < 0.08 else face.upright
            boxes += [_gap(room), *(_glyph(character, font) for character in piece["unit"])]
        else:
            boxes += _character(piece[0], face, stacked, text[piece.start() - 1 : piece.start()].isalpha(), rng)
    return _row(boxes)


def _character(character: str, face: Face, tall: bool, after_letter: bool, rng: random.Random) -> list[_Box]:
    if character in "+-=":
        label = rng.choice("−−−–-") if character == "-" else character
        return [_gap(face.spacing * _EM), _glyph(label, face.upright), _gap(face.spacing * _EM)]
    if character == ",":
        return [_glyph(",", face.upright), _gap(face.spacing * _EM)]
    if character == "²":
        return [_resized(_glyph("2", face.upright), 0.65, 0.65, 0.38 * _EM)]
    if character.isdigit() and after_letter:
        return [_resized(_glyph(character, face.upright), 0.62, 0.62, -0.15 * _EM)]
    if character in "()" and tall:
        return [_resized(_glyph(character, face.upright), 1.2, 1.9, -0.22 * _EM)]
    if character == "°" and rng.random() < 0.25:  # TeX raises a ring, and some typists an o
        ring = _glyph(rng.choice("∘∘o"), face.upright)
        return [_gap(rng.choice([0, 2])), _resized(ring, scale := rng.uniform(0.55, 0.75), scale, 0.4 * _EM)]
    if character in "'°":
        mark = _glyph(rng.choice("'′′") if character == "'" else "°", face.upright, face.symbols)
        if mark.ink.shape[0] > 0.45 * _EM:  # TeX's prime is as large as a letter, and is set as an exponent
            mark = _resized(mark, 0.7, 0.7, 0.36 * _EM)
        scale = rng.uniform(0.8, 1.15)
        return [_gap(rng.choice([0, 2, 3, 8])), _resized(mark, scale, scale, (1 - scale) * mark.above)]
    return [_glyph(character, face.italic if character.isalpha() else face.upright, face.symbols)]


def _vulgar(over: str, under: str, face: Face, rng: random.Random) -> _Box:
    """A fraction as small as one character, such as ½."""
    if (glyph := _VULGAR.get(f"{over}/{under}")) and face.symbols != "default" and rng.random() < 0.7:
        return _glyph(glyph, face.upright, face.symbols)
    top, bottom = (_row([_glyph(digit, face.upright) for digit in half]) for half in (over, under))
    top, slash = _resized(top, 0.6, 0.6, 0.3 * _EM), _resized(_glyph("/", face.upright), 1.3, 1)
    halves = [replace(top, advance=0.7 * top.advance), replace(slash, advance=0.9 * slash.advance)]
    return _row([*halves, _resized(bottom, 0.6, 0.6)])


def _fraction(over: _Box, under: _Box, scale: float) -> _Box:
    width, top = max(over.ink.shape[1], under.ink.shape[1]) + 4, over.ink.shape[0]
    ink = np.zeros((top + 12 + under.ink.shape[0], width), np.uint8)
    for half, y in ((over.ink, 0), (under.ink, top + 12)):
        ink[y:, (width - half.shape[1]) // 2 :][: half.shape[0], : half.shape[1]] = half
    ink[top + 5 : top + 8, 6:] = 255
    return _resized(_Box(ink, top + 6, width), scale, scale, 0.3 * _EM)


def _root(inside: _Box, rng: random.Random) -> _Box:
    hook, roof = rng.randint(16, 32), rng.randint(6, 10)
    ink = np.pad(inside.ink, ((roof, 4), (hook, 4)))
    height, width = ink.shape
    path = [(6, 0.62 * height), (6 + 0.2 * hook, 0.54 * height), (5 + 0.5 * hook, height - 2), (hook + 4, 2)]
    cv2.polylines(ink, [np.array([*path, (width - 2, 2)], np.int32)], False, (255,), rng.choice([1, 2, 2]), cv2.LINE_AA)
    return _Box(ink, inside.above + roof, width - 5)
