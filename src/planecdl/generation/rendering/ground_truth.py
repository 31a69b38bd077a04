"""A training picture with its labels, whether we drew it or it comes from a book."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from ...geometry.space import Array
from ...interpreter.diagram.labels import Label
from .page_geometry import PageGeometry


@dataclass(frozen=True)
class PointLetter:
    """The letter of a point. `size` is 0 where it is not known."""

    centre: complex
    size: complex
    capital: str
    suffix: str
    point: complex


@dataclass(frozen=True)
class Referent:
    """What a label is about: the ends of a segment or line, an angle's arm, vertex and arm, or an arc's ends."""

    role: int
    points: tuple[complex, ...] = ()


@dataclass(frozen=True)
class Annotation:
    """A label, and everything that it may be about: a book's labels often leave several. None if they are silent."""

    label: Label
    about: tuple[Referent, ...] = ()


@dataclass
class GroundTruth:
    """`unknown` names the labels that the picture lacks: any of `dots`, `shades`, `letters` and `labels`."""

    geometry: PageGeometry
    letters: list[PointLetter] = field(default_factory=list)
    notes: list[Annotation] = field(default_factory=list)
    dots: list[complex] = field(default_factory=list)
    shades: list[list[complex]] = field(default_factory=list)
    prose: list[tuple[complex, complex]] = field(default_factory=list)  # centre and size of what means nothing
    unknown: tuple[str, ...] = ()
    holes: list[list[complex]] = field(default_factory=list)  # bare faces; each covers any larger one of `shades`

    def layers(self) -> list[tuple[list[complex], bool]]:
        """The outline of each face and whether it is shaded, in the order in which to paint them: the largest first."""
        faces = [(face, True) for face in self.shades] + [(face, False) for face in self.holes]
        return sorted(faces, key=lambda layer: -abs(np.vdot(layer[0], np.roll(layer[0], 1)).imag))


@dataclass(frozen=True)
class LabelledPicture:
    """`pixels` is the picture as its file would hold it, and the truth times `scan` matches it."""

    pixels: Array
    truth: GroundTruth
    scan: float
