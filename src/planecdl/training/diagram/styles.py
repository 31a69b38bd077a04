"""The looks in which textbooks draw their diagrams."""

from __future__ import annotations

import random
from dataclasses import dataclass

from .canvas import Colour
from .recipe import Fonts

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
_BLUES = [(0, 110, 185), (0, 90, 150), (15, 120, 190), (0, 100, 170)]
_BRIGHT = [(236, 0, 140), (60, 130, 50), (230, 130, 30), (200, 30, 30), (110, 60, 160), (30, 60, 200), (0, 160, 220)]
TINTS = [(160, 200, 220), (185, 215, 230), (180, 215, 155), (255, 228, 175), (190, 190, 190), (245, 190, 205)]
TINTS += [(200, 170, 200), (150, 195, 140)]


@dataclass(frozen=True)
class Style:
    """Sizes are in the pixels of the page that is drawn on."""

    side: float  # of a square with the figure's area
    letter: int  # the size of the font
    width: float
    letter_font: str
    value_font: str
    line: Colour
    mark: Colour
    text: Colour
    paper: Colour
    scan: float  # the page is shrunk by this factor, as its file was
    zoom: float  # and ends up scaled by this one, as the reader would scale it
    values: int  # how many values and marks there may be
    dots: float  # the share of points with a dot
    fills: float
    stamp: float = 0  # the scale of stamped letters, if any


def choose_style(fonts: Fonts, rng: random.Random) -> Style:
    (kind,) = rng.choices([_stamped, _photocopy, _screen], [46, 42, 12])
    return kind(fonts, rng)


def _stamped(fonts: Fonts, rng: random.Random) -> Style:
    """A colour textbook, with letters and red dots stamped over it as in FormalGeo7k's Geometry3K pictures."""
    side, font = rng.uniform(170, 440), rng.choice(fonts.sans_italic)
    zoom = min(max(0.6 * side, 170), 240) * rng.uniform(0.85, 1.45) / (side + 30)
    return Style(
        side=side,
        letter=int(rng.uniform(22, 38)),
        width=rng.choice([2, 2.5, 3, 3, 4]),
        letter_font=font if rng.random() < 0.9 else rng.choice(fonts.other),
        value_font=rng.choice(fonts.sans),
        line=rng.choice(_BLUES)
        if rng.random() < 0.78
        else rng.choice([*_BRIGHT, *_BRIGHT[1:3], (120, 70, 130), BLACK]),
        mark=_BRIGHT[0] if rng.random() < 0.9 else rng.choice(_BRIGHT),
        text=(rng.randint(0, 45),) * 3,
        paper=rng.choice([WHITE] * 6 + [(254, 254, 250), (251, 248, 230)]),
        scan=1,
        zoom=zoom,
        values=8,
        dots=rng.choice([0, 0, 0.2, 1]),
        fills=0.27,
        stamp=rng.choice([0.5, 0.6, 0.6, 0.7, 0.8, 0.8, 0.8, 0.9, 1.0]) if rng.random() < 0.9 else 0,
    )


def _photocopy(fonts: Fonts, rng: random.Random) -> Style:
    """Black on white with italic letters, kept as a small file."""
    side, grey = rng.uniform(230, 330), rng.choice([0, 0, 20, 40, 60, 110])
    return Style(
        side=side,
        letter=int(side * rng.uniform(0.085, 0.19)),
        width=rng.choice([1.5, 2.5, 3, 3, 4, 4, 5]),
        letter_font=rng.choice(fonts.serif_italic if rng.random() < 0.72 else fonts.other),
        value_font=rng.choice(fonts.serif_italic + fonts.other),
        line=(grey,) * 3,
        mark=(grey,) * 3,
        text=(rng.randint(0, grey + 20),) * 3,
        paper=WHITE if rng.random() < 0.9 else (rng.randint(215, 250),) * 3,
        scan=rng.uniform(75, 175) / side,
        zoom=rng.uniform(120, 225) / side,
        values=rng.choice([0, 0, 2, 3, 5]),
        dots=rng.choice([0, 0, 0, 0, 0.15, 1]),
        fills=0.08,
    )


def _screen(fonts: Fonts, rng: random.Random) -> Style:
    """Made by a drawing program, in any font and colour."""
    side = rng.uniform(280, 440)
    line = rng.choice([BLACK, BLACK, (30, 40, 55), (90, 90, 90), *_BLUES[:2], rng.choice(_BRIGHT)])
    return Style(
        side=side,
        letter=int(side * rng.uniform(0.05, 0.13)),
        width=rng.choice([1.5, 2, 3, 4]),
        letter_font=rng.choice(fonts.other + fonts.sans + fonts.serif_italic + fonts.sans_italic),
        value_font=rng.choice(fonts.other + fonts.sans),
        line=line,
        mark=rng.choice([line, *_BRIGHT]),
        text=rng.choice([BLACK, BLACK, line, rng.choice(_BRIGHT)]),
        paper=WHITE,
        scan=1,
        zoom=rng.uniform(170, 300) / side,
        values=4,
        dots=rng.choice([0, 1]),
        fills=0.2,
    )
