"""Multiple choice: what a choice is worth, and which choice an answer is."""

from __future__ import annotations

from collections.abc import Sequence

from .notation import value_of
from .values import close


def choose(value: float, choices: Sequence[str]) -> int | None:
    """The choice that equals the value within 0.1%, and never one that is merely the nearest."""
    worth = {index: number for index, text in enumerate(choices) if (number := value_of(text)) is not None}
    equal = [index for index, number in worth.items() if close(value, number)]
    return min(equal, key=lambda index: abs(worth[index] - value), default=None)
