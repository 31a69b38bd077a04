"""Splits a problem with `Integer` facts into cases, one for each choice of whole values that a figure fits."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..cdl import Call, Node, Number
from ..geometry.fits import Fits
from ..geometry.search import find_figures
from ..geometry.system import System

MAX_CASES = 600

_WHOLE = 1e-9
_SAMPLES = 48
_MOST_BEYOND = 40  # whole values to try past the samples' range before it is taken to have no end


class TooManyCases(Exception):
    """The whole values that fit are too many to go through, or have no end."""


def whole_quantities(fits: Fits) -> list[Node]:
    """The quantities that the problem says are whole."""
    return [quantity for fact in fits.construction.problem.facts if fact.name == "Integer" for quantity in fact.args]


class Cases:
    """The figures of each case. `fits` are figures that fit but for the `Integer` facts."""

    def __init__(self, fits: Fits) -> None:
        self._fits, self._quantities, self._tried = fits, whole_quantities(fits), 0

    def __iter__(self) -> Iterator[Fits]:
        return self._split(self._fits, self._quantities)

    def in_order_of(self, quantity: Node, rising: bool) -> Iterator[Fits]:
        """The cases in order of one of the whole quantities. Only that end of its range need exist."""
        others = [other for other in self._quantities if other != quantity]
        return self._split(self._fits, [quantity, *others], 1 if rising else -1)

    def _split(self, fits: Fits, quantities: list[Node], order: int = 0) -> Iterator[Fits]:
        if not quantities:
            yield fits
            return
        construction, (quantity, *rest) = fits.construction, quantities
        with np.errstate(all="ignore"):
            term = construction.constraints.integers[self._quantities.index(quantity)]
            values = System([term], construction.space).values(fits.x)[0]
        if not np.isfinite(values).all():
            raise TooManyCases
        whole = np.abs(values - np.rint(values)) < np.minimum(_WHOLE * (1 + np.abs(values)), 1e-3)
        if whole.all() or fits.complete:
            for value in np.unique(np.rint(values[whole]))[:: order or 1]:
                yield from self._split(
                    Fits(construction, fits.x[whole & (np.rint(values) == value)], fits.complete), rest
                )
            return

        low, high = math.ceil(values.min() - _WHOLE), math.floor(values.max() + _WHOLE)
        if not order and high - low > MAX_CASES:
            raise TooManyCases
        step, first, last = (-1, high, low) if order < 0 else (1, low, high)
        # The samples may stop short of the ends of the range.
        for case in reversed(list(self._beyond(fits, quantity, first, -step))):
            yield from self._split(case, rest)
        for value in range(first, last + step, step):
            if inner := self._case(fits, quantity, value):
                yield from self._split(inner, rest)
        for case in self._beyond(fits, quantity, last, step):
            yield from self._split(case, rest)

    def _beyond(self, fits: Fits, quantity: Node, end: int, step: int) -> Iterator[Fits]:
        for distance in range(1, _MOST_BEYOND):
            if (case := self._case(fits, quantity, end + step * distance)) is None:
                return
            yield case
        raise TooManyCases

    def _case(self, fits: Fits, quantity: Node, value: int) -> Fits | None:
        self._tried += 1
        if self._tried > MAX_CASES:
            raise TooManyCases
        construction, size = fits.construction, Number(str(abs(value)))
        fact = Call("Equal", (quantity, size if value >= 0 else Call("Neg", (size,))))
        problem = replace(construction.problem, text=(*construction.problem.text, fact))
        return find_figures(problem, construction.deadline, [construction.orientation], _SAMPLES)
