"""Reads a diagram as ConsCDL, in as many ways as are asked for."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...cdl import Call, call
from ...errors import InputError
from ...geometry.faces import describe
from ...geometry.figure import Figure
from ...tune import T
from .detect import SHIPPED, Detection, Detector
from .naming import Mentions, Namer
from .picture import Page, Source, load_picture
from .trace import Tracing, trace


class _Look(NamedTuple):
    zoom: float
    slack: float  # how many pixels a point may lie off a line that it is on
    faces: bool  # without them, crossings that have no letter are left out


# A picture is looked at again for as long as no reading of it has an answer.
_LOOKS = [
    _Look(*look)
    for look in T.get(
        "looks",
        [(1.0, 2.4, True), (1.0, 2.4, False), (1.0, 1.4, True), (1.0, 4.0, True), (1.4, 2.6, True), (0.8, 2.4, True)],
    )
]
_LIKE_WEIGHT = T.get("like", 1.0)
_MOST_RIVALS = T.get("riv", 6)
_MOST_GUESSED = T.get("gue", 2)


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
        side = min(max(T.get("k", 0.65) * picture.side, T.get("smin", 176)), T.get("smax", 240))

        @cache
        def detect(zoom: float) -> tuple[Page, Detection]:
            page = picture.page(side * zoom)
            return page, self._detect(page.pixels)

        def view(figure: Figure, page: Page, faces: bool) -> View:
            placed = figure.moved(page.scale, page.shift.conjugate())
            return View(describe(figure, faces), _centres(figure, mentions), placed)

        unsure, sure = None, False
        for look in _LOOKS:
            page, seen = detect(look.zoom)
            if not _is_diagram(seen, tracing := trace(seen, look.slack)):
                continue
            namer = Namer(seen, tracing, mentions)
            best, *others = namer.namings()
            group = [best, *(naming for naming in others if naming.cost < best.cost + _LIKE_WEIGHT)]
            T["info"].append((look.zoom, seen, tracing, group, page.pixels)) if "info" in T else None  # TUNE
            T.update(look=tuple(look), guessed=len(best.guessed))  # TUNE
            if len(group) <= _MOST_RIVALS and len(best.guessed) <= _MOST_GUESSED:
                sure = True
                yield [view(namer.figure(naming, look.faces), page, look.faces) for naming in group]
            elif unsure is None:
                unsure = view(namer.figure(best.without_guesses()), page, True)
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
