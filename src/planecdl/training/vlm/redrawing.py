"""A training problem drawn anew, in another style and with other names, so that its ConsCDL must be read off it."""

from __future__ import annotations

import cmath
import math
import random
import string
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from PIL import Image

from ...data.sample import GoldCDL, Sample
from ...generation.rendering.annotate import Annotator
from ...generation.rendering.canvas import Canvas, box_of
from ...generation.rendering.fonts import installed_book_fonts
from ...generation.rendering.ground_truth import GroundTruth
from ...generation.rendering.lettering import stamp
from ...generation.rendering.page_geometry import PageGeometry
from ...generation.rendering.render import draw_strokes, scanned
from ...generation.rendering.styles import Style, choose_style
from ...generation.rendering.typeset import typeset
from ...geometry.figure import Figure
from ...interpreter.diagram.labels import reach
from ...interpreter.model.capitals import NAMES
from .data import Row, cdl_columns
from .figures import cached_figures
from .recipe import Recipe, Targets

# Shares of the pictures.
_OWN_NAMES, _ANY_NAMES = 0.3, 0.2  # the rest swap their own letters
_TURNED = 0.15  # the rest lie on one of their lines
_MARKED = 0.5  # these get marks and values at random: ConsCDL must be read past them
_ONLY_STAMPED = 0.4  # of those with stamped letters
_BARE_CROSSINGS = 0.7  # FormalGeo7k names crossings that have no letter in the picture
_STYLES = (35, 55, 10)  # the odds of textbook, photocopy and screen, near to those of FormalGeo7k
_LEAST_SHAPE = 0.55  # a thinner figure is sized as if its sides had this ratio


def redrawn_rows(rows: Sequence[Row], recipe: Recipe) -> list[Row]:
    """A row that is drawn anew at every use, for each of the problems that has a figure."""
    figures = cached_figures([row.sample for row in rows], recipe.cache / "figures.json")
    pairs = zip(rows, figures, strict=True)
    return [row._replace(draw=partial(_drawn, row.sample, found, recipe.targets)) for row, found in pairs if found]


def _drawn(sample: Sample, figures: Sequence[Figure], targets: Targets) -> dict[str, Any]:
    rng = Random(random.getrandbits(64))  # the trainer seeds `random`, in each of its loaders
    sample, picture = redraw(sample, rng.choice(figures), rng)
    return cdl_columns(sample, targets) | {"image": picture}


def redraw(sample: Sample, figure: Figure, rng: Random) -> tuple[Sample, Image.Image]:
    """A problem with its points renamed, and a picture of its `figure` with those names."""
    asked = set("".join(NAMES.findall(sample.question)))
    bare = {point for point in figure.points if point not in asked and _is_crossing(point, figure)}
    bare = bare if rng.random() < _BARE_CROSSINGS else set()
    old = sorted({*figure.points, *figure.circles, *asked} - bare - {"O"})
    (new,) = rng.choices(
        [old, rng.sample(sorted(set(string.ascii_uppercase) - bare - {"O"}), len(old)), rng.sample(old, len(old))],
        [_OWN_NAMES, _ANY_NAMES, 1 - _OWN_NAMES - _ANY_NAMES],
    )
    names = dict(zip(old, new, strict=True))
    letters = {point: names.get(point, point) for point in figure.points if point not in bare}
    return renamed(sample, names), _picture(figure, letters, rng)


def renamed(sample: Sample, names: dict[str, str]) -> Sample:
    """A problem whose question and CDL have other capitals. A thought that came with it is dropped."""
    assert sample.cdl is not None
    table = str.maketrans(names)

    def rename(text: str) -> str:
        return NAMES.sub(lambda name: name[0].translate(table), text)

    construction, image, text = (list(map(rename, sample.sections[name])) for name in ("construction", "image", "text"))
    cdl = GoldCDL(construction=construction, image=image, text=text, goal=rename(sample.cdl["goal"]))
    return replace(sample, question=rename(sample.question), cdl=cdl, thought="")


def _is_crossing(point: str, figure: Figure) -> bool:
    return sum(point in line[1:-1] for line in figure.lines) > 1


def _picture(figure: Figure, letters: dict[str, str], rng: Random) -> Image.Image:
    style = choose_style(installed_book_fonts(), rng, _STYLES)
    geometry = _placed(figure, style, rng)
    canvas, names = Canvas(geometry.size, style.paper), {geometry.named[p]: name for p, name in letters.items()}
    loose = draw_strokes(canvas, geometry, style, rng)
    dotted = rng.random() < style.dots
    for z in names:
        if dotted or not geometry.rays(z) or any(abs(z - sweep[0]) < 1 for sweep in geometry.sweeps):
            canvas.dot(z, style.width / 2 + 2.5, style.line)
    annotator = Annotator(canvas, geometry.figure(), style, rng) if rng.random() < _MARKED else None
    if annotator:
        annotator.marks()
    if not style.stamp or rng.random() > _ONLY_STAMPED:
        for z, name in names.items():
            _letter(canvas, z, name, style, rng)
    if annotator:
        annotator.values(loose)
    if style.stamp:
        stamp(canvas, GroundTruth(geometry), style.stamp, names, rng)
    return Image.fromarray(scanned(canvas.pixels, style.scan, rng))


def _letter(canvas: Canvas, z: complex, name: str, style: Style, rng: Random) -> None:
    """Print a letter beside its point, where there is least in the way, and rather on the outer side."""
    mask = typeset(name, style.letter_face, style.letter, rng)
    box, outward = box_of(mask), cmath.phase(z - canvas.middle) + rng.gauss(0, 0.5)
    gap = style.width + style.letter * rng.uniform(0.08, 0.3)
    ways = [cmath.rect(1, outward + eighths * math.pi / 4) for eighths in (0, 1, -1, 2, -2, 3, -3, 4)]
    spots = [z + way * (reach(box, way) + gap) for way in ways]
    canvas.ink(mask, min(spots, key=lambda spot: canvas.clutter(spot, box)), style.text)


def _placed(figure: Figure, style: Style, rng: Random) -> PageGeometry:
    """The figure turned and scaled, but never mirrored, since ConsCDL says which way round its faces run."""
    turn = rng.uniform(0, math.tau)
    if figure.lines and rng.random() > _TURNED:
        spans = [figure.points[line[-1]] - figure.points[line[0]] for line in figure.lines]
        (span,) = rng.choices(spans, [abs(span) ** 2 for span in spans])
        turn = rng.choice([0, 0, 0, 1, 2, 2, 2, 3]) * math.pi / 2 - cmath.phase(span)
    low, high = (figure := figure.moved(cmath.rect(1, turn))).bounds()
    box, border = high - low, style.letter * rng.uniform(1.15, 1.7) * (1 + 1j)
    scale = style.side / max(math.sqrt(box.real * box.imag), _LEAST_SHAPE * max(box.real, box.imag))
    size = box * scale + 2 * border
    figure = figure.moved(scale, border - low * scale - 1j * size.imag)
    # A page's y points down.
    at = {name: z.conjugate() for name, z in figure.points.items()}
    sweeps = [(c.conjugate(), radius, -start - extent, extent) for c, radius, start, extent in figure.sweeps()]
    return PageGeometry(size, at, [(at[line[0]], at[line[-1]]) for line in figure.lines], sweeps)
