"""Reads a diagram as ConsCDL, in as many ways as are asked for."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...cdl import Call, call
from ...errors import InputError
from ...geometry.faces import describe
from ...geometry.figure import Figure
from .detect import SHIPPED, Detection, Detector
from .naming import Mentions, Namer
from .picture import Page, Source, load_picture
from .trace import Tracing, trace

_ZOOMS = (1, 1.35, 0.8)  # a picture is looked at again for as long as no reading of it has an answer
_LIKE_WEIGHT = 1.0  # namings whose costs differ by less must agree
_MOST_RIVALS = 6
_MOST_GUESSED = 2


@dataclass(frozen=True)
class View:
    """One reading of a diagram. `figure` is in the picture's pixels, with y negated, and no solver sees it."""

    construction: list[Call]
    facts: list[Call]
    figure: Figure


class DiagramReader:
    def __init__(self, model: Path | None = None) -> None:
        self._detect = Detector(model or SHIPPED)

    def read(self, source: Source, statements: Sequence[Call]) -> Iterator[list[View]]:
        """Groups of readings of like weight, the likeliest first."""
        picture, mentions = load_picture(source), Mentions.of(statements)
        side = min(max(0.58 * picture.side, 156), 212)

        def view(figure: Figure, page: Page) -> View:
            placed = figure.moved(page.scale, page.shift.conjugate())
            return View(describe(figure), _centres(figure, mentions), placed)

        unsure, sure = None, False
        for zoom in _ZOOMS:
            page = picture.page(side * zoom)
            seen = self._detect(page.pixels)
            if not _is_diagram(seen, tracing := trace(seen)):
                continue
            namer = Namer(seen, tracing, mentions)
            best, *others = namer.namings()
            group = [best, *(naming for naming in others if naming.cost < best.cost + _LIKE_WEIGHT)]
            if len(group) <= _MOST_RIVALS and len(best.guessed) <= _MOST_GUESSED:
                sure = True
                yield [view(namer.figure(naming), page) for naming in group]
            elif unsure is None:
                unsure = view(namer.figure(best.without_guesses()), page)
        if not sure:
            if unsure is None:
                raise InputError(f"{picture.name}: no diagram was found in the picture")
            yield [unsure]


def _is_diagram(seen: Detection, tracing: Tracing) -> bool:
    """A diagram has a circle, or a line and a clear point; and it is not lines all over, as a texture is."""
    return bool(tracing.rings or (tracing.lines and tracing.scores.max() > 0.3)) and seen.lines.mean() < 0.2


def _centres(figure: Figure, mentions: Mentions) -> list[Call]:
    """To speak of circle O, with a point O in its middle, is to say that O is its centre."""
    return [
        call("IsCentreOfCircle", (name,), (name,))
        for name, circle in figure.circles.items()
        if name in mentions.circles and name not in mentions.centres
        if abs(figure.points.get(name, math.inf) - circle.centre) < 0.1 * circle.radius
    ]
