"""Finds the exact form of a value, such as `25*pi/4 - 6`, by a bounded search.

A form counts only where it matches so closely that, of all the forms tried, chance would give such a match less
than once in ten thousand values. Otherwise the answer is a decimal.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from ..geometry.space import Array
from .values import decimal

_CHANCE = 1e-4
_LARGEST = 1e9  # far enough below the size at which every float is whole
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
    form = search.single(value) or search.trigonometric(value) or (search.angle(value) if in_degrees else None)
    form = form or search.compound(value) or search.root(value)
    if form and abs(form.value - value) <= 2 * search.tolerance:
        return form
    digits = min(7, int(math.log10(abs(value) / search.tolerance)) + 1)
    return Form(value, text := decimal(value, max(digits, 1)), text)


class _Search:
    def __init__(self, tolerance: float, angles: Iterable[float]) -> None:
        self.tolerance = tolerance
        given = sorted({a for a in angles if 0 < a < 180 and a == round(a, 2)})[:4]
        self._angles = [*given, *(c for a, b in combinations(given, 2) if (c := round(a + b, 2)) < 180)]
        self._halves = [part for a in given for part in (a / 2, 90 - a / 2)]

    @cached_property
    def ratios(self) -> list[Form]:
        """The sine, cosine, tangent and cotangent of each angle whose ratios are not simple roots."""
        acute = dict.fromkeys(min(a, 180 - a) for a in self._angles + self._halves if a % 15)
        return [
            _ratio(name, angle) for a in acute for name, angle in (("sin", a), ("cos", a), ("tan", a), ("tan", 90 - a))
        ]

    def _whole(self, numbers: Array, slack: Array | float, tried: float = 0) -> int | None:
        """The first of some numbers that is whole, give or take its slack, if chance cannot explain that."""
        hits = np.flatnonzero((np.abs(numbers - np.rint(numbers)) <= slack) & (np.abs(numbers) < _LARGEST))
        if len(hits) and 2 * (tried + np.broadcast_to(slack, numbers.shape).ravel()[: hits[0] + 1].sum()) < _CHANCE:
            return int(hits[0])
        return None

    def single(self, value: float, gain: float = 1) -> Form | None:
        """A fraction, or a fraction of one root or of pi."""
        return self._product(value, gain, [(_ONE, _ONE), (_PI, _ONE), (_ONE, _PI)], 3000)

    def trigonometric(self, value: float) -> Form | None:
        """A fraction or root times a sine, cosine or tangent, or a quotient of two as the law of sines gives."""
        sines = [_ratio("sin", a) for a in dict.fromkeys(min(a, 180 - a) for a in self._angles if a % 15)]
        units = [(ratio, _ONE) for ratio in self.ratios] + [(_ONE, ratio) for ratio in self.ratios]
        return self._product(value, 1, [*units, *permutations(sines, 2)], 100) if units else None

    def _product(self, value: float, gain: float, units: Sequence[tuple[Form, Form]], most: int) -> Form | None:
        """The value as a fraction, or else the root of one, times the quotient of a pair of units."""
        shares = value / np.array([top.value / bottom.value for top, bottom in units])
        for power in (1, 2):
            numbers = np.abs(shares[:, None]) ** power * np.arange(1, most + 1)
            numbers[numbers < 0.5] = 0.5  # a share of zero is no match
            i = self._whole(numbers, numbers * (power * gain * self.tolerance / abs(value)))
            if i is not None:
                share, (top, bottom), root = Fraction(round(numbers.flat[i]), i % most + 1), units[i // most], _ONE
                if power == 2:
                    whole, root = _root(share.numerator * share.denominator)
                    share = Fraction(whole, share.denominator)
                return _sum([(share if value > 0 else -share, _times(root, top))], bottom)
        return None

    def angle(self, degrees: float) -> Form | None:
        """An angle that is known by its sine, cosine or tangent."""
        radians = math.radians(degrees)
        options = [
            (name, getattr(math, name)(radians)) for name in (("tan", "sin", "cos") if degrees < 90 else ("cos",))
        ]
        found = [(name, self.single(ratio, math.radians(2) * (1 + ratio**2))) for name, ratio in options]
        simplest = min(((len(form.text), name, form) for name, form in found if form), default=None)
        if simplest is None or not 0 < degrees < 180:
            return None
        _, name, form = simplest
        exact = math.degrees(getattr(math, f"a{name}")(form.value if name == "tan" else max(-1, min(form.value, 1))))
        return Form(exact, f"180*a{name}({form.text})/pi", rf"\frac{{180}}{{\pi}}\arc{name}\left({form.latex}\right)")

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
    families: list[tuple[Form, Sequence[Form], Array]] = [(_ONE, [unit], one) for unit in (_PI, three, two)]
    families += [(_ONE, [], one)]
    families += [(three, [_PI], one), (two, [_PI], one), (two, [six], one), (two, [three], one)]
    families += [(_ONE, [unit], one[:, :400]) for ratio in ratios for unit in (ratio, _inverse(ratio))]
    pairs = [(three, _PI), (two, _PI), (two, three), (two, six), *zip(ratios[0:8:4], ratios[1:8:4], strict=True)]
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


def _ratio(name: str, degrees: float) -> Form:
    return Form(
        getattr(math, name)(math.radians(degrees)), f"{name}({degrees:.12g}°)", rf"\{name} {degrees:.12g}^\circ"
    )


def _inverse(unit: Form) -> Form:
    return _sum([(Fraction(1), _ONE)], unit)


def _times(*factors: Form) -> Form:
    text = "*".join(factor.text for factor in factors if factor.text).replace("*1/", "/")
    latex = re.sub(r"(?<=.)\\frac", r"\\cdot\\frac", "".join(factor.latex for factor in factors))
    return Form(math.prod(factor.value for factor in factors), text, latex)


def _count(number: int) -> Form:
    return _ONE if number == 1 else Form(number, str(number), str(number))


def _sum(terms: list[tuple[Fraction, Form]], divisor: Form = _ONE) -> Form:
    """Fractions of units, each over the divisor, added up with the positive ones first."""
    text = latex = ""
    for share, unit in sorted((term for term in terms if term[0]), key=lambda term: term[0] < 0):
        sign = (" - " if text else "-") if share < 0 else " + " * bool(text)
        top, bottom = _times(_count(abs(share.numerator)), unit), _times(_count(share.denominator), divisor)
        under = f"/({bottom.text})" if "*" in bottom.text else f"/{bottom.text}" * bool(bottom.text)
        text += sign + (top.text or "1") + under
        latex += sign + (rf"\frac{{{top.latex or 1}}}{{{bottom.latex}}}" if under else top.latex or "1")
    return Form(math.fsum(share * unit.value for share, unit in terms) / divisor.value, text or "0", latex or "0")
