"""Reads a diagram as ConsCDL, in as many ways as are asked for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...cdl import Call, call
from ...errors import InputError
from ...geometry.construct import T
from ...geometry.faces import describe
from ...geometry.figure import Figure
from .detect import SHIPPED, Detector
from .naming import Mentions, Namer, Naming
from .picture import Source, load_picture
from .trace import trace

_ZOOMS = T.get("zooms", (1.0, 1.4, 0.8))
_LIKE_WEIGHT = T.get("like", 1.0)


@dataclass(frozen=True)
class View:
    """One reading of a diagram. `points` serves to orient the question's statements, and goes no further."""

    construction: list[Call]
    facts: list[Call]
    points: Mapping[str, complex]


class DiagramReader:
    def __init__(self, model: Path | None = None) -> None:
        self._detect = Detector(model or SHIPPED)

    def read(self, source: Source, statements: Sequence[Call]) -> Iterator[list[View]]:
        """Groups of readings of like weight, the likeliest first. Later ones look at the picture at another size."""
        picture, mentions = load_picture(source), Mentions.of(statements)
        side = min(max(T.get("k", 0.65) * picture.side, T.get("smin", 176)), T.get("smax", 240))
        found = False
        for zoom in _ZOOMS:
            seen = self._detect(picture.pixels(side * zoom))
            tracing = trace(seen)
            if not (tracing.lines or tracing.rings):
                continue
            found = True
            namer = Namer(seen, tracing, mentions)
            namings = namer.namings()
            group = [n for n in namings if n.cost < namings[0].cost + _LIKE_WEIGHT]
            T["info"].append((zoom, seen, tracing, group, picture.pixels(side * zoom))) if "info" in T else None
            yield [self._view(namer.figure(n)[0], mentions) for n in group]
        if not found:
            raise InputError(f"{picture.name}: no diagram was found in the picture")

    def _view(self, figure: Figure, mentions: Mentions) -> View:
        centres = [
            call("IsCentreOfCircle", (name,), (name,))
            for name, circle in figure.circles.items()
            if name in mentions.circles and name not in mentions.centres and name in figure.points
            and abs(figure.points[name] - circle.centre) < 0.1 * circle.radius
        ]
        return View(describe(figure), centres, figure.points)
