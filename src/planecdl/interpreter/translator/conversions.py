"""Brings a question's givens to the one unit that its answer is to have, or finds that this is not safe."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from .source import Item, Source
from .units import Measure

# Units that nothing here converts. Time is safe so long as only one unit of it is used.
_FOREIGN = re.compile(
    r"(?i)\b(?:hectares?|ha|acres?|lit(?:re|er)s?|gallons?|furlongs?|cubic|dozens?|paise|pence|cents)\b|\d ?[\"'](?!s)"
)
_TIMES = [
    re.compile(pattern)
    for pattern in (
        r"\bhours?\b(?! (?:hand|and))|/h\b|\bmph\b",
        r"\bmin(?:ute)?s?\b(?! hand)",
        r"\bseconds\b|per second|/s\b",
    )
]
_LISTING = {"by", "and", "x", "*", ",", "to", "or"}
_ARITHMETIC = {"/", "√", "^", "*", "+", "-"}


class UnsafeUnits(ValueError):
    """The question mixes units in a way that a conversion of its plain numbers would get wrong."""


@dataclass(frozen=True)
class Conversions:
    """`unit` is that of the answer, and `given` has the measure of each number token that is in another.

    `is_asked` says that the question calls for `unit`. `measures` holds that of every number that has one, and is None
    where some amount is not a plain number, and so could not be converted.
    """

    unit: str | None = None
    is_asked: bool = False
    measures: dict[str, Measure] | None = field(default_factory=dict)

    @property
    def given(self) -> dict[str, Measure]:
        return {token: measure for token, measure in (self.measures or {}).items() if measure.unit != self.unit}

    def into(self, unit: str | None) -> Conversions:
        """The same givens in the unit of a picture, if it has one. Raises `UnsafeUnits`."""
        if unit and self.unit not in (None, unit) and self.measures is None:
            raise UnsafeUnits("an amount is not one plain number with one unit")
        return replace(self, unit=unit or self.unit)


def plan_conversions(source: Source, wanted: str | None = None) -> Conversions:
    """Takes the unit that the question's instructions ask for, if any. Raises `UnsafeUnits`.

    The answer is in the unit that stands with no number ("in metres", "per square foot"), or else in the first.
    """
    if _FOREIGN.search(source.text) or sum(bool(time.search(source.text)) for time in _TIMES) > 1:
        raise UnsafeUnits("it has units that are not converted")
    items = source.items
    places = [n for n, item in enumerate(items) if item.measure and item.measure.unit]
    attached = [n for n in places if _has_amount(items, n)]
    asked = {_unit(items[n]) for n in places if n not in attached} | ({wanted} if wanted else set())
    units = [*asked, *(_unit(items[n]) for n in attached)]
    plan = Conversions(units[0] if units else None, bool(asked), _plain_measures(source, attached))
    if len(asked) > 1 or (len(set(units)) > 1 and plan.measures is None):
        raise UnsafeUnits("it is not clear which unit the answer is to have, or an amount is not one plain number")
    return plan


def _plain_measures(source: Source, attached: list[int]) -> dict[str, Measure] | None:
    """The measure of each number token that has one, or None where converting the numbers could change the sense."""
    items = source.items
    if re.search(r"/ ?[hs]\b|\bper (?:hour|minute|second)|(?<!to )\bscale\b|\bmap\b", source.text):
        return None
    measures: dict[str, set[Measure | None]] = {}
    for n, item in enumerate(items):
        if item.kind == "number" and item.token:
            measures.setdefault(item.token, set()).add(items[n + 1].measure if n + 1 in attached else None)
            if n + 1 not in attached and _borrows_unit(items, n):
                return None
    if any(len(found) > 1 for found in measures.values()) or not all(_is_plain(items, n) for n in attached):
        return None
    return {token: measure for token, (measure,) in measures.items() if measure and measure.unit}


def _unit(item: Item) -> str | None:
    return item.measure.unit if item.measure else None


def _text(items: tuple[Item, ...], n: int) -> str:
    return items[n].text if 0 <= n < len(items) else ""


def _has_amount(items: tuple[Item, ...], n: int) -> bool:
    before = items[n - 1]
    is_unknown = before.kind == "unknown" and before.text != "a"
    return n > 0 and (before.kind == "number" or is_unknown or before.text in (")", "pi", "-", "one", "two"))


def _is_plain(items: tuple[Item, ...], n: int) -> bool:
    """Whether the unit at `n` follows one number alone: not 3√2 m, and not the end of 3 m 20 cm."""
    is_compound = n > 1 and (items[n - 2].measure is not None or items[n - 2].kind == "number")
    return items[n - 1].kind == "number" and _text(items, n - 2) not in _ARITHMETIC - {"*"} and not is_compound


def _borrows_unit(items: tuple[Item, ...], n: int) -> bool:
    """Whether a bare number is listed with another, as the 3 of "3 by 4 m" is."""
    return any(
        _text(items, n + side) in _LISTING
        and 0 <= n + 2 * side < len(items)
        and (items[n + 2 * side].kind == "number" or items[n + 2 * side].measure is not None)
        for side in (1, -1)
    )
