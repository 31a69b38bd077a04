"""The greatest value of a quantity over all the figures that fit: local optimisation from the best of many samples."""

from __future__ import annotations

import itertools
import math
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from .construct import Construction
from .fits import Fits
from .sensitivity import FREE
from .space import Array
from .starts import most_promising
from .system import System

_LOCAL_BESTS, _OVERALL_BESTS = 7, 3  # how many of each kind of sample are optimised
_EVALUATIONS = 160  # for each optimisation
_FEASIBLE = 1e-8
_AGREEMENT = 1e-6  # of two optima, beside the spread of the samples' values
_VANISHED = 2e-3  # a strict bound that is down to this share of its usual value is at its limit
_RUNAWAY = 30  # a figure or an unknown that is this many times its usual size may be growing without end
_ACTIVE = 1e-6
_REACH = 14.0  # how far the logarithm of the unit of length may move
_LARGEST_UNKNOWN = 1e9


class Extremum(NamedTuple):
    """The bound of a quantity, known to within `error`. Unless it is `attained`, figures only come near it, or grow
    without end. It is `sure` where separate optimisations agree on it.
    """

    value: float
    error: float
    figure: Array
    attained: bool
    sure: bool


def extremum(fits: Fits, sign: int) -> Extremum:
    """The greatest value of the goal's quantity for a sign of 1, and its least for -1. `fits` are the samples."""
    construction = fits.construction
    values = sign * fits.measure()[0, :, -1]
    x, values = fits.x[np.isfinite(values)], values[np.isfinite(values)]
    low, middle, high = np.percentile(values, [25, 50, 75])
    scale = max(high - low, 1e-6 * abs(middle)) or 1.0

    objective = construction.quantities[0] * float(-sign / scale)
    system = System([*construction.equations, *construction.bounds, objective], construction.space)

    # A cramped figure is a poor start, and is likely to lead where a roomy one does.
    roomy = construction.gaps(x) >= np.percentile(construction.gaps(x), 30)
    overall = x[roomy][np.argsort(-values[roomy])[:_OVERALL_BESTS]]
    local = x[most_promising(x, -values, construction.space)[:_LOCAL_BESTS]]
    starts = np.unique(np.concatenate([local, overall]), axis=0)
    optima = _feasible(fits, np.array([_climb(construction, system, start) for start in starts]))
    optima = np.concatenate([optima, x[[values.argmax()]]])
    reached = np.nan_to_num(sign * fits.measure(optima)[0, :, -1], nan=-np.inf)
    best = int(reached.argmax())
    agreeing = reached >= reached[best] - _AGREEMENT * scale
    if agreeing.sum() < 2:  # see whether the same optimum is reached from round about it
        again = np.array([_climb(construction, system, start) for start in fits.jostled(optima[best])])
        optima = np.concatenate([optima, _feasible(fits, again.reshape(-1, x.shape[1]))])
        reached = np.nan_to_num(sign * fits.measure(optima)[0, :, -1], nan=-np.inf)
        agreeing = reached >= reached.max() - _AGREEMENT * scale

    optima, reached = optima[agreeing], reached[agreeing]
    proper = _are_proper(fits, optima) & ~_running_away(fits, optima, sign, _AGREEMENT * scale)
    if proper.any():
        optima, reached = optima[proper], reached[proper]
    order = np.argsort(-reached)
    error = reached[order[0]] - reached[order[min(1, len(order) - 1)]] + 1e-14 * scale
    value = sign * reached[order[0]] if abs(reached[order[0]]) > max(100 * error, 1e-9 * scale) else 0.0
    return Extremum(float(value), float(error), optima[order[0]], bool(proper.any()), agreeing.sum() > 1)


class _Spent(Exception):
    pass


