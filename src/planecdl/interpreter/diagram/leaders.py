"""Follows a text's leader, the thin arrow to what it is about, through the ink that nothing else explains."""

from __future__ import annotations

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ...geometry.space import Array
from . import maps
from .look import Look
from .signs import Sign

_STEP, _LEAP = 3.6, 8  # in pixels: along a stroke, and over a line that it crosses
_MOST_INK = 4000
_MAYBE, _LIKELY = 0.006, 0.2  # by the page network, that a text has a leader


@dataclass(frozen=True)
class _Stroke:
    start: complex
    end: complex
    headed: bool


def followed(look: Look, texts: Sequence[Sign]) -> list[Sign]:
    """The texts, each with its true tip in place of the page network's guess."""
    ink = look.loose_ink
    return [_placed(s, _strokes(s, ink) if len(ink) < _MOST_INK and not _is_numbering(s) else []) for s in texts]


def _is_numbering(sign: Sign) -> bool:
    """A lone character in an angle mostly has the angle's arc beside it, which is no leader."""
    narrow = sign.size.real < 0.9 * sign.size.imag
    return narrow and sign.led < 0.5 and sign.placing == maps.BESIDE and max(sign.roles) == sign.roles[maps.ANGLE]


def _strokes(sign: Sign, ink: Array) -> list[_Stroke]:
    """Those that start beside a text, each walked to its far end."""
    ink, found = ink[sign.gap(ink) < 160], []
    while len(ink) and (gaps := sign.gap(ink)).min() < 0.5 * sign.size.imag + 5:
        fronts = [ink[[gaps.argmin()]]]
        while (near := _next(ink, fronts)).any():
            fronts.append(ink[near])
            ink = ink[~near]
        if len(widths := [len(front) for front in fronts[1:]]) > 2:
            headed = max(widths[-3:]) > 1.5 * np.median(widths[:-2])
            found.append(_Stroke(complex(fronts[2].mean()), complex(fronts[-1].mean()), bool(headed)))
    return found


def _next(ink: Array, fronts: list[Array]) -> Array:
    """The ink one step on; or else, where the stroke breaks off, that which lies straight ahead."""
    gaps = np.abs(ink[:, None] - fronts[-1]).min(1, initial=99)
    if (gaps < _STEP).any() or len(fronts) < 3:
        return np.asarray(gaps < _STEP)
    heading = fronts[-1].mean() - fronts[-3].mean()
    return np.asarray((gaps < _LEAP) & (np.abs(np.angle((ink - fronts[-1].mean()) * heading.conjugate())) < 0.8))


def _placed(sign: Sign, strokes: list[_Stroke]) -> Sign:
    for one, other in combinations(strokes, 2):
        turn = abs(cmath.phase((one.start - sign.centre) * (other.start - sign.centre).conjugate()))
        if turn > 2.8 and sign.led < 1 - _LIKELY:
            return replace(sign, tip=sign.centre, placing=maps.DIMENSION)
    arrows = [
        s for s in strokes if sign.led > _LIKELY or (s.headed and sign.led > _MAYBE and sign.placing != maps.DIMENSION)
    ]
    if not arrows:
        return replace(sign, tip=sign.centre, placing=maps.BESIDE if sign.placing == maps.LEADER else sign.placing)
    return replace(sign, tip=min(arrows, key=lambda s: abs(s.end - sign.tip) - 30 * s.headed).end, placing=maps.LEADER)
