"""The looks in which textbooks draw their diagrams."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import Literal

from .canvas import Colour
from .fonts import Fonts
from .typeset import Face

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
_BLUES = [(0, 110, 185), (0, 90, 150), (15, 120, 190), (0, 100, 170)]
_BRIGHT = [(236, 0, 140), (60, 130, 50), (230, 130, 30), (200, 30, 30), (110, 60, 160), (30, 60, 200), (0, 160, 220)]
TINTS = [(160, 200, 220), (185, 215, 230), (180, 215, 155), (255, 228, 175), (190, 190, 190), (245, 190, 205)]
TINTS += [(200, 170, 200), (150, 195, 140)]


Ruling = Literal["plain", "lined", "squared", "dotted"]


@dataclass(frozen=True)
class Habits:
    """How a source other than the textbooks draws. A number is a chance, unless its line says otherwise."""

    school_figures: float  # the figure is one of `school_figures`, and not constructed from CDL
    unlettered: float
    marked: float  # there are ticks, equal arcs or arrowheads
    tints: tuple[Colour, ...]
    unit: str  # of every length
    dimensions: float  # a length has a dimension line
    slanted: bool  # lengths run along their lines
    struck: float  # a length is printed across its line
    named: float  # a value has a name, as in α = 40°
    wedge: Colour | None  # fills the mark of an angle
    ruling: Ruling
    axes: bool
    dot: Colour | None = None
    hairline: float = 1  # the share of the ink that a stroke has
    wobble: float = 0  # from 0 for a ruler to 1 for a free hand
    careless: bool = False  # texts may touch the strokes
    motley: bool = False  # each stroke has its own colour
    outlined: bool = True  # a filled figure has strokes of another colour


@dataclass(frozen=True)
class Style:
    """Sizes are in the pixels of the page that is drawn on."""

    side: float  # of a square with the figure's area
    letter: int  # the size of the font
    width: float
    letter_face: Face
    value_face: Face
    script: Face  # for the names of lines
    line: Colour
    mark: Colour
    text: Colour
    paper: Colour
    scan: float  # the page is shrunk by this factor, as its file was
    values: int  # how many values and marks there may be
    dots: float  # the share of points with a dot
    fills: float
    textbook: bool = False  # angles have no arcs but to show that they are equal, and lines end in arrows
    stamp: float = 0  # the scale of stamped letters, if any
    habits: Habits | None = None


def choose_style(fonts: Fonts, rng: random.Random, odds: tuple[int, int, int] = (50, 30, 20)) -> Style:
    """Return the look of a textbook, a photocopy or a drawing program, by the given odds."""
    (kind,) = rng.choices([_textbook, _photocopy, _screen], odds)
    return kind(fonts, rng)


def stamp_scale(rng: random.Random) -> float:
    return rng.choice([0.5, 0.6, 0.6, 0.7, 0.8, 0.8, 0.8, 0.9, 1.0])


def _face(upright: list[str], italic: list[str], rng: random.Random, narrowest: float = 0.85) -> Face:
    return Face(rng.choice(upright), rng.choice(italic), rng.uniform(narrowest, 1.08), rng.choice([0, 0.1, 0.2, 0.28]))


def _textbook(fonts: Fonts, rng: random.Random) -> Style:
    """A colour textbook. Some have letters and red dots stamped over them, as FormalGeo7k's copies do."""
    side = rng.uniform(170, 480)
    return Style(
        side=side,
        letter=int(rng.uniform(22, 38)),
        width=rng.choice([2, 2.5, 3, 3, 4]),
        letter_face=_face(fonts.sans, fonts.sans_italic if rng.random() < 0.9 else fonts.other, rng),
        value_face=_face(fonts.sans, fonts.sans_italic, rng, 0.8),
        script=_face(fonts.sans, fonts.script, rng),
        line=rng.choice(_BLUES)
        if rng.random() < 0.78
        else rng.choice([*_BRIGHT, *_BRIGHT[1:3], (120, 70, 130), BLACK]),
        mark=_BRIGHT[0] if rng.random() < 0.9 else rng.choice(_BRIGHT),
        text=(rng.randint(0, 45),) * 3,
        paper=rng.choice([WHITE] * 6 + [(254, 254, 250), (251, 248, 230)]),
        scan=1,
        values=8,
        dots=rng.choice([0, 0, 0.2, 1]),
        fills=0.27,
        textbook=True,
        stamp=stamp_scale(rng) if rng.random() < 0.55 else 0,
    )


def _photocopy(fonts: Fonts, rng: random.Random) -> Style:
    """Black on white with italic letters, kept as a small file."""
    side, grey = rng.uniform(230, 330), rng.choice([0, 0, 20, 40, 60, 110])
    return Style(
        side=side,
        letter=int(side * rng.uniform(0.085, 0.19)),
        width=rng.choice([1.5, 2.5, 3, 3, 4, 4, 5]),
        letter_face=_face(fonts.serif, fonts.serif_italic if rng.random() < 0.72 else fonts.other, rng),
        value_face=(face := _face(rng.choice([fonts.serif, fonts.other]), fonts.serif_italic + fonts.other[:4], rng)),
        script=face,
        line=(grey,) * 3,
        mark=(grey,) * 3,
        text=(rng.randint(0, grey + 20),) * 3,
        paper=WHITE if rng.random() < 0.9 else (rng.randint(215, 250),) * 3,
        scan=rng.uniform(75, rng.choice([150, 175, 225])) / side,
        values=rng.choice([0, 2, 3, 4, 5]),
        dots=rng.choice([0, 0, 0, 0, 0.15, 1]),
        fills=0.14,
    )


def _screen(fonts: Fonts, rng: random.Random) -> Style:
    """Made by a drawing program, in any font and colour."""
    side = rng.uniform(280, 440)
    line = rng.choice([BLACK, BLACK, (30, 40, 55), (90, 90, 90), *_BLUES[:2], rng.choice(_BRIGHT)])
    every = fonts.other + fonts.sans + fonts.serif
    return Style(
        side=side,
        letter=int(side * rng.uniform(0.045, 0.13)),
        width=rng.choice([1.5, 2, 3, 4]),
        letter_face=_face(every, every + fonts.serif_italic + fonts.sans_italic, rng),
        value_face=(face := _face(every, every + fonts.serif_italic + fonts.sans_italic, rng)),
        script=rng.choice([face, _face(every, fonts.script, rng)]),
        line=line,
        mark=rng.choice([line, *_BRIGHT]),
        text=rng.choice([BLACK, BLACK, line, rng.choice(_BRIGHT)]),
        paper=WHITE,
        scan=1,
        values=6,
        dots=rng.choice([0, 1]),
        fills=0.2,
    )
