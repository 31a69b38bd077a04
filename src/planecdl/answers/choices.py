"""Multiple choice: what a choice is worth, and which choice an answer is."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .notation import value_of
from .units import METRES, unit_of
from .values import close

_DECIMALS = re.compile(r"\.(\d+)")


def choose(value: float, choices: Sequence[str], unit: str | None = None, places: int | None = None) -> int | None:
    """The choice that equals the value within 0.1%, and never one that is merely the nearest.

    Failing that, the only one that the value rounds to: at the choice's own decimals, or at the `places` asked for.
    """
    worth = {index: number for index, text in enumerate(choices) if (number := value_of(text)) is not None}
    wanted = {index: _converted(value, unit, choices[index]) for index in worth}
    if equal := [index for index in worth if close(wanted[index], worth[index])]:
        return min(equal, key=lambda index: abs(worth[index] - wanted[index]))
    rounded = [index for index in worth if _rounds_to(wanted[index], worth[index], choices[index], places)]
    return rounded[0] if len({worth[index] for index in rounded}) == 1 else None


def _converted(value: float, unit: str | None, choice: str) -> float:
    """A value in the unit that a choice is in."""
    if unit is None or (other := unit_of(choice)) is None:
        return value
    return value * float(METRES[unit.rstrip("²")] / METRES[other]) ** (1 + unit.endswith("²"))


def _rounds_to(value: float, number: float, choice: str, places: int | None) -> bool:
    decimals = _DECIMALS.search(choice)
    places = len(decimals[1]) if decimals else places
    return places is not None and round(number, places) == number and abs(value - number) <= 0.5 * 10.0**-places + 1e-9
