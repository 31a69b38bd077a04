"""Units of length, and their names."""

from __future__ import annotations

import re
from fractions import Fraction

_TABLE = {
    "mm": ("0.001", "millimet(?:er|re)s?|毫米"),
    "cm": ("0.01", "centimet(?:er|re)s?|厘米"),
    "dm": ("0.1", "decimet(?:er|re)s?|分米"),
    "km": ("1000", "kilomet(?:er|re)s?|千米|公里"),
    "m": ("1", "met(?:er|re)s?|米"),
    "in": ("0.0254", "inch(?:es)?"),
    "ft": ("0.3048", "f[eo]{2}t"),
    "yd": ("0.9144", "yards?"),
    "nmi": ("1852", "nautical miles?|海里"),
    "mi": ("1609.344", "miles?"),
}
METRES = {unit: Fraction(size) for unit, (size, _) in _TABLE.items()}


def unit_of(text: str) -> str | None:
    """The unit that a value such as `6cm` or `4平方米` ends in, without its power."""
    for unit, (_, names) in _TABLE.items():
        if re.search(rf"(?<![a-z])(?:{unit}|{names})[\s^{{}}$.2²]*$", text):
            return unit
    return None
