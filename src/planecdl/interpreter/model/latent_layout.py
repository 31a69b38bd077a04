"""Which latent states a model has, and which points and segments of a question they stand for."""

from __future__ import annotations

from itertools import pairwise
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, PositiveInt, model_validator

from .capitals import NAMES

LATENTS = "latents.safetensors"  # beside a model's own weights
STATES_PER_NAME = 2  # of a POS or DIR latent, as in the paper
NO_NAME = "?"

# What the text may be kept from attending to. The latents always see the picture.
Blocked = Literal["picture", "latents"]


class Subjects(NamedTuple):
    """The point of each POS latent and the segment of each DIR latent. Those left over have `NO_NAME` for letters."""

    points: list[str]
    segments: list[str]


class Layout(BaseModel):
    """How many POS and DIR latents and GEO states there are, in that order.

    `at_once` states come from one pass of the model, and are fed back as the inputs of the next. At 1, each state
    follows from the one before it, as in the paper; at their whole number, two passes do for all.
    """

    model_config = ConfigDict(extra="forbid")

    points: PositiveInt = 6
    segments: PositiveInt = 2
    geo: PositiveInt = 8
    at_once: PositiveInt = 1

    @property
    def states(self) -> int:
        return STATES_PER_NAME * (self.points + self.segments) + self.geo

    @model_validator(mode="after")
    def _fits(self) -> Layout:
        if self.geo < 2:
            raise ValueError("geo must be at least 2")
        if self.states % self.at_once:
            raise ValueError(f"at_once must divide the number of states, {self.states}")
        return self

    def subjects(self, question: str) -> Subjects:
        """The first points and segments that a question names.

        >>> Layout(points=4, segments=1).subjects("In triangle ABC, find BC.")
        Subjects(points=['A', 'B', 'C', '?'], segments=['AB'])
        """
        names = NAMES.findall(question)
        points = sorted(list(dict.fromkeys("".join(names)))[: self.points])
        segments = list(dict.fromkeys("".join(sorted(pair)) for name in names for pair in pairwise(name)))
        return Subjects(
            (points + [NO_NAME] * self.points)[: self.points],
            (segments + [NO_NAME * 2] * self.segments)[: self.segments],
        )

    def letters(self, question: str) -> str:
        """The letter that each state is told: a point's twice, a segment's two ends, and none for GEO."""
        points, segments = self.subjects(question)
        return "".join(point * STATES_PER_NAME for point in points) + "".join(segments) + NO_NAME * self.geo
