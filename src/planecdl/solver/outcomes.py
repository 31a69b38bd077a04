"""The separate values that a goal takes among the figures that fit."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..geometry.fits import FLAT_ROUNDING, NUDGE_STEP, Fits
from ..geometry.search import across_pieces
from ..geometry.sensitivity import errors
from ..geometry.space import Array

# Two values are plainly one where they differ by less than this share of their slope.
_SAME = 1e-11
_SAME_BUILT = 1e-9  # where all the figures were built by ruler and compass, some of whose curves may all but touch
_SMALL_UNKNOWN = 1e-5
_ROUNDING_SLOPE = 1e-3
_MOST_VALUES = 20  # more than this, from random figures, are taken for a range
_STEEPEST = 1e8  # of a goal, beside its value: any steeper, and it is at a pole
_GIVES_WAY = 0.02  # a goal is free where a push changes it by this share of what its slope promises
_MOST_PUSHES = 8
_MOST_EXACT = 12  # a value is the median over this many figures
_ROUGHER = 30  # figures that are this much less exact than the best are left out
_FEW = 3
_CAUTION = 20  # by how much a bound on an error overstates its usual size
_EPSILON = 2e-16
_ROUGH = 1e-13  # a value that is known less well than this, beside its size, is polished


class Outcome(NamedTuple):
    """One value of the goal, how far off it may be, and a figure that has it."""

    value: float
    error: float
    fits: Fits
    figure: Array


class Varies(Exception):
    """The goal changes as a figure moves."""

    def __init__(self, fits: Fits, figure: Array) -> None:
        self.fits, self.figure = fits, figure


class NotFinite(Exception):
    """The goal has no finite value in some figure."""


def outcomes(fits: Fits) -> list[Outcome]:
    """The goal's separate values, from the least. Raises `Varies` or `NotFinite` where it has no such values."""
    fits = across_pieces(fits)
    construction, x, rows = fits.construction, fits.x, fits.measure()[0]
    gaps = construction.gaps(x)
    roomiest = int(gaps.argmax())
    values, slopes = rows[:, -1], np.abs(rows[:, :-1])
    if not np.isfinite(rows).all() or np.count_nonzero(slopes.max(1) * gaps > _STEEPEST * (1 + np.abs(values))):
        raise NotFinite
    tolerance = (_SAME_BUILT if fits.complete else _SAME) * _steepness(fits, rows, x, gaps) + 1e-14 * np.abs(values)
    slack = np.zeros(len(x))
    groups = _groups(rows[:, -1], tolerance)
    agreed = len(groups) == 1 and fits.telling
    pushed = x[:0] if agreed else _pushed(fits, roomiest, rows[roomiest], tolerance[roomiest])
    if not fits.complete and (len(groups) > 1 or len(pushed)):
        others = [group[gaps[group].argmax()] for group in groups if roomiest not in group][:_MOST_PUSHES]
        x = construction.polish(np.concatenate([x, pushed, *(_pushed(fits, i, rows[i], tolerance[i]) for i in others)]))
        rows, gaps = fits.measure(x)[0], construction.gaps(x)
        tolerance = _SAME * _steepness(fits, rows, x, gaps) + errors(construction, x, rows[None])[0]
        slack = FLAT_ROUNDING * fits.magnitudes(x, rows[:, -1])
        groups = _groups(rows[:, -1], tolerance + slack)
        # The pushes may give new values and yet not move far, where bounds are narrow.
        if sum(group.min() >= len(fits.x) for group in groups) > 1 or len(groups) > _MOST_VALUES:
            raise Varies(fits, fits.x[roomiest])

    found = []
    for group in groups:
        best = group[:_MOST_EXACT]
        best = best[tolerance[best] <= _ROUGHER * tolerance[best[0]]]
        value, error = _middle(rows[best, -1])
        if abs(value) <= tolerance[best[0]] + slack[best[0]]:
            value = error = 0.0
        elif error > _ROUGH * abs(value):
            polished = _middle(fits.measure(construction.polish(x[best]))[0, :, -1])
            value, error = min((value, error), polished, key=lambda pair: pair[1])
        elif len(best) < _FEW and not fits.complete:  # too few for their spread to show the error
            error = max(error, errors(construction, x[best], rows[None, best]).min() / _CAUTION)
        error = max(error, _EPSILON * np.abs(rows[best[0], :-1]).max()) if value else 0.0
        found.append(Outcome(value, error, fits, x[group[gaps[group].argmax()]]))
    return found


def _steepness(fits: Fits, rows: Array, x: Array, gaps: Array) -> Array:
    """How much a quantity changes, in each figure, when a variable changes by about its own size.

    One that is constant by construction has no slope, but is rounded all the same, and counts as if it had one.
    """
    slopes, space = np.abs(rows[:, :-1]), fits.construction.space
    if space.unknowns:
        slopes[:, space.coordinates : -1] *= np.maximum(np.abs(x[:, space.coordinates : -1]), _SMALL_UNKNOWN)
    rounding = _ROUNDING_SLOPE * fits.magnitudes(x, rows[:, -1]) / np.maximum(gaps, _ROUNDING_SLOPE)
    return np.asarray(np.maximum(slopes.max(1), rounding))


def _groups(values: Array, tolerance: Array) -> list[Array]:
    """The indices of equal values, each group with its most exact first, so that no rough value joins two groups."""
    order, groups = tolerance.argsort(kind="stable"), list[Array]()
    while len(order):
        same = np.abs(values[order] - values[order[0]]) <= tolerance[order] + tolerance[order[0]]
        same[0] = True
        if not groups and np.count_nonzero(same) == len(order):
            return [order]
        groups.append(order[same])
        order = order[~same]
    return sorted(groups, key=lambda group: values[group[0]])


def _pushed(fits: Fits, index: int, row: Array, tolerance: float) -> Array:
    """The figures reached by pushing one towards other values of the goal. Raises `Varies` if it plainly gives way."""
    push = fits.free_slope(index, row[:-1])
    if push is None or np.linalg.norm(push) < 100 * tolerance:
        return fits.x[:0]
    if not len(moved := fits.nudged(index, push)):
        # A cramped figure cannot be pushed, so only the agreement of others would show that its value is fixed.
        if len(fits.x) < _FEW:
            raise Varies(fits, fits.x[index])
        return moved
    if (np.abs(fits.measure(moved)[0, :, -1] - row[-1]) > _GIVES_WAY * NUDGE_STEP * np.linalg.norm(push)).any():
        raise Varies(fits, fits.x[index])
    return moved


def _middle(values: Array) -> tuple[float, float]:
    """The median, and how far from it most values lie."""
    ordered = sorted(values.tolist())
    middle = ordered[len(ordered) // 2]
    return middle, sorted(abs(value - middle) for value in ordered)[len(ordered) * 3 // 4]
