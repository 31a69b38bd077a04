"""What a picture shows: the diagram reader makes it, and the question is read against it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..cdl import Call, Points, Symbol
from .figure import Figure

# Unknowns that a picture has no letter for. As with all invented names, a 9 keeps them apart from a question's own.
GRID_SIDE = Symbol("g9")  # the side of a square of the grid
QUESTION_MARK = Symbol("q9")
# What a question may tell the reader, beside its labels: that numbers in faces are areas, and that a grid measures.
AREAS, GRID = "areas", "grid"


@dataclass(frozen=True)
class Diagram:
    """One reading of a diagram. `figure` is in the picture's pixels, with y negated, and no solver sees it."""

    figure: Figure
    facts: tuple[Call, ...] = ()  # ImgCDL: what the values and marks say
    unit: str | None = None  # of the lengths in `facts`, where the picture gives one
    angles: Mapping[str, Points] = field(default_factory=dict)  # by number or Greek letter; counter-clockwise
    lines: Mapping[str, Points] = field(default_factory=dict)  # by small letter, with all their points in order
    marked: tuple[Points, ...] = ()  # the angles that have an arc, and no value or name
    shaded: tuple[Call, ...] = ()  # the `Shape` of each face that is filled or hatched, or a whole `Circle`
    unread: tuple[str, ...] = ()  # values that were seen, and are not in `facts`
    colours: Mapping[Call, str] = field(default_factory=dict)  # of the `shaded` faces that have one, such as Blue
    turns: int = 0  # quarter turns counter-clockwise that make the picture upright; `figure` is on the turned one
    cost: float = 0.0  # in nats, over the likeliest reading of the same pass of the networks
    assumptions: tuple[str, ...] = ()  # sentences: what was taken from how the drawing looks
    assumed_facts: Mapping[str, Call] = field(default_factory=dict)  # by assumption, the one of `facts` that it gives
    evidence: Mapping[str, float] = field(default_factory=dict)  # the fields of `interpreter.diagram.evidence.Evidence`
