"""The looks of pictures from outside the textbooks: TeX, exam papers, programs, web pages, contests and handwriting."""

from __future__ import annotations

import colorsys
import random
from dataclasses import replace

from .canvas import Colour, blend
from .fonts import Fonts
from .random_texts import UNITS
from .styles import BLACK, WHITE, Habits, Ruling, Style
from .typeset import Face

_PLOT_COLOURS = [(31, 119, 180), (255, 127, 14), (44, 160, 44), (214, 39, 40), (0, 0, 255), (255, 0, 0), (0, 128, 0)]
_RULINGS: list[Ruling] = ["plain", "squared", "dotted"]
_PENS = [(25, 40, 140), (20, 30, 100), (40, 70, 190), (30, 30, 30), (80, 80, 85), (120, 120, 125), (190, 30, 40)]


def choose_school_style(fonts: Fonts, rng: random.Random) -> Style:
    """Return one of the looks. Now and then it is lettered as another is, so that no font tells what to expect."""
    kinds = {_tex: 23, _exam: 25, _geogebra: 8, _plot: 7, _web: 14, _contest: 13, _handwritten: 10}
    style, other = (kind(fonts, rng) for kind in rng.choices(list(kinds), list(kinds.values()), k=2))
    if rng.random() < 0.15:
        return replace(style, letter_face=other.letter_face, value_face=other.value_face, script=other.script)
    return style


def _colour(rng: random.Random, saturation: tuple[float, float], value: tuple[float, float]) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))
    return round(255 * red), round(255 * green), round(255 * blue)


def _strong(rng: random.Random) -> Colour:
    return _colour(rng, (0.6, 1), (0.35, 0.85))


def _pastel(rng: random.Random) -> Colour:
    return _colour(rng, (0.12, 0.65), (0.8, 1))


def _grey(rng: random.Random, darkest: int = 120) -> Colour:
    return (rng.randint(darkest, 228),) * 3


def _face(upright: list[str], italic: list[str], fonts: Fonts, rng: random.Random) -> Face:
    return Face(
        rng.choice(upright),
        rng.choice(italic),
        squeeze=rng.uniform(0.92, 1.08),
        spacing=rng.choice([0, 0.1, 0.2, 0.22, 0.28]),
        symbols=rng.choice(fonts.symbols),
        weight=rng.choice([0, 0, 0, 1, 1, 2]),
        decimal=rng.choice("........,,·"),
    )


def _plain(values: Face, letters: Face, rng: random.Random) -> Style:
    """Black on white, which each look then varies."""
    side = rng.uniform(240, 400)
    return Style(
        side=side,
        letter=max(
            13, int(side * rng.choice([rng.uniform(0.04, 0.075), rng.uniform(0.055, 0.11), rng.uniform(0.06, 0.18)]))
        ),
        width=rng.choice([1.5, 1.5, 2, 3, 3, 4]),
        letter_face=letters,
        value_face=values,
        script=values,
        line=BLACK,
        mark=BLACK,
        text=BLACK,
        paper=WHITE,
        scan=1,
        values=rng.choice([4, 6, 8]),
        dots=rng.choice([0, 0, 0, 0.2, 1]),
        fills=0.25,
        habits=Habits(
            school_figures=0.6,
            unlettered=0.35,
            marked=0.13,
            tints=(_grey(rng),),
            unit=rng.choice(UNITS) * (rng.random() < 0.5),
            dimensions=rng.choice([0, 0, 0.1, 0.4, 0.9]),
            slanted=rng.random() < 0.13,
            struck=rng.choice([0] * 8 + [0.3, 0.9]),
            named=rng.choice([0] * 12 + [0.3, 0.8]),
            wedge=rng.choice([_grey(rng, 160), _pastel(rng)]) if rng.random() < 0.12 else None,
            ruling=rng.choices(_RULINGS, [40, 1, 1])[0],
            axes=rng.random() < 0.02,
        ),
    )


def _varied(style: Style, **habits: object) -> Style:
    assert style.habits is not None
    return replace(style, habits=replace(style.habits, **habits))  # type: ignore[arg-type]


def _tex(fonts: Fonts, rng: random.Random) -> Style:
    """Asymptote and TikZ: Computer Modern, and lines that are often thinner than a pixel."""
    face = replace(_face(fonts.tex, fonts.tex_italic, fonts, rng), spacing=0.22)
    style = _plain(face, face if rng.random() < 0.85 else replace(face, italic=face.upright), rng)
    if rng.random() < 0.45:
        style = _varied(replace(style, width=1.5, dots=rng.choice([0, 0.3, 1])), hairline=rng.uniform(0.3, 0.8))
    if rng.random() < 0.15:
        style = _varied(
            replace(style, mark=_strong(rng), line=rng.choice([BLACK, _strong(rng)])), tints=(_pastel(rng),)
        )
    return _varied(style, school_figures=0.5, unlettered=0.22)


def _exam(fonts: Fonts, rng: random.Random) -> Style:
    """Exam papers and worksheets, in Times or Arial, printed or scanned."""
    upright, italic = rng.choice(
        [(fonts.serif, fonts.serif_italic), (fonts.office, fonts.sans_italic + fonts.serif_italic)]
    )
    face = _face(upright, italic, fonts, rng)
    style = _plain(face, face if rng.random() < 0.7 else replace(face, italic=face.upright), rng)
    if style.letter > 24 and rng.random() < 0.3:
        return replace(style, scan=rng.uniform(0.55, 0.95))
    return replace(style, mark=rng.choice([BLACK] * 4 + [_strong(rng)]), line=rng.choice([BLACK] * 6 + [_strong(rng)]))


