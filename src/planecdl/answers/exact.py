"""Finds the exact form of a value, such as `25*pi/4 - 6`, by a bounded search.

A form counts only where it matches so closely that, of all the forms tried, chance would give such a match less
than once in ten thousand values. Otherwise the answer is a decimal.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from ..geometry.system import Array
from .values import decimal

_CHANCE = 1e-4
_DENOMINATORS = np.arange(1.0, 1001.0)
_COMMON_DENOMINATORS = (1, 2, 3, 4, 5, 6, 8, 12)


class Form(NamedTuple):
    value: float
    text: str
    latex: str


_ONE, _PI = Form(1.0, "", ""), Form(math.pi, "pi", r"\pi")


def write_value(value: float, error: float, angles: Iterable[float] = (), in_degrees: bool = False) -> Form:
    """The value's exact form, or else its decimal. `angles` are the degrees whose sines and so on may appear."""
    search = _Search(max(8 * error, 2e-14 * abs(value)), angles)
    if abs(value - round(value)) <= search.tolerance < 1e-3:
        return _sum([(Fraction(round(value)), _ONE)])
    form = search.single(value) or (in_degrees and search.angle(value)) or search.compound(value) or search.root(value)
    digits = min(7, int(math.log10(abs(value) / search.tolerance)) + 1)
    return form or Form(value, text := decimal(value, max(digits, 1)), text)


class _Search:
    def __init__(self, tolerance: float, angles: Iterable[float]) -> None:
        self.tolerance = tolerance
        halves = sorted({a / k for a in angles for k in (1, 2)} | {(180 - a) / k for a in angles for k in (1, 2)})
        acute = [a for a in halves if 0 < a < 90 and a % 15][:12]
        self.ratios = [ratio for a in acute for ratio in _ratios(a)]

    def _whole(self, numbers: Array, slack: Array | float, tried: float = 0) -> int | None:
        """The first of some numbers that is whole, give or take its slack, if chance cannot explain that."""
        hits = np.flatnonzero(np.abs(numbers - np.rint(numbers)) <= slack)
        if len(hits) and 2 * (tried + np.broadcast_to(slack, numbers.shape)[: hits[0] + 1].sum()) < _CHANCE:
            return int(hits[0])
        return None

    def _fraction(self, value: float, tolerance: float) -> Fraction | None:
        i = self._whole(value * _DENOMINATORS, tolerance * _DENOMINATORS)
        return None if i is None else Fraction(round(value * (i + 1)), i + 1)

    def single(self, value: float, gain: float = 1) -> Form | None:
        """A fraction, or a fraction of one root, of pi or of a sine, cosine or tangent."""
        tolerance = self.tolerance * gain
        for unit in (_ONE, _PI, None, *self.ratios):
            if unit is None:
                if (square := self._fraction(value**2, 2 * abs(value) * tolerance)) and square.numerator < 10**9:
                    whole, root = _root(square.numerator * square.denominator)
                    return _sum([(Fraction(whole if value > 0 else -whole, square.denominator), root)])
            elif share := self._fraction(value / unit.value, tolerance / unit.value):
                return _sum([(share, unit)])
        for unit in (_PI, *self.ratios):
            if share := self._fraction(value * unit.value, tolerance * unit.value):
                top, bottom = share.numerator, _sum([(Fraction(share.denominator), unit)])
                under = bottom.text if share.denominator == 1 else f"({bottom.text})"
                return Form(top / bottom.value, f"{top}/{under}", rf"\frac{{{top}}}{{{bottom.latex}}}")
        return None

    def angle(self, degrees: float) -> Form | None:
        """An angle that is known by its sine, cosine or tangent."""
        radians = math.radians(degrees)
        options = [(name, getattr(math, name)(radians)) for name in (("tan", "sin", "cos") if degrees < 90 else ("cos",))]
        found = [(name, self.single(ratio, math.radians(2) * (1 + ratio**2))) for name, ratio in options]
        simplest = min(((len(form.text), name, form) for name, form in found if form), default=None)
        if simplest is None or not 0 < degrees < 180:
            return None
        _, name, form = simplest
        return Form(degrees, f"180*a{name}({form.text})/pi", rf"\frac{{180}}{{\pi}}\arc{name}\left({form.latex}\right)")

    def compound(self, value: float, gain: float = 1) -> Form | None:
        """Two or three terms over one small denominator."""
        tried = 0.0
        for base, units, counts in _families(self.ratios):
            offsets = np.array([unit.value for unit in units]) @ counts / base.value if units else _roots() / base.value
            for d in _COMMON_DENOMINATORS:
                slack = d * self.tolerance * gain / base.value + 1e-13
                rest = d * value / base.value - offsets
                if (i := self._whole(rest, slack, tried)) is not None:
                    if units:
                        terms = [(Fraction(int(n), d), unit) for n, unit in zip(counts[:, i], units, strict=True)]
                    else:
                        whole, root = _root(round(_roots()[i] ** 2))
                        terms = [(Fraction(whole if _roots()[i] > 0 else -whole, d), root)]
                    return _sum([*terms, (Fraction(round(rest[i]), d), base)])
                if 2 * (tried := tried + slack * len(offsets)) > _CHANCE:
                    return None
        return None

    def root(self, value: float) -> Form | None:
        """The root of a compound, as the law of cosines gives."""
        inner = self.compound(value**2, 2 * value) if value > 0 else None
        return inner and Form(math.sqrt(inner.value), f"sqrt({inner.text})", rf"\sqrt{{{inner.latex}}}")


