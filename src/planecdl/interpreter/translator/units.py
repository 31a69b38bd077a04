"""Finds a question's units of length. The model never sees which they are, so it cannot convert one wrongly."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from ...answers.units import METRES, unit_of

_SPELLED = (
    r"(?:milli|centi|deci|kilo)?met(?:er|re)s?|inch(?:es)?|(?<!its )(?<!their )(?<!the )(?<!whose )feet"
    r"|(?:nautical )?miles?|yards|[mcdk]m|ft|yd|units?"
)
# These are also ordinary words, or an unknown, so they count only after an amount or a word that calls for a unit.
_SHORT = (
    r"m(?![=)+*-]| [=+*-] ?[\d(a-z](?![a-z]))|mi|yard|foot"
    r"|in(?=[.,?;²]| (?:by|and|long|wide|tall|high|across|in|x|how many|find)\b| \* |$)"
)
_AFTER_AMOUNT = r"(?:(?<=[\d)])|(?<=[\d)][ -])|(?<=pi )|(?<=\d[a-z] )|(?<=\b[b-z] )|(?<=\bper )|(?<=\bin )|(?<=/))"
_SQUARE = r"(?:square|sq\.?) ?"
MEASURE = (
    rf"(?:{_SQUARE}(?:{_SPELLED}|m|mi|yard|foot|in)|(?:{_SPELLED})|{_AFTER_AMOUNT}(?:{_SHORT}))"
    r"(?![a-z])(?: ?²| squared)?"
)
# The pairs of units in which one length is commonly given.
_COMPOUNDS = {("km", "m"), ("m", "cm"), ("cm", "mm"), ("ft", "in"), ("yd", "ft")}
_COMPOUND = re.compile(rf"(?<![\d./√])(\d+) ?({_SPELLED}|m|foot)\.? (\d+(?:\.\d+)?) ?({_SPELLED}|m|in)(?![a-z²])")


class Measure(NamedTuple):
    """`power` is 1 for a length and 2 for an area. `unit` is None for the plain word "units"."""

    unit: str | None
    power: int


def measure_of(words: str) -> Measure:
    """The unit in a match of `MEASURE`."""
    name = re.sub(rf"^{_SQUARE}| ?²$| squared$", "", words)
    return Measure(name if name in METRES else unit_of(name), 1 if name == words else 2)


def without_compounds(text: str) -> str:
    """The text with each length that is given in two units written in the smaller.

    >>> without_compounds("It is 3 m 20 cm by 6 ft 8 in.")
    'It is 320 cm by 80 inches.'
    """

    def joined(match: re.Match[str]) -> str:
        large, small = (measure_of(match[n]).unit or "" for n in (2, 4))
        if (large, small) not in _COMPOUNDS or Fraction(match[3]) >= (factor := METRES[large] / METRES[small]):
            return match[0]
        return f"{float(int(match[1]) * factor + Fraction(match[3])):.12g} {'inches' if small == 'in' else small}"

    return _COMPOUND.sub(joined, text)