def _geogebra(fonts: Fonts, rng: random.Random) -> Style:
    """Round, coloured points with letters to match, translucent polygons, and angles as filled sectors."""
    face = _face(fonts.office, fonts.office + fonts.sans_italic, fonts, rng)
    line = rng.choice([(153, 51, 0), (21, 101, 192), (60, 60, 60), (97, 97, 97), BLACK, _strong(rng)])
    mark, point = (
        rng.choice([(0, 100, 0), (0, 100, 0), _strong(rng)]),
        rng.choice([(77, 77, 255), (21, 101, 192), line]),
    )
    style = _plain(face, face, rng)
    style = replace(style, letter=min(style.letter, 26), line=line, mark=mark, text=point, dots=1, fills=0.6)
    return _varied(
        style,
        unlettered=0.08,
        tints=(blend(WHITE, line, rng.uniform(0.08, 0.3)),),
        wedge=blend(WHITE, mark, rng.uniform(0.1, 0.35)),
        dot=point,
        named=rng.choice([0, 0.5, 1]),
        careless=True,
        ruling=rng.choice(["plain", "squared"]),
        axes=rng.random() < 0.15,
    )


def _plot(fonts: Fonts, rng: random.Random) -> Style:
    """Drawn by a script, as with matplotlib, which puts a text down whatever lies there."""
    face = _face(fonts.office + fonts.other, fonts.office + fonts.sans_italic + fonts.tex_italic, fonts, rng)
    line, mark, text = (rng.choice([BLACK, rng.choice(_PLOT_COLOURS)]) for _ in range(3))
    style = replace(_plain(face, face, rng), line=line, mark=mark, text=text, dots=rng.choice([0, 1]))
    tints = tuple(blend(WHITE, rng.choice(_PLOT_COLOURS), rng.uniform(0.15, 0.5)) for _ in range(2))
    return _varied(style, tints=tints, careless=True, motley=rng.random() < 0.3, dot=rng.choice([None, *_PLOT_COLOURS]))


def _web(fonts: Fonts, rng: random.Random) -> Style:
    """Online exercises: thick, coloured strokes round pastel fills. A dark page looks so too, once it is inverted."""
    face = _face(fonts.office + fonts.tex[:2], fonts.office + fonts.sans_italic + fonts.tex_italic, fonts, rng)
    line, tint = (
        rng.choice([BLACK, (50, 55, 70), _strong(rng), _strong(rng), _colour(rng, (0.5, 1), (0.8, 1))]),
        _pastel(rng),
    )
    style = replace(
        _plain(face, face, rng),
        width=rng.choice([2, 3, 4, 5, 6, 8]),
        line=line,
        mark=rng.choice([line, BLACK, _strong(rng), _strong(rng)]),
        text=rng.choice([BLACK, BLACK, (60, 60, 70), _strong(rng)]),
        fills=0.7,
    )
    return _varied(
        style,
        school_figures=0.8,
        unlettered=0.55,
        tints=rng.choice([(tint,), (blend(WHITE, line, 0.25),), (tint, _pastel(rng), _pastel(rng))]),
        wedge=_pastel(rng) if rng.random() < 0.5 else None,
        motley=rng.random() < 0.12,
        outlined=rng.random() < 0.92,
    )


def _contest(fonts: Fonts, rng: random.Random) -> Style:
    """Puzzles with grey, black or bright faces, few values and often no letters."""
    face = _face(fonts.serif + fonts.tex + fonts.office, fonts.serif_italic + fonts.tex_italic, fonts, rng)
    bright = _colour(rng, (0.5, 1), (0.7, 1))
    tints = rng.choice([(_grey(rng),), (_grey(rng, 70),), (_grey(rng, 60), _grey(rng, 170)), (bright, _pastel(rng))])
    style = replace(
        _plain(face, face, rng), values=rng.choice([0, 0, 1, 2, 3]), fills=0.75, width=rng.choice([2, 3, 4, 5])
    )
    return _varied(
        style,
        school_figures=0.8,
        unlettered=0.6,
        marked=0.03,
        tints=((rng.randint(0, 50),) * 3,) if rng.random() < 0.1 else tints,
        outlined=rng.random() < 0.88,
    )


def _handwritten(fonts: Fonts, rng: random.Random) -> Style:
    face = _face(fonts.hand + fonts.hand_capitals, fonts.hand, fonts, rng)
    face, pen = replace(face, shaky=rng.uniform(0.3, 1), weight=min(face.weight, 1)), rng.choice(_PENS)
    style = _plain(face, replace(face, italic=face.upright), rng)
    ink = rng.choice([pen, pen, pen, rng.choice(_PENS)])
    style = replace(style, letter=int(style.side * rng.uniform(0.07, 0.14)), line=pen, mark=ink, text=ink, fills=0.1)
    return _varied(
        style,
        wobble=rng.uniform(0.2, 1),
        wedge=None,
        ruling=rng.choice(["plain", "plain", "lined", "lined", "squared", "dotted"]),
    )