def _climb(construction: Construction, system: System, start: Array) -> Array:
    """The local minimum of a system's last term, with every bound taken to include its limit."""
    from scipy.linalg import qr
    from scipy.optimize import minimize

    count, first_unknown = len(construction.equations), construction.space.coordinates
    latest: list[Array] = []
    evaluations = itertools.count()

    def rows(x: Array) -> Array:
        if not latest or (x != latest[0]).any():
            construction.check_time()
            if next(evaluations) > _EVALUATIONS:
                raise _Spent
            values = system(x[None])[:, 0]
            latest[:] = x.copy(), np.where(np.isfinite(values), values, 0)
        return latest[1]

    with np.errstate(all="ignore"):
        # The optimiser needs equations that are independent.
        _, triangle, order = qr(rows(start)[:count, :-1].T, pivoting=True)
        independent = order[: np.count_nonzero(np.abs(triangle.diagonal()) > FREE)]
        conditions = [
            {"type": kind, "fun": lambda x, i=i: rows(x)[i, -1], "jac": lambda x, i=i: rows(x)[i, :-1]}
            for kind, i in (("eq", independent), ("ineq", count + np.arange(len(construction.bounds))))
            if len(i)
        ]
        box = [(None, None)] * first_unknown + [(-_LARGEST_UNKNOWN, _LARGEST_UNKNOWN)] * len(
            construction.space.unknowns
        )
        iterates = [start]
        with suppress(_Spent):
            result = minimize(
                lambda x: rows(x)[-1, -1],
                start,
                jac=lambda x: rows(x)[-1, :-1].copy(),
                method="SLSQP",
                bounds=[*box, (start[-1] - _REACH, start[-1] + _REACH)],
                constraints=conditions,
                callback=lambda x: iterates.append(x.copy()),
                options={"maxiter": _EVALUATIONS, "ftol": 1e-13},
            )
            iterates.append(result.x)
    return iterates[-1]


def _feasible(fits: Fits, x: Array) -> Array:
    """Of some figures, made more exact, those that fit or are a limit of figures that do."""
    if not len(x):
        return x
    x = fits.construction.polish(x)
    zeros, *bounds = (rows[..., -1] for rows in fits.construction.conditions(x))
    return np.asarray(x[(np.abs(zeros) < _FEASIBLE).all(0) & (np.concatenate(bounds) > -_FEASIBLE).all(0)])


def _are_proper(fits: Fits, x: Array) -> Array:
    """Which of some optima are figures that fit, and not merely their limit."""
    construction = fits.construction
    _, strict, closed = (rows[..., -1] for rows in construction.conditions(x))
    vanished = strict < _VANISHED * np.median(construction.conditions(fits.x)[1][..., -1], axis=1)[:, None]
    # At the end of a segment or an arc, which counts, points may meet that are otherwise apart.
    apart = [
        term.degree == 1 and next(iter(term.weights))[0] == "length" for term in construction.constraints.positives
    ]
    vanished[np.array(apart, bool)] &= ~(closed < _ACTIVE).any(0)
    return np.asarray(~vanished.any(0) & construction.untangled(x))


def _running_away(fits: Fits, x: Array, sign: int, tolerance: float) -> Array:
    """Which of some optima have a size or an unknown that would grow without end."""
    unknowns = slice(fits.construction.space.coordinates, -1)
    away = np.abs(x[:, -1] - np.median(fits.x[:, -1])) > math.log(_RUNAWAY)
    grown = np.abs(x[:, unknowns]) > _RUNAWAY / 10 * np.percentile(np.abs(fits.x[:, unknowns]), 75, axis=0)
    for i in np.flatnonzero(grown.any(1)):
        doubled = x[[i]]
        doubled[:, unknowns] *= 1 + grown[i]
        if (
            len(further := _feasible(fits, doubled))
            and (further[:, unknowns] / x[i, unknowns] > 1.2)[0, grown[i]].any()
        ):
            before, after = sign * fits.measure(np.concatenate([x[[i]], further]))[0, :, -1]
            away[i] |= after > before - tolerance
    return np.asarray(away)