def _families(ratios: Sequence[Form]) -> list[tuple[Form, Sequence[Form], Array]]:
    """A base, some other units and their counts, simplest first. No units stands for any square root."""
    two, three, six = (_root(n)[1] for n in (2, 3, 6))
    one, both = _counts(1), _counts(2)
    families: list[tuple[Form, Sequence[Form], Array]] = [(_ONE, [_PI], one), (_ONE, [], one)]
    families += [(three, [_PI], one), (two, [_PI], one), (two, [six], one), (two, [three], one)]
    families += [(_ONE, [ratio], one) for ratio in ratios]
    pairs = [(three, _PI), (two, _PI), (two, three), (two, six), *zip(ratios[0::4], ratios[1::4], strict=True)]
    return families + [(_ONE, pair, both) for pair in pairs]


@cache
def _counts(units: int) -> Array:
    """Whole multipliers for one or two units, the small ones first."""
    span = np.arange(1, 1501 if units == 1 else 41).repeat(2) * np.resize([1, -1], 3000 if units == 1 else 80)
    grid = np.array(np.meshgrid(*[span] * units)).reshape(units, -1)
    return np.asarray(grid[:, np.argsort(np.abs(grid).sum(0), kind="stable")])


@cache
def _roots() -> Array:
    roots = np.sqrt(np.arange(2.0, 12000))
    return np.asarray(np.outer(roots[roots % 1 > 0], [1, -1]).ravel())


def _root(square: int) -> tuple[int, Form]:
    """√48 as 4 and √3."""
    whole = 1
    for factor in range(2, min(math.isqrt(square), 1000) + 1):
        while square % (factor * factor) == 0:
            whole, square = whole * factor, square // (factor * factor)
    return whole, Form(math.sqrt(square), f"sqrt({square})", rf"\sqrt{{{square}}}") if square > 1 else _ONE


def _ratios(degrees: float) -> list[Form]:
    named = [("sin", degrees), ("cos", degrees), ("tan", degrees), ("tan", 90 - degrees)]
    return [Form(getattr(math, f)(math.radians(a)), f"{f}({a:.12g}°)", rf"\{f} {a:.12g}^\circ") for f, a in named]


def _sum(terms: list[tuple[Fraction, Form]]) -> Form:
    text = latex = ""
    for share, unit in sorted((term for term in terms if term[0]), key=lambda term: term[0] < 0):
        sign = (" - " if text else "-") if share < 0 else " + " * bool(text)
        count = "" if abs(share.numerator) == 1 and unit.text else str(abs(share.numerator))
        top = "*".join(filter(None, [count, unit.text]))
        text += sign + (top if share.denominator == 1 else f"{top}/{share.denominator}")
        latex += sign + (count + unit.latex if share.denominator == 1 else rf"\frac{{{count}{unit.latex}}}{{{share.denominator}}}")
    return Form(math.fsum(share * unit.value for share, unit in terms), text or "0", latex or "0")
